"""One entry of a matrix, and its diagonal. Each is a short way to write a product."""

from ..expressions.errors import require
from ..expressions.style import ATOM, SPELLINGS, Spelling, Style, write
from ..expressions.table import ALIASES
from ..expressions.terms import Term, as_term
from ..expressions.typeset import applied, lowered
from ..expressions.vocabulary import FUNCTIONS, Sum, picker


def entry(matrix: Term, row: Term | int, column: Term | int) -> Term:
    """Aᵢⱼ, as `entry(A, i, j)`. A place is an index, a size or a numeral."""
    height, width = as_term(matrix).shape
    require("1" not in (height, width), f"{matrix.described} needs only one subscript")
    above, beside = picker(row, height), picker(column, width)
    return Term("entry", (_between(above, matrix, beside), matrix, above, beside))


def diag(x: Term) -> Term:
    """The diagonal matrix with a column's entries, or a square matrix's diagonal."""
    height, width = as_term(x).shape
    is_possible = height != "1" and width in ("1", height)
    require(is_possible, f"{x.described} is not a column or square")
    place = Term("index", (), (height, "1"), "§")  # which no line can name
    row = Term("T", (place,), ("1", height))
    weight = Term("@", (row, x)) if width == "1" else _between(place, x, place)
    meaning = Sum(place, weight * Term("@", (place, row), (height, height)))
    return Term("diag", (meaning, x), meaning.shape, traits=("diagonal",))


def _between(above: Term, matrix: Term, beside: Term) -> Term:
    """eᵢᵀ A eⱼ. An index is no value on a line, so the operators would refuse it."""
    row = Term("T", (above,), above.shape[::-1])
    return Term("@", (Term("@", (row, matrix), ("1", matrix.shape[1])), beside))


ALIASES.update(["entry", "diag"])
FUNCTIONS.update(diag=diag)


@SPELLINGS.of("entry")
def _spelling(term: Term, style: Style) -> Spelling:
    _, matrix, *places = term.args
    base = write(matrix, style, ATOM)
    if "_" in matrix.name or matrix.op in ("first", "identity", "part"):
        base = style.fence(write(matrix, style))
    below = [write(place, style) for place in places]
    is_short = all(len(place) == 1 for place in below)
    return lowered(base, ("" if is_short else ",").join(below), style), ATOM


@SPELLINGS.of("diag")
def _spelling_of_diag(term: Term, style: Style) -> Spelling:
    return applied("diag", term.args[1:], style)
