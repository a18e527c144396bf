"""What a reader is told of a line, and when they have finished."""

import pytest

from pcalib.algebra import (
    Exercise,
    Given,
    Sum,
    at_least,
    d,
    entries,
    equal,
    k,
    let,
    norm2,
    scalar,
    vector,
)
from pcalib.algebra import settings as s
from pcalib.algebra.derivations import step
from pcalib.algebra.routes import citing
from pcalib.algebra.settings import Lambda, U, j, lam, largest_first, orthonormal_U
from tests.pcalib.algebra.posing import Reader, reason, said, task_of

y, z, t = vector("y", d), vector("z", k), scalar("t")
a = entries(y, "a")


@pytest.fixture(scope="module")
def length():
    return task_of(
        Given(orthonormal_U, equal(t, 2))
        .start(norm2(U @ z))
        .equals(z.T @ U.T @ U @ z, why="an inner product")
        .equals(z.T @ z, by=orthonormal_U)
        .equals(norm2(z))
    )


@pytest.fixture(scope="module")
def ceiling():
    return task_of(
        Given(largest_first, equal(y.T @ y, 1))
        .start(y.T @ Lambda @ y)
        .equals(Sum(j, lam[j] * a[j] ** 2))
        .at_most(
            lam[1] * Sum(j, a[j] ** 2),
            by=largest_first,
            gap=Sum(j, (lam[1] - lam[j]) * a[j] ** 2),
        )
        .equals(lam[1], by=equal(y.T @ y, 1))
    )


@pytest.fixture(scope="module")
def square():
    """An exercise that has no solution to learn gaps from."""
    e = let("e", t - 1)
    claim = at_least(t**2 + 2, 2 * t)
    return task_of(Exercise(Given(), claim, stops=[e**2 + 2 * t + 1]))


def test_a_route_that_is_not_the_books_finishes(length):
    reader = Reader(length)
    assert reason(reader.types("tr(U z z' U')")) == ""
    cited = reason(reader.types("tr(z z')"))
    assert r"U^{\top} U = I_{k}" in cited and "t = 2" not in cited
    last = reader.types("|z|^2")
    assert last["kind"] == "finished" and "proved for all sizes" in said(last)


def test_a_hypothesis_that_the_book_does_not_use_is_found(length):
    assert "t = 2" in reason(Reader(length).types("t |U z|^2 / 2"))


def test_a_false_line_gets_a_counterexample(length):
    reply = Reader(length).types("2 z'z")
    assert reply["kind"] == "false" and "row" not in reply
    *_, above, _, own, _ = reply["said"][-1]
    assert int(own) == 2 * int(above) != 0


def test_a_line_of_another_shape_is_false(length):
    assert "a number (1 × 1), and yours is a matrix" in said(
        Reader(length).types("zz'")
    )


@pytest.mark.parametrize("typed", ["|z|^2", "= (|z|^2)", "1 |z|^2"])
def test_a_leap_is_true_and_does_not_finish(length, typed):
    reply = Reader(length).types(typed)
    assert "show the steps" in said(reply) and "row" not in reply


def test_a_line_that_goes_nowhere_is_said_to(length):
    reader = Reader(length)
    assert "no step" in said(reader.types("‖Uz‖²"))
    reader.types("z'z")
    assert "here before" in said(reader.types("|Uz|^2"))


def test_the_line_above_may_be_copied_out(length):
    reader = Reader(length)
    assert reader.types("|Uz|^2 = z'U'Uz")["kind"] == "follows"
    assert reader.types("2 = z'z")["kind"] == "unreadable"


def test_examples_never_pass_for_a_proof(length, monkeypatch):
    """Not even if the search for hypotheses were to say so."""
    monkeypatch.setattr(citing, "proves", lambda *_, **__: True)
    assert Reader(length).types("tr(z z')")["kind"] == "unproved"
    monkeypatch.setattr(step, "proves", lambda *_, **__: False)
    assert Reader(length).types("z'U'Uz")["kind"] == "unproved"


