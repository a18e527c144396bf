"""What the signs of paper mean, which depends on the shapes that they stand between.

I, 0 and 1 can each have several shapes. So a piece of a line has several readings, at
most one of each shape, and its neighbours decide between them.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import product

from ..expressions.errors import IllFormed, require
from ..expressions.style import ATOM, PLAIN, TEX, write
from ..expressions.table import ALIASES
from ..expressions.terms import Shape, Term
from ..expressions.vocabulary import inverse

Readings = list[Term]


def apply(operation: Callable[..., Term], *operands: Readings) -> Readings:
    found: dict[Shape, Term] = {}
    errors = []
    for choice in product(*operands):
        try:
            term = operation(*choice)
            found.setdefault(term.shape, term)
        except IllFormed as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return list(found.values())


def times(a: Term, b: Term) -> Term:
    continues = a.op == "@" and a.shape[1] == b.shape[0] and not b.is_scalar
    if (a.is_scalar or b.is_scalar) and not continues:
        return a * b
    fits = a.shape[1] == b.shape[0]
    would_fit = a.shape[0] == b.shape[0] or a.shape[1] == b.shape[1]
    advice = ": a transpose, typed ', may be missing" * would_fit
    require(fits, f"cannot multiply {a.described} by {b.described}{advice}")
    return a @ b


def dot(a: Term, b: Term) -> Term:
    are_columns = a.shape == b.shape and a.shape[1] == "1" and not a.is_scalar
    return a.T @ b if are_columns else times(a, b)


def over(a: Term, b: Term) -> Term:
    require(b.is_scalar, f"cannot divide by {b.described}, which is not a number")
    return bare(a) / bare(b)


def power(a: Term, exponent: Fraction) -> Term:
    if a.is_diagonal or abs(exponent) > 12:
        return a**exponent
    require(
        a.shape[0] == a.shape[1],
        f"cannot take a power of {a.described}: type a squared length as |…|^2",
    )
    if exponent.denominator == 2:
        return a**exponent
    is_whole = exponent and exponent.denominator == 1
    require(is_whole, f"only a diagonal matrix has the power {exponent}")
    return reduce(times, [a if exponent > 0 else inverse(a)] * int(abs(exponent)))


def bare(term: Term) -> Term:
    return term.args[0] if term.op == "bracket" else term


def tidied(term: Term) -> Term:
    """Without the brackets that would be printed anyway, or that hold a fraction."""
    if not term.args or (term.op in ALIASES and term.op != "bracket"):
        return term
    if term.op == "bracket" and is_fraction(term.args[0]):
        return tidied(term.args[0])
    args = [tidied(x) for x in term.args]
    for at, x in enumerate(args):
        without = replace(term, args=(*args[:at], bare(x), *args[at + 1 :]))
        if _looks(without) == _looks(replace(term, args=tuple(args))):
            args[at] = bare(x)
    return replace(term, args=tuple(args))


def is_fraction(term: Term) -> bool:
    """Is it printed over one bar, for which plain text needs brackets?"""
    return term.op == "/" and write(term, PLAIN, ATOM) == str(term)


def _looks(term: Term) -> str:
    return write(term, TEX).replace(r"\,", "")
