"""Gives each labelled thing the number that it has in the built book."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .myst import Block, nested
from .pages import Page, figure_of, naming
from .parts import Item, Problem, parts_of

STATEMENTS = ["theorem", "lemma", "corollary", "proposition"]
STATEMENTS += ["definition", "example", "remark"]
NUMBERED = {"equation": "Equation", "exercise": "Exercise", "figure": "Figure"}
NUMBERED |= {f"prf:{kind}": kind.title() for kind in STATEMENTS}
Counts = Counter[tuple[int | None, str]]  # by chapter and kind


class Label(NamedTuple):
    page: Page
    kind: str  # "Chapter", "Section", or a value of NUMBERED
    number: str
    title: str
    anchor: str  # the id of the workbook cell that holds it

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}"


Labels = dict[str, Label]


def find_labels(pages: Iterable[Page]) -> Labels:
    labels: Labels = {}
    counts = Counts()  # The pages without a number share one count.
    for page in pages:
        with naming(page):
            for block, label in _numbered(page, counts):
                for name in _names(block):
                    if name in labels:
                        raise ValueError(f"the label {name} is used twice.")
                    labels[name] = label
    return labels


def heading_numbers(page: Page) -> Iterator[str]:
    """Those of a chapter and of its sections, in order. An appendix has none."""
    for block, label in _numbered(page, Counts()):
        if page.chapter and block.level in (1, 2):
            yield label.number


def anchor_of(part: Item | Problem) -> str:
    """The first label in a part, if it has any."""
    return next((name for block in _blocks(part) for name in _names(block)), "")


def _numbered(page: Page, counts: Counts) -> Iterator[tuple[Block, Label]]:
    """A block that is not counted goes by the number of its section."""
    prefix = f"{page.chapter}." if page.chapter else ""
    for part in parts_of(page):
        anchor = anchor_of(part)
        for block in _blocks(part):
            kind = NUMBERED.get(block.kind, "Section")
            counts[page.chapter, kind] += _is_counted(block)
            number = f"{prefix}{counts[page.chapter, kind]}"
            if block.level == 1:
                kind, number = "Chapter", str(page.chapter or "")
            yield block, Label(page, kind, number, block.title, anchor)


def _is_counted(block: Block) -> bool:
    if block.kind == "equation":
        return bool(block.label)
    return block.kind in NUMBERED or block.level == 2


def _names(block: Block) -> list[str]:
    return [name for name in (*block.targets, block.label) if name]


def _blocks(part: Item | Problem) -> Iterator[Block]:
    if isinstance(part, Problem):
        for item in part.statement, *part.starters, *part.solution:
            yield from _blocks(item)
    elif isinstance(part, Block):
        yield from nested(part)
    elif figure := figure_of(part):
        yield Block("figure", "", label=figure.get("name", ""))
