"""The functions that make symbols, definitions and the operations on them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .errors import require
from .names import letters_below, valid
from .terms import RANGES, SCALAR, Operand, Term, as_term, k, refusal, size_named

LARGEST = 8  # of the sizes that are given examples, and so of a subscript
# What a reader may type before a bracket. Each new word adds its names.
FUNCTIONS: dict[str, Callable[..., Term]] = {}


def size(name: str) -> Term:
    """A size with any letter for its name, to use beside `n`, `d`, `k` and `r`."""
    return size_named(valid(name))


def scalar(name: str, *, positive: bool = False, random: bool = False) -> Term:
    """A real number. Names are spelled as in SymPy: "mu", "u_1", "xbar"."""
    traits = ("positive",) * positive + ("random",) * random
    return Term("symbol", (), SCALAR, valid(name), traits)


def vector(name: str, length: Term, *, random: bool = False) -> Term:
    """A column, whose length is a size. Unless it is `random`, it is fixed."""
    return Term("symbol", (), (_size(length), "1"), valid(name), ("random",) * random)


def matrix(name: str, rows: Term, columns: Term, *traits: str) -> Term:
    """A real matrix, which may be "random". A fixed, square one may be "symmetric",
    "invertible", "diagonal" or "positive", which means positive definite.
    """
    known = {"symmetric", "invertible", "diagonal", "positive", "random"}
    require(set(traits) <= known, f"a matrix can be {sorted(known)}, not {traits}")
    special = sorted(set(traits) - {"random"})
    require(rows == columns or not special, f"{name} must be square to be {special}")
    require(
        "random" not in traits or not special, f"a random matrix is never {special}"
    )
    if "positive" in traits and "diagonal" not in traits:
        traits += ("symmetric",)
    shape = (_size(rows), _size(columns))
    return Term("symbol", (), shape, valid(name), tuple(sorted(set(traits))))


def identity(size: Term) -> Term:
    """The identity matrix."""
    return Term("identity", (), (_size(size), _size(size)))


def ones(length: Term) -> Term:
    """The column of ones."""
    return Term("ones", (), (_size(length), "1"))


def index(name: str, size: Term) -> Term:
    """An index that runs from 1 to `size`."""
    require(re.fullmatch("[a-z]", name), "an index is named by one small letter")
    # Its value is the column with a single 1, which picks out a row or an entry.
    return Term("index", (), (_size(size), "1"), name)


def let(name: str, meaning: Operand) -> Term:
    """A name for an expression. It assumes nothing, and is printed where used."""
    meaning, name = as_term(meaning), valid(name)
    for variable in meaning.variables:
        hidden = variable.op == "index" and variable.name not in letters_below(name)
        require(not hidden, f"{name} hides an index: give it the subscript {variable}")
    return Term("let", (meaning,), meaning.shape, name)


@dataclass(frozen=True)
class Parts:
    """Rows, columns or entries: `q[j]`, `q[1]`, `q[k]`, `q[k + 1]`, `q[d]`."""

    kind: str
    whole: Term
    letter: str

    __iter__ = None  # there is no last part for Python to stop at
    T = property(refusal("pick a part before you transpose it: x[i].T"))

    def __post_init__(self) -> None:
        require("_" not in valid(self.letter), "parts get their subscript from [ ]")
        let(self.letter, self.whole)  # refuses a whole that depends on an index

    def __getitem__(self, place: Term | int) -> Term:
        whole = self.whole
        pick = picker(place, whole.shape[self.kind == "columns"])
        meaning = whole if self.kind == "columns" else whole.T
        meaning = Term("@", (meaning, pick), (meaning.shape[0], "1"))
        if self.kind == "diagonal entries":
            meaning = Term("@", (meaning.T, pick))
        args = (meaning, whole, pick)
        return Term("part", args, meaning.shape, self.letter, (self.kind,))


def rows(whole: Term, letter: str) -> Parts:
    """The rows of a matrix, each stood up as a column: `rows(X, "x")[i]`."""
    return Parts("rows", whole, letter)


def columns(whole: Term, letter: str) -> Parts:
    """The columns of a matrix: `columns(Q, "q")[j]`."""
    return Parts("columns", whole, letter)


def entries(whole: Term, letter: str) -> Parts:
    """The entries of a column, or the diagonal entries of a square matrix."""
    height, width = as_term(whole).shape
    require(width in ("1", height), f"{whole.described} is not a column or square")
    return Parts("entries" if width == "1" else "diagonal entries", whole, letter)


def first_k(whole: Term, count: Term = k) -> Term:
    """The first k columns of a named matrix; of a diagonal one, the k × k corner.
    Another size, as `count`, takes the place of k.
    """
    is_named = as_term(whole).op in ("symbol", "let") and "_" not in whole.name
    require(is_named, f'first name {whole} without a subscript, as in let("Y", ...)')
    width, kept = whole.shape[1], _size(count)
    require(width not in ("1", kept), f"{whole.described} has no columns to drop")
    selector = Term("selector", (), (width, kept))
    meaning, kind = whole @ selector, "columns"
    if "diagonal" in whole.traits:
        meaning, kind = selector.T @ meaning, "rows and columns"
    return Term("first", (meaning, whole), meaning.shape, whole.name, (kind,))


def bracket(term: Term) -> Term:
    """Brackets for the reader, where Python would drop them: `bracket(A @ B) @ C`."""
    return Term("bracket", (as_term(term),), as_term(term).shape)


def norm2(term: Term) -> Term:
    """The sum of the squared entries: the squared length, or Frobenius norm."""
    return Term("norm2", (as_term(term),))


def trace(term: Term) -> Term:
    """The sum of the diagonal entries."""
    term = as_term(term)
    require(term.shape[0] == term.shape[1], f"{term.described} is not square")
    return Term("trace", (term,))


def inverse(term: Term) -> Term:
    """The inverse of a matrix that is declared, or given as, `invertible`."""
    term = as_term(term)
    require(term.shape[0] == term.shape[1], f"{term.described} is not square")
    return Term("inverse", (term,), term.shape)


def Sum(over: Term, term: Operand) -> Term:
    """A sum over an index `j`, or over the part `j <= k` or `j > k` of its range."""
    is_range = isinstance(over, Term) and over.op in RANGES
    require(is_range, f"{over} is not an index: write Sum(i, x[i])")
    return Term("sum", (as_term(term), over), as_term(term).shape)


def picker(place: Term | int, size: str) -> Term:
    """The column with a single 1, which picks out this place."""
    if isinstance(place, Term) and place.op == "index":
        require(place.shape[0] == size, f"{place} does not run from 1 to {size}")
        return place
    is_counted = isinstance(place, int) and 1 <= place <= LARGEST
    place = as_term(place)
    is_next = place.op == "+" and place.args[0].op == "size"
    is_next = is_next and place.args[1] == as_term(1)
    complaint = f"a subscript is an index, a size, k + 1 or 1 to {LARGEST}, not {place}"
    require(is_counted or place.op == "size" or is_next, complaint)
    return Term("position", (place,), (size, "1"), str(place))


def _size(size: Term) -> str:
    is_size = isinstance(size, Term) and size.op == "size"
    require(is_size, 'a size is n, d, k or r, or another made by size("p")')
    return size.name


FUNCTIONS.update(dict.fromkeys(["tr", "Tr", "trace"], trace))
FUNCTIONS.update(inv=inverse, inverse=inverse, norm2=norm2, sqrt=lambda x: x**0.5)
