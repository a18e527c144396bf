"""Puts a matrix in the place of a bᵀ, in a term that holds each of a and b once.

A sum does so with eⱼ eⱼᵀ, and an expectation with x yᵀ. The two vectors may stand far
apart, as in (uᵀ a)(vᵀ b), but the term is linear in each, so they can be joined.
"""

from collections.abc import Sequence

import sympy as sp

from .letters import Letter, Word, flip, rotations, turned
from .polynomials import Polynomial, monomial, multiply, trace


def stand_ins(first_size: str, second_size: str) -> tuple[Letter, Letter]:
    a = Letter("general", "first", first_size, "1")
    b = Letter("general", "second", second_size, "1")
    return a, b


def uses(word: Word, vector: Letter) -> int:
    return word.count(vector) + word.count(turned(vector))


def replaced(words: Sequence[Word], vector: Letter, new: Word) -> list[Word]:
    """With `new` for the first use of the vector, or of its transpose."""
    for number, word in enumerate(words):
        for at, letter in enumerate(word):
            if letter in (vector, turned(vector)):
                middle = new if letter == vector else flip(new)
                changed = word[:at] + middle + word[at + 1 :]
                return [*words[:number], changed, *words[number + 1 :]]
    return list(words)


def joined(
    words: Sequence[Word], c: sp.Expr, a: Letter, b: Letter, middle: Word
) -> Polynomial:
    """`words` are a term's word and then its loops. `middle` stands for a bᵀ."""
    word, *loops = words
    if uses(word, a) and uses(word, b):  # A a bᵀ B → A M B
        if b in word:
            a, middle = b, flip(middle)
        at = word.index(a)
        return monomial(word[:at] + middle + word[at + 2 :], loops, c)
    if uses(word, b):
        a, b, middle = b, a, flip(middle)

    loop = next(loop for loop in loops if uses(loop, b))
    loops.remove(loop)
    rest = next(turn[1:] for turn in rotations(loop) if turn[0] == turned(b))
    if uses(loop, a):  # bᵀ A a → tr(M A)
        inner = trace(monomial(middle + rest[:-1]), a.rows)
        return multiply(inner, monomial(word, loops, c))
    word, *loops = replaced([word, *loops], a, middle + rest)  # (bᵀ v) f(a) → f(M v)
    return monomial(word, loops, c)
