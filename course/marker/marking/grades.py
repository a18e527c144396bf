"""Writes grades.csv from nbgrader's gradebook and our notes on each student."""

import csv
import json
import shutil
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory

from .running import course_config

GRADES, NOTES = Path("grades.csv"), Path("marking_notes.json")
COLUMNS = [
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name"),
    *("email", "raw_score", "late_submission_penalty", "score", "max_score", "note"),
]


class Outcome(NamedTuple):
    is_marked: bool
    note: str


def record(assignment: str, student: str, outcome: Outcome) -> None:
    outcomes = _outcomes()
    outcomes.setdefault(assignment, {})[student] = outcome
    NOTES.write_text(json.dumps(outcomes, indent=1), encoding="utf-8")


def summary(assignment: str, students: Collection[str]) -> str:
    """Write the grades, and say who needs a look."""
    rows = list(_rows())
    _write(rows)
    rows = [x for x in rows if x["assignment"] == assignment]
    marked = sum("score" in row for row in rows)
    lines = [f"\nMarked {marked} of {len(rows)}. The marks are in {GRADES}."]
    for row in rows:
        is_gone = "score" in row and row["student_id"] not in students
        note = "Is no longer in submitted/." if is_gone else row["note"]
        score = f"{row['score']:g}" if "score" in row else "no score"
        lines += [f"  {row['student_id']} ({score}): {note}"] if note else []
    lines.insert(1, "These need a look:" if lines[1:] else "Nobody needs a look.")
    return "\n".join(lines)


def _outcomes() -> dict[str, dict[str, Any]]:
    return json.loads(NOTES.read_bytes()) if NOTES.exists() else {}


def _rows() -> Iterator[dict[str, Any]]:
    outcomes, course = _outcomes(), CourseDirectory(config=course_config())
    with Gradebook(course.db_url, course.course_id) as gradebook:
        known = {student.id: student for student in gradebook.students}
        for assignment in gradebook.assignments:
            noted = outcomes.get(assignment.name, {})
            if not (noted or assignment.submissions):
                continue
            for name in sorted({*known, *noted}):
                is_marked, note = noted.get(name, (True, ""))
                row = {"assignment": assignment.name, "duedate": assignment.duedate}
                row |= {"student_id": name, "max_score": assignment.max_score}
                for column in "last_name", "first_name", "email":
                    row[column] = getattr(known.get(name), column, "")
                try:
                    row |= _score(gradebook, assignment.name, name) if is_marked else {}
                except MissingEntry:
                    note = "Has not been marked. Was anything handed in?"
                yield row | {"note": note}


def _score(gradebook: Gradebook, assignment: str, student: str) -> dict[str, Any]:
    submission = gradebook.find_submission(assignment, student)
    penalty = submission.late_submission_penalty
    return {
        "timestamp": submission.timestamp,
        "raw_score": submission.score,
        "late_submission_penalty": penalty,
        "score": max(0.0, submission.score - penalty),
    }


def _write(rows: list[dict[str, Any]]) -> None:
    try:
        if GRADES.exists():  # it may hold marks that were typed in
            stamp = int(GRADES.stat().st_mtime)
            Path("earlier_grades").mkdir(exist_ok=True)
            shutil.copy2(GRADES, f"earlier_grades/grades-{stamp}.csv")
        # The signature tells Excel how the names are encoded.
        with GRADES.open("w", newline="", encoding="utf-8-sig") as file:
            writer = csv.DictWriter(file, COLUMNS)
            writer.writeheader()
            writer.writerows({x: _as_text(row[x]) for x in row} for row in rows)
    except PermissionError:
        sys.exit(f"{GRADES} cannot be written. Close it, and run this again.")


def _as_text(value: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
