"""The standard form of an expectation.

What is fixed comes out, and what is left becomes a new letter or number: a *moment*.
Every name shows the random symbols that it depends on, as ⟪x⟫. In a moment they have
been averaged over, and stand as ⟦x⟧.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy as sp

from .coefficients import factors
from .joining import joined, stand_ins
from .known import Known
from .letters import Letter, Word, flip, rotations, spelled
from .numbers import loop_as_number
from .polynomials import Polynomial, add, monomial

Marks = frozenset[str]


class Piece(NamedTuple):
    """One term: its word and then its loops, and the factors of its coefficient."""

    words: list[Word]
    numbers: list[sp.Expr]

    @property
    def marks(self) -> list[Marks]:
        """Those of each of its letters and numbers."""
        letters = [letter.name for word in self.words for letter in word]
        return [marks_in(name) for name in [*letters, *map(str, self.numbers)]]


def marks_in(name: str) -> Marks:
    return frozenset(re.findall("⟪[^⟫]*⟫", name))


def expectation(p: Polynomial, known: Known) -> Polynomial:
    return add(_of_a_piece(piece, known) for piece in _pieces(p))


def _pieces(p: Polynomial) -> Iterator[Piece]:
    """(x + a)² u → x² u, 2 a x u, a² u"""
    for (word, loops), c in p.items():
        entries = [loop for loop in loops if loop[0].kind == "entry"]
        loops = tuple(loop for loop in loops if loop not in entries)
        c = c * sp.Mul(*map(loop_as_number, entries))
        top, bottom = c.as_numer_denom()
        below = [base**-power for base, power in factors(bottom)]
        for term in sp.Add.make_args(sp.expand(top, deep=False)):
            yield Piece([word, *loops], [*sp.Mul.make_args(term), *below])


def _of_a_piece(piece: Piece, known: Known) -> Polynomial:
    """For independent x and y, average over x first: E[x yᵀ] → E[x] E[y]ᵀ."""
    everything = frozenset().union(*piece.marks)
    if len(everything) > 1 and any(everything <= x for x in known.independent):
        for mark in sorted(everything):
            result = _averaged(piece, frozenset([mark]))
            if result is not None:
                return expectation(result, known)
    result = _averaged(piece, everything)
    assert result is not None  # nothing random is left to get in the way
    return result


def _averaged(piece: Piece, over: Marks) -> Polynomial | None:
    """Over these symbols alone, or None if another would be sealed up with them."""
    if any(marks & over and not marks <= over for marks in piece.marks):
        return None
    weight = sp.Mul(*[x for x in piece.numbers if marks_in(str(x)) & over])
    fixed = sp.Mul(*[x for x in piece.numbers if not marks_in(str(x)) & over])
    places = [
        (number, at)
        for number, word in enumerate(piece.words)
        for at, letter in enumerate(word)
        if marks_in(letter.name) & over
    ]
    pair = None
    if len(places) == 2:
        pair = _of_two_vectors(piece.words, places, weight, fixed)
    return _sealed(piece.words, over, weight, fixed) if pair is None else pair


def _of_two_vectors(
    words: Sequence[Word], places: list[tuple[int, int]], weight: sp.Expr, c: sp.Expr
) -> Polynomial | None:
    """E[(aᵀ x)(bᵀ y)] → aᵀ E[x yᵀ] b"""
    words = list(words)
    columns: list[Word] = []
    for which in 1, 0:  # from the back, so that the other keeps its place
        number, at = places[which]
        found = _vector_at(words[number], at)
        if found is None:
            return None
        start, end, is_row = found
        vector = words[number][start:end]
        column = flip(vector) if is_row else vector
        stand_in = (stand_ins(column[0].rows, column[0].rows)[which],)
        new = flip(stand_in) if is_row else stand_in
        words[number] = words[number][:start] + new + words[number][end:]
        columns.insert(0, column)
    first, second = columns
    a, b = stand_ins(first[0].rows, second[0].rows)
    return joined(words, c, a, b, (moment(weight, first + flip(second)),))


def _vector_at(word: Word, at: int) -> tuple[int, int, bool] | None:
    """Where it starts and ends, and whether it is a row. Xᵀ eᵢ counts as one."""
    letter, pickers = word[at], ("unit", "ones")
    if "1" in (letter.rows, letter.columns):
        return None if letter.is_square else (at, at + 1, letter.rows == "1")
    if at + 1 < len(word) and word[at + 1].kind in pickers:
        return at, at + 2, False
    if at > 0 and word[at - 1].kind in pickers:
        return at - 1, at + 1, True
    return None


def _sealed(
    words: Sequence[Word], over: Marks, weight: sp.Expr, c: sp.Expr
) -> Polynomial | None:
    """E[s A Xᵀ B X C] → A E[s Xᵀ B X] C, and E[2 s] → 2 E[s]"""
    word, *loops = words
    random = [loop for loop in loops if _marks_of(loop) & over]
    loops = [loop for loop in loops if loop not in random]
    carrier = word if _marks_of(word) & over else ()
    if not carrier and len(random) == 1:
        turns = rotations(random.pop())
        carrier = min(turns, key=lambda turn: _by_stretch(turn, over))
    before, stretch, after = _stretch(carrier, over)
    if not _marks_of(stretch + sum(random, ())) <= over:
        return None
    weight *= sp.Mul(*map(loop_as_number, random))
    if not carrier:
        return monomial(word, loops, c * moment_of_a_number(weight))
    new = (*before, moment(weight, stretch), *after)
    if carrier is word:
        return monomial(new, loops, c)
    return monomial(word, [*loops, new], c)


def _marks_of(word: Word) -> Marks:
    return marks_in(spelled(word))


def _stretch(word: Word, over: Marks) -> tuple[Word, Word, Word]:
    """Cut before its first random letter, and after its last."""
    random = [at for at, letter in enumerate(word) if marks_in(letter.name) & over]
    start, end = (random[0], random[-1] + 1) if random else (0, 0)
    return word[:start], word[start:end], word[end:]


def _by_stretch(word: Word, over: Marks) -> tuple[int, Word]:
    stretch = _stretch(word, over)[1]
    return len(stretch), stretch


def moment(weight: sp.Expr, word: Word) -> Letter:
    """E[weight × word], named so that its transpose finds it too."""
    own, other = spelled(word), spelled(flip(word))
    name = _averaged_name(f"{weight} {min(own, other)}")
    kind = "symmetric" if own == other else "general"
    return Letter(kind, name, word[0].rows, word[-1].columns, other < own)


def moment_of_a_number(weight: sp.Expr) -> sp.Expr:
    if weight == 1:
        return weight
    return sp.Symbol(_averaged_name(str(weight)), real=True)


def _averaged_name(name: str) -> str:
    return f"E({name})".replace("⟪", "⟦").replace("⟫", "⟧")
