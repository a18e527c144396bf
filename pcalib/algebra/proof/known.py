"""What the hypotheses say of signs and of chance, in the terms of a standard form."""

from typing import NamedTuple

import sympy as sp

from ..expressions.terms import Term
from .coefficients import cancel, factors
from .numbers import PLACE, place_of


class Known(NamedTuple):
    positive: frozenset[sp.Expr] = frozenset()  # with PLACE, at every place
    nonzero: frozenset[sp.Expr] = frozenset()
    definite: frozenset[Term] = frozenset()  # the symbols that are positive definite
    invertible: frozenset[str] = frozenset()  # matrices, by their standard forms' names
    independent: frozenset[frozenset[str]] = frozenset()  # by their marks

    def sign(self, factor: sp.Expr, size: str = "") -> int:
        """+1, -1, or 0 if it is not known. `size` is the range of PLACE."""
        if factor.is_positive or factor.is_negative:
            return 1 if factor.is_positive else -1
        for sign in 1, -1:
            if self.positive & _wider_statements(cancel(sign * factor), size):
                return sign
        return 0

    def is_nonzero(self, c: sp.Expr) -> bool:
        """What it is divided by cannot be zero."""
        for factor, power in factors(c):
            is_known = factor.is_nonzero or factor in self.nonzero
            if power > 0 and not (is_known or self.sign(factor)):
                return False
        return True

    def is_positive(self, c: sp.Expr, size: str = "", or_zero: bool = False) -> bool:
        """−2 (p − 1) a² is positive, if 1 − p is, and a is not zero."""
        if self.sign(c, size) > 0:
            return True
        sign = 1
        for factor, power in factors(c):
            may_vanish = or_zero or self.is_nonzero(factor**power)
            if may_vanish and (power % 2 == 0 or (factor**power).is_nonnegative):
                continue
            own = self.sign(factor, size) if power.is_Integer else 0
            sign *= own or self.sign(factor**power, size) or self._root(factor, size)
        return sign > 0

    def _root(self, base: sp.Expr, size: str) -> int:
        return int(self.sign(base, size) > 0)

    def apart(self, c: sp.Expr, size: str = "") -> tuple[list[tuple], sp.Expr]:
        """The positive factors with their powers, and the rest.

        −2 (p − 1) x → 2, 1 − p; and x
        """
        positive, rest = [], sp.S.One
        for factor, power in factors(c):
            sign = self.sign(factor, size)
            if sign > 0 or (sign < 0 and power.is_Integer):
                positive.append((cancel(sign * factor), power))
                rest *= sp.S(sign) ** power
            else:
                rest *= factor**power
        return positive, rest

    def power(self, c: sp.Expr, power: sp.Rational, size: str = "") -> sp.Expr:
        """√(p x y) → √p √(x y): a root splits off only what is known to be positive."""
        positive, rest = self.apart(c, size)
        roots = [factor ** (own * power) for factor, own in positive]
        return sp.Mul(*roots) * rest**power


def in_corner(formula: sp.Expr, size: str) -> sp.Expr:
    """A formula in PLACE, marked as holding for the first `size` places alone."""
    return formula.xreplace({PLACE: place_of("corner", size)})


def places_in(c: sp.Expr) -> list[sp.Symbol]:
    entries = c.atoms(sp.core.function.AppliedUndef)
    found = {entry.args[0] for entry in entries if entry.args[0].is_Symbol}
    return [x for x in found if x == PLACE or " of " in x.name and not x.is_real]


def size_of(place: sp.Symbol) -> str:
    return place.name.rpartition(" of ")[2].removesuffix("]")


def _wider_statements(c: sp.Expr, size: str) -> set[sp.Expr]:
    """That Λ is positive, or its corner is, says that λⱼ is."""
    places = places_in(c)
    if len(places) != 1:
        return {c}
    (place,) = places
    formula = c.xreplace({place: PLACE})
    corner = in_corner(formula, size if place == PLACE else size_of(place))
    return {c, formula, corner}
