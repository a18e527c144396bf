"""The letters of a standard form. A *word* is a product of them."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import sympy as sp


class OutOfReach(Exception):
    """The term has no standard form, so nothing can be proved about it."""


class Letter(NamedTuple):
    kind: str  # general, symmetric, diagonal, entry, unit, ones, selector or block
    name: str
    rows: str
    columns: str
    transposed: bool = False
    power: Fraction | int = 1
    place: tuple[str, ...] = ()  # of an entry: its unit vector's name and length

    @property
    def is_square(self) -> bool:
        return self.rows == self.columns and self.kind != "selector"

    def to_the(self, power: Fraction | int) -> "Letter":
        # Letters are hashed all the time, and a Fraction is slow to hash.
        return self._replace(power=int(power) if power.denominator == 1 else power)


Word = tuple[Letter, ...]


def turned(letter: Letter) -> Letter:
    if letter.kind in ("symmetric", "diagonal", "entry"):
        return letter
    return letter._replace(
        rows=letter.columns, columns=letter.rows, transposed=not letter.transposed
    )


@cache
def flip(word: Word) -> Word:
    """(A B)ᵀ → Bᵀ Aᵀ"""
    return tuple(turned(letter) for letter in reversed(word))


def rotations(loop: Word) -> list[Word]:
    """tr(A B) = tr(B A) = tr(Bᵀ Aᵀ) = tr(Aᵀ Bᵀ)"""
    ways = loop, flip(loop)
    return [way[at:] + way[:at] for way in ways for at in range(len(loop))]


def spelled(word: Word) -> str:
    """A name for a word. Like every name, it shows each index that it depends on."""
    letters = [f"[{' '.join(map(str, letter))}]" for letter in word]
    return "{" + "".join(letters) + "}"


@cache
def size_value(size: str) -> sp.Expr:
    """ "p+q" → p + q"""
    if "+" in size:
        return sp.Add(*map(size_value, size.split("+")))
    if size == "1":
        return sp.S.One
    return sp.Symbol(f"[size {size}]", positive=True, integer=True)
