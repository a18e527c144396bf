"""Inequalities that always hold, and that a step may use by name."""

from collections.abc import Iterator
from itertools import combinations

from ..expressions.facts import Fact, Law
from ..expressions.names import parts_of
from ..expressions.terms import RANGES, Term
from ..expressions.vocabulary import norm2, trace
from .expectation import Cov, E, Var
from .logarithm import exp, log

CAUCHY = "the Cauchy–Schwarz inequality"
JENSEN = "Jensen's inequality"
MOST_ARRAYS = 5


def laws_for(claim: Fact) -> Iterator[Law]:
    """Those that speak of the parts of an inequality."""
    parts = [x for x in parts_of(claim.terms) if x.op not in RANGES]
    unindexed = [part for part in parts if not part.indices]
    yield from _of_two_arrays(unindexed)
    yield from _of_two_random_numbers(unindexed)
    yield from _of_log_and_exp(parts)


def _law(smaller: Term, larger: Term, name: str) -> Law:
    return Law(smaller, "≤", larger, name=name)


def _of_two_arrays(parts: list[Term]) -> Iterator[Law]:
    """(aᵀ b)² ≤ ‖a‖² ‖b‖², aᵀ b ≤ ‖a‖ ‖b‖, and ‖a + b‖ ≤ ‖a‖ + ‖b‖"""
    measured = [x.args[0] for x in parts if x.op in ("norm2", "T")]
    arrays = list(dict.fromkeys(x for x in measured if not x.is_scalar))
    for a, b in combinations(arrays[:MOST_ARRAYS], 2):
        if a.shape != b.shape:
            continue
        inner = a.T @ b if a.shape[1] == "1" else trace(a.T @ b)
        lengths = norm2(a) ** 0.5, norm2(b) ** 0.5
        yield _law(inner**2, norm2(a) * norm2(b), CAUCHY)
        for side in inner, -inner, norm2(inner) ** 0.5:
            yield _law(side, lengths[0] * lengths[1], CAUCHY)
        both = norm2(a + b) ** 0.5
        yield _law(both, lengths[0] + lengths[1], "the triangle inequality")


def _of_two_random_numbers(parts: list[Term]) -> Iterator[Law]:
    """Cov(x, y)² ≤ Var(x) Var(y), and E[x y]² ≤ E[x²] E[y²]"""
    for part in (x for x in parts if x.is_scalar):
        if part.op == "Cov" and len(part.args) == 3:
            _, x, y = part.args
            yield _law(Cov(x, y) ** 2, Var(x) * Var(y), CAUCHY)
        if part.op == "E" and part.args[0].op == "*":
            x, y = part.args[0].args
            yield _law(part**2, E[x**2] * E[y**2], CAUCHY)


def _of_log_and_exp(parts: list[Term]) -> Iterator[Law]:
    """log x ≤ x − 1, 1 + x ≤ exp x, and E[log x] ≤ log E[x]"""
    for part in (x for x in parts if x.op in ("log", "exp")):
        (x,) = part.args
        if part.op == "log":
            yield _law(part, x - 1, "a tangent to the logarithm")
        else:
            yield _law(1 + x, part, "a tangent to the exponential")
        if x.op == "E" and part.op == "log":
            yield _law(E[log(x.args[0])], part, JENSEN)
        if x.op == "E" and part.op == "exp":
            yield _law(part, E[exp(x.args[0])], JENSEN)
