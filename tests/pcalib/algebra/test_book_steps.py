"""The book's own steps: spoiled, the prover alone accepts no false one; and as they
stand, they cite what they need and leave no hypothesis out of the reader's reach.
"""

import os
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from pcalib.algebra import Cov, Derivation, IllFormed, Setting, derive, let
from pcalib.algebra.derivations.hypotheses import Hypotheses
from pcalib.algebra.examples.finder import counterexample, fitting
from pcalib.algebra.examples.reals import Undefined
from pcalib.algebra.expressions.conditions import conditions, conditions_of
from pcalib.algebra.expressions.facts import Fact
from pcalib.algebra.expressions.names import check_names
from pcalib.algebra.expressions.style import LETTERS
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.proof.prover import holds, proves
from pcalib.algebra.settings import U, orthonormal_U, unit_u
from tests.pcalib.algebra import board, textbook
from tests.pcalib.algebra.pages import NOTEBOOKS, algebra_of, recording_steps

TEXTBOOK, BOARD = Path(textbook.__file__), Path(board.__file__)
MUTANTS = int(os.environ.get("MUTANTS", 1))  # of each kind, for each of its steps
ENOUGH = 15  # false mutants of each kind, to show that the prover faced real ones


class Mutant(NamedTuple):
    kind: str
    claim: Fact
    facts: list[Fact]
    gap: Term | None
    hypotheses: tuple[Fact, ...]
    recipe: tuple[Fact, ...] = ()

    def is_proved(self):
        needed = conditions_of(self.claim)
        needed += conditions(self.gap) if self.gap else ()
        has_a_value = all(holds(x, self.hypotheses) for x in needed)
        return has_a_value and proves(self.claim, self.facts, self.gap)

    def is_false(self):
        terms = [term for fact in (self.claim, *self.facts) for term in fact.terms]
        terms += [self.gap] if self.gap else []
        given = Hypotheses(self.hypotheses, self.recipe, LETTERS)
        try:
            return any(
                counterexample(fitting(own.examples, terms), goal)
                for own, goal in given.trials(self.claim)
            )
        except Undefined:
            return True


def steps_of(path):
    if path not in (TEXTBOOK, BOARD):
        return algebra_of(path).steps
    with recording_steps() as steps:
        for name in textbook.NAMES if path == TEXTBOOK else ():
            getattr(textbook, name)()
        for notes in board.NOTES.values() if path == BOARD else ():
            derive(notes)
    return steps


def reordered(term):
    if term.op not in ("@", "-"):
        return term
    a, b = term.args
    if term.op == "-":
        return b - a
    return a.args[0] @ b @ a.args[1] if a.op == "@" else b @ a


def transposed(term):
    has_no_effect = term.is_scalar or {"symmetric", "diagonal"} & set(term.traits)
    return term if has_no_effect else term.T


def repowered(term):
    if term.op == "**":
        return term.args[0] ** -Fraction(term.name)
    if term.op == "/":
        return term.args[0] * term.args[1]
    return term.args[0] if term.op == "inverse" else term


CHANGES = {
    "sign": lambda term: -term,
    "factor": lambda term: 2 * term,
    "transpose": transposed,
    "order": reordered,
    "power": repowered,
}
KINDS = [*CHANGES, "dropped hypothesis", "flipped inequality"]
# How many of an operation's arguments can be changed and leave it well formed.
CHANGEABLE = dict.fromkeys(["+", "-", "*", "@", "/"], 2)
CHANGEABLE |= dict.fromkeys(
    ["**", "inverse", "neg", "T", "bracket", "trace", "norm2", "sum", "gradient"], 1
)


CHANGEABLE |= dict.fromkeys(["E", "log", "exp", "det", "prod"], 1)
CHANGEABLE |= {"statement": 2, "power": 2, "block": 2}


def variants(term, change):
    """The term with the change made in one place, for each place where it fits."""
    try:
        if (changed := change(term)).shape == term.shape and changed != term:
            yield changed
    except IllFormed:
        pass
    if term.op in ("Cov", "Var"):
        first, *rest = term.written
        yield from (Cov(changed, *rest) for changed in variants(first, change))
    for at in range(CHANGEABLE.get(term.op, 0)):
        for arg in variants(term.args[at], change):
            yield replace(term, args=(*term.args[:at], arg, *term.args[at + 1 :]))


