"""Finds a student's notebook, and makes a copy of it that nbgrader can mark."""

import re
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.utils import is_grade, is_solution

from .assignment import Assignment, grade_id

# Lines that would install something on the marker's machine, or run its shell.
INSTALLS = re.compile(
    r"(?m)^([ \t]*)(!(?!=)|%(pip|uv|\w*conda|\w*mamba)\b|(pip|conda) (un)?install )"
)


class NotMarked(Exception):
    """There is no honest score to give, and the message says why."""


def students(submitted: Path) -> dict[str, Path]:
    """Each student's folder, or their notebook if it lies in no folder."""
    entries = sorted(submitted.glob("*"))
    return {path.name: path for path in entries if _is_visible(Path(path.name))}


def find_notebook(
    work: Path, assignment: Assignment
) -> tuple[Path, NotebookNode, list[str]]:
    files = sorted(work.rglob("*")) if work.is_dir() else [work]
    files = [x for x in files if x.is_file() and _is_visible(x.relative_to(work))]
    found, faults = {}, []
    for path in files:
        if ".ipynb" not in path.name.lower():
            continue
        try:
            notebook = _read(path)
        except Exception as error:  # nbformat has no one class for a damaged file
            faults.append(f"{path.name} cannot be read as a notebook ({error}).")
            continue
        if assignment.is_attempted_in(notebook):
            found[_own_code(notebook, assignment)] = path, notebook
    worked = [pair for code, pair in found.items() if code]
    if len(worked) > 1:
        names = " and ".join(str(path.relative_to(work)) for path, _ in worked)
        raise NotMarked(f"{names} hold different answers. Keep the one to mark.")
    if worked:
        return *worked[0], faults
    if faults:
        raise NotMarked(" ".join(faults))
    if found:
        return *found[()], ["The notebook is as it was released. Is it the wrong file?"]
    others = ", ".join(path.name for path in files[:5]) or "nothing"
    raise NotMarked(f"No notebook for {assignment.name}. Handed in: {others}.")


def mend(
    notebook: NotebookNode, assignment: Assignment
) -> tuple[NotebookNode, list[str]]:
    """Each released cell once, among the student's own cells in their own order."""
    released = {grade_id(cell): cell for cell in assignment.release.cells}
    identities = [_identity(cell, released) for cell in notebook.cells]
    last = {name: place for place, name in enumerate(identities)}
    first = {name: identities.index(name) for name in last}
    cells, answers = [], dict[str, set[str]]()
    for place, (name, cell) in enumerate(zip(identities, notebook.cells, strict=True)):
        original = released.get(name)
        is_changed = not original or cell.source.strip() != original.source.strip()
        if original and is_solution(original):
            if is_changed:
                own = _own_cell(cell)
                own.metadata = {} if name in answers else deepcopy(original.metadata)
                answers.setdefault(name, set()).add(cell.source.strip())
                cells.append(own)
            continue
        # Of the copies of a test, the last follows all the copies of its answer.
        if original and place == (last[name] if is_grade(original) else first[name]):
            cells.append(deepcopy(original))
            if not is_changed:
                continue
        cells.append(_own_cell(cell))
    cells = _completed(cells, list(released.values()))
    # An answer that is not in its own cell may be anywhere, so its test goes last.
    late = {
        test
        for test, models in assignment.problems.items()
        if not any(grade_id(model) in answers for model in models)
    }
    cells.sort(key=lambda cell: grade_id(cell) in late)
    notes = [
        f"{name} has {len(versions)} versions, and the last above its test was marked."
        for name, versions in answers.items()
        if len(versions) > 1
    ]
    return new_notebook(cells=cells, metadata=assignment.release.metadata), notes


def _is_visible(path: Path) -> bool:
    litter = {"__MACOSX", "Thumbs.db", "desktop.ini"}
    return not any(part.startswith(".") or part in litter for part in path.parts)


def _read(path: Path) -> NotebookNode:
    notebook = nbformat.reader.reads(path.read_text(encoding="utf-8-sig"))
    notebook = nbformat.convert(notebook, 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("\r\n", "\n")
    return notebook


def _own_code(notebook: NotebookNode, assignment: Assignment) -> tuple[str, ...]:
    released = {"", *(cell.source.strip() for cell in assignment.release.cells)}
    code = [cell.source.strip() for cell in notebook.cells if cell.cell_type == "code"]
    return tuple(source for source in code if source not in released)


def _identity(cell: NotebookNode, released: dict[str, NotebookNode]) -> str:
    """Which released cell this is, even if an editor has dropped its metadata."""
    alike = [x for x in released if released[x].source.strip() == cell.source.strip()]
    names = [*alike, grade_id(cell), cell.get("id")]
    return next((name for name in names if name in released), "")


def _own_cell(cell: NotebookNode) -> NotebookNode:
    if cell.cell_type != "code":
        return new_markdown_cell(cell.source)
    return new_code_cell(INSTALLS.sub(r"\1pass  # not run: \2", cell.source))


def _completed(
    cells: list[NotebookNode], released: list[NotebookNode]
) -> list[NotebookNode]:
    """Put each deleted cell back, before the released cell that follows it."""
    cells, place = list(cells), len(cells)
    for original in reversed(released):
        names = [grade_id(cell) for cell in cells]
        if grade_id(original) in names:
            place = names.index(grade_id(original))
            continue
        cell = deepcopy(original)
        if is_solution(cell) and cell.cell_type == "code":
            cell.source = "# Not answered here."  # a blank could undo an answer above
        cells.insert(place, cell)
    return cells