def test_a_step_that_the_book_only_tests_keeps_its_label():
    bound = norm2(y) * norm2(U @ z)
    chain = Given().start((y.T @ U @ z) ** 2).at_most(bound, examples_only=True)
    reader = Reader(task_of(chain.at_most(bound + t**2, examples_only=True)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(citing, "laws_for", lambda _: [])
        assert reader.types("<= |y|^2 |U z|^2 + t^2/2").get("row") is None
        assert reader.types("<= |y|^2 |U z|^2")["kind"] == "unproved"
    assert "checked on examples" in said(reader.types("<= |y|^2 |U z|^2 + t^2"))


def test_the_goal_is_never_cited():
    goal = Given(orthonormal_U).start(norm2(U @ z)).equals(norm2(z), by=orthonormal_U)
    again = goal.given.start(norm2(U @ z)).equals(z.T @ z, by=goal).equals(norm2(z))
    assert "U^{\\top} U" in reason(Reader(task_of(again)).types("z'z"))


@pytest.mark.parametrize("typed", ["|z|^2 z'z / z'z", "|z|^3 / |z|", "z'z + 0/(t - 2)"])
def test_a_line_that_may_have_no_value_is_not_accepted(length, typed):
    assert "has a value only if" in said(Reader(length).types(typed))


def test_a_forgotten_square_is_false_and_pointed_out(length):
    reply = Reader(length).types("|z|")
    assert reply["kind"] == "false" and "squared length" in said(reply)


def test_a_slip_without_a_sign_is_not_taken_for_a_bound(ceiling):
    reply = Reader(ceiling).types("y'Λy + 1")
    assert reply["kind"] == "false" and "If you meant ≤" in said(reply)


def test_a_line_cannot_narrow_the_sizes(ceiling):
    assert r"3 \le d" in said(Reader(ceiling).types("y'Λy + a_3 - a_3"))


def test_the_sign_and_the_gap_are_found(ceiling):
    reader = Reader(ceiling)
    asked = reader.types("λ_1 y'y")
    assert "= or ≤" in said(asked) and "row" not in asked
    reply = reader.types("<= λ_1 y'y")
    assert r"\le" in "".join(reply["row"]["line"]) and "gap" in reason(reply)
    assert reader.types("λ_1")["kind"] == "finished"


def test_a_bound_that_was_stored_without_its_sign_still_stands(ceiling):
    reader = Reader(ceiling)
    reader.lines = [("λ_1 y'y", "")]
    assert reader.types("λ_1")["kind"] == "finished"


@pytest.mark.parametrize("typed", ["= λ_1", ">= λ_1", "= sum_j λ_1 a_j^2", "λ_d"])
def test_a_wrong_sign_is_false(ceiling, typed):
    assert Reader(ceiling).types(typed)["kind"] == "false"


def test_a_sign_that_cannot_give_the_claim_does_not_join_the_chain(length, ceiling):
    for task, typed in (length, "<= z'z"), (ceiling, ">= y'Λy - a_1^2"):
        reply = Reader(task).types(typed)
        assert "will not serve" in said(reply) and "row" not in reply


def test_a_bound_that_overshoots_is_pointed_out(ceiling):
    assert "too much" in said(Reader(ceiling).types("<= y'Λy + 1"))


def test_a_gap_that_is_not_found_can_be_typed():
    b = scalar("b")
    claim = at_least(2 * t**2 + 2 * b**2 + 1, 2 * t * b + 2 * t)
    reader = Reader(
        task_of(Given().start(claim.left).at_least(claim.right, examples_only=True))
    )
    line = ">= 2tb + 2t + b^2"
    assert reader.types(line)["wantsGap"]
    assert reader.types(line, gap="t^2")["kind"] == "unproved"
    assert reader.types(line, gap="(t - 1")["field"] == "gap"
    assert reader.types(line, gap="(t - 1)^2 + (t - b)^2")["kind"] == "follows"


def test_an_exercise_is_finished_by_any_route_but_a_leap(square):
    reader = Reader(square)
    for leap in ">= 2t", ">= t + t + 0":
        assert "leap" in said(reader.types(leap, gap="e^2 + 1"))
    reader.types("(t - 1)^2 + 2t + 1")
    assert reader.types(">= 2t")["kind"] == "finished"


def test_stored_lines_are_checked_again(length):
    reader = Reader(length)
    reader.lines = [("z'z", ""), ("2 z'z", "")]
    assert reader.types("|z|^2") == {"kind": "outdated", "kept": 1}


def test_the_hint_follows_a_reader_who_leaves_the_books_route(length):
    reader = Reader(length)
    assert reader.types("(Uz)'(Uz)")["row"]["place"] == 0
    assert reader.types("tr(z z')")["row"]["place"] == 2


@pytest.mark.parametrize("slip", ["u' Q Lambda Q u", "u' Q' Lambda Q u", "u' Lambda u"])
def test_a_misplaced_transpose_is_refuted_in_whole_numbers(slip):
    given = Given(s.eigendecomposition, s.unit_u)
    turned = s.u.T @ s.Q @ s.Lambda @ s.Q.T @ s.u
    chain = given.start(s.u.T @ s.S @ s.u).equals(turned, by=s.spectral)
    reply = said(Reader(task_of(chain)).types(slip))
    assert reply.startswith("This is false.")
    assert "/" not in reply and "frac" not in reply
