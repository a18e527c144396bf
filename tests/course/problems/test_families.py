"""Every family in the book, on 200 seeds."""

import hashlib
import json
import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import pcalib
from course.problems.as_html import as_data
from course.problems.catalogue import book_families
from tests.course.problems import solvers
from tests.course.problems.reading import Given, evaluated, formulas
from tests.paths import DATA, ROOT

FAMILIES = {family.name: family for family in book_families()}
each_family = pytest.mark.parametrize("name", FAMILIES)


@cache
def draws(name):
    return [FAMILIES[name].draw(seed) for seed in range(200)]


def agrees(part, value, answer):
    if part.options:
        return answer in part.options[value[0]]
    return part.distance(np.ravel(answer), value) < 1e-5


def test_the_chapters_that_an_exam_covers_have_families():
    chapters = {family.chapter for family in book_families()}
    assert chapters >= {*range(1, 14), 16, 18, 19, 22}
    assert all(any(ROOT.glob(f"book/{number:02}_*.ipynb")) for number in chapters)
    assert len(FAMILIES) == len(book_families()) >= 30


@each_family
def test_another_route_from_the_statement_gives_the_answers(name):
    assert hasattr(solvers, name), f"Add a function called {name} to solvers.py."
    for problem in draws(name):
        answers = getattr(solvers, name)(Given(problem))
        for part, answer in zip(problem.parts, answers, strict=True):
            assert agrees(part, part.value, answer), (problem.statement, part, answer)


@each_family
def test_there_are_many_problems_for_every_use(name):
    assert len({problem.fingerprint for problem in draws(name)}) >= 150
    assert len({str(as_data(problem)["parts"]) for problem in draws(name)[:80]}) >= 50
    assert {problem.use for problem in draws(name)} == {"practice", "quiz", "exam"}


@each_family
def test_every_draw_has_the_same_marks_which_its_boxes_share_evenly(name):
    forms = {tuple((p.marks, p.shape) for p in one.parts) for one in draws(name)}
    (form,) = forms
    assert all(marks % np.prod(shape, dtype=int) == 0 for marks, shape in form)


@each_family
def test_no_slip_is_marked_right_even_when_rounded(name):
    for problem in draws(name):
        assert any(part.slips for part in problem.parts)
        for part in problem.parts:
            assert part.accepts([round(entry, 2) for entry in part.value])
            for slip in part.slips:
                assert not part.accepts([round(entry, 2) for entry in slip.value])


@each_family
def test_the_arithmetic_in_a_worked_solution_is_true(name):
    for problem in draws(name)[:25]:
        for part in problem.parts:
            for tex in formulas(part.working):
                sides = re.split(r"=|(?=\\approx)", tex)
                values = [evaluated(side.replace(r"\approx", "")) for side in sides]
                known = [
                    pair
                    for pair in zip(values, sides, strict=True)
                    if pair[0] is not None
                ]
                for (before, _), (after, side) in pairwise(known):
                    slack = 5.1e-4 if r"\approx" in side else 1e-9
                    assert np.allclose(before, after, rtol=0, atol=slack), tex


@each_family
def test_a_worked_solution_reaches_its_answer(name):
    for problem in draws(name)[:25]:
        for part in problem.parts:
            sides = [
                side
                for tex in formulas(part.working)
                for side in re.split(r"=|\\approx", tex)
            ]
            shown = [
                np.ravel(value) for value in map(evaluated, sides) if value is not None
            ]
            shown = np.concatenate(
                [*shown, np.array(re.findall(r"\d+", part.working), float)]
            )
            signs = [1, -1] if part.either_sign else [1]
            assert part.options or any(
                np.isclose(sign * np.array(part.value)[:, None], shown)
                .any(axis=1)
                .all()
                for sign in signs
            )


@each_family
def test_the_answers_are_exact_and_a_hint_gives_none_away(name):
    assert len({problem.hint for problem in draws(name)}) == 1
    for problem in draws(name):
        for part in problem.parts:
            assert not part.shown(part.value).startswith(r"$\approx")


def test_formulas_use_commands_that_every_edition_knows():
    known = set((ROOT / "tests/publish/tex_commands.txt").read_text().split())
    texts = [
        text for name in FAMILIES for one in draws(name)[:20] for text in one.texts()
    ]
    tex = " ".join(formula for text in set(texts) for formula in formulas(text))
    used = set(re.findall(r"\\begin\{\w+\}|\\[a-zA-Z]+|\\.", tex))
    assert {command for command in used if command[1].isalpha()} <= known


def test_the_common_slips_give_what_the_mistake_gives():
    for problem in draws("whole_pca"):
        data = np.array(Given(problem).unnamed)
        fit = pcalib.pca(data)
        mistakes = {
            (0, "Dividing by $n$"): np.cov(data.T, ddof=0),
            (0, "Not centring"): data.T @ data / 2,
            (2, "Taking the smallest eigenvalue"): fit.axes[:, 1],
            (3, "Not centring"): data @ fit.axes[:, 0],
        }
        for (place, name), wrong in mistakes.items():
            part = problem.parts[place]
            (slip,) = [slip for slip in part.slips if slip.name == name]
            assert agrees(part, slip.value, wrong)


def test_either_sign_of_an_axis_is_right_but_not_a_mixture():
    for problem in draws("eigenproblem"):
        axis = problem.parts[1]
        first, second = axis.value
        assert axis.accepts([first, second]) and axis.accepts([-first, -second])
        assert not axis.accepts([first, -second])


def test_an_axis_and_its_scores_are_stored_with_matching_signs():
    """A quiz asks for the first entry of each to be positive."""
    for problem in draws("whole_pca"):
        data = np.array(Given(problem).unnamed)
        axis, scores = (part.value for part in problem.parts[2:])
        assert np.allclose((data - data.mean(axis=0)) @ axis, scores)


def test_scikit_learn_prints_what_the_problem_says_it_does():
    from sklearn.decomposition import PCA

    for problem in draws("sklearn_output")[:20]:
        model = PCA(n_components=2).fit(solvers.sklearn_data(problem))
        for name in re.findall(r"model\.(\w+)", problem.exhibit.text):
            assert f"{name})\n{getattr(model, name).round(9)}" in problem.exhibit.text


def digest(name):
    fingerprints = "".join(problem.fingerprint for problem in draws(name))
    return hashlib.sha256(fingerprints.encode()).hexdigest()[:12]


@each_family
def test_a_seed_gives_the_problem_that_it_gave_on_every_other_machine(name):
    recorded = json.loads((DATA / "drawn.json").read_text())
    assert digest(name) == recorded.get(name), (
        "Papers set from this family would change. If you mean that, or the family is "
        f'new, put "{name}": "{digest(name)}" in tests/data/drawn.json.'
    )
