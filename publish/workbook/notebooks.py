"""Makes each page a plain notebook: with its solutions, or as a handout without."""

import shutil
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from publish.source.citations import references
from publish.source.labels import Labels, anchor_of, heading_numbers
from publish.source.myst import Block
from publish.source.pages import Page, figure_of, naming
from publish.source.parts import Item, Problem, parts_of
from publish.source.plain import Plain

from .cells import copy_of, setup_cells
from .exercises import solution_text, working_cells

CREDIT = "*From* Principal Component Analysis, Step by Step *(text CC BY 4.0, code MIT)"
HOW_TO_RUN = "Run the cells in order with Shift+Enter, the folded ones too."
HOW_TO_ANSWER = """\
In an exercise, run its first cell, put your answer in place of each `...`, and run the
check below it."""
IN_VS_CODE = """\
VS Code opens every cell. There you can pass over any that has `@title` at its head, or
fold it by a click on the bar at its left."""
ROOM_FOR_WORDS = "*Your reasoning goes here. Double-click to write.*"


class Edition(Enum):
    OWN_COPY = auto()  # a whole folder, so one notebook can link to another
    DOWNLOAD = auto()  # a notebook may travel alone, to Colab
    HANDOUT = auto()  # the same, without the solutions


def write_notebooks(
    folder: Path, pages: list[Page], labels: Labels, wheel: Path, edition: Edition
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(wheel, folder)
    for page in pages:
        if page.is_runnable:
            notebook = plain_notebook(page, labels, wheel.name, edition)
            nbformat.write(notebook, folder / page.filename)


def plain_notebook(
    page: Page, labels: Labels, wheel: str, edition: Edition
) -> NotebookNode:
    is_solved = edition is not Edition.HANDOUT
    plain = Plain(labels, page, links_out=edition is Edition.OWN_COPY)
    with naming(page):
        title, *body = _cells(page, plain, is_solved)
        if plain.cited:
            works = f"## Works cited\n\n{references(plain.cited)}"
            body.append(new_markdown_cell(works))
    where = "" if is_solved else ". The solutions are in the book"
    how = [HOW_TO_RUN, HOW_TO_ANSWER] if page.chapter else [HOW_TO_RUN]
    title.source += f"\n\n{CREDIT}{where}.*\n\n{' '.join([*how, IN_VS_CODE])}"
    set_up = setup_cells(wheel, may_be_installed=edition is Edition.OWN_COPY)
    cells = [title, *set_up, *body]
    for number, cell in enumerate(cells):
        anchor = cell.metadata.pop("anchor", "")
        cell.id = anchor or f"cell-{number}"
        if anchor:
            _place_anchor(anchor, cells[number:])
    return new_notebook(cells=cells, metadata=page.notebook.metadata)


def _place_anchor(anchor: str, cells: list[NotebookNode]) -> None:
    """In the first text. JupyterLab and VS Code go by its id, and Colab by its name."""
    text = next(cell for cell in cells if cell.cell_type == "markdown")
    text.source = f'<a id="{anchor}" name="{anchor}"></a>\n\n{text.source}'


def _cells(page: Page, plain: Plain, is_solved: bool) -> list[NotebookNode]:
    """A heading or a label starts a cell, so that a link can lead to it."""
    cells: list[NotebookNode] = []
    code: list[str] = []
    numbers = heading_numbers(page)
    is_open = False  # whether the last cell can take more text
    for part in parts_of(page):
        anchor = anchor_of(part)
        if isinstance(part, Block) and is_open and not (anchor or part.level):
            cells[-1].source = f"{cells[-1].source}\n\n{plain.block(part)}".strip()
            continue
        if isinstance(part, Problem):
            fresh = list(_exercise(part, code, plain, is_solved))
        else:
            fresh = list(_item(part, numbers, plain))
        if isinstance(part, NotebookNode):
            code.append(part.source)
        fresh[0].metadata["anchor"] = anchor
        cells += fresh
        is_open = isinstance(part, Block) and len(cells) > 1
    return cells


def _item(item: Item, numbers: Iterator[str], plain: Plain) -> Iterator[NotebookNode]:
    if not isinstance(item, Block):
        yield copy_of(item)
        if figure := figure_of(item):
            yield new_markdown_cell(plain.caption(figure))
    elif item.level in (1, 2) and (number := next(numbers, "")):
        title = plain.markdown(item.title)
        yield new_markdown_cell(f"{'#' * item.level} {number}. {title}")
    else:
        yield new_markdown_cell(plain.block(item))


def _exercise(
    problem: Problem, code: list[str], plain: Plain, is_solved: bool
) -> Iterator[NotebookNode]:
    yield new_markdown_cell(plain.block(problem.statement))
    name = plain.labels[problem.statement.label].name
    yield from working_cells(problem, name, code)
    yield new_markdown_cell(ROOM_FOR_WORDS)
    if is_solved:
        yield new_markdown_cell(solution_text(problem, name, plain))
