"""Reads the book's pages, in the order of its contents."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx_external_toc.parsing import parse_toc_yaml

from toolbox import ROOT


class Page(NamedTuple):
    name: str
    chapter: int | None  # the welcome page and the appendices have no number
    notebook: NotebookNode
    folder: Path = ROOT / "book"  # where its pictures are

    @property
    def is_runnable(self) -> bool:
        return any(cell.cell_type == "code" for cell in self.notebook.cells)

    @property
    def filename(self) -> str:
        return workbook_filename(self.name)


def workbook_filename(name: str) -> str:
    """In the workbook, the welcome page must sort first."""
    return "00_welcome.ipynb" if name == "index" else f"{name}.ipynb"


def read_pages(root: Path = ROOT) -> list[Page]:
    return [read_page(path, chapter) for path, chapter in _contents(root)]


def read_page(path: Path, chapter: int | None = None) -> Page:
    """A notebook, or a Markdown file as a notebook of one cell."""
    if path.with_suffix(".ipynb").exists():
        notebook = nbformat.read(path.with_suffix(".ipynb"), as_version=4)
    else:
        text = path.with_suffix(".md").read_text(encoding="utf-8")
        notebook = new_notebook(cells=[new_markdown_cell(text)])
    return Page(path.stem, chapter, notebook, path.parent)


def texts_of(page: Page) -> Iterator[str]:
    """All its MyST: the text cells, and the captions of plots."""
    for cell in page.notebook.cells:
        if cell.cell_type == "markdown":
            yield cell.source
        elif figure := figure_of(cell):
            yield figure.get("caption", "")


@contextmanager
def naming(page: Page) -> Iterator[None]:
    """Put the page's name on any complaint about it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{page.name}: {error}") from None


def tags_of(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def figure_of(cell: NotebookNode) -> dict[str, str]:
    """The caption and name of the figure that a cell draws, if it draws one."""
    return cell.metadata.get("mystnb", {}).get("figure", {})


def _contents(root: Path) -> Iterator[tuple[Path, int | None]]:
    welcome = parse_toc_yaml(root / "_toc.yml").root
    yield root / welcome.docname, None
    chapters = count(1)
    for part in welcome.subtrees:
        for name in part.files():
            yield root / name, next(chapters) if part.numbered else None
