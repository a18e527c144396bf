"""Numbers as fractions: exact where they can be, and else right to many digits."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import mpmath

Real = int | Fraction
DIGITS = 140
NOISE = Fraction(1, 10**30)  # A smaller difference refutes nothing.
LONG = 10**15  # A larger denominator is taken for that of an approximation.

precise = mpmath.mp.clone()
precise.dps = DIGITS


class Undefined(ArithmeticError):
    """On this example there is no such quotient, root or inverse."""


class Immeasurable(Undefined):
    """On this example a value is too large or too small to be compared safely."""


def sign(x: Real, scale: Real = 1) -> int:
    """`scale` is the size of the numbers that x is the difference of."""
    if x.denominator > LONG and size_of(x) < NOISE * max(1, scale):
        return 0
    return (x > 0) - (x < 0)


def size_of(x: Real) -> Real:
    return -x if x < 0 else x


def tidy(x: Real) -> Real:
    """A whole number as an int, which is quicker."""
    return x.numerator if x.denominator == 1 else x


def snapped(x: Real) -> Real:
    """The simple fraction that an approximation stands for, if there is one."""
    if x.denominator <= LONG:
        return tidy(x)
    simple = Fraction(x).limit_denominator(10**12)
    return tidy(simple) if abs(simple - x) < NOISE / LONG else x


def reciprocal(x: Real) -> Real:
    if sign(x) == 0:
        raise Immeasurable if x else Undefined
    return tidy(Fraction(x.denominator, x.numerator))


def power(x: Real, exponent: Real) -> Real:
    if exponent < 0:
        return power(reciprocal(x), -exponent)
    digits = abs(x.numerator.bit_length() - x.denominator.bit_length()) / 3
    if exponent > 12 and exponent * (1 + digits) > 200:
        raise Immeasurable
    if exponent.denominator == 1:
        return x**exponent.numerator
    if sign(x) < 0:
        raise Undefined
    return snapped(approximately(precise.power, size_of(x), exponent))


def approximately(function: Callable[..., Any], *arguments: Real) -> Fraction:
    return as_fraction(function(*map(as_precise, arguments)))


def as_precise(x: Real) -> Any:
    return precise.mpf(x.numerator) / x.denominator


def as_fraction(x: Any) -> Fraction:
    size = Fraction(int(x.man)) * Fraction(2) ** int(x.exp)
    return -size if x < 0 else size
