"""An exercise passes a complete proof, however it is spelled, and nothing less."""

import pytest

from pcalib.algebra import (
    Exercise,
    FalseStep,
    Given,
    IllFormed,
    Refused,
    Sum,
    at_most,
    bracket,
    d,
    equal,
    index,
    k,
    n,
    norm2,
    scalar,
    trace,
    vector,
)
from pcalib.algebra.routes.outline import Outline
from pcalib.algebra.settings import S, U, i, j, lam, orthonormal_U, u, unit_u, x

z, v, mu = vector("z", k), vector("v", d), scalar("mu")
l = index("l", d)
given = Given(orthonormal_U)
start, goal = norm2(U @ z), norm2(z)
first, second = z.T @ U.T @ U @ z, z.T @ z
exercise = Exercise(given, equal(start, goal), stops=[first, second])


def through(*lines, given=given, by=orthonormal_U, **options):
    chain = given.start(lines[0])
    for line in lines[1:]:
        chain = chain.equals(line, by=by, **options)
    return chain


def test_a_complete_answer_is_correct():
    mark = exercise.mark(through(start, first, second, goal))
    assert mark and repr(mark) == "Correct."


def test_extra_steps_and_a_given_of_ones_own_are_welcome():
    lines = start, (U @ z).T @ (U @ z), first, second, goal
    assert exercise.mark(through(*lines, given=Given(orthonormal_U, unit_u)))


@pytest.mark.parametrize(
    "lines",
    [(start, first, goal), (start, trace(U @ z @ z.T @ U.T), trace(z @ z.T), goal)]
    + [(goal, second, first, start)],
    ids=str,
)
def test_so_is_any_other_route_of_small_steps(lines):
    assert exercise.mark(through(*lines))


@pytest.mark.parametrize("blank", [..., None, " ... "])
def test_a_blank_earns_nothing(blank):
    assert not exercise.mark(blank)


@pytest.mark.parametrize(
    "lines, complaint",
    [
        ((start, goal), "is a leap"),
        ((start, 1 * start + 0, goal), "is a leap"),
        ((start, goal + second - second, goal), "is a leap"),
        ((start, first, second), "ends at"),
        ((first, second, goal), "start from"),
        ((start,), "at least one step"),
    ],
)
def test_an_incomplete_answer_is_told_why(lines, complaint):
    with pytest.raises(Refused, match=complaint):
        exercise.mark(through(*lines))


def test_the_goal_cannot_be_assumed_even_by_way_of_a_lemma():
    assumed = equal(start, goal, "given")
    own = Given(orthonormal_U, assumed)
    lemma = through(start, goal, given=own, by=assumed)
    for cited in assumed, lemma:
        answer = through(
            start, first, second, goal, given=own, by=[orthonormal_U, cited]
        )
        with pytest.raises(Refused, match="you assume"):
            exercise.mark(answer)


def test_examples_are_no_proof_even_by_way_of_a_lemma():
    lemma = through(first, second, by=(), examples_only=True)
    for answer in (
        through(start, first, second, goal, examples_only=True),
        through(start, first, second, goal, by=lemma),
    ):
        with pytest.raises(Refused, match="examples are no proof"):
            exercise.mark(answer)


def test_a_symbol_cannot_be_swapped_for_a_more_convenient_one():
    task = Exercise(Given(), at_most(0, mu**2))
    positive = scalar("mu", positive=True)
    with pytest.raises(Refused, match="ends at"):
        task.mark(Given().start(0).at_most(positive**2))


def test_a_proof_for_fewer_sizes_is_not_enough():
    task = Exercise(Given(), equal(2 * mu, mu + mu))
    with pytest.raises(Refused, match=r"need k \+ 1 ≤ d"):
        task.mark(through(2 * mu, 2 * mu + 0 * lam[k + 1], mu + mu, by=()))


def test_an_inequality_does_not_show_an_equation():
    task = Exercise(Given(), equal(2 * mu, mu + mu))
    with pytest.raises(Refused, match="you show ≤"):
        task.mark(Given().start(2 * mu).at_most(mu + mu, gap=0))


