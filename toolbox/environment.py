"""Gets a command into a Python that has the book's tools, making `.venv` if need be.

This runs before anything is installed, and on a Python that may be too old. So it uses
the standard library alone, and no recent syntax.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from toolbox import ROOT

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST = (3, 11)


def enter(package: str) -> None:
    """Return if the tools are here. Else run `python -m package` where they are."""
    share_the_clone()
    if is_inside_venv():
        if not has_the_tools():
            install()
            sys.exit(run_again(package))
    elif not has_the_tools():
        if not PYTHON.exists():
            create()
        sys.exit(run_again(package))


def share_the_clone() -> None:
    """Let every child process import from this clone, and read its files as UTF-8."""
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    if str(ROOT) not in paths:
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), *paths]))
    os.environ["PYTHONUTF8"] = "1"


def is_inside_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def has_the_tools() -> bool:
    """Whether this Python has pcalib, and every package at its pinned version."""
    try:
        from packaging.requirements import Requirement

        metadata.version("pcalib")
        for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines():
            pin = Requirement(line)
            is_wanted = pin.marker is None or pin.marker.evaluate()
            if is_wanted and metadata.version(pin.name) not in pin.specifier:
                return False
    except ImportError:  # PackageNotFoundError is one too
        return False
    return True


def create() -> None:
    if sys.version_info < LEAST:
        sys.exit(
            f"The book needs Python 3.11 or later, and this is {sys.version[:6]}. "
            "Name another: `make PYTHON=python3.12`, or `py -3.12 -m publish book`."
        )
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(f"{VENV} could not be made, for the reason above.")


def install() -> None:
    print("Installing the book's tools in .venv. This takes a few minutes.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    tools = [*pip, "--requirement", str(ROOT / "requirements.txt")]
    library = [*pip, "--no-deps", "--no-build-isolation", "--editable", str(ROOT)]
    # Matplotlib announces its first search for fonts, which would be a cell's output.
    fonts = [str(PYTHON), "-c", "import matplotlib.font_manager"]
    checked = [str(PYTHON), "-c", "import toolbox.environment as e; e.confirm()"]
    for command in tools, library, fonts, checked:
        if subprocess.call(command):
            sys.exit("The tools were not installed, for the reason above.")
    show_notebooks_as_text()


def confirm() -> None:
    """Without this, a pin that pip cannot meet would be installed again for ever."""
    if not has_the_tools():
        sys.exit(f"{VENV} does not match requirements.txt. Delete it, and try again.")


def show_notebooks_as_text() -> None:
    """Define the `diff=notebook` of .gitattributes, for this clone alone."""
    if shutil.which("git") and (ROOT / ".git").exists():
        python = PYTHON.relative_to(ROOT).as_posix()
        converter = f"{python} -m toolbox.notebook_text"
        subprocess.call(
            ["git", "config", "diff.notebook.textconv", converter], cwd=ROOT
        )


def run_again(package: str) -> int:
    return wait_for([str(PYTHON), "-m", package, *sys.argv[1:]])


def wait_for(command: list[str]) -> int:
    """Run a program that gets Ctrl+C too, and decides for itself when to stop."""
    child = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):
            return child.wait()
