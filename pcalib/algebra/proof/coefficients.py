"""SymPy's algebra of plain numbers, asked only what it can answer quickly."""

from functools import cache

import sympy as sp
from sympy.core.function import AppliedUndef

from .effort import spend

BROADEST = 500  # terms, over a common denominator
Factors = list[tuple[sp.Expr, sp.Rational]]


@cache
def cancel(c: sp.Expr) -> sp.Expr:
    """(a² − 1) / (a − 1) → a + 1. Leaving it undone can only lose a proof."""
    c = sp.S(c)
    if not c.has(sp.Add) or _is_multiplied_out(c) or _is_unwieldy(c):
        return c
    spend(10 + 3 * sp.count_ops(c))
    return sp.cancel(c)


@cache
def factors(c: sp.Expr) -> Factors:
    """2a² − 2a → 2, a, a − 1, each with its power."""
    c = sp.S(c)
    if c.has(sp.Add) and not _is_unwieldy(c):
        spend(10 + 3 * sp.count_ops(c))
        c = sp.factor(c)
    return [_base_and_power(factor) for factor in sp.Mul.make_args(c)]


@cache
def varies_with(c: sp.Expr, symbols: frozenset[sp.Symbol]) -> bool:
    """True if two trials differ, which is far quicker to see than that none would."""
    if not symbols:
        return False
    atoms = sorted(c.atoms(AppliedUndef) | c.free_symbols, key=sp.default_sort_key)
    first = {x: sp.Float(1 + 1 / (at + 1.3)) for at, x in enumerate(atoms)}
    second = {x: value**2 if x.has(*symbols) else value for x, value in first.items()}
    one, other = (c.xreplace(trial).evalf() for trial in (first, second))
    are_numbers = one.is_Number and other.is_Number and (one - other).is_finite
    return bool(are_numbers and abs(one - other) > 1e-6 * (1 + abs(one)))


def _base_and_power(factor: sp.Expr) -> tuple[sp.Expr, sp.Rational]:
    base, power = factor.as_base_exp()
    return (base, power) if power.is_Rational else (factor, sp.S.One)


def _is_multiplied_out(c: sp.Expr) -> bool:
    """a² b − 2 is, and SymPy would take long to find that nothing cancels."""
    for term in sp.Add.make_args(c):
        for factor in sp.Mul.make_args(term.as_coeff_Mul()[1]):
            base, power = factor.as_base_exp()
            is_letter = base is sp.S.One or isinstance(base, sp.Symbol | AppliedUndef)
            is_plain = is_letter and not base.has(sp.Add)
            if not (is_plain and power.is_Integer and power.is_positive):
                return False
    return True


def _is_unwieldy(c: sp.Expr) -> bool:
    breadth = 1
    for power in c.atoms(sp.Pow):
        if power.base.is_Add and power.exp.is_Rational and power.exp < 0:
            breadth *= len(power.base.args) * int(sp.ceiling(-power.exp))
    return breadth > BROADEST or sp.count_ops(c) > 4 * BROADEST
