"""Guesses at the gap of an inequality. The prover decides whether a guess is right."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, permutations
from typing import NamedTuple

from ..derivations.derivation import obvious_gap
from ..expressions.errors import IllFormed
from ..expressions.facts import ORDERS, Fact
from ..expressions.names import parts_of
from ..expressions.products import summands, total
from ..expressions.terms import RANGES, Term, as_term, zero
from ..expressions.vocabulary import Sum, columns, norm2, trace
from ..words.expectation import Var

MOST_PARTS = 8  # of each kind, to build guesses from


class Piece(NamedTuple):
    """A product of numbers, perhaps under a Σ."""

    sign: int
    over: Term | None
    factors: tuple[Term, ...]

    @property
    def size(self) -> Term:
        product = _product(self.factors)
        return Sum(self.over, product) if self.over else product


def guesses(
    claim: Fact, facts: Sequence[Fact], known: Sequence[Term]
) -> Iterator[Term]:
    """`facts` are those that may be used, and `known` are likely gaps."""
    seen = set()
    for guess in _all_guesses(claim, facts, known):
        if guess not in seen:
            seen.add(guess)
            yield guess


def _all_guesses(
    claim: Fact, facts: Sequence[Fact], known: Sequence[Term]
) -> Iterator[Term]:
    orders = [fact for fact in facts if fact.relation in (*ORDERS, ">")]
    slacks = [_slack(fact) for fact in orders if not fact.where]
    yield from (obvious_gap(claim), *known, *slacks)
    if claim.left.is_scalar:
        yield from _made(lambda: _factored(list(_pieces(claim.slack, 1))))
    yield from _left_over(claim)
    yield claim.slack
    yield zero(claim.left.shape)
    parts = [x for x in parts_of(claim.terms) if x.op not in (*RANGES, "position")]
    letters = [x for fact in facts for x in fact.variables("symbol")]
    for fact in orders:
        yield from _multiples(fact, list(dict.fromkeys(parts + letters)))
    yield from _squares(parts)
    for count in 2, 3:
        for chosen in combinations([*known, *slacks][:MOST_PARTS], count):
            yield from _made(total, chosen)


def _made(make: Callable[..., Term], *arguments: object) -> Iterator[Term]:
    with suppress(IllFormed):
        yield make(*arguments)


def _slack(fact: Fact) -> Term:
    return fact.left if fact.relation == ">" else obvious_gap(fact)


def _left_over(claim: Fact) -> Iterator[Term]:
    """a + b + c ≥ b has the gap a + c."""
    rest = summands(claim.slack)
    for sign, term in list(rest):
        if (sign, term) in rest and (-sign, term) in rest:
            rest.remove((sign, term))
            rest.remove((-sign, term))
    if rest and all(sign > 0 for sign, _ in rest):
        yield total(term for _, term in rest)


def _multiples(fact: Fact, parts: list[Term]) -> Iterator[Term]:
    """From M ≥ 0: c M, M / c, tr M and vᵀ M v. From wⱼ ≥ 0: Σ wⱼ and Σ wⱼ (qⱼᵀ v)²."""
    slack = _slack(fact)
    numbers = [x for x in parts if x.is_scalar and len(str(x)) < 24][:MOST_PARTS]
    numbers += [x.args[1] for x in parts if x.op == "/"]
    arrays = [x for x in parts if x.shape[0] == slack.shape[0] != "1"][:MOST_PARTS]
    for number in numbers:
        yield from _made(operator.mul, number, slack)
        yield from _made(operator.truediv, slack, number)
    for array in arrays:
        yield array.T @ slack @ array
        yield trace(array.T @ slack @ array)
    if not slack.is_scalar:
        yield trace(slack)
    elif len(slack.indices) == 1:
        (index,) = slack.indices
        yield Sum(fact.where or index, slack)
        for weight in _weights(index, parts):
            yield Sum(fact.where or index, slack * weight)


def _weights(index: Term, parts: list[Term]) -> Iterator[Term]:
    yield from (x for x in parts if x.is_scalar and x.indices == {index})
    size = index.shape[0]
    symbols = [x for x in parts if x.op in ("symbol", "let") and not x.indices]
    vectors = [x for x in symbols if x.shape[1] == "1" != x.shape[0]]
    frames = [x for x in symbols if x.shape[1] == size and not x.is_diagonal]
    for frame in (x for x in frames if "symmetric" not in x.traits):
        for vector in (x for x in vectors if x.shape[0] == frame.shape[0]):
            with suppress(IllFormed):
                yield (columns(frame, frame.name.lower())[index].T @ vector) ** 2


def _squares(parts: list[Term]) -> Iterator[Term]:
    """‖v‖² − ‖P v‖² is often ‖v − P v‖², and a² + b² − 2 a b is (a − b)²."""
    squared = [x.args[0] for x in parts if x.op in ("norm2", "T")]
    letters = [x for x in parts if x.op in ("symbol", "let", "part")]
    products = [x for x in parts if x.op == "@" and x.shape[1] == "1" != x.shape[0]]
    arrays = list(dict.fromkeys([*squared, *letters, *products]))[:MOST_PARTS]
    for a, b in combinations(arrays, 2):
        if a.shape == b.shape:
            yield from (norm2(a - b), norm2(a + b), norm2(a - b) / 2)
    yield from (Var(x) for x in letters if x.randoms and x.shape[1] == "1")
    for frame, vector in permutations(letters[:MOST_PARTS], 2):
        if frame.shape[0] == vector.shape[0] != "1":
            yield norm2(vector - frame @ frame.T @ vector)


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
    return total(parts) if parts else as_term(0)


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
        summed = next((x for x in factors if x.op == "sum"), None)
        if summed is None or term.indices & summed.args[1].indices:
            yield Piece(sign, None, tuple(factors))
        else:
            factors.remove(summed)
            yield Piece(sign, summed.args[1], (*factors, *_factors(summed.args[0])))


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
