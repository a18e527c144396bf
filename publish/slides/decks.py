"""Makes a deck for jupyterlab-rise from each outline in lectures/.

An outline names its `chapters` by file, states its length in `minutes`, and has
`[[slide]]` tables with the fields of `Slide`.
A slide shows a figure or a theorem by its label, and any other code cell by a tag that
starts with "slide-". Code must come in the order that it has in the book.
"""

import ast
import shutil
import tomllib
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import (
    new_code_cell,
    new_markdown_cell,
    new_notebook,
    new_output,
    new_raw_cell,
)

from pcalib.algebra import Derivation, Given
from publish.source.labels import Labels
from publish.source.myst import Block
from publish.source.pages import Page, figure_of
from publish.source.parts import main_text
from publish.source.plain import Plain
from toolbox import ROOT

from .live import KEEP_PLACE, stepwise

HERE = Path(__file__).parent
OUTLINES = sorted((ROOT / "course/lectures").glob("*.toml"))
RISE = {
    "auto_select": "none",
    "center": False,
    "controls": False,
    "margin": 0,
    "slideNumber": "c/t",
    "start_slideshow_at": "beginning",
    "theme": "white",  # the default theme fetches its fonts from the internet
    "transition": "none",
}
INSTRUCTIONS = """\
**Before the lecture,** choose *Run All Cells* from the *Run* menu, and wait for it to
finish. Then choose *Activate Command Palette* from the *View* menu, and run *Open as
Reveal Slideshow*. The slides open in a new tab, which you can make full screen.

Press S at any time to open the speaker notes in a window of their own. Space
goes forward, and Shift+Space goes back. Avoid the arrow keys, which can skip the rest
of a slide, and work the figures with the mouse. After using a figure or any code, click
on the slide's title before you go on.

Click on any code to change it, and run it with Ctrl+Enter. Each cell starts from where
the one before it left off, so running it again is safe."""


@dataclass(frozen=True)
class Slide:
    title: str
    minutes: float
    notes: str
    cue: str = ""  # under the title
    show: Sequence[str] = ()  # labels and tags
    ask: str = ""  # a question for the room
    then: Sequence[str] = ()  # lines that appear last, one at a time


class Chapters:
    """Hands out what the chapters hold before their exercises."""

    def __init__(self, pages: list[Page], plain: Plain) -> None:
        items = [item for page in pages for item in main_text(page)]
        self.plain = plain
        self.labelled = {x.label: x for x in items if isinstance(x, Block)}
        self.unused = [x for x in items if not isinstance(x, Block)]
        self.names: dict[str, object] = {}  # those of the derivations so far

    def take(self, name: str) -> Iterator[NotebookNode]:
        if name in self.labelled:
            yield _text(self.plain.block(self.labelled[name]))
            return
        places = [i for i, cell in enumerate(self.unused) if name in _names(cell)]
        if len(places) != 1:
            raise ValueError(
                f"{len(places)} cells have the tag or label {name!r}. There must be "
                "one, after the last code shown and before its chapter's exercises."
            )
        *passed, cell = self.unused[: places[0] + 1]
        del self.unused[: places[0] + 1]
        if passed:
            code = "\n\n".join(_unasserted(cell.source) for cell in passed)
            yield _unseen(f"%%capture\n{code}")
        *_, result = [self._derive(x) for x in (*passed, cell)]
        yield _shown(cell, result)
        if figure := figure_of(cell):
            yield _text(self.plain.caption(figure), "fragment")

    def _derive(self, cell: NotebookNode) -> object:
        """Run a cell of the checker's, which needs no other kind, for what it shows."""
        if not {"derivation", "algebra"} & set(_names(cell)):
            return None
        result = None
        for statement in ast.parse(cell.source).body:
            run = eval if isinstance(statement, ast.Expr) else exec
            result = run(ast.unparse(statement), self.names)
        return result


def write_slides(folder: Path, pages: list[Page], labels: Labels) -> None:
    folder.mkdir(exist_ok=True)
    for name in "live.py", "rise.css":
        shutil.copy(HERE / name, folder)
    for outline in OUTLINES:
        nbformat.write(deck(outline, pages, labels), folder / f"{outline.stem}.ipynb")


