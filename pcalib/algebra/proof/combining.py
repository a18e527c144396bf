"""Looks for multiples of the equations that add up to a polynomial.

Substitution uses an equation in one direction. This uses them all in every direction at
once, and so is slower. From S u − λ u − μ q = 0, qᵀ u = 0, S q = ν q and qᵀ q = 1, it
finds that qᵀ times the first, less multiples of the others, is −μ.
"""

from collections.abc import Iterable, Iterator, Sequence

import sympy as sp

from .gathering import gather
from .known import Known
from .letters import Letter, turned
from .numbers import as_number, vanishes
from .polynomials import (
    Monomial,
    Polynomial,
    letters_in,
    monomial,
    multiply,
    scale,
    subtract,
    trace,
    transpose,
)
from .substitution import Equation, replacements

ROUNDS, MOST_ROWS, MOST_TERMS = 4, 60, 40


class Span:
    """Polynomials that are zero, each solved for a term that the others lack."""

    def __init__(self, known: Known, zeros: Sequence[sp.Expr]) -> None:
        self.known = known
        self.solved: dict[Monomial, Polynomial] = {}
        self.zeros = list(zeros)  # numbers that are zero
        self.tried = 0

    def reduce(self, p: Polynomial) -> Polynomial:
        for head, row in self.solved.items():
            if head in p:
                p = subtract(p, scale(row, p[head]))
        return p

    def include(self, row: Polynomial) -> None:
        self.tried += 1
        row = self.reduce(row)
        if len(row) > MOST_TERMS:
            return
        heads = [key for key in row if _length(key) and self.known.is_nonzero(row[key])]
        if heads:
            head = max(heads, key=lambda key: (_length(key), key))
            self.solved[head] = scale(row, 1 / row[head])
        elif row and not any(word for word, _ in row):
            self.zeros.append(essence(as_number(row), self.known))

    def holds(self, p: Polynomial) -> bool:
        rest = self.reduce(p)
        return vanishes(rest, self.zeros) or vanishes(self.reduce(gather(rest)))


def essence(zero: sp.Expr, known: Known) -> sp.Expr:
    """n (σ² − s) / σ⁴ → σ² − s: without the factors that cannot be zero."""
    top = zero.as_numer_denom()[0]
    parts = [part for part in sp.Mul.make_args(sp.factor(top))]
    return sp.Mul(*[part for part in parts if not known.is_nonzero(part)])


def is_combination(
    goal: Polynomial,
    equations: Sequence[Equation],
    known: Known,
    zeros: Sequence[sp.Expr],
    is_scalar: bool,
) -> bool:
    span = Span(known, zeros)
    seen: set[Monomial] = set()
    longest = max(map(_length, [*goal, *(x for e in equations for x in e.zero)])) + 4
    seeds = list(_as_numbers(goal, equations)) if is_scalar else []
    for rows in [], seeds:
        span.tried = 0
        waiting = _take(span, rows, seen, longest) + [x for x in goal if x not in seen]
        for _ in range(ROUNDS):
            seen.update(waiting)
            waiting = _take(span, _multiples(waiting, equations), seen, longest)
            if span.holds(goal):
                return True
    return False


def _take(
    span: Span, rows: Iterable[Polynomial], seen: set[Monomial], longest: int
) -> list[Monomial]:
    """Include the rows, and return the terms that they have brought in."""
    fresh: list[Monomial] = []
    for row in rows:
        if span.tried >= MOST_ROWS:
            break
        if row and max(map(_length, row)) <= longest:
            span.include(row)
            fresh += [key for key in row if key not in seen]
    return list(dict.fromkeys(fresh))


def _multiples(
    terms: Sequence[Monomial], equations: Sequence[Equation]
) -> Iterator[Polynomial]:
    """For the term vᵀ S u and the equation S u = λ u, the row vᵀ S u − λ vᵀ u."""
    for key in terms:
        for equation in equations:
            for head in equation.heads:
                yield from replacements(head, equation.zero, key, sp.S.One)


def _as_numbers(
    goal: Polynomial, equations: Sequence[Equation]
) -> Iterator[Polynomial]:
    """Each equation, made a number by a vector on its left or by its trace."""
    everything = [goal, *(equation.zero for equation in equations)]
    letters = [letter for p in everything for letter in letters_in(p)]
    rows = dict.fromkeys(x for letter in letters for x in _as_row(letter))
    for zero, (height, width), _ in equations:
        if height == width:
            yield trace(zero, height)
            continue
        column = zero if width == "1" else transpose(zero)
        size = height if width == "1" else width
        if "1" in (height, width):
            fitting = [row for row in rows if row.columns == size]
            yield from (multiply(monomial((row,)), column) for row in fitting)


def _as_row(letter: Letter) -> list[Letter]:
    return [x for x in (letter, turned(letter)) if x.rows == "1" != x.columns]


def _length(key: Monomial) -> int:
    word, loops = key
    return len(word) + sum(map(len, loops))
