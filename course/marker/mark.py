"""Marks a class, and writes grades.csv: python mark.py 1_variance

Each student's work is in a folder of their name, under submitted/.
"""

import argparse
import os
import sys
from pathlib import Path

from marking.assignment import Assignment
from marking.grades import Outcome, record, summary
from marking.running import autograde
from marking.submissions import NotMarked, find_notebook, mend, students

COURSE = Path(__file__).resolve().parent


def mark(assignment: Assignment, work: Path, student: str) -> Outcome:
    try:
        path, notebook, notes = find_notebook(work, assignment)
        notebook, mended = mend(notebook, assignment)
        beside = path.parent if work.is_dir() else None
        notes += mended + autograde(assignment, student, notebook, beside)
    except NotMarked as reason:
        return Outcome(False, str(reason))
    return Outcome(True, " ".join(notes))


def main() -> None:
    os.chdir(COURSE)
    parser = argparse.ArgumentParser(description=__doc__)
    names = sorted(path.name for path in Path("source").glob("[!.]*") if path.is_dir())
    parser.add_argument("assignment", choices=names, type=lambda x: Path(x).name)
    parser.add_argument("--student", help="mark only this student, and keep the rest")
    options = parser.parse_args()

    assignment = Assignment.read(COURSE, options.assignment)
    everyone = students(COURSE / "submitted")
    chosen = {x: work for x, work in everyone.items() if options.student in (None, x)}
    if not chosen:
        folder = Path("submitted", options.student or "NAME")
        sys.exit(f"Nothing to mark. Put each student's notebook in {folder}.")
    for number, (student, work) in enumerate(chosen.items(), start=1):
        print(f"Marking {student} ({number} of {len(chosen)})", flush=True)
        record(assignment.name, student, mark(assignment, work, student))
    print(summary(assignment.name, everyone))


if __name__ == "__main__":
    main()
