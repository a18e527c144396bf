"""Makes an nbgrader course from the text notebooks in assignments/.

A source marks its cells with `answer="name"`, or `test="name" points=4`. Every other
cell is locked. One marked `task="name"` poses the derivation for the test of that name.
"""

import os
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from publish.source.labels import Labels
from publish.source.plain import Plain
from toolbox import ROOT

COURSE = ROOT / "course"
SOURCES = sorted((COURSE / "assignments").glob("*.py"))
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = "pca"
c.ClearSolutions.code_stub = {"python": "...  # your answer"}
c.Execute.timeout = 120
"""


def write_course(
    folder: Path, labels: Labels, wheel: Path, set_up: list[NotebookNode]
) -> None:
    folder.mkdir()
    (folder / "nbgrader_config.py").write_text(CONFIG)
    caches = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(COURSE / "marker", folder, ignore=caches, dirs_exist_ok=True)
    for path in SOURCES:
        source = folder / "source" / path.stem
        source.mkdir(parents=True)
        shutil.copy(wheel, source)
        notebook = _assignment(path, Plain(labels), deepcopy(set_up))
        nbformat.write(notebook, source / f"{path.stem}.ipynb")
    nbgrader(folder, "generate_assignment", "*")


def nbgrader(course: Path, *arguments: str) -> None:
    # nbgrader looks for its database tool on the PATH.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, "-m", "nbgrader", *arguments, "--log-level=ERROR"]
    subprocess.run(command, cwd=course, env=os.environ | {"PATH": path}, check=True)


def _assignment(path: Path, plain: Plain, set_up: list[NotebookNode]) -> NotebookNode:
    title, *body = jupytext.read(path, fmt="py:percent").cells
    cells = [title, *set_up, *body]
    tasks = {}
    for number, cell in enumerate(cells):
        cell.metadata.pop("lines_to_next_cell", None)
        if cell.cell_type == "markdown":
            cell.source = plain.markdown(cell.source)
        if name := cell.metadata.pop("task", None):
            tasks[name] = cell.source
        if task := tasks.get(cell.metadata.get("test")):
            # The test poses the task afresh, whatever the student did to its names.
            hidden = f"{task}\n{cell.source}"
            cell.source += f"\n# BEGIN HIDDEN TESTS\n{hidden}\n# END HIDDEN TESTS"
        cell.metadata["nbgrader"] = _nbgrader_metadata(cell.metadata, number)
        cell.id = cell.metadata.nbgrader.grade_id
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _nbgrader_metadata(marks: NotebookNode, number: int) -> dict[str, object]:
    answer, test = marks.pop("answer", None), marks.pop("test", None)
    metadata = {
        "schema_version": 3,
        "grade_id": f"answer-{answer}" if answer else test or f"cell-{number}",
        "solution": bool(answer),
        "grade": bool(test),
        "locked": not answer,
        "task": False,
    }
    return metadata | ({"points": marks.pop("points")} if test else {})
