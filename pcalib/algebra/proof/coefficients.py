"""SymPy's algebra of plain numbers, asked only what it can answer quickly."""

from functools import cache

import sympy as sp

BROADEST = 500  # terms, over a common denominator
Factors = list[tuple[sp.Expr, sp.Rational]]


@cache
def cancel(c: sp.Expr) -> sp.Expr:
    """(a² − 1) / (a − 1) → a + 1. Leaving it undone can only lose a proof."""
    c = sp.S(c)
    if not c.has(sp.Add) or _is_unwieldy(c):
        return c
    return sp.cancel(c)


@cache
def factors(c: sp.Expr) -> Factors:
    """2a² − 2a → 2, a, a − 1, each with its power."""
    c = sp.S(c)
    if c.has(sp.Add) and not _is_unwieldy(c):
        c = sp.factor(c)
    return [_base_and_power(factor) for factor in sp.Mul.make_args(c)]


def _base_and_power(factor: sp.Expr) -> tuple[sp.Expr, sp.Rational]:
    base, power = factor.as_base_exp()
    return (base, power) if power.is_Rational else (factor, sp.S.One)


def _is_unwieldy(c: sp.Expr) -> bool:
    breadth = 1
    for power in c.atoms(sp.Pow):
        if power.base.is_Add and power.exp.is_negative:
            breadth *= len(power.base.args)
    return breadth > BROADEST or sp.count_ops(c) > 4 * BROADEST