def mutants_of(step, how_many):
    claim, gap, given = step.claim, step.gap, step.given
    needs = given.needs(step.terms)
    facts = step.facts + [x for x in needs if x.relation != "="]
    random, known = Random(str(claim)), (given.hypotheses, given.recipe)
    for kind, change in CHANGES.items():
        claims = [replace(claim, left=x) for x in variants(claim.left, change)]
        claims += [replace(claim, right=x) for x in variants(claim.right, change)]
        for changed in random.sample(claims, min(how_many, len(claims))):
            yield Mutant(kind, changed, facts, gap, *known)
    for dropped in dict.fromkeys(facts):
        rest = [fact for fact in facts if fact != dropped]
        others = tuple(x for x in dict.fromkeys(rest + needs) if x != dropped)
        yield Mutant("dropped hypothesis", claim, rest, gap, others)
    if gap:
        flipped = replace(claim, relation={"≤": "≥", "≥": "≤"}[claim.relation])
        yield Mutant("flipped inequality", flipped, facts, gap, *known)
        yield Mutant("flipped inequality", flipped, facts, -gap, *known)


@cache
def mutants_in(path):
    how_many = MUTANTS if path in (TEXTBOOK, BOARD) else 1
    return [x for step in steps_of(path) for x in mutants_of(step, how_many)]


each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.mark.parametrize(
    "path", [*NOTEBOOKS, TEXTBOOK, BOARD], ids=lambda path: path.stem
)
def test_the_prover_alone_proves_no_false_mutant(path):
    proved = [x for x in mutants_in(path) if x.is_proved()]
    assert [f"{path.name}: {x.kind}: {x.claim}" for x in proved if x.is_false()] == []


@each_notebook
def test_every_cited_hypothesis_is_needed(path):
    needless = [
        f"{path.name}: the step {step.claim} does not need {cited}"
        for step in steps_of(path)
        for cited in step.by
        if isinstance(cited, Fact)
        and proves(step.claim, [x for x in step.facts if x != cited], step.gap, False)
    ]
    assert not needless, "\n".join(needless)


@pytest.mark.parametrize("kind", KINDS)
def test_many_mutants_are_in_fact_false(kind):
    mutants = (
        x for path in [TEXTBOOK, *NOTEBOOKS] for x in mutants_in(path) if x.kind == kind
    )
    assert len(list(islice(filter(Mutant.is_false, mutants), ENOUGH))) == ENOUGH


def out_of_reach(shown):
    """Each way in which "the setting above" would mislead a reader of the print."""
    above, results = [], []
    boxes = [box for x in shown for box in (*getattr(x, "lemmas", ()), x)]
    for x in (x for x in boxes if isinstance(x, Setting | Derivation)):
        given = x if isinstance(x, Setting) else x.given
        if isinstance(x, Setting):
            above = [*above, x] if len(x.settings) > 1 else [x]
        if not given.settings:
            results.append(x.conclusion)
            continue
        if any(setting not in above for setting in given.settings):
            yield f"its setting is not the one above: {x}"
        try:
            check_names([term for setting in above for term in setting.stated_terms])
        except IllFormed as refusal:
            yield f"{refusal}, in the settings above {x}"
        if isinstance(x, Derivation):
            if set(x.small_print.results) - set(results):
                yield f"it cites a result that is not shown: {x}"
            results.append(x.conclusion)


@each_notebook
def test_what_a_chain_leaves_out_is_printed_above_it(path):
    _, text, exercises = algebra_of(path)
    assert list(out_of_reach(text)) == []
    # The PDF moves solutions to the back, far from any setting.
    chains = [x for x in exercises if isinstance(x, Derivation)]
    assert [x for x in chains if x.given.settings] == []


def test_each_way_of_misleading_is_found():
    first, second = Setting(orthonormal_U), Setting(unit_u)
    chain = first.start(U).equals(U)
    one, other = (Setting(first, let("P", c * U @ U.T)) for c in (1, 2))
    assert not list(out_of_reach([first, one, chain]))
    for page in (
        [chain],
        [first, second, chain],
        [first, one, other],
        [first, first.start(U).equals(U, by=chain)],
    ):
        assert list(out_of_reach(page))
