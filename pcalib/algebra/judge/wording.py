"""Sentences for the page. Each is a list of text and TeX by turns, text first."""

import sympy as sp

from pcalib.algebra import Derivation
from pcalib.algebra.derivations.refusals import Counterexample
from pcalib.algebra.expressions.facts import Fact
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.expressions.typeset import Style, write
from pcalib.algebra.printing.contents import layout
from pcalib.algebra.printing.phrases import (
    Maths,
    Phrase,
    formula,
    is_attached,
    listed,
    words,
)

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


def definitions_used(claim: Fact) -> Phrase:
    """Those of the names that are on one side only, and not merely within another."""
    left, right = ([x for x in side.parts if x.op == "let"] for side in claim.terms)
    changed = [x for x in left + right if (x in left) != (x in right)]
    outer = [(x,) for x in changed if not any(x in y.parts[:-1] for y in changed)]
    lead = "definition of" if len(outer) == 1 else "definitions of"
    return (lead, *listed(outer, "and")) if outer else ()


def refutation(style: Style, case: Counterexample) -> list[Sentence]:
    sizes = [f"{style.size(size)} = {count}" for size, count in case.sizes.items()]
    values = [f"{write(x, style)} = {_tex(value)}" for x, value in case.values.items()]
    chosen = listed([(Maths(x),) for x in sizes + values], ",")
    above, own = Maths(_tex(case.left)), Maths(_tex(case.right))
    notes = [
        ("The derivative in", x, "holds", *listed([(y,) for y in rest], ","), "fixed.")
        for x, *rest in case.held_fixed
    ]
    phrases = [("Take", *chosen, ".")] if chosen else []
    phrases += [("The line above is", above, ", and yours is", own, "."), *notes]
    return [say(style, *phrase) for phrase in phrases]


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
