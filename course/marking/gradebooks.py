"""Fills in the file that a platform exported, so that it can be imported again.

It follows Moodle's mod/assign/gradingtable.php, feedback/offline/importgradeslib.php
and feedback/file/importziplib.php, and Canvas's lib/gradebook_importer.rb.
"""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from course.errors import CourseError
from course.marking.spreadsheets import as_text, number_in, read_rows, written


class Student(NamedTuple):
    name: str
    share: float | None  # of the marks


class Filled(NamedTuple):
    platform: str
    rows: list[list[str]]
    out_of: float
    recipients: dict[str, str]  # for each of the platform's ids, whose work it gets
    replaced: list[str]  # those who had another mark in the file


def fill(
    path: Path, students: Mapping[str, Student], assignment: str, column: str | None
) -> Filled:
    header, *rows = read_rows(path) or [[]]
    header = [name.strip() for name in header]
    if header[:2] == ["Student", "ID"] or header[:3] == ["LastName", "FirstName", "ID"]:
        place = _canvas_column(header, assignment, column)
        filled = _canvas(header, rows, students, place)
    elif rows and all(re.fullmatch(r"\D+\d+", row[0].strip()) for row in rows):
        filled = _moodle(header, rows, students)
    else:
        raise CourseError(
            f"{path} is neither Moodle's grading worksheet nor Canvas's gradebook. "
            "Give it as it was downloaded."
        )
    if not filled.recipients:
        raise CourseError(
            f"Nobody who was marked is in {path}. It must be for the same assignment "
            "as the zip, and on Canvas the students must no longer be anonymous."
        )
    return filled


def _moodle(
    header: list[str], rows: list[list[str]], students: Mapping[str, Student]
) -> Filled:
    """The headers are in the site's language, but the columns keep their order."""
    is_fixed = [
        len(set(cells)) == 1 and bool(number_in(cells[0]))
        for cells in zip(*rows, strict=True)
    ]
    if not any(is_fixed[2:]):
        raise CourseError(
            "The worksheet has no maximum grade. In Moodle, set the assignment's type "
            "of grade to points, and download the worksheet again."
        )
    grade = max(place for place, fixed in enumerate(is_fixed) if fixed) - 1
    filled = Filled("Moodle", [header], number_in(rows[0][grade + 1]) or 0, {}, [])
    owners = [_own_work(row, students) for row in rows]
    # A team's folder has the team's id, which may also be some participant's.
    teams = {_words(students[x].name): x for x in students.keys() - set(owners)}
    teams.pop((), None)
    for row, owner in zip(rows, owners, strict=True):
        in_teams = (teams.get(_words(cell)) for cell in row[2:grade])
        if student := owner or next(filter(None, in_teams), None):
            filled.recipients[_participant(row)] = student
            # The last column may hold the lecturer's comments, which go back unchanged.
            row = [*map(as_text, row[:-1]), row[-1]]
            _enter(filled, row, grade, student, students[student].share)
    return filled


def _participant(row: list[str]) -> str:
    return re.sub(r"\D", "", row[0])


def _own_work(row: list[str], students: Mapping[str, Student]) -> str | None:
    """The row's id, if some work has that id and the row's name."""
    participant = _participant(row)
    if participant not in students:
        return None
    name, full_name = set(_words(students[participant].name)), set(_words(row[1]))
    is_blind = name == set(_words(row[0].strip().removesuffix(participant)))
    is_named = name <= full_name or (full_name and full_name <= name)
    return participant if is_blind or is_named else None


def _words(text: str) -> tuple[str, ...]:
    """Moodle leaves some punctuation out of a folder's name."""
    text = unicodedata.normalize("NFC", text)
    return tuple(re.sub(r"[^\w\s]", "", text).replace("_", " ").casefold().split())


def _canvas_column(header: list[str], assignment: str, wanted: str | None) -> int:
    """An assignment's column is headed "Title (id)"."""
    titled = [name for name in header if re.search(r" \(\d+\)$", name)]
    exact = [name for name in titled if wanted in (name, name.rpartition(" (")[0])]
    named = [name for name in titled if (wanted or assignment) in name]
    choices = exact or named or ([] if wanted else titled)
    if len(choices) != 1:
        raise CourseError(
            "Say with --column which of the gradebook's assignments this is: "
            + ("; ".join(titled) or "it has none")
        )
    return header.index(choices[0])


def _canvas(
    header: list[str],
    rows: list[list[str]],
    students: Mapping[str, Student],
    grade: int,
) -> Filled:
    """Other assignments are left out, or their marks would go back in time."""
    points = next((row for row in rows if "Points Possible" in row[0]), None)
    out_of = points and number_in(points[grade])
    if "Section" not in header or not points or not out_of:
        raise CourseError(
            f"The gradebook lacks Section, or points for {header[grade]}."
        )
    kept = [*range(header.index("Section") + 1), grade]
    top = [[row[place] for place in kept] for row in (header, points)]
    filled = Filled("Canvas", top, out_of, {}, [])
    for row in rows:
        student = row[header.index("ID")].strip()
        if student in students:
            filled.recipients[student] = student
            cells = [as_text(row[place]) for place in kept]
            _enter(filled, cells, -1, student, students[student].share)
    return filled


def _enter(
    filled: Filled, row: list[str], place: int, student: str, share: float | None
) -> None:
    """A student with no score gets no row: on Canvas, a blank would erase a mark."""
    if share is None:
        return
    mark = written(share * filled.out_of)
    if row[place].strip() and written(number_in(row[place])) != mark:
        filled.replaced.append(f"{student} (was {row[place]})")
    row[place] = mark
    filled.rows.append(row)
