"""Hands the numbers in a polynomial to SymPy, which can divide and take roots.

A loop becomes a symbol, and an entry of a diagonal matrix a function of its place. Any
formula in such entries is the typical entry of a diagonal matrix, which is a letter.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import sympy as sp

from .coefficients import cancel, factors
from .letters import Letter, Word, flip, rotations, spelled
from .polynomials import Polynomial, add, monomial

PLACE = sp.Symbol("place")
ENTRIES: dict[str, sp.Expr] = {}  # a diagonal letter's name is its entry at PLACE
LOOPS: dict[sp.Symbol, Word] = {}


def place_of(name: str, size: str) -> sp.Symbol:
    return sp.Symbol(f"[{name} of {size}]")


def is_diagonal(p: Polynomial) -> bool:
    return all(letter.kind == "diagonal" for word, _ in p for letter in word)


def as_number(p: Polynomial) -> sp.Expr:
    """A polynomial that is a number, or the typical entry of one that is diagonal.

    Λ² + (uᵀv) I → λ(place)² + the symbol for uᵀv
    """
    total = sp.S.Zero
    for (word, loops), c in p.items():
        numbers = [*map(loop_as_number, loops), *map(entry_of, word)]
        total += c * sp.Mul(*numbers)
    return cancel(total)


def from_number(c: sp.Expr) -> Polynomial:
    """The way back, wherever a loop's symbol is only multiplied and added."""
    top, bottom = cancel(c).as_numer_denom()
    terms = []
    for term in sp.Add.make_args(top):
        loops: list[Word] = []
        rest = 1 / bottom
        for factor in sp.Mul.make_args(term):
            base, power = factor.as_base_exp()
            if base in LOOPS and power.is_Integer and power > 0:
                loops += [LOOPS[base]] * int(power)
            else:
                rest *= factor
        terms.append(monomial((), loops, rest))
    return add(terms)


@cache
def as_diagonal(entry: sp.Expr, size: str) -> tuple[Word, sp.Expr]:
    """2 λ(place)² / (λ(place) + α) → the word Λ² (Λ + α I)⁻¹, and the coefficient 2"""
    if not entry.has(PLACE):
        return (), entry
    word: Word = ()
    c = sp.S.One
    for factor, power in factors(entry):
        if factor.has(PLACE):
            ENTRIES[str(factor)] = factor
            letter = Letter("diagonal", str(factor), size, size)
            word += (letter.to_the(Fraction(str(power))),)
        else:
            c *= factor**power
    return word, c


@cache
def entry_of(letter: Letter, place: sp.Symbol = PLACE) -> sp.Expr:
    return ENTRIES[letter.name].xreplace({PLACE: place}) ** sp.Rational(letter.power)


@cache
def loop_as_number(loop: Word) -> sp.Expr:
    if loop[0].kind == "entry":
        return entry_of(loop[0], place_of(*loop[0].place))
    # tr D > 0 for a positive diagonal D, and tr(Aᵀ A) ≥ 0.
    is_positive = all(x.kind == "diagonal" and entry_of(x).is_positive for x in loop)
    is_squared = len(loop) % 2 == 0 and any(x == flip(x) for x in rotations(loop))
    symbol = sp.Symbol(
        spelled(loop),
        real=True,
        positive=is_positive or None,
        nonnegative=is_positive or is_squared or None,
    )
    LOOPS[symbol] = loop
    return symbol


def vanishes(p: Polynomial, zeros: Sequence[sp.Expr] = ()) -> bool:
    """A / a + A / b − (a + b) A / (a b) → 0, and so does (c² + s² − 1) A, if that is
    one of the numbers that are known to be zero.
    """
    numbers: dict[Word, Polynomial] = defaultdict(dict)
    for (word, loops), c in p.items():
        numbers[word][(), loops] = c
    if not zeros and any(len(x) == 1 for x in numbers.values()):
        return False  # A term that stands alone has nothing to cancel it.
    return all(_is_multiple(as_number(x), zeros) for x in numbers.values())


def _is_multiple(c: sp.Expr, zeros: Sequence[sp.Expr]) -> bool:
    if c == 0:
        return True
    top = c.as_numer_denom()[0]
    related = [zero for zero in zeros if zero.free_symbols & top.free_symbols]
    if not related or sp.count_ops(top) > 200:
        return False
    try:
        return sp.reduced(top, zeros)[1] == 0
    except sp.polys.polyerrors.BasePolynomialError:
        return False
