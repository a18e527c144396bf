"""Paper has no "Show code", so printed code may use only what printed code defines."""

import symtable

import pytest
from nbformat.v4 import new_code_cell

from publish.source.myst import Block
from publish.source.pages import read_pages, tags_of
from publish.source.parts import Problem, parts_of

NOT_PRINTED = {"hide-input", "hide-cell", "remove-input", "remove-cell", "check"}
PAGES = [page for page in read_pages() if page.is_runnable]


def cells_of(page):
    """Each code cell, and whether the PDFs show its code."""
    for part in parts_of(page):
        if isinstance(part, Problem):
            yield from ((x, not tags_of(x) & NOT_PRINTED) for x in part.starters)
            cells = [x for x in part.solution if not isinstance(x, Block)]
            yield from ((x, not tags_of(x) & {*NOT_PRINTED, "algebra"}) for x in cells)
        elif not isinstance(part, Block):
            yield part, not tags_of(part) & NOT_PRINTED


def globals_read(scope):
    names = {
        x.get_name() for x in scope.get_symbols() if x.is_global() and x.is_referenced()
    }
    return names.union(*map(globals_read, scope.get_children()))


def unprinted_names(cells):
    """The names that printed code reads, and that a folded cell was the last to set."""
    folded, found = set(), []
    for cell, is_printed in cells:
        scope = symtable.symtable(cell.source, "cell", "exec")
        symbols = scope.get_symbols()
        bound = {x.get_name() for x in symbols if x.is_assigned() or x.is_imported()}
        if is_printed:
            folded -= bound
            if names := sorted(globals_read(scope) & folded):
                found.append((cell.source.splitlines()[0], names))
        else:
            folded |= bound
    return found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_printed_code_uses_only_printed_names(page):
    found = unprinted_names(cells_of(page))
    assert found == []


@pytest.mark.parametrize(
    ("folded", "printed", "names"),
    [
        ("a = 1", "print(a)", ["a"]),
        ("from math import pi", "def f():\n    return [pi for _ in 'x']", ["pi"]),
        ("def f(): ...", "f()", ["f"]),
        ("a = 1", "a = 2\nprint(a)", []),
        ("a = 1", "def f(a):\n    return a", []),
    ],
)
def test_what_counts_as_unprinted(folded, printed, names):
    cells = [(new_code_cell(folded), False), (new_code_cell(printed), True)]
    assert [name for _, found in unprinted_names(cells) for name in found] == names
