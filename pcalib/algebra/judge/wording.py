"""Sentences for the page. Each is a list of text and TeX by turns, text first."""

import sympy as sp

from ..derivations.counterexamples import Counterexample, Values
from ..derivations.derivation import Derivation
from ..expressions.facts import Fact
from ..expressions.style import Style, write
from ..expressions.terms import Term
from ..printing.contents import layout
from ..printing.phrases import Maths, Phrase, formula, is_attached, listed, words

Sentence = list[str]


def say(style: Style, *phrase: str | Term | Fact) -> Sentence:
    return by_turns(words(phrase, style))


def line(style: Style, relation: str, term: Term) -> Sentence:
    return by_turns(formula(relation, term, style))


def reasons(chain: Derivation) -> list[Sentence]:
    """Beside each step, as the book would print it."""
    framed = Derivation(chain.given, chain.first, chain.steps)
    _, *steps = layout(framed, is_tex=True, in_full=True).lines
    return [by_turns(reason) if reason else [] for _, reason in steps]


def refutation(style: Style, case: Counterexample) -> list[Sentence]:
    sizes = [f"{style.size(size)} = {count}" for size, count in case.sizes.items()]
    chosen = _listed([*sizes, *_equations(case.values, style)])
    phrases: list[Phrase] = [("Take", *chosen, ".")] if chosen else []
    for probability, values in case.outcomes:
        drawn = _listed(_equations(values, style))
        phrases.append(
            ("With probability", Maths(sp.latex(probability)), ":", *drawn, ".")
        )
    left, right = Maths(_tex(case.left)), Maths(_tex(case.right))
    if case.refuted == case.claim:
        phrases.append(("The line above is", left, ", and yours is", right, "."))
    else:
        fails = ("One statement holds, but", case.refuted, "does not: its sides are")
        phrases.append((*fails, left, "and", right, "."))
    for x, *rest in case.held_fixed:
        others = listed([(y,) for y in rest], ",")
        phrases.append(("The derivative in", x, "holds", *others, "fixed."))
    return [say(style, *phrase) for phrase in phrases]


def _equations(values: Values, style: Style) -> list[str]:
    return [f"{write(x, style)} = {_tex(value)}" for x, value in values.items()]


def _listed(formulas: list[str]) -> Phrase:
    return listed([(Maths(formula),) for formula in formulas], ",")


def _tex(value: sp.Matrix) -> str:
    if len(value) == 1:
        return sp.latex(value[0])
    return sp.latex(value, mat_str="pmatrix", mat_delim="", fold_short_frac=True)


def by_turns(pieces: list[str]) -> Sentence:
    sentence = [""]
    for at, piece in enumerate(pieces):
        sentence[-1] += " " * (at > 0 and not is_attached(piece))
        if isinstance(piece, Maths):
            sentence += [str(piece), ""]
        else:
            sentence[-1] += piece
    return sentence
