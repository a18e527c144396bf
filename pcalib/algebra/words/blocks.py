"""Matrices made of blocks.

In a proof, J₁ and J₂ are the first and the last columns of an identity, and

    [A, B; C, D] → J₁ A J₁ᵀ + J₁ B J₂ᵀ + J₂ C J₁ᵀ + J₂ D J₂ᵀ.

So products, transposes and traces need only one more rule: JᵀJ is I or 0.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import sympy as sp

from ..examples.evaluate import VALUES, Example
from ..examples.matrices import Matrix
from ..expressions.errors import require
from ..expressions.facts import Fact, positive
from ..expressions.style import ATOM, SPELLINGS, Spelling, Style, write
from ..expressions.terms import Operand, Term, as_term, zero
from ..expressions.vocabulary import inverse
from ..proof import consequences, neighbours
from ..proof.calculus import CHANGES, term_by_term
from ..proof.equations import selectors
from ..proof.expand import FORMS, Expansion
from ..proof.known import Known
from ..proof.letters import Letter, turned
from ..proof.numbers import as_number, is_diagonal
from ..proof.polynomials import (
    Polynomial,
    add,
    multiply,
    name_for,
    scale,
    subtract,
    transpose,
)
from ..proof.powers import INVERTERS, raised
from ..proof.signs import INVERTIBLE, SIGNS, Signs
from . import determinant

Grid = list[list[Polynomial]]


def block(*rows: Sequence[Operand]) -> Term:
    """A matrix of blocks, row by row: `block([A, B], [C, D])`, or `block([x], [y])`.
    A plain 0 takes the shape that its neighbours give it.
    """
    are_lists = rows and all(isinstance(row, list | tuple) and row for row in rows)
    require(are_lists, "give each row of blocks as a list: block([A, B], [C, D])")
    require(len(set(map(len, rows))) == 1, "the rows differ in their number of blocks")
    grid = [[as_term(cell) for cell in row] for row in rows]
    heights = [_common_size(row, 0) for row in grid]
    widths = [_common_size(column, 1) for column in zip(*grid, strict=True)]
    require(len(heights) * len(widths) > 1, "one block is no matrix of blocks")
    cells = [
        zero((height, width)) if cell == as_term(0) else cell
        for row, height in zip(grid, heights, strict=True)
        for cell, width in zip(row, widths, strict=True)
    ]
    return Term("block", tuple(cells), ("+".join(heights), "+".join(widths)))


def _common_size(cells: Sequence[Term], axis: int) -> str:
    sized = [cell for cell in cells if cell != as_term(0)]
    sizes = {cell.shape[axis] for cell in sized} or {"1"}
    line, measure = [("row", "height"), ("column", "width")][axis]
    names = " and ".join(cell.described for cell in sized)
    require(len(sizes) == 1, f"{names} share a {line}, but differ in {measure}")
    require("+" not in min(sizes), "a block cannot itself be made of blocks")
    return min(sizes)


def rows_of(term: Term) -> list[tuple[Term, ...]]:
    width = term.shape[1].count("+") + 1
    return [term.args[at : at + width] for at in range(0, len(term.args), width)]


@SPELLINGS.of("block")
def _spelling(term: Term, style: Style) -> Spelling:
    beside, below = style.pick(" & ", ", "), style.pick(r" \\ ", "; ")
    rows = [beside.join(write(cell, style) for cell in row) for row in rows_of(term)]
    inside = below.join(rows)
    return style.pick(
        rf"\begin{{pmatrix}} {inside} \end{{pmatrix}}", f"[{inside}]"
    ), ATOM


@VALUES.of("block")
def _value(term: Term, at: Example) -> Matrix:
    lines = []
    for row in rows_of(term):
        side_by_side = zip(*(at.value(cell).rows for cell in row), strict=True)
        lines += [sum(pieces, ()) for pieces in side_by_side]
    return Matrix.of(lines)


# In a proof


@FORMS.of("block")
def _form(term: Term, expand: Expansion) -> Polynomial:
    grid = [[expand(cell) for cell in row] for row in rows_of(term)]
    return _assembled(grid, *term.shape)


def _assembled(grid: Grid, height: str, width: str) -> Polynomial:
    terms = []
    for row, (above, _) in zip(grid, selectors(height), strict=True):
        for cell, (beside, _) in zip(row, selectors(width), strict=True):
            terms.append(multiply(above, cell, transpose(beside)))
    return add(terms)


@neighbours.rule
def _blocks_do_not_overlap(a: Letter, b: Letter) -> neighbours.Replacement:
    """J₁ᵀ J₁ → I, and J₁ᵀ J₂ → 0"""
    if a.kind == b.kind == "block" and neighbours.is_inner_product(a, b):
        return (), int(a == turned(b))
    return None


class Partition:
    """[A, B; C, D], with its halves swapped if D is the block that is invertible."""

    def __init__(
        self, p: Polynomial, size: str, known: Known, is_swapped: bool
    ) -> None:
        self.known, self.size = known, size
        self.order = -1 if is_swapped else 1
        halves = selectors(size)[:: self.order]
        self.first, self.second = (own for _, own in halves)
        (self.A, self.B), (self.C, self.D) = (
            [multiply(transpose(above), p, beside) for beside, _ in halves]
            for above, _ in halves
        )

    def inverse_of(self, p: Polynomial, size: str) -> Polynomial:
        return raised(p, Fraction(-1), size, self.known)

    @property
    def is_triangular(self) -> bool:
        return not (self.B and self.C)

    @property
    def has_a_pivot(self) -> bool:
        if not self.A:
            return False
        if is_diagonal(self.A) and self.first == "1":
            return self.known.is_nonzero(as_number(self.A))
        if name_for(self.A) in self.known.invertible:
            return True
        ((word, loops), c), *others = self.A.items()
        is_one_word = not (others or loops) and self.known.is_nonzero(c)
        return is_one_word and determinant.is_invertible(word, self.known)

    @property
    def complement(self) -> Polynomial:
        """Schur's: D − C A⁻¹ B"""
        if self.is_triangular:
            return self.D
        undone = self.inverse_of(self.A, self.first)
        return subtract(self.D, multiply(self.C, undone, self.B))

    def inverse(self) -> Polynomial:
        """With S the complement: [A⁻¹ + A⁻¹B S⁻¹ CA⁻¹, −A⁻¹B S⁻¹; −S⁻¹ CA⁻¹, S⁻¹]"""
        first = self.inverse_of(self.A, self.first)
        last = self.inverse_of(self.complement, self.second)
        across = scale(multiply(first, self.B, last), -1)
        down = scale(multiply(last, self.C, first), -1)
        corner = subtract(first, multiply(across, self.C, first))
        grid = [[corner, across], [down, last]]
        ordered = [row[:: self.order] for row in grid[:: self.order]]
        return _assembled(ordered, self.size, self.size)


