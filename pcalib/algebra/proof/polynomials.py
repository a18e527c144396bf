"""Polynomials in matrices, in a standard form: equal forms mean equal values.

A *loop* is a word under a trace; every 1 × 1 product is one, and may be rotated or
transposed. A polynomial maps each (word, loops) to a SymPy coefficient. The empty word
is 1, or the identity.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, reduce

import sympy as sp

from .coefficients import cancel
from .effort import spend
from .letters import Letter, OutOfReach, Word, flip, rotations, size_value, spelled
from .neighbours import simplified

Loops = tuple[Word, ...]
Monomial = tuple[Word, Loops]
Polynomial = dict[Monomial, sp.Expr]
ONE: Monomial = ((), ())
MOST_PRODUCTS = 20_000  # of terms, in multiplying two polynomials


def constant(c: sp.Expr | int) -> Polynomial:
    return add([{ONE: sp.S(c)}])


def add(polynomials: Iterable[Polynomial]) -> Polynomial:
    """2 A + (B − 2 A) → B"""
    total: Polynomial = {}
    for polynomial in polynomials:
        for key, c in polynomial.items():
            total[key] = total[key] + c if key in total else c
    spend(1 + len(total))
    tidied = ((key, cancel(c)) for key, c in total.items())
    return {key: c for key, c in tidied if c is not sp.S.Zero}


def subtract(p: Polynomial, q: Polynomial) -> Polynomial:
    return add([p, scale(q, -1)])


def scale(p: Polynomial, factor: sp.Expr | int) -> Polynomial:
    return add([{key: c * factor for key, c in p.items()}])


def multiply(*polynomials: Polynomial) -> Polynomial:
    """(A + B) C → A C + B C"""
    return reduce(_multiply_two, polynomials)


def _multiply_two(p: Polynomial, q: Polynomial) -> Polynomial:
    if len(p) * len(q) > MOST_PRODUCTS:
        raise OutOfReach
    return add(
        monomial(word + other_word, loops + other_loops, c * other_c)
        for (word, loops), c in p.items()
        for (other_word, other_loops), other_c in q.items()
    )


def transpose(p: Polynomial) -> Polynomial:
    """(A B + C)ᵀ → Bᵀ Aᵀ + Cᵀ"""
    return add(monomial(flip(word), loops, c) for (word, loops), c in p.items())


def trace(p: Polynomial, size: str) -> Polynomial:
    """tr(A + 2 I) → tr A + 2 d"""
    terms = []
    for (word, loops), c in p.items():
        if word:
            terms.append(monomial((), (*loops, word), c))
        else:
            terms.append({((), loops): c * size_value(size)})
    return add(terms)


def letters_in(p: Polynomial) -> Iterator[Letter]:
    for word, loops in p:
        for part in word, *loops:
            yield from part


def name_for(p: Polynomial) -> str:
    terms = []
    for (word, loops), c in p.items():
        terms.append(f"({c}) {' '.join(map(spelled, (word, *loops)))}")
    return " + ".join(sorted(terms))


def monomial(
    word: Word, loops: Iterable[Word] = (), c: sp.Expr = sp.S.One
) -> Polynomial:
    """The standard form of c × (the traces of the loops) × word."""
    key, factor = _standard(word, tuple(loops))
    return {key: c if factor is sp.S.One else c * factor}


@cache
def _standard(word: Word, loops: Loops) -> tuple[Monomial, sp.Expr]:
    """u vᵀ w → (vᵀ w) u: whatever is a number moves to the front."""
    word, entries, factor = _tidy(word)
    numbers = [*entries, *loops]
    rest: Word = ()
    for piece in _cut(word):
        if piece[0].rows == piece[-1].columns == "1":
            numbers.append(piece)
        else:
            rest += piece
    standard_loops, other_factor = _standard_loops(numbers)
    return (rest, standard_loops), factor * other_factor


def _standard_loops(pending: list[Word]) -> tuple[Loops, sp.Expr]:
    """(vᵀ u) λⱼ tr(B A) λⱼ → λⱼ² tr(A B) (uᵀ v)"""
    factor = sp.S.One
    finished: list[Word] = []
    powers: dict[Letter, Fraction] = defaultdict(Fraction)
    while pending:
        loop = pending.pop()
        if loop[0].kind == "entry":
            powers[loop[0].to_the(1)] += loop[0].power
            continue
        simpler, other_factor = _simplify_loop(loop)
        factor *= other_factor
        if simpler == (loop,):
            finished.append(loop)
        else:
            pending += simpler
    finished += [(entry.to_the(power),) for entry, power in powers.items() if power]
    return tuple(sorted(finished)), factor


def _cut(word: Word) -> list[Word]:
    """A u vᵀ B → A u, vᵀ B: it parts wherever the inner size is 1."""
    pieces, start = [], 0
    for end, letter in enumerate(word, start=1):
        if letter.columns == "1" or end == len(word):
            pieces.append(word[start:end])
            start = end
    return pieces


@cache
def _simplify_loop(loop: Word) -> tuple[Loops, sp.Expr]:
    """One move towards the least rotation: new loops, and a numerical factor."""
    from_a_row = [turn for turn in rotations(loop) if turn[0].rows == "1"]
    turns = from_a_row or rotations(loop)
    pieces = _cut(turns[0])
    if len(pieces) > 1:  # tr(u vᵀ w xᵀ) → (vᵀ w)(xᵀ u)
        return tuple(pieces), sp.S.One
    kinds = [letter.kind for letter in turns[0]]
    if kinds[0] == kinds[-1] == "ones" and set(kinds[1:-1]) == {"diagonal"}:
        return (turns[0][1:-1],), sp.S.One  # 𝟏ᵀ D 𝟏 → tr D

    best = min(turns, key=lambda turn: _rank(_tidy(turn)[0]))
    word, entries, factor = _tidy(best)
    if not word:  # tr(A⁻¹ A) → d
        return entries, factor * size_value(best[0].rows)
    if _rank(word) >= _rank(loop) and loop in turns:
        return (loop,), sp.S.One
    return (word, *entries), factor


def _rank(word: Word) -> tuple[int, Word]:
    return len(word), word


@cache
def _tidy(word: Word) -> tuple[Word, Loops, sp.Expr]:
    """Simplify neighbouring letters until none can be: a word, entries, a factor."""
    for at in range(len(word) - 1):
        letters, factor = simplified(word[at], word[at + 1])
        if letters == word[at : at + 2]:
            continue
        entries = tuple((x,) for x in letters if x.kind == "entry")
        middle = tuple(x for x in letters if x.kind != "entry")
        shorter, more, other_factor = _tidy(word[:at] + middle + word[at + 2 :])
        return shorter, entries + more, factor * other_factor
    return word, (), sp.S.One
