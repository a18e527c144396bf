"""An assignment as it was set: its cells, model answers and problems."""

from __future__ import annotations

import ast
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution


@dataclass(frozen=True)
class Assignment:
    name: str
    source: NotebookNode  # with the model answers and the hidden tests
    release: NotebookNode

    @classmethod
    def read(cls, course: Path, name: str) -> Assignment:
        paths = [course / x / name / f"{name}.ipynb" for x in ("source", "release")]
        for path in paths:
            if not path.exists():
                sys.exit(f"{path} is missing. Run: nbgrader generate_assignment {name}")
        return cls(name, *(nbformat.read(path, as_version=4) for path in paths))

    @property
    def problems(self) -> dict[str, list[NotebookNode]]:
        """For the id of each test, the model answers that stand last above it."""
        found, answers, is_tested = {}, list[NotebookNode](), False
        for cell in self.source.cells:
            if cell.cell_type == "code" and is_solution(cell):
                answers, is_tested = [cell] if is_tested else [*answers, cell], False
            elif cell.cell_type == "code" and is_grade(cell):
                found[grade_id(cell)], is_tested = answers, True
        return found

    @property
    def answer_names(self) -> set[str]:
        return set().union(*map(names_set_by, self.problems.values()))

    def is_attempted_in(self, notebook: NotebookNode) -> bool:
        """Whether this is the assignment's notebook, whatever it is now called."""
        words = set(re.findall(r"\w+", "\n".join(x.source for x in notebook.cells)))
        return 2 * len(self.answer_names & words) > len(self.answer_names)


def grade_id(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def names_set_by(cells: list[NotebookNode]) -> set[str]:
    names = set()
    for node in (node for cell in cells for node in ast.parse(cell.source).body):
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            stored = (x for target in node.targets for x in ast.walk(target))
            names |= {x.id for x in stored if isinstance(x, ast.Name)}
    return names
