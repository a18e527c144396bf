"""What each command does, and the arguments that it takes.

Each imports its tools when it runs, so that `--help` works before they are installed.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from course.folder import Course
    from course.problems import Family


def new(typed: Namespace) -> None:
    """start a course folder, with a private seed"""
    from course.folder import SETTINGS, create

    course = create(typed.folder, typed.title)
    print(f"Wrote {course.folder / SETTINGS}. It holds the seed: keep it to yourself,")
    print("and keep a copy.")


def new_arguments(parser: ArgumentParser) -> None:
    _add_folder(parser)
    parser.add_argument("--title", help="the course's title, which heads each paper")


def list_families(typed: Namespace) -> None:
    """list the problem families, with a course's own if you name its folder"""
    from course.folder import read
    from course.problems.catalogue import all_families, book_families

    families = list(book_families())
    if typed.folder:
        families = all_families(read(typed.folder).folder / "problems")
    width = max(len(family.name) for family in families)
    print(f"Chapter  {'Family':{width}}  Marks  Title")
    for family in families:
        chapter, marks = family.chapter or "", family.draw(0).marks
        print(f"{chapter:>7}  {family.name:{width}}  {marks:5}  {family.title}")


def list_arguments(parser: ArgumentParser) -> None:
    _add_folder(parser, nargs="?")


def sheet(typed: Namespace) -> None:
    """write a problem sheet, or an exam and its resit, with solutions and marks"""
    from course.folder import one_line
    from course.papers.build import Request, write_latex, write_pdfs

    course, name, title, families = _read_choices(typed)
    request = Request(
        name=name,
        title=title,
        families=families,
        is_exam=typed.exam,
        time=typed.time and one_line(typed.time, "The time"),
        has_hints=typed.hints,
        may_replace=typed.replace,
    )
    write_pdfs(write_latex(course, request))


def sheet_arguments(parser: ArgumentParser) -> None:
    _add_choices(parser)
    flags = {
        "--exam": "draw problems that are kept for exams, and write a resit too",
        "--hints": "print a hint for each problem at the end",
        "--replace": "let other problems take the place of those under this NAME",
    }
    parser.add_argument("--time", help='the time allowed, such as "2 hours"')
    for flag, purpose in flags.items():
        parser.add_argument(flag, action="store_true", help=purpose)


def quiz(typed: Namespace) -> None:
    """write question banks for Moodle and for Canvas"""
    from course.quizzes.build import write_quiz

    for path in write_quiz(*_read_choices(typed), typed.variants):
        print(f"Wrote {path}")


def quiz_arguments(parser: ArgumentParser) -> None:
    _add_choices(parser)
    purpose = "how many variants each bank holds (30)"
    parser.add_argument("--variants", type=int, default=30, metavar="N", help=purpose)


def release(typed: Namespace) -> None:
    """write an assignment for students, and its model answer"""
    from course.folder import file_name, read
    from course.marking.release import release

    release(read(typed.folder), file_name(typed.name), typed.replace)


def release_arguments(parser: ArgumentParser) -> None:
    _add_assignment(parser)
    purpose = "let other tables or tasks take the place of those that were released"
    parser.add_argument("--replace", action="store_true", help=purpose)


def mark(typed: Namespace) -> None:
    """mark a class without running its code, and write grades and feedback"""
    from course.folder import file_name, read
    from course.marking.mark import mark

    course, name = read(typed.folder), file_name(typed.name)
    mark(course, name, typed.source, typed.gradebook, typed.column)


def mark_arguments(parser: ArgumentParser) -> None:
    _add_assignment(parser)
    purpose = "Moodle's or Canvas's zip, or a folder of students (FOLDER/submitted)"
    parser.add_argument("source", type=_path, nargs="?", metavar="FROM", help=purpose)
    purpose = "Moodle's grading worksheet, or Canvas's exported gradebook, to fill in"
    parser.add_argument("--gradebook", type=_path, metavar="FILE", help=purpose)
    purpose = "the assignment's title in Canvas's gradebook"
    parser.add_argument("--column", metavar="TITLE", help=purpose)


ALL = {
    "new": (new, new_arguments),
    "list": (list_families, list_arguments),
    "sheet": (sheet, sheet_arguments),
    "quiz": (quiz, quiz_arguments),
    "release": (release, release_arguments),
    "mark": (mark, mark_arguments),
}


def _path(typed: str) -> Path:
    return Path(typed).expanduser()  # PowerShell leaves a ~ as it is


def _add_assignment(parser: ArgumentParser) -> None:
    _add_folder(parser)
    parser.add_argument("name", metavar="ASSIGNMENT", help="such as 1_variance")


def _add_folder(parser: ArgumentParser, nargs: str | None = None) -> None:
    purpose = "the course folder"
    parser.add_argument(
        "folder", type=_path, nargs=nargs, metavar="FOLDER", help=purpose
    )


def _add_choices(parser: ArgumentParser) -> None:
    _add_folder(parser)
    parser.add_argument(
        "name", metavar="NAME", help="names the files; a new name draws new numbers"
    )
    lists = {
        "--chapters": ("N", "set each family of these chapters, such as 1-5 8"),
        "--families": ("FAMILY", "set these families, in this order"),
    }
    for option, (value, purpose) in lists.items():
        parser.add_argument(
            option, nargs="+", action="extend", default=[], metavar=value, help=purpose
        )
    purpose = "keep only so many families, spread over the chapters"
    parser.add_argument("--count", type=int, metavar="N", help=purpose)
    parser.add_argument("--title", help="the heading, if it is not NAME")


def _read_choices(typed: Namespace) -> tuple[Course, str, str, list[Family]]:
    """The course, the name, the title and the families."""
    from course.choosing import choose, thin
    from course.folder import file_name, one_line, read
    from course.problems.catalogue import all_families

    course, name = read(typed.folder), file_name(typed.name)
    title = one_line(typed.title or name, "The title")
    available = all_families(course.folder / "problems")
    families = choose(available, typed.chapters, typed.families)
    if typed.count is not None:
        seed = course.seed_for("choice", typed.command, name)
        families = thin(families, typed.count, typed.families, seed)
    return course, name, title, families
