"""What must hold for a term to have a value."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from .facts import Fact, at_least, at_most, invertible, positive
from .table import Table
from .terms import BINDERS, Term, as_term, n, size_named

# Each gives what the operation itself needs, apart from the needs of its arguments.
CONDITIONS = Table[Callable[[Term], Iterable[Fact]]]()


def conditions_of(fact: Fact) -> list[Fact]:
    return [x for term in fact.terms for x in conditions(term, fact.where)]


@cache
def conditions(term: Term, within: Term | None = None) -> tuple[Fact, ...]:
    """What the term divides by, inverts or takes a root of, innermost first.

    `within` is the range of a sum around it. Only j <= k narrows a condition, since the
    proof does a sum over j > k by way of the whole sum.
    """
    if term.op in BINDERS:
        over = term.args[1]
        takes_the_index_over = within is not None and within.indices == over.indices
        if over.op == "kept" or takes_the_index_over:
            within = over
    found = [x for arg in term.args for x in conditions(arg, within)]
    rule = CONDITIONS.get(term.op)
    for fact in rule(term) if rule else ():
        if within and within.op == "kept" and within.indices <= fact.left.indices:
            fact = replace(fact, where=within)
        found.append(fact)
    return tuple(dict.fromkeys(found))


@CONDITIONS.of("/", "inverse")
def _divisor(term: Term) -> Iterator[Fact]:
    """a / b needs b ≠ 0."""
    yield invertible(term.args[-1])


@CONDITIONS.of("**")
def _base(term: Term) -> Iterator[Fact]:
    """√a needs a > 0, and a⁻² needs a ≠ 0. A length ‖v‖ needs nothing."""
    (base,), power = term.args, Fraction(term.name)
    if base.op == "norm2" and power > 0:
        return
    if power.denominator > 1:
        yield positive(base)
    elif power < 0:
        yield invertible(base)


def size_conditions(terms: Iterable[Term]) -> list[Fact]:
    """What the sizes must satisfy for these terms to have a meaning."""
    found = list(dict.fromkeys(limit for term in terms for limit in _within(term)))
    weaker = [other for fact in found for other in _weaker_than(fact)]
    return [fact for fact in found if fact not in weaker]


@cache
def _within(term: Term) -> tuple[Fact, ...]:
    inner = [limit for arg in term.args for limit in _within(arg)]
    return tuple(dict.fromkeys([*inner, *_size_conditions(term)]))


def _size_conditions(part: Term) -> Iterator[Fact]:
    length = size_named(part.shape[0])
    if _is_one_fewer(part) and part.args[0] == n:  # wherever it occurs
        yield at_least(n, 2)
    if part.op == "/" and _is_one_fewer(part.args[1].meaning):
        yield at_least(part.args[1].meaning.args[0], 2)
    if part.op in ("selector", "kept", "dropped"):
        cut = size_named(part.name or part.shape[1])
        if cut != length:
            yield at_most(cut, length)
    if part.op == "position" and part.name not in ("1", length.name):
        yield at_most(part.args[0], length)


def _is_one_fewer(term: Term) -> bool:
    """Such as N − 1."""
    return term.op == "-" and term.args[0].op == "size" and term.args[1] == as_term(1)


def _weaker_than(fact: Fact) -> list[Fact]:
    """3 ≤ d says all that 2 ≤ d does, and k + 1 ≤ d all that k ≤ d does."""
    if fact.left.op == "number":
        return [at_most(count, fact.right) for count in range(int(fact.left.name))]
    if fact.left.op == "+":
        return [at_most(fact.left.args[0], fact.right)]
    return []
