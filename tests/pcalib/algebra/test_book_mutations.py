"""Spoil the book's own steps, and see that the prover alone accepts no false one."""

import ast
import json
import os
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from pcalib.algebra import Derivation, Given, IllFormed
from pcalib.algebra.derivations import derivation
from pcalib.algebra.examples.evaluate import Undefined
from pcalib.algebra.examples.finder import counterexample, examples_of, fitting
from pcalib.algebra.expressions.facts import Fact, conditions
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.proof.prover import holds, proves
from tests.paths import ROOT
from tests.pcalib.algebra import textbook

NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
TEXTBOOK = Path(textbook.__file__)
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
        needed = [*self.claim.conditions, *(conditions(self.gap) if self.gap else ())]
        has_a_value = all(holds(x, self.hypotheses) for x in needed)
        return has_a_value and proves(self.claim, self.facts, self.gap)

    def is_false(self):
        terms = [term for fact in (self.claim, *self.facts) for term in fact.terms]
        terms += [self.gap] if self.gap else []
        examples = fitting(examples_of(self.hypotheses, self.recipe), terms)
        try:
            return counterexample(examples, self.claim) is not None
        except Undefined:
            return True


def algebra_code(path):
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            is_algebra = {"derivation", "algebra"} & {*cell["metadata"].get("tags", [])}
            for statement in ast.parse("".join(cell["source"])).body:
                source = ast.unparse(statement)
                if is_algebra or source.startswith("from pcalib.algebra"):
                    yield source


@cache
def steps_of(path):
    """Each proved step. Finding examples is slow, and is left to the page's own run."""
    found, names, take_step = [], {}, Derivation._step

    def record(*arguments):
        longer = take_step(*arguments)
        found.append(longer.steps[-1])
        return longer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Derivation, "_step", record)
        patch.setattr(Given, "test", lambda *_: None)
        patch.setattr(Given, "examples_for", lambda *_: [])
        patch.setattr(derivation, "are_evidence", lambda *_: True)
        if path == TEXTBOOK:
            for name in textbook.NAMES:
                getattr(textbook, name)()
        else:
            for source in algebra_code(path):
                exec(compile(source, path.name, "exec"), names)
    return [step for step in found if step.is_proved]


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


def variants(term, change):
    """The term with the change made in one place, for each place where it fits."""
    try:
        if (changed := change(term)).shape == term.shape and changed != term:
            yield changed
    except IllFormed:
        pass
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
    how_many = MUTANTS if path == TEXTBOOK else 1
    return [x for step in steps_of(path) for x in mutants_of(step, how_many)]


each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.mark.parametrize("path", [*NOTEBOOKS, TEXTBOOK], ids=lambda path: path.stem)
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
        and proves(step.claim, [x for x in step.facts if x != cited], step.gap)
    ]
    assert not needless, "\n".join(needless)


@pytest.mark.parametrize("kind", KINDS)
def test_many_mutants_are_in_fact_false(kind):
    mutants = (
        x for path in [TEXTBOOK, *NOTEBOOKS] for x in mutants_in(path) if x.kind == kind
    )
    assert len(list(islice(filter(Mutant.is_false, mutants), ENOUGH))) == ENOUGH
