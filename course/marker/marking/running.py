"""Has nbgrader mark one student, in a way that cannot affect the next."""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from warnings import catch_warnings

import nbformat
from nbformat import NotebookNode
from nbgrader.apps import NbGrader
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade, is_solution
from traitlets.config import Config

from .assignment import Assignment, grade_id, names_set_by
from .submissions import NotMarked

IN_KERNEL = Path(__file__).with_name("in_kernel.py").read_text(encoding="utf-8")
# With no Python to act on, pip changes nothing, however a notebook starts it.
GUARDED = {"PIP_PYTHON": "no-installing-while-marking"}


class OneStudent(Autograde):
    def init_notebooks(self) -> None:
        # nbgrader would take a name with brackets in it for a pattern.
        name = self.coursedir.assignment_id
        folder = self._format_source(name, self.coursedir.student_id)
        self.assignments = {folder: [os.path.join(folder, f"{name}.ipynb")]}


def course_config() -> Config:
    app = NbGrader()
    app.log_level = logging.CRITICAL
    app.load_config_file()
    return app.config


def autograde(
    assignment: Assignment, student: str, notebook: NotebookNode, beside: Path | None
) -> list[str]:
    """Put a student's marks in the gradebook, and return notes on the run.

    `beside` is the folder of any other files that their notebook uses.
    """
    notes: list[str] = []
    failures: list[str] = []

    class TestsApart(Execute):
        def start_new_kernel(self, **options: Any) -> None:
            # What a student's programs print is not for the marker's screen.
            super().start_new_kernel(stdout=DEVNULL, stderr=DEVNULL, **options)

        def preprocess_cell(
            self, cell: NotebookNode, resources: Any, index: int
        ) -> tuple[NotebookNode, Any]:
            shown = cell.source
            if grade_id(cell) in assignment.problems:
                cell.source = _test_apart(assignment, cell)
            try:
                super().preprocess_cell(cell, resources, index)
            except Exception as error:
                failures.append(f"Running the notebook failed ({error}).")
                raise
            cell.source = shown
            if any(
                x.get("ename") == "CellTimeoutError" for x in cell.get("outputs", [])
            ):
                where = grade_id(cell) or "A cell of their own"
                notes.append(f"{where} was stopped after {self.timeout} seconds.")
            return cell, resources

    with TemporaryDirectory(dir=".", prefix=".marking") as staging:
        folder = Path(staging, student, assignment.name)
        if beside:
            others = shutil.ignore_patterns("*.ipynb*", "*.whl", ".*")
            shutil.copytree(beside, folder, ignore=others)
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / f"{assignment.name}.ipynb")
        coursedir = CourseDirectory(config=course_config())
        coursedir.submitted_directory = Path(staging).name
        coursedir.assignment_id, coursedir.student_id = assignment.name, student
        grader = OneStudent(coursedir=coursedir, config=coursedir.config, force=True)
        grader.autograde_preprocessors = [
            TestsApart if step is Execute else step
            for step in grader.autograde_preprocessors
        ]
        try:
            with patch.dict(os.environ, GUARDED), catch_warnings(action="ignore"):
                grader.start()
        except Exception as error:
            raise NotMarked([*failures, f"nbgrader failed ({error})."][0]) from error
    return notes


def _test_apart(assignment: Assignment, test: NotebookNode) -> str:
    own = assignment.problems[grade_id(test)]
    given, models = [], []
    for cell in _code_above(assignment, grade_id(test)):
        if is_solution(cell):
            models += [cell.source] if cell not in own else []
        elif not assignment.answer_names & set(re.findall(r"\w+", cell.source)):
            given += [] if is_grade(cell) else [cell.source]
    arguments = "\n".join(given), models, sorted(names_set_by(own)), test.source
    code = f"{IN_KERNEL}\nrun_test(student, *{arguments!r})"
    return f"import builtins as _b\n_b.exec({code!r}, {{'student': _b.globals()}})"


def _code_above(assignment: Assignment, test: str) -> Iterator[NotebookNode]:
    for cell in assignment.source.cells:
        if grade_id(cell) == test:
            return
        if cell.cell_type == "code":
            yield cell