def marks(stop, line):
    task = Exercise(Given(), equal(1 * bracket(line) + 0 * line, line), stops=[stop])
    return task.mark(through(task.claim.left, line, by=()))


@pytest.mark.parametrize(
    "stop, line",
    [
        (u + v - S @ u, -S @ u + (v + u)),
        (u.T @ S @ v, u.T @ bracket(S @ v)),
        ((u.T @ v) * u, u * (u.T @ v)),
        (u @ u.T @ v, (u.T @ v) * u),
        ((u.T @ v) * (v.T @ v), (v.T @ v) * (u.T @ v)),
        (mu * u.T @ v, (u.T @ v) * mu),
        (Sum(i, x[i]) / (n - 1), 1 / (n - 1) * Sum(i, x[i])),
        (u / (2 * n), 0.5 * u / n),
        (u - 2 * v, u + v * -2),
        (Sum(j, lam[j] * mu), Sum(j, mu * lam[j])),
        (Sum(j <= k, lam[j]), Sum(l <= k, lam[l])),
        (Sum(j, Sum(l, lam[j] * lam[l] ** 2)), Sum(l, Sum(j, lam[l] * lam[j] ** 2))),
    ],
    ids=str,
)
def test_a_stop_may_be_regrouped(stop, line):
    assert marks(stop, line)


@pytest.mark.parametrize(
    "stop, line",
    [
        (S @ (u + v), S @ u + S @ v),
        (u - (v - u), u - v + u),
        (Sum(j, mu * lam[j]), mu * Sum(j, lam[j])),
    ],
    ids=str,
)
def test_a_different_line_is_not_the_stop(stop, line):
    assert Outline(turns=True)(stop) != Outline(turns=True)(line)


@pytest.mark.parametrize(
    "one, other",
    [
        (u - v, v - u),
        (u / n, u * n),
        (u.T @ U @ U.T @ S @ v, v.T @ U @ U.T @ S @ u),
        (Sum(j <= k, lam[j]), Sum(j > k, lam[j])),
        (Sum(j, lam[j] * lam[l]), Sum(l, lam[l] * lam[l])),
        (Sum(j, Sum(l, lam[j] * lam[l])), Sum(j, Sum(l, lam[l] * lam[l]))),
    ],
    ids=str,
)
def test_lines_with_different_values_have_different_outlines(one, other):
    assert Outline(turns=True)(one) != Outline(turns=True)(other)


def test_a_number_may_be_written_either_way_round():
    task = Exercise(
        Given(), equal(u.T @ U @ (z + z), 2 * u.T @ U @ z), [u.T @ U @ z + u.T @ U @ z]
    )
    turned = z.T @ U.T @ u
    assert task.mark(through(task.claim.left, turned + turned, 2 * turned, by=()))


def test_a_number_must_be_turned_round_if_that_is_the_point():
    task = Exercise(Given(), equal(u.T @ v, v.T @ u))
    assert task.mark(through(u.T @ v, v.T @ u, by=()))
    with pytest.raises(Refused, match="ends at"):
        task.mark(through(u.T @ v, u.T @ v, by=()))


def test_a_stop_must_lie_on_the_way():
    with pytest.raises(FalseStep):
        Exercise(given, equal(start, goal), stops=[2 * second])
    with pytest.raises(FalseStep):
        Exercise(Given(), at_most(0, mu**2 + 2), stops=[mu**2 + 1, mu**2])
    with pytest.raises(IllFormed, match="differ in shape"):
        Exercise(given, equal(start, goal), stops=[z])


def test_zero_can_be_a_stop():
    task = Exercise(Given(), equal(u - u, v - v), stops=[0])
    assert task.mark(through(u - u, 0, v - v, by=()))


def test_a_false_exercise_cannot_be_set():
    with pytest.raises(FalseStep):
        Exercise(Given(), equal(start, goal))
