"""Writes specimens of the assignments, for a lecturer to look at before setting one."""

from pathlib import Path

from course.marking.release import draw, student_files
from course.marking.source import BOOK_ASSIGNMENTS, read_source

PUBLIC_SEED = "0"


def write_specimens(folder: Path, wheel: Path) -> None:
    for path in sorted(BOOK_ASSIGNMENTS.glob("*.py")):
        assignment = read_source(path)
        files = student_files(assignment, draw(assignment, PUBLIC_SEED), wheel)
        release = folder / "release" / assignment.name
        release.mkdir(parents=True)
        for name, content in files.items():
            (release / name).write_bytes(content)
