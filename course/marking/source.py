"""Reads an assignment's source: a notebook, kept as a Python file.

A cell tagged `answer` holds a model answer. After it, one tagged `test` holds a
function's example, and one tagged `marking` sets `properties`, or `task` and `marks`.
Only the answers and the marking are run here, and students receive neither.
"""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode

from course.errors import CourseError
from course.marking.properties import Property
from pcalib.coursework.cells import typed_lines
from toolbox import ROOT

BOOK_ASSIGNMENTS = ROOT / "course" / "assignments"
HEADING = re.compile(r"(?m)^## .+")


@dataclass(frozen=True)
class Function:
    name: str
    title: str
    model: Callable[..., Any]
    properties: Sequence[Property]

    @property
    def marks(self) -> float:
        return sum(one.marks for one in self.properties)


@dataclass(frozen=True)
class Derivation:
    name: str
    title: str
    model: str
    task: str
    marks: float


@dataclass(frozen=True)
class Assignment:
    name: str
    cells: list[NotebookNode]
    problems: list[Function | Derivation]

    @property
    def marks(self) -> float:
        return sum(problem.marks for problem in self.problems)


def role(cell: NotebookNode) -> str:
    tags = {"answer", "test", "marking"} & set(cell.metadata.get("tags", []))
    return min(tags, default=cell.cell_type)


def find_source(folder: Path, name: str) -> Path:
    """The course's own copy, or else the book's."""
    paths = [*BOOK_ASSIGNMENTS.glob("*.py"), *folder.glob("assignments/*.py")]
    sources = {path.stem: path for path in paths}
    if name not in sources:
        raise CourseError(
            f"There is no assignment {name}. There are {', '.join(sorted(sources))}."
        )
    return sources[name]


def read_source(path: Path) -> Assignment:
    try:
        cells = jupytext.reads(path.read_text("utf-8-sig"), "py:percent").cells
    except UnicodeDecodeError:
        raise CourseError(f"Save {path} as UTF-8.") from None
    problems, names = [], dict[str, Any]()
    title, answer = "", ""
    for number, cell in enumerate(cells, start=1):
        try:
            if role(cell) == "markdown":
                title = [title, *HEADING.findall(cell.source)][-1].removeprefix("## ")
            if role(cell) in ("answer", "marking"):
                exec(cell.source, names)
            if role(cell) == "answer":
                _require(not answer, "the answer before this one has no marking")
                answer = cell.source
            if role(cell) == "marking" and answer:
                problems.append(_problem(title, answer, names))
                title, answer = "", ""
        except Exception as error:  # it is the lecturer's code, and may raise anything
            raise CourseError(f"In cell {number} of {path}: {error}") from error
    if answer or not problems:
        raise CourseError(f"{path} needs an answer, and a marking cell after each.")
    if len({problem.name for problem in problems}) < len(problems):
        raise CourseError(f"Two answers in {path} have the same name.")
    return Assignment(path.stem, cells, problems)


def _problem(title: str, answer: str, names: dict[str, Any]) -> Function | Derivation:
    _require(bool(title), "each problem needs a heading that starts with ##")
    match ast.parse(answer).body:
        case [*_, ast.FunctionDef(name=name)]:
            properties = names.pop("properties", None)
            _require(bool(properties), f"set the properties of {name}")
            return Function(name, title, names[name], properties)
        case [ast.Assign(targets=[ast.Name(id=name)])] if typed_lines(name, answer):
            _require({"task", "marks"} <= set(names), f"set task and marks for {name}")
            task = names.pop("task").strip()
            return Derivation(name, title, names[name], task, names.pop("marks"))
    raise ValueError('an answer is a def, or is name = r"""its lines"""')


def _require(is_so: bool, otherwise: str) -> None:
    if not is_so:
        raise ValueError(otherwise)
