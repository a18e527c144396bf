"""grades.csv, which the marker and the lecturer both write in.

A row's last cell records what the marker put in it. Whatever differs from that record
was changed by hand, and is kept. So the file is all that must be written at once, and a
row is still known after a spreadsheet has sorted it, or turned the id 007 into 7.
"""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from course.errors import CourseError
from course.files import replace_file
from course.marking.results import Result
from course.marking.source import Assignment
from course.marking.spreadsheets import as_csv, as_text, number_in, read_rows, written
from course.marking.submissions import printable

FIRST = ["assignment", "student_id", "name", "score", "max_score"]
RECORD = "as_marked"
PROBLEM = re.compile(r"problem_\d+")


@dataclass
class Row:
    assignment: str
    student: str
    marked: dict[str, str] = field(default_factory=dict)  # the marker's cells
    by_hand: dict[str, str] = field(default_factory=dict)  # the lecturer's

    def cell(self, column: str) -> str:
        return self.by_hand.get(column, self.marked.get(column, ""))

    @property
    def total(self) -> str:
        """Empty unless every problem has a mark."""
        columns = filter(PROBLEM.fullmatch, self.marked or self.by_hand)
        marks = [number_in(self.cell(column)) for column in columns]
        known = [mark for mark in marks if mark is not None]
        return written(sum(known)) if known and len(known) == len(marks) else ""

    @property
    def score(self) -> float | None:
        return number_in(self.by_hand.get("score", self.total))

    @property
    def changed(self) -> list[str]:
        return sorted(filter(_holds_marks, self.by_hand))

    def record(self, result: Result, assignment: Assignment) -> None:
        earned = [mark.earned for mark in result.marks]
        self.marked = {
            "name": result.name,
            "max_score": written(assignment.marks),
            "note": printable(" ".join(result.notes))[:1000],
        }
        for number, mark in enumerate(earned or [None] * len(assignment.problems), 1):
            self.marked[f"problem_{number}"] = written(mark)

    def cells(self) -> dict[str, str]:
        own = {"assignment": self.assignment, "student_id": self.student}
        kept = sorted(self.by_hand.keys() & {*self.marked, "score"})
        record = [self.assignment, self.student, self.marked, self.total, kept]
        cells = own | self.marked | {"score": self.total} | self.by_hand
        return cells | {RECORD: json.dumps(record, separators=(",", ":"))}


def read_grades(path: Path) -> dict[tuple[str, str], Row]:
    header, *lines = (read_rows(path) if path.exists() else []) or [[*FIRST, RECORD]]
    header = [name.strip() for name in header]
    header = [name or f"column_{place}" for place, name in enumerate(header, start=1)]
    for column in "assignment", "student_id", "score", RECORD:
        if column not in header:
            raise CourseError(
                f"The first row of {path} has no {column}, so your changes cannot be "
                "told from the marker's. Put it back, or move the file to start afresh."
            )
    if len(set(header)) < len(header):
        raise CourseError(f"Two columns of {path} have the same name. Rename one.")
    rows = {}
    for line in lines:
        cells = dict(zip(header, line, strict=True))
        try:
            row = _row(cells)
        except ValueError as error:
            student = cells["student_id"]
            raise CourseError(f"In {path}, for {student!r}, {error}.") from None
        if (row.assignment, row.student) in rows:
            raise CourseError(f"{path} has two rows for {row.student!r}. Delete one.")
        rows[row.assignment, row.student] = row
    return rows


def write_grades(path: Path, rows: dict[tuple[str, str], Row]) -> None:
    table = [rows[key].cells() for key in sorted(rows)]
    columns = list(dict.fromkeys(column for cells in table for column in cells))
    problems = sorted(filter(PROBLEM.fullmatch, columns), key=lambda x: (len(x), x))
    header = [*FIRST, *problems, "note"]
    header += [column for column in columns if column not in (*header, RECORD)]
    header.append(RECORD)
    lines = [[as_text(cells.get(column, "")) for column in header] for cells in table]
    # The signature tells Excel how the names are encoded.
    replace_file(path, as_csv([header, *lines], "utf-8-sig"))


def _holds_marks(column: str) -> bool:
    return column == "score" or bool(PROBLEM.fullmatch(column))


def _row(cells: dict[str, str]) -> Row:
    assignment, student = cells.pop("assignment").strip(), cells["student_id"].strip()
    # A row that the lecturer added has no record.
    record = cells[RECORD].strip() or json.dumps([assignment, student, {}, "", []])
    try:
        assignment, student, marked, total, kept = json.loads(record)
    except (ValueError, TypeError):
        raise ValueError(f"{RECORD} is damaged. Undo that, or delete the row") from None
    if not _is_the_same_id(cells["student_id"], student):
        raise ValueError(f"{RECORD} is that of {student!r}. Empty it in a row you add")
    row = Row(assignment, student, marked)
    before = marked | {"score": total}
    for column, cell in cells.items():
        cell = _as_mark(column, cell) if _holds_marks(column) else cell
        is_changed = cell.strip() != as_text(before.get(column, "")).strip()
        if column not in ("student_id", RECORD) and (is_changed or column in kept):
            row.by_hand[column] = cell
    # A score that was only brought into line with the problems goes on following them.
    if row.by_hand.get("score") == row.total and "score" not in kept:
        del row.by_hand["score"]
    if row.marked:
        row.by_hand.pop("max_score", None)
    if (row.score or 0) > (number_in(row.cell("max_score")) or float("inf")):
        raise ValueError("the score is more than max_score")
    return row


def _is_the_same_id(shown: str, student: str) -> bool:
    """A spreadsheet may have made a number or a date of it."""
    if re.fullmatch(r"\d+", shown.strip()) and re.fullmatch(r"\d{1,15}", student):
        return int(shown) == int(student)
    is_safe = re.fullmatch(r"[^\W\d]\w*", student) and re.fullmatch(r"\w+", shown)
    return not is_safe or shown.casefold() == student.casefold()


def _as_mark(column: str, cell: str) -> str:
    if cell.strip() and number_in(cell) is None:
        raise ValueError(f"{column} is {cell!r}. Make it a number, or empty")
    return written(number_in(cell))
