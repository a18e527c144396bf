"""The rules of differentiation. They act on a term before any hypothesis does.

In the examples, dA is the rate at which A changes.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from ..expressions.table import Table
from ..expressions.terms import Term, zero
from ..expressions.vocabulary import trace
from .letters import OutOfReach

Change = Callable[[Term], Term]
CHANGES = Table[Callable[[Term, Change], Term]]()


def change(term: Term, variable: Term, nudge: Term) -> Term:
    """The rate at which the term changes, as the variable moves along `nudge`."""
    if variable not in term.variables:
        return zero(term.shape)
    if term == variable:
        return nudge
    rule = CHANGES.get(term.op)
    if rule is None:
        raise OutOfReach
    return rule(term, lambda part: change(part, variable, nudge))


@CHANGES.of("alias")
def _of_the_meaning(term: Term, d: Change) -> Term:
    return d(term.args[0])


@CHANGES.of("neg", "T", "trace", "sum")
def passes_through(term: Term, d: Change) -> Term:
    """d tr A → tr dA"""
    return replace(term, args=(d(term.args[0]), *term.args[1:]))


@CHANGES.of("+", "-")
def term_by_term(term: Term, d: Change) -> Term:
    """d(A + B) → dA + dB"""
    return replace(term, args=tuple(map(d, term.args)))


@CHANGES.of("*", "@")
def _product(term: Term, d: Change) -> Term:
    """d(A B) → dA B + A dB"""
    a, b = term.args
    return replace(term, args=(d(a), b)) + replace(term, args=(a, d(b)))


@CHANGES.of("/")
def _quotient(term: Term, d: Change) -> Term:
    """d(A / b) → dA / b − db A / b²"""
    a, b = term.args
    return d(a) / b - d(b) * term / b


@CHANGES.of("**")
def _power(term: Term, d: Change) -> Term:
    """d a³ → 3 a² da, for a number or a diagonal matrix, which commutes with da."""
    (base,), power = term.args, Fraction(term.name)
    if not base.is_diagonal:
        raise OutOfReach
    if power == 0:
        return zero(term.shape)
    return power * replace(term, name=str(power - 1)) @ d(base)


@CHANGES.of("inverse")
def _inverse(term: Term, d: Change) -> Term:
    """d A⁻¹ → −A⁻¹ dA A⁻¹"""
    return -term @ d(term.args[0]) @ term


@CHANGES.of("norm2")
def _squared_length(term: Term, d: Change) -> Term:
    """d ‖A‖² → 2 tr(Aᵀ dA)"""
    (a,) = term.args
    return 2 * trace(a.T @ d(a))
