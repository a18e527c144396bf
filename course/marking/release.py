"""Draws an assignment's tables from the course's seed, and writes what goes out.

assignments/NAME.py    the course's own copy of the source, which marking uses too
release/NAME/          for students: the notebook and the library
model/NAME.ipynb       answered and run
model/NAME.json        the tables and tasks that were released
"""

import io
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
from nbformat import NotebookNode

from course.errors import CourseError
from course.files import replace_file, write_files
from course.folder import Course
from course.marking.derivations import grade
from course.marking.notebooks import notebook
from course.marking.scoring import Scheme
from course.marking.source import Assignment, Function, find_source, read_source
from pcalib.coursework.questions import Questions, write_arguments
from pcalib.coursework.saved import Saved
from pcalib.coursework.session import NOT_YET
from toolbox import kernels
from toolbox.wheel import build_wheel


def release(course: Course, name: str, may_replace: bool = False) -> None:
    source = find_source(course.folder, name)
    assignment = read_source(source)
    asked = draw(assignment, course.seed_for("release", name))
    record = _record(course, name)
    if record.exists() and released(course, name) != asked and not may_replace:
        raise CourseError(
            f"{name} was released with other tables or tasks, and notebooks from that "
            "release could no longer be marked. If no student has one, add --replace."
        )
    with TemporaryDirectory() as scratch:
        model = notebook(assignment, asked, answered=True)
        kernels.run(model, Path(scratch), allow_errors=True)
        _confirm(model, Scheme(assignment, asked))
        files = student_files(assignment, asked, build_wheel(Path(scratch)))

    own_copy = course.folder / "assignments" / source.name
    if not own_copy.exists():
        own_copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, own_copy)
    folder = course.folder / "release" / name
    if write_files(files, folder).kept:
        raise CourseError(f"{name} was not released. To change it, edit {own_copy}.")
    replace_file(record, asked.as_json().encode())
    replace_file(record.with_suffix(".ipynb"), nbformat.writes(model).encode())
    print(f"Wrote {folder}, to give to students.")
    print(
        f"Wrote {record.with_suffix('.ipynb')}, which earns all {assignment.marks:g}."
    )


def student_files(
    assignment: Assignment, asked: Questions, wheel: Path
) -> dict[str, bytes]:
    blank = nbformat.writes(notebook(assignment, asked, answered=False))
    return {f"{assignment.name}.ipynb": blank.encode(), wheel.name: wheel.read_bytes()}


def draw(assignment: Assignment, seed: str) -> Questions:
    calls, tasks = {}, {}
    for place, problem in enumerate(assignment.problems):
        if isinstance(problem, Function):
            rng = np.random.default_rng([int(seed, 16), place])
            calls[problem.name] = _calls(problem, rng)
        else:
            tasks[problem.name] = problem.task
    names = [problem.name for problem in assignment.problems]
    return Questions(assignment.name, names, calls, tasks)


def released(course: Course, name: str) -> Questions:
    """The tables are read back, since another NumPy might draw others."""
    path = _record(course, name)
    if not path.exists():
        raise CourseError(
            f"{path} is missing, so {name} has not been released from this course. "
            f'Run: python -m course release "{course.folder}" {name}'
        )
    try:
        return Questions(**json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise CourseError(f"{path} is damaged. Delete it, and release again.") from None


def _record(course: Course, name: str) -> Path:
    return course.folder / "model" / f"{name}.json"


def _calls(problem: Function, rng: np.random.Generator) -> list[str]:
    try:
        return [
            write_arguments(tuple(one.draw(rng)))
            for one in problem.properties
            for _ in range(one.calls)
        ]
    except Exception as error:  # it is the lecturer's code, and may raise anything
        raise CourseError(f"Drawing for {problem.name} failed: {error}") from error


def _confirm(model: NotebookNode, scheme: Scheme) -> None:
    """The model must pass its examples, and earn every mark."""
    for output in (one for cell in model.cells for one in cell.get("outputs", [])):
        if output.output_type == "error":
            raise CourseError(f"The model raises {output.ename}: {output.evalue}")
        if NOT_YET in output.get("text", ""):
            raise CourseError(f"The model fails a test. {output.text}")
    saved = Saved.read(io.BytesIO(nbformat.writes(model).encode()))
    answers = saved.answers(scheme.asked)
    grades = {job: grade(job) for job in scheme.derivations_in(answers)}
    marks = scheme.marks(answers, grades)
    for problem, mark in zip(scheme.assignment.problems, marks, strict=True):
        if mark.earned != problem.marks:
            said = [f"{x.words} {x.detail}" for x in mark.remarks if not x.is_met]
            raise CourseError(f"The model of {problem.name} loses marks: {said}")