def deck(path: Path, pages: list[Page], labels: Labels) -> NotebookNode:
    outline = tomllib.loads(path.read_text(encoding="utf-8"))
    if missing := set(outline["chapters"]) - {page.name for page in pages}:
        raise ValueError(f"{path.name}: the book has no file {missing.pop()!r}.")
    pages = [page for page in pages if page.name in outline["chapters"]]
    chapters = Chapters(pages, Plain(labels))
    live = _unseen("%reload_ext live")
    live.outputs = [new_output("display_data", {"text/html": KEEP_PLACE})]
    cells = [_text(INSTRUCTIONS, "skip"), live]
    clock = 0.0
    for number, fields in enumerate(outline["slide"], start=1):
        try:
            slide = Slide(**fields)
            cells += _slide_cells(slide, "#" if number == 1 else "##", chapters)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path.name}, slide {number}: {error}") from None
        cells.append(_notes(slide, clock))
        clock += slide.minutes
    # A lecture may leave a tenth of its time for questions.
    if not 0.9 * outline["minutes"] <= clock <= outline["minutes"]:
        stated = outline["minutes"]
        raise ValueError(f"{path.name}: its slides take {clock:g} of {stated} minutes.")
    for kind in "markdown", "raw", "code":  # live.py reads these ids
        of_kind = [cell for cell in cells if cell.cell_type == kind]
        for number, cell in enumerate(of_kind):
            cell.id = f"{kind}-{number}"
    metadata = pages[0].notebook.metadata | {"rise": RISE}
    return new_notebook(cells=cells, metadata=metadata)


def _slide_cells(
    slide: Slide, level: str, chapters: Chapters
) -> Iterator[NotebookNode]:
    markdown = chapters.plain.markdown
    yield _text(markdown(f"{level} {slide.title}\n\n{slide.cue}"), "slide")
    for name in slide.show:
        yield from chapters.take(name)
    if slide.ask:
        yield _text(markdown(f"### {slide.ask}"))
    for line in slide.then:
        yield _text(markdown(line), "fragment")


def _names(cell: NotebookNode) -> list[str | None]:
    return [figure_of(cell).get("name"), *cell.metadata.get("tags", [])]


def _text(source: str, slide_type: str = "-") -> NotebookNode:
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": slide_type}})


def _notes(slide: Slide, start: float) -> NotebookNode:
    timing = f"Minutes {start:g} to {start + slide.minutes:g}."
    text = " ".join([timing, *slide.notes.split()])
    # The speaker's window would show a Markdown cell twice, as typed and as rendered.
    return new_raw_cell(text, metadata={"slideshow": {"slide_type": "notes"}})


def _unseen(source: str) -> NotebookNode:
    metadata = {"slideshow": {"slide_type": "skip"}, "jupyter": {"source_hidden": True}}
    return new_code_cell(source, metadata=metadata)


def _unasserted(code: str) -> str:
    """The book asserts its own numbers, and a lecturer is free to try others."""
    lines: list[str | None] = [*code.split("\n")]
    for parent in ast.walk(ast.parse(code)):
        for field in "body", "orelse":
            body = getattr(parent, field, None)
            nodes = body if isinstance(body, list) else []
            asserts = [node for node in nodes if isinstance(node, ast.Assert)]
            for node in asserts:
                for place in range(node.lineno - 1, node.end_lineno or 0):
                    lines[place] = None
            if asserts and asserts == nodes:
                lines[asserts[0].lineno - 1] = " " * asserts[0].col_offset + "pass"
    return "\n".join(line for line in lines if line is not None).strip()


def _shown(original: NotebookNode, result: object) -> NotebookNode:
    code = _unasserted(original.source)
    cell = new_code_cell(code, outputs=deepcopy(original.outputs))
    if "hide-input" in _names(original):
        cell.metadata["jupyter"] = {"source_hidden": True}
    if isinstance(result, Derivation | Given):
        forms = {"text/html": stepwise(result), "text/latex": result.latex()}
        cell.outputs[-1].data.update(forms)
    return cell
