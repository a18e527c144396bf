"""The standard form of a quotient, a power, a root and an inverse."""

from collections.abc import Callable
from fractions import Fraction

import sympy as sp

from ..expressions.terms import Term
from .expand import FORMS, Expansion
from .known import Known
from .letters import Letter, OutOfReach, Word
from .numbers import as_diagonal, as_number, is_diagonal
from .polynomials import (
    Polynomial,
    add,
    monomial,
    multiply,
    name_for,
    scale,
    transpose,
)

WHOLES: dict[str, Polynomial] = {}  # what each new letter stands for, at the power 1
# Other ways to invert a matrix of some size. Each gives None where it does not apply.
INVERTERS: list[Callable[[Polynomial, str, Known], Polynomial | None]] = []


@FORMS.of("/")
def _quotient(term: Term, expand: Expansion) -> Polynomial:
    """A / b → (1/b) A"""
    top, bottom = term.args
    reciprocal = raised(expand.inside(bottom), Fraction(-1), "1", expand.known)
    return multiply(expand(top), reciprocal)


@FORMS.of("**", "inverse")
def _power(term: Term, expand: Expansion) -> Polynomial:
    """(a + b)² → a² + 2 a b + b²"""
    (base,), power = term.args, Fraction(term.name or -1)
    if power.denominator == 1 and power >= 0:
        copies = [expand(base)] * int(power)
        return multiply(monomial(()), *copies)
    return raised(expand.inside(base), power, base.shape[0], expand.known)


def raised(p: Polynomial, power: Fraction, size: str, known: Known) -> Polynomial:
    if is_diagonal(p):
        return _entry_by_entry(p, power, size, known)
    if power.denominator == 1:
        return multiply(*[_inverse(p, size, known)] * -int(power))
    return _root(p, power, size, known)


def _entry_by_entry(
    p: Polynomial, power: Fraction, size: str, known: Known
) -> Polynomial:
    """(Λ + α I)⁻¹ → the diagonal matrix whose entries are 1 / (λⱼ + α)"""
    entry = as_number(p)
    if entry == 0 and power < 0:
        raise OutOfReach
    word, c = as_diagonal(known.power(entry, sp.Rational(power), size), size)
    return add([monomial(word, (), c)])


def _inverse(p: Polynomial, size: str, known: Known) -> Polynomial:
    for inverter in INVERTERS:
        if found := inverter(p, size, known):
            return found
    if len(p) > 1:
        return _new_letter(p, Fraction(-1), size, known)
    # (c A Xᵀ X B)⁻¹ → (1/c) B⁻¹ (Xᵀ X)⁻¹ A⁻¹
    (((word, loops), c),) = p.items()
    left, middle, right = square_ends(word)
    parts = [_undone(right), _undone(left)]
    if middle:
        parts.insert(1, _new_letter(monomial(middle), Fraction(-1), size, known))
    return scale(multiply(*parts), 1 / as_number({((), loops): c}))


def square_ends(word: Word) -> tuple[Word, Word, Word]:
    """A Xᵀ X B → A, Xᵀ X, B"""
    oblong = [at for at, letter in enumerate(word) if not letter.is_square]
    if not oblong:
        return word, (), ()
    start, end = oblong[0], oblong[-1] + 1
    return word[:start], word[start:end], word[end:]


def _undone(word: Word) -> Polynomial:
    return monomial(tuple(letter.to_the(-letter.power) for letter in reversed(word)))


def _root(p: Polynomial, power: Fraction, size: str, known: Known) -> Polynomial:
    """(4 C⁻¹)^½ → 2 C^−½"""
    ((word, loops), c), *others = p.items()
    factor = as_number({((), loops): c})
    if others or len(word) > 1 or not known.is_positive(factor):
        return _new_letter(p, power, size, known)
    (letter,) = word
    root = _to_the(letter, letter.power * power)
    return scale(root, known.power(factor, sp.Rational(power)))


def _to_the(letter: Letter, power: Fraction) -> Polynomial:
    """C^(3/2) → C C^½"""
    step = Fraction(1 if power > 0 else -1, power.denominator)
    return monomial((letter.to_the(step),) * int(power / step))


def _new_letter(p: Polynomial, power: Fraction, size: str, known: Known) -> Polynomial:
    """(2 A + 2 B)⁻¹ → ½ M⁻¹, for a new letter M that stands for A + B.

    It is named so that the transpose of A + B finds it too.
    """
    own, factor = without_factor(p, known)
    other, other_factor = without_factor(transpose(p), known)
    is_turned = name_for(other) < name_for(own)
    whole, factor = (other, other_factor) if is_turned else (own, factor)
    name = f"({name_for(whole)})"
    WHOLES[name] = whole
    kind = "symmetric" if transpose(p) == p else "general"
    letter = Letter(kind, name, size, size, is_turned)
    return scale(_to_the(letter, power), known.power(factor, sp.Rational(power)))


def without_factor(p: Polynomial, known: Known) -> tuple[Polynomial, sp.Expr]:
    """σ² A + B → A + B/σ², and σ². The factor is positive, so it can leave a root."""
    positive, _ = known.apart(p[min(p)])
    factor = sp.Mul(*[base**power for base, power in positive])
    return scale(p, 1 / factor), factor
