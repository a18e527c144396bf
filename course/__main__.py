"""Reads the command line. Until the tools are installed, only `toolbox` can be used."""

from __future__ import annotations

import argparse
import inspect
import sys

from course import commands
from course.errors import CourseError
from toolbox import environment


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m course",
        description="Set sheets, exams, quizzes and assignments, and mark a class. "
        "The first command that you run installs the book's tools in .venv.",
    )
    choices = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    for name, (command, add_arguments) in commands.ALL.items():
        purpose = inspect.getdoc(command)
        choice = choices.add_parser(name, help=purpose, description=purpose)
        choice.set_defaults(run=command)
        add_arguments(choice)
    return parser


def main(words: list[str] | None = None) -> None:
    """We stay where the user stands, since FOLDER is relative to that."""
    typed = command_line().parse_args(words)
    environment.enter("course")
    try:
        typed.run(typed)
    except (CourseError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


if __name__ == "__main__":
    main()
