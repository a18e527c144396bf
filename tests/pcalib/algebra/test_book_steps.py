"""The book's own steps: spoiled, the prover alone accepts no false one; and as they
stand, they cite what they need and leave no hypothesis out of the reader's reach.
"""

import os
import pickle
import re
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from pcalib.algebra import Derivation, IllFormed, Setting, derive, let
from pcalib.algebra.derivations.hypotheses import Hypotheses
from pcalib.algebra.examples.finder import counterexample, fitting
from pcalib.algebra.examples.reals import Undefined
from pcalib.algebra.expressions.conditions import conditions, conditions_of
from pcalib.algebra.expressions.facts import Fact
from pcalib.algebra.expressions.names import check_names
from pcalib.algebra.expressions.style import LETTERS
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.proof import coefficients, effort, expand
from pcalib.algebra.proof.equations import is_zero
from pcalib.algebra.proof.prover import holds, proves
from pcalib.algebra.settings import U, orthonormal_U, unit_u
from pcalib.algebra.typed.writing import as_typed
from tests.pcalib.algebra import board, textbook
from tests.pcalib.algebra.pages import NOTEBOOKS, algebra_of, recording_steps, tasks_of
from tests.pcalib.algebra.posing import Reader, said
from tests.pcalib.algebra.spoiling import CHANGES, variants

TEXTBOOK, BOARD = Path(textbook.__file__), Path(board.__file__)
MUTANTS = int(os.environ.get("MUTANTS", 1))  # of each kind, for each of its steps
KINDS = [*CHANGES, "dropped hypothesis", "flipped inequality"]
# Most of the book's steps are proved with less. A longer hunt has no such limit.
EFFORT = 1_500 if MUTANTS == 1 else effort.MOST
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
        with effort.limited(EFFORT):
            return has_a_value and proves(self.claim, self.facts, self.gap)
        return False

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


@cache
def steps_of(path):
    if path not in (TEXTBOOK, BOARD):
        return algebra_of(path).steps
    with recording_steps() as steps:
        for name in textbook.NAMES if path == TEXTBOOK else ():
            getattr(textbook, name)()
        for notes in board.NOTES.values() if path == BOARD else ():
            derive(notes)
    return steps


def usable(step):
    return step.facts + [x for x in step.given.needs(step.terms) if x.relation != "="]


def mutants_of(step, how_many):
    claim, gap, given = step.claim, step.gap, step.given
    needs = given.needs(step.terms)
    facts = usable(step)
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


def is_proved_without(step, cited):
    others = [fact for fact in step.facts if fact != cited]
    with effort.limited(EFFORT):
        return proves(step.claim, others, step.gap, thorough=False)
    return False


@each_notebook
def test_every_cited_hypothesis_is_needed(path):
    needless = [
        f"{path.name}: the step {step.claim} does not need {cited}"
        for step in steps_of(path)
        for cited in step.by
        if isinstance(cited, Fact) and is_proved_without(step, cited)
    ]
    assert not needless, "\n".join(needless)


def test_the_limit_on_effort_lets_most_true_steps_through():
    """With nothing remembered, since the steps have just been proved."""
    steps = [step for path in (TEXTBOOK, BOARD) for step in steps_of(path)][::3]
    for remembered in is_zero, expand._plain, coefficients.cancel, coefficients.factors:
        remembered.cache_clear()
    proved = [
        Mutant("none", x.claim, usable(x), x.gap, x.given.hypotheses).is_proved()
        for x in steps
    ]
    assert sum(proved) > 0.8 * len(steps)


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


@pytest.mark.parametrize("title", board.NOTES)
def test_a_derivation_from_the_board_is_proved(title):
    chain = derive(board.NOTES[title])
    assert chain.label == "proved for all sizes"
    assert str(pickle.loads(pickle.dumps(chain))) == str(chain)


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


def reader_at(chapter, line):
    """On a panel that has this line, having typed the book's lines up to it."""
    (path,) = [x for x in NOTEBOOKS if x.name.startswith(chapter)]
    for task in tasks_of(path):
        typed = [as_typed(x, task.given.letters) for x in task.lines]
        if line in typed[:-1]:
            reader = Reader(task)
            for step in task.steps[: typed.index(line)]:
                right = as_typed(step.claim.right, task.given.letters)
                reader.lines.append((f"{step.claim.relation} {right}", ""))
            return reader
    raise LookupError(line)


@pytest.mark.parametrize(
    "chapter, above, typed, expected",
    [
        ("08", "tr(Sigma^2 V' V)", "Σ σ_j^2", "follows"),
        ("05", "sum_i |r_i + w|^2", "sum_i |r_i|^2 + 2w'r_i + |w|^2", "two ways"),
        ("18", "c' H q", "c'Sq - ℓ c'q", "follows"),
        ("18", "c' H q", "c'Sq - l c'q", "follows"),
        (
            "04",
            "(u - varepsilon r)' M (u - varepsilon r)",
            "(u - εr)'(Mu - εMr)",
            "follows",
        ),
        ("05", "tr(Q_k' S Q_k)", "sum_{j=1}^k q_j'Sq_j", "follows"),
        ("06", "sum_j lambda_j a_j^2", "c' Lambda_k c", "follows|sign"),
        ("08", "|A - A_k|^2", "sum_{j>k} sigma_j^2 |w_j v_j'|^2", "follows"),
        ("04", "mu", "2q_1'Su", "follows"),
        ("04", "grad_u L", "2Su - lambda 2u", "follows"),
        ("06", "w_j", "q_j'q_j", "= or ≤"),
        ("21", "|w - g|^2", "2 |w - g|^2", "is false"),
        ("08", "|(A - B) x|^2", "|A x|", "is false"),
    ],
)
def test_a_students_line_gets_a_fair_answer(chapter, above, typed, expected):
    assert re.search(expected, said(reader_at(chapter, above).types(typed)))


@pytest.mark.parametrize(
    "chapter, above, typed",
    [
        ("08", "S", "V Σ V'/(n-1)"),
        ("03", "sum_j lambda_j a_j^2", ">= sum_j lambda_1 a_j^2"),
    ],
)
def test_a_counterexample_has_no_negative_variance(chapter, above, typed):
    reply = said(reader_at(chapter, above).types(typed))
    diagonals = re.findall(r"\\(?:Sigma|Lambda) = (.*?)end", reply)
    assert "is false" in reply and diagonals and "-" not in "".join(diagonals)


@pytest.mark.parametrize(
    "chapter, first, lines",
    [
        (
            "22",
            "tr(H' H)",
            ["tr(W F W' W F W')", "tr(WFFW')", "tr(F F)", "sum_j f_j^2"],
        ),
        (
            "19",
            "|v - U U' v|^2",
            ["(v - UU'v)'(v - UU'v)", "v'v - 2v'UU'v + v'UU'UU'v", "v'v - v'UU'v"]
            + ["|v|^2 - |U'v|^2"],
        ),
        ("05", "U' (xtilde - xbar)", ["U'(xbar + U z - xbar)", "I z", "z"]),
    ],
)
def test_a_right_proof_by_another_route_finishes(chapter, first, lines):
    reader = reader_at(chapter, first)
    assert "leap" in said(reader.types(lines[-1]))
    kinds = [reader.types(line)["kind"] for line in lines]
    assert kinds == ["follows"] * (len(lines) - 1) + ["finished"]
