"""Guesses at the gap of an inequality. The prover decides whether a guess is right."""

import operator
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from pcalib.algebra import IllFormed, Sum
from pcalib.algebra.expressions.facts import Fact
from pcalib.algebra.expressions.terms import Term, as_term

from .task import Task


class Piece(NamedTuple):
    """A product of numbers, perhaps under a Σ."""

    sign: int
    over: Term | None
    factors: tuple[Term, ...]

    @property
    def size(self) -> Term:
        product = _product(self.factors)
        return Sum(self.over, product) if self.over else product


def guesses(claim: Fact, task: Task) -> Iterator[Term]:
    """The difference of the sides, tidied; the book's gaps, and their sums; nothing."""
    with suppress(IllFormed):
        yield _factored(list(_pieces(claim.slack, 1)))
    yield claim.slack
    known = [step.gap for step in task.steps if step.gap]
    for count in 1, 2, 3:
        for chosen in combinations(known, count):
            yield reduce(operator.add, chosen)
    yield as_term(0)


def _factored(pieces: list[Piece]) -> Term:
    """Σ λ₁aⱼ² − Σ λⱼaⱼ² as Σ (λ₁ − λⱼ)aⱼ², with whatever cancels left out."""
    added = [x for x in pieces if x.sign > 0]
    taken = [x for x in pieces if x.sign < 0]
    parts = []
    while pairs := [(a, b) for a in added for b in taken if a.over == b.over]:
        a, b = min(pairs, key=lambda pair: _unlikeness(*pair))
        added.remove(a)
        taken.remove(b)
        common = Counter(a.factors) & Counter(b.factors)
        more, less = (tuple((Counter(x.factors) - common).elements()) for x in (a, b))
        if more or less:
            factors = (_product(more) - _product(less), *common.elements())
            parts.append(Piece(1, a.over, factors).size)
    parts += [x.size for x in added] + [-x.size for x in taken]
    return reduce(operator.add, parts) if parts else as_term(0)


def _unlikeness(a: Piece, b: Piece) -> tuple[bool, int]:
    first, second = Counter(a.factors), Counter(b.factors)
    return first != second, -(first & second).total()


def _pieces(term: Term, sign: int) -> Iterator[Piece]:
    a, b = term.operands
    if term.op in ("+", "-"):
        yield from _pieces(a, sign)
        yield from _pieces(b, sign if term.op == "+" else -sign)
    elif term.op in ("neg", "bracket"):
        yield from _pieces(a, -sign if term.op == "neg" else sign)
    elif term != as_term(0):
        factors = _factors(term)
        total = next((x for x in factors if x.op == "sum"), None)
        if total is None or term.indices & total.args[1].indices:
            yield Piece(sign, None, tuple(factors))
        else:
            factors.remove(total)
            yield Piece(sign, total.args[1], (*factors, *_factors(total.args[0])))


def _factors(term: Term) -> list[Term]:
    a, b = term.operands
    if term.op == "bracket":
        return _factors(a)
    if term.op == "/":
        return [*_factors(a), 1 / b]
    if term.op == "@" and a.op == "*" and a.args[0].is_scalar:  # (λ u') u is λ (u'u)
        return _factors(a.args[0]) + _factors(a.args[1] @ b)
    return _factors(a) + _factors(b) if term.op == "*" else [term]


def _product(factors: tuple[Term, ...]) -> Term:
    return reduce(operator.mul, factors) if factors else as_term(1)
