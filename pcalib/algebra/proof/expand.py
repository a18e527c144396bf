"""Multiplies a term out into a polynomial: its standard form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import sympy as sp

from ..expressions.table import Table
from ..expressions.terms import Term
from .known import Known
from .letters import Letter, size_value
from .numbers import PLACE, as_diagonal
from .polynomials import (
    Polynomial,
    add,
    constant,
    monomial,
    multiply,
    scale,
    subtract,
    trace,
    transpose,
)

Rewrite = Callable[[Polynomial], Polynomial]


@dataclass(frozen=True)
class Expansion:
    """Gives the standard form of a term whose conditions hold."""

    known: Known = Known()
    rewrite: Rewrite | None = None  # by the equations that may be used

    def __call__(self, term: Term) -> Polynomial:
        return FORMS[term.op](term, self) if self.rewrite else _plain(term, self)

    def inside(self, term: Term) -> Polynomial:
        """Of something that is about to be summed, inverted or otherwise sealed up."""
        return self.rewritten(self(term))

    def rewritten(self, p: Polynomial) -> Polynomial:
        return self.rewrite(p) if self.rewrite else p


FORMS = Table[Callable[[Term, Expansion], Polynomial]]()


@cache
def _plain(term: Term, expand: Expansion) -> Polynomial:
    return FORMS[term.op](term, expand)


def name_of(symbol: Term) -> str:
    """A random symbol is marked, to be found in any name that depends on it."""
    name = " ".join([symbol.name, *symbol.shape, *symbol.traits])
    return f"⟪{name}⟫" if "random" in symbol.traits else f"[{name}]"


@cache
def scalar_symbol(symbol: Term) -> sp.Symbol:
    is_positive = "positive" in symbol.traits or None
    return sp.Symbol(name_of(symbol), real=True, positive=is_positive)


@cache
def letter_of(term: Term) -> Letter:
    if "diagonal" in term.traits:
        is_positive = "positive" in term.traits or None
        entry = sp.Function(name_of(term), real=True, positive=is_positive)(PLACE)
        (letter,), _ = as_diagonal(entry, term.shape[0])
        return letter
    if term.op == "symbol":
        kind = "symmetric" if "symmetric" in term.traits else "general"
        return Letter(kind, name_of(term), *term.shape)
    if term.op == "index":  # marked, to be found in any name that depends on it
        return Letter("unit", f"⟨{term.name}⟩", *term.shape)
    return Letter("unit" if term.op == "position" else term.op, term.name, *term.shape)


def blocks_of(size: str) -> list[Letter]:
    """For p + q: the first p columns of the identity, and the last q."""
    sizes = size.split("+")
    return [Letter("block", str(at), size, own) for at, own in enumerate(sizes)]


def unity(size: str) -> Polynomial:
    """I → the empty word. For blocks, it is the sum of the identities of each."""
    if "+" not in size:
        return monomial(())
    columns = [monomial((block,)) for block in blocks_of(size)]
    return add(multiply(column, transpose(column)) for column in columns)


@FORMS.of("zero")
def _zero(term: Term, expand: Expansion) -> Polynomial:
    return {}


@FORMS.of("identity")
def _identity(term: Term, expand: Expansion) -> Polynomial:
    return unity(term.shape[0])


@FORMS.of("number")
def _number(term: Term, expand: Expansion) -> Polynomial:
    return constant(sp.Rational(term.name))


@FORMS.of("size")
def _size(term: Term, expand: Expansion) -> Polynomial:
    return constant(size_value(term.name))


@FORMS.of("symbol", "index", "position", "ones", "selector")
def _leaf(term: Term, expand: Expansion) -> Polynomial:
    """Given that C is positive definite, Cᵀ → C."""
    if term.op == "symbol" and term.is_scalar:
        return constant(scalar_symbol(term))
    letter = letter_of(term)
    if term in expand.known.definite and letter.kind == "general":
        letter = letter._replace(kind="symmetric")
    return monomial((letter,))


@FORMS.of("alias")
def _meaning(term: Term, expand: Expansion) -> Polynomial:
    """xᵢ → Xᵀ eᵢ, Qₖ → Q E, and a name → its definition"""
    return expand(term.args[0])


@FORMS.of("neg")
def _negative(term: Term, expand: Expansion) -> Polynomial:
    """−(A − B) → −A + B"""
    return scale(expand(term.args[0]), -1)


@FORMS.of("+")
def _plus(term: Term, expand: Expansion) -> Polynomial:
    """A + (B + A) → 2 A + B"""
    return add(map(expand, term.args))


@FORMS.of("-")
def _minus(term: Term, expand: Expansion) -> Polynomial:
    """A − (B + A) → −B"""
    return subtract(*map(expand, term.args))


@FORMS.of("*", "@")
def _times(term: Term, expand: Expansion) -> Polynomial:
    """(A + B)(A − B) → A A − A B + B A − B B"""
    return multiply(*map(expand, term.args))


@FORMS.of("T")
def _transpose(term: Term, expand: Expansion) -> Polynomial:
    """(A B)ᵀ → Bᵀ Aᵀ"""
    return transpose(expand(term.args[0]))


@FORMS.of("trace")
def _trace(term: Term, expand: Expansion) -> Polynomial:
    """tr(B A + I) → tr(A B) + d"""
    (square,) = term.args
    return trace(expand(square), square.shape[0])


@FORMS.of("norm2")
def _squared_length(term: Term, expand: Expansion) -> Polynomial:
    """‖A‖² → tr(Aᵀ A)"""
    (inside,) = term.args
    p = expand(inside)
    return trace(multiply(transpose(p), p), inside.shape[1])
