"""Writes numbers as TeX, in the way that one would with a pencil.

A family computes with ordinary floats. Each is recognised here as the decimal, fraction
or root that it stands for, so its last bits, which vary between machines, never show.
"""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

NOISE = 1e-10


def tex(value: ArrayLike) -> str:
    """A number, a vector written along the line, or a matrix."""
    if isinstance(value, int | np.integer):
        return str(int(value))
    array = np.asarray(value, dtype=float)
    if array.ndim == 0:
        return _number(float(array))
    if array.ndim == 1:
        return "(" + ", ".join(map(_number, array.tolist())) + ")"
    rows = [" & ".join(map(_number, row)) for row in array.tolist()]
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"


def equals(value: ArrayLike) -> str:
    """The end of a calculation: its exact result, then decimals if they are new."""
    array = np.asarray(value, dtype=float)
    entries = array.ravel().tolist()
    if all(_is_short_decimal(entry) for entry in entries):
        return f"= {tex(array)}"
    rounded = np.reshape([_rounded(entry, 3) for entry in entries], array.shape)
    if all(_exactly(entry) for entry in entries):
        return rf"= {tex(array)} \approx {tex(rounded)}"
    return rf"\approx {tex(rounded)}"


def frac(top: object, bottom: object) -> str:
    """A fraction that is not cancelled. Each half is a number, or TeX already."""
    return rf"\frac{{{_written(top)}}}{{{_written(bottom)}}}"


def root(inside: object) -> str:
    return rf"\sqrt{{{_written(inside)}}}"


def factor(value: float) -> str:
    """A number to multiply, subtract or square, in brackets if it needs them."""
    written = tex(value)
    return written if written[0].isdigit() else f"({written})"


def added(values: Iterable[float]) -> str:
    """3 - 4 + 5"""
    return " + ".join(map(tex, values)).replace("+ -", "- ")


def products(left: Iterable[float], right: Iterable[float]) -> str:
    """An inner product, written out."""
    pairs = zip(left, right, strict=True)
    return " + ".join(rf"{factor(one)} \times {factor(two)}" for one, two in pairs)


def squares(values: Iterable[float]) -> str:
    """A squared length, written out."""
    return " + ".join(f"{factor(value)}^2" for value in values)


def combination(coefficients: Mapping[str, float]) -> str:
    """{"u": 1, "v": -2, "": 3} gives u - 2 v + 3."""
    terms = []
    for symbol, coefficient in coefficients.items():
        written = tex(coefficient)
        if symbol and written in ("1", "-1"):
            terms.append(written.removesuffix("1") + symbol)
        elif written != "0":
            terms.append(f"{written} {symbol}".strip())
    return " + ".join(terms).replace("+ -", "- ") or "0"


def listed(values: Iterable[ArrayLike]) -> str:
    """For a sentence, so with its own dollar signs: $9$, $4$ and $1$."""
    *others, last = [f"${tex(value)}$" for value in values]
    return f"{', '.join(others)} and {last}" if others else last


def decimal(number: float, places: int) -> str:
    """With no exponent, and no zeros at the end."""
    return f"{_rounded(number, places):.{places}f}".rstrip("0").rstrip(".")


def _rounded(number: float, places: int) -> float:
    """A half goes away from zero, as at school, and a zero has no sign."""
    return round(number + math.copysign(NOISE, number), places) + 0.0


def _written(value: object) -> str:
    return value if isinstance(value, str) else tex(np.asarray(value))


def _number(number: float) -> str:
    if not math.isfinite(number):
        raise ValueError(f"{number} cannot be written as a number.")
    return _exactly(number) or decimal(number, 3)


@lru_cache(maxsize=4096)
def _exactly(number: float) -> str | None:
    if _is_short_decimal(number):
        return decimal(number, 4)
    sign = "-" if number < 0 else ""
    if ratio := _ratio(abs(number)):
        return sign + rf"\tfrac{{{ratio.numerator}}}{{{ratio.denominator}}}"
    square = _ratio(number * number)
    if not square:
        return None
    if square.denominator == 1:
        return sign + _simplest_root(square.numerator)
    top = math.isqrt(square.numerator)
    if top * top != square.numerator:
        return None
    return sign + rf"\tfrac{{{top}}}{{{_simplest_root(square.denominator)}}}"


def _is_short_decimal(number: float) -> bool:
    return abs(number - round(number, 4)) < NOISE


def _ratio(number: float) -> Fraction | None:
    ratio = Fraction(number).limit_denominator(200)
    return ratio if abs(ratio - number) < NOISE else None


def _simplest_root(square: int) -> str:
    """20 gives 2 root 5."""
    outside = max(side for side in range(1, 30) if square % side**2 == 0)
    return combination({root(square // outside**2): outside}).replace(" ", "")