def _partition(p: Polynomial, size: str, known: Known) -> Partition | None:
    if size.count("+") != 1:
        return None
    ways = [Partition(p, size, known, is_swapped) for is_swapped in (False, True)]
    return next((way for way in ways if way.is_triangular or way.has_a_pivot), None)


def _inverse(p: Polynomial, size: str, known: Known) -> Polynomial | None:
    """The whole has an inverse, so if A has one, the complement has one too."""
    partition = _partition(p, size, known)
    return partition.inverse() if partition else None


def _determinant(p: Polynomial, size: str, expand: Expansion) -> sp.Expr | None:
    """det [A, B; C, D] → det A det(D − C A⁻¹ B), and for four numbers, a d − b c"""
    if size == "1+1":
        four = Partition(p, size, expand.known, is_swapped=False)
        return as_number(subtract(multiply(four.A, four.D), multiply(four.B, four.C)))
    partition = _partition(p, size, expand.known)
    if partition is None:
        return None
    first = determinant.determinant(partition.A, partition.first, expand)
    complement = expand.rewritten(partition.complement)
    return first * determinant.determinant(complement, partition.second, expand)


INVERTERS.append(_inverse)
determinant.METHODS.append(_determinant)
CHANGES.of("block")(term_by_term)  # d[A, B] → [dA, dB]


def _pivots(term: Term) -> Iterator[tuple[Term, Term]]:
    """Each block on the diagonal, with its complement."""
    if term.op == "block" and len(term.args) == 4 and term.is_square:
        A, B, C, D = term.args
        is_triangular = zero(B.shape) == B or zero(C.shape) == C
        yield A, D if is_triangular else D - C @ inverse(A) @ B
        yield D, A if is_triangular else A - B @ inverse(D) @ C


@INVERTIBLE.of("block")
def _is_invertible(term: Term, signs: Signs) -> bool:
    """If A and D − C A⁻¹ B are."""
    return any(all(map(signs.is_invertible, pair)) for pair in _pivots(term))


@SIGNS.of("block")
def _sign(term: Term, signs: Signs, strictly: bool) -> bool:
    """[A, B; Bᵀ, D] > 0 if A and D − Bᵀ A⁻¹ B are."""
    for pivot, complement in _pivots(term):
        if signs.shows(pivot, strictly=True) and signs.shows(complement, strictly):
            return signs.are_equal(term.args[1].T, term.args[2])
    return False


@consequences.rule
def _parts_of_a_positive_matrix(fact: Fact, parts: Sequence[Term]) -> Iterator[Fact]:
    """If [A, B; C, D] is positive definite, so are A, D and their complements."""
    whole = fact.left.meaning
    if fact.relation != ">" or fact.where:
        return
    for pair in _pivots(whole):
        yield from map(positive, pair)
    if whole.op == "block" and whole is not fact.left:
        yield positive(whole)
