"""Adds up terms that differ only in their diagonal letters, if those then cancel.

U Λ (Λ + α I)⁻¹ Vᵀ + α U (Λ + α I)⁻¹ Vᵀ → U Vᵀ, since λ/(λ + α) + α/(λ + α) = 1.

A term's *frame* is what is left without its diagonal letters. Each gap in the frame has
a place of its own, since a product sums over each separately.
"""

from collections import Counter, defaultdict

import sympy as sp

from .coefficients import cancel, varies_with
from .letters import Word, rotations, size_value
from .numbers import entry_of
from .polynomials import Loops, Monomial, Polynomial, add, letters_in, monomial

Places = dict[object, sp.Symbol]


def gather(p: Polynomial) -> Polynomial:
    if all(letter.kind != "diagonal" for letter in letters_in(p)):
        return p
    # Numbered, and not dummies, so that what is worked out for a total is remembered.
    places: Places = defaultdict(lambda: sp.Symbol(f"[gap {len(places)}]"))
    groups: dict[Monomial, Polynomial] = defaultdict(dict)
    totals: dict[Monomial, sp.Expr] = defaultdict(int)
    for (word, loops), c in p.items():
        turns = _turned_alike(loops)
        frames = _frame(word), tuple(filter(None, map(_frame, turns)))
        groups[frames][word, loops] = c
        in_word = _weight(word, "word", len(word) + 1, places)
        totals[frames] += c * in_word * _weight_of_loops(turns, places)
    for frames, total in totals.items():
        own = frozenset(total.free_symbols.intersection(places.values()))
        if not varies_with(total, own) and not cancel(total).has(*own):
            groups[frames] = monomial(*frames, cancel(total))
    return add(groups.values())


def _frame(word: Word) -> Word:
    return tuple(letter for letter in word if letter.kind != "diagonal")


def _turned_alike(loops: Loops) -> list[Word]:
    """So that loops with the same frame have their gaps in the same order."""

    def by_frame(word: Word) -> tuple[Word, Word]:
        return _frame(word), word

    turns = [min(rotations(loop), key=by_frame) for loop in loops]
    return sorted(turns, key=by_frame)


def _weight_of_loops(turns: list[Word], places: Places) -> sp.Expr:
    weight, seen = sp.S.One, Counter[object]()
    for turn in turns:
        frame, size = _frame(turn), turn[0].rows
        kind = frame or size
        seen[kind] += 1
        weight *= _weight(turn, (kind, seen[kind]), len(frame) or 1, places)
        if not frame:  # a trace of diagonal letters alone is a size times an average
            weight *= size_value(size)
    return weight


def _weight(word: Word, tag: object, gaps: int, places: Places) -> sp.Expr:
    """The product of the diagonal letters' entries, each at the place of its gap."""
    weight, gap = sp.S.One, 0
    for letter in word:
        if letter.kind == "diagonal":
            weight *= entry_of(letter, places[tag, gap % gaps])
        else:
            gap += 1
    return weight
