"""Writes a term as TeX, as plain text or for a keyboard, with the brackets it needs."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import sympy as sp

from .table import Table

# How tightly each kind of expression holds together. OPEN is one that ends in
# Σ or ∇, which would swallow a factor that followed it.
SUM, OPEN, PRODUCT, POWER, ATOM = range(5)
LETTERS = ("n", "d", "k", "r")
TALL = r"\sum", r"\frac", r"\prod", r"\begin"


class Style(NamedTuple):
    is_tex: bool
    letters: tuple[str, ...] = LETTERS  # the names to print for the book's four sizes
    is_typed: bool = False  # plain text that needs no special key

    def pick(self, tex: str, plain: str, typed: str | None = None) -> str:
        if self.is_tex:
            return tex
        return typed if self.is_typed and typed is not None else plain

    def size(self, size: str) -> str:
        """That of a block matrix is a sum, such as "p+q"."""
        names = [letter_for(x, self.letters) for x in size.split("+")]
        return " + ".join(spell_name(name, self) for name in names)

    def fence(self, text: str, left: str = "(", right: str = ")") -> str:
        if self.is_tex and any(command in text for command in TALL):
            return rf"\left{left}{text}\right{right}"
        return f"{left}{text}{right}"


TEX, PLAIN = Style(True), Style(False)
Spelling = tuple[str, int]  # the text, and how tightly it holds together
SPELLINGS = Table[Callable[[Any, Style], Spelling]]()


@cache
def spell(term: Any, style: Style) -> Spelling:
    return SPELLINGS[term.op](term, style)


def write(term: Any, style: Style, needed: int = SUM) -> str:
    text, strength = spell(term, style)
    return text if strength >= needed else style.fence(text)


def letter_for(size: str, letters: tuple[str, ...]) -> str:
    return letters[LETTERS.index(size)] if size in LETTERS else size


@cache
def spell_name(name: str, style: Style) -> str:
    if style.is_typed or name.isdigit():
        return name
    if not style.is_tex:
        return sp.pretty(sp.Symbol(name), use_unicode=True)
    stem, _, subscript = name.partition("_")
    tex = sp.latex(sp.Symbol(name))
    if len(subscript) > 2 and subscript.isalpha():
        tex = tex.replace(f"_{{{subscript}}}", rf"_{{\mathrm{{{subscript}}}}}")
    # A word is set upright, so that "Ax" cannot pass for A times x.
    is_word = len(stem) > 1 and tex.startswith(stem)
    return rf"\operatorname{{{stem}}}{tex[len(stem) :]}" if is_word else tex
