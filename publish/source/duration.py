"""How long a chapter takes, by the rule that the welcome page states."""

from nbformat import NotebookNode

from .myst import Block, word_count
from .pages import Page, figure_of, tags_of
from .parts import main_text

IN_WORDS = "**Not machine-checked.**"
WORDS, LINES, STEPS = 150, 10, 3  # that are read in a minute


def duration_of(page: Page) -> str:
    items = main_text(page)
    cells = [item for item in items if not isinstance(item, Block)]
    captions = [figure["caption"] for figure in map(figure_of, cells) if figure]
    prose = [item.source for item in items if isinstance(item, Block)]
    text = "\n\n".join([*prose, *captions])
    lines = sum(map(_lines_of_open_code, cells))
    steps = sum(map(_steps_of_algebra, cells))

    reading = word_count(text) / WORDS + len(captions) + lines / LINES + steps / STEPS
    with_pencil = _rounded(reading + steps + 5 * text.count(IN_WORDS))
    if with_pencil == _rounded(reading):
        return f"about {with_pencil} minutes"
    return f"about {_rounded(reading)} minutes to read, or {with_pencil} with a pencil"


def _lines_of_open_code(cell: NotebookNode) -> int:
    if tags_of(cell) & {"hide-input", "imports"}:
        return 0
    return sum(bool(line.strip()) for line in cell.source.splitlines())


def _steps_of_algebra(cell: NotebookNode) -> int:
    if "derivation" not in tags_of(cell):
        return 0
    shown = [output.get("data", {}).get("text/html", "") for output in cell.outputs]
    return sum(html.count('<span class="line">') for html in shown)


def _rounded(minutes: float) -> int:
    return 5 * max(1, round(minutes / 5))
