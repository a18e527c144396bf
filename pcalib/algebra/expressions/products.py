"""Takes sums and products apart, as they are written."""

import operator
from collections.abc import Iterable
from functools import reduce

from .terms import Term, as_term


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """a − (b − c) → +a, −b, +c"""
    a, b = term.operands
    if term.op == "+":
        return summands(a, sign) + summands(b, sign)
    if term.op == "-":
        return summands(a, sign) + summands(b, -sign)
    if term.op in ("neg", "bracket"):
        return summands(a, -sign if term.op == "neg" else sign)
    return [(sign, term)]


def factors(term: Term) -> list[Term]:
    """(2 A B)ᵀ C / n → Bᵀ, Aᵀ, 2, C, 1/n"""
    a, b = term.operands
    if term.op in ("*", "@"):
        return factors(a) + factors(b)
    if term.op == "/" and a != as_term(1):
        return [*factors(a), 1 / b]
    if term.op == "bracket":
        return factors(a)
    if term.op == "T":
        return [transposed(factor) for factor in reversed(factors(a))]
    if term.op == "index":  # It is a column here, which the operators would refuse.
        return [Term("bracket", (term,), term.shape)]
    return [term]


def transposed(term: Term) -> Term:
    """With no sign where none is needed."""
    if term.is_diagonal or "symmetric" in term.traits:
        return term
    return term.args[0] if term.op == "T" else term.T


def chains(term: Term) -> tuple[list[list[Term]], list[Term]]:
    """The factors that make numbers, each in a list, and the matrices that are left.

    2 u (vᵀ w) xᵀ → [2], [vᵀ, w]; and u, xᵀ
    """
    numbers: list[list[Term]] = []
    rest: list[Term] = []
    for factor in factors(term):
        rest.append(factor)
        rows = [at for at, x in enumerate(rest) if x.shape[0] == "1"]
        if rows and factor.shape[1] == "1":
            numbers.append(rest[rows[-1] :])
            del rest[rows[-1] :]
    return numbers, rest


def product(terms: Iterable[Term]) -> Term:
    found = list(terms)
    return reduce(_times, found) if found else as_term(1)


def total(terms: Iterable[Term]) -> Term:
    return reduce(operator.add, terms)


def _times(a: Term, b: Term) -> Term:
    return a * b if a.is_scalar or b.is_scalar else a @ b
