"""The standard form of a sum. All rests on three facts about a diagonal matrix W:

Σ wⱼ = tr W,   Σ wⱼ eⱼ = W 𝟏,   and   Σ wⱼ eⱼ eⱼᵀ = W.
"""

from dataclasses import replace

import sympy as sp

from ..expressions.terms import Term
from .expand import FORMS, Expansion, letter_of
from .joining import joined, replaced, stand_ins, uses
from .letters import Letter, OutOfReach, Word, flip
from .numbers import PLACE, as_diagonal, loop_as_number, place_of
from .polynomials import (
    Monomial,
    Polynomial,
    add,
    letters_in,
    monomial,
    multiply,
    subtract,
    trace,
)

PASS_A_SUM: set[str] = set()  # the linear operations that seal up their argument


@FORMS.of("sum")
def _sum(term: Term, expand: Expansion) -> Polynomial:
    body, over = term.args
    (index,) = over.variables
    p, unit = expand.inside(body), letter_of(index)
    is_sealed = any(_hides(letter, unit) for letter in letters_in(p))
    if is_sealed and body.meaning.op in PASS_A_SUM:  # Σ E[xᵢ xᵢᵀ] → E[Σ xᵢ xᵢᵀ]
        inner = replace(term, args=(body.meaning.args[0], over))
        return expand(replace(body.meaning, args=(inner,)))
    return summed(p, over)


def summed(p: Polynomial, over: Term) -> Polynomial:
    """A sum from k + 1 is the whole sum, less the sum to k."""
    (index,) = over.variables
    unit = letter_of(index)

    def as_far_as(last: str) -> Polynomial:
        return add(_sum_of_term(key, c, unit, last) for key, c in p.items())

    if over.op == "dropped":
        return subtract(as_far_as(unit.rows), as_far_as(over.name))
    return as_far_as(over.name if over.op == "kept" else unit.rows)


def _sum_of_term(key: Monomial, c: sp.Expr, unit: Letter, last: str) -> Polynomial:
    word, _ = key
    loops, c = _with_weights_in_coefficient(key, c, unit)
    weights, c = as_diagonal(_at_any_place(c, unit), unit.rows)
    if any(_hides(letter, unit) for part in (word, *loops) for letter in part):
        raise OutOfReach  # the index is under the inverse or the root of a matrix
    if last != unit.rows:
        weights = _corner(weights, unit.rows, last)

    words = [word, *loops]
    count = sum(uses(part, unit) for part in words)
    if count == 0:  # Σ λⱼ A → tr(Λ) A
        return multiply(trace(monomial(weights), unit.rows), monomial(word, loops, c))
    if count == 1:  # Σ xᵢ → Xᵀ 𝟏
        ones = Letter("ones", "", unit.rows, "1")
        word, *loops = replaced(words, unit, (*weights, ones))
        return monomial(word, loops, c)
    if count == 2:  # Σ λⱼ qⱼ qⱼᵀ → Q Λ Qᵀ, and Σ λⱼ aⱼ² → aᵀ Λ a
        a, b = stand_ins(unit.rows, unit.rows)
        words = replaced(replaced(words, unit, (a,)), unit, (b,))
        return joined(words, c, a, b, weights)
    raise OutOfReach


def _with_weights_in_coefficient(
    key: Monomial, c: sp.Expr, unit: Letter
) -> tuple[list[Word], sp.Expr]:
    """An entry λⱼ is always a weight. So is any number with the index, such as aⱼ, in
    Σ aⱼ⁴ or Σ aⱼ / (1 + aⱼ), where the three facts cannot reach it otherwise.
    """
    word, loops = key
    is_crowded = sum(uses(part, unit) for part in (word, *loops)) > 2
    kept = []
    for loop in loops:
        is_entry = loop[0].place == (unit.name, unit.rows)
        is_sealed = any(_hides(letter, unit) for letter in loop)
        # A gradient must find its small move again.
        may_move = uses(loop, unit) and not any("nudged" in x.name for x in loop)
        if (
            is_entry
            or is_sealed
            or may_move
            and (is_crowded or c.has(loop_as_number(loop)))
        ):
            c *= loop_as_number(loop)
        else:
            kept.append(loop)
    return kept, c


def _at_any_place(c: sp.Expr, unit: Letter) -> sp.Expr:
    """λⱼ log aⱼ → λ(place) log a(place)"""
    own_place = place_of(unit.name, unit.rows)
    changes = {own_place: PLACE}
    for symbol in c.free_symbols - {own_place}:
        if unit.name in symbol.name:
            changes[symbol] = entry_for(symbol, unit)
    c = c.xreplace(changes)
    if unit.name in str(c):
        raise OutOfReach
    return c


def entry_for(symbol: sp.Symbol, unit: Letter) -> sp.Expr:
    """A number that varies with an index, as an entry of a new diagonal matrix."""
    if not symbol.is_real:  # It is a place, under another index with the same letter.
        raise OutOfReach
    earlier_sums = symbol.name.count("⟨·")
    name = symbol.name.replace(unit.name, f"⟨·{earlier_sums}⟩")
    return sp.Function(f"{name} in {unit.rows}", **symbol.assumptions0)(PLACE)


def _hides(letter: Letter, unit: Letter) -> bool:
    return letter.kind != "unit" and unit.name in letter.name


def _corner(weights: Word, size: str, last: str) -> Word:
    """W → E Wₖ Eᵀ. The other entries need not exist."""
    selector = (Letter("selector", "", size, last),)
    corners = tuple(letter._replace(rows=last, columns=last) for letter in weights)
    return selector + corners + flip(selector)
