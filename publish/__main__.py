"""Reads the command line. Until the tools are installed, only `toolbox` can be used."""

import argparse
import inspect
import os
import sys

from publish import commands
from toolbox import ROOT, environment, garbage


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m publish",
        description="Build, open and test the book. "
        "The first command that you run installs the book's tools in .venv.",
    )
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in commands.ALL:
        name = command.__name__.replace("_", "-")
        purpose = inspect.getdoc(command)
        choice = choices.add_parser(name, help=purpose, description=purpose)
        choice.set_defaults(command=command)
    choices.choices["serve"].add_argument("--port", type=int, default=8000)
    choices.choices["outputs"].add_argument("notebooks", nargs="+", metavar="NOTEBOOK")
    return parser


def main() -> None:
    arguments = vars(command_line().parse_args())
    os.chdir(ROOT)
    environment.enter("publish")
    garbage.collect_rarely()
    try:
        arguments.pop("command")(**arguments)
    except KeyboardInterrupt:
        sys.exit("Stopped.")


if __name__ == "__main__":
    main()
