"""Exercise feedback tells right from wrong, helps, and keeps the answer to itself."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

from pcalib.checks import WrongAnswer, check

M = np.array([[1.25, -2.5], [3.75, 4.5], [-5.25, 6.5]])


def feedback(answer, expected, **options):
    with pytest.raises(WrongAnswer) as caught:
        check(answer, expected, hint="Centre first.", **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (0.1 + 0.2, 0.3),
        (Fraction(1, 3), 1 / 3),
        (sp.sqrt(2) / 2, 0.5**0.5),
        (0.5**0.5, sp.sqrt(2) / 2),
        (sp.Matrix(M), M),
        (pd.DataFrame(M), M.tolist()),
        (False, np.False_),
        (3e-16, 0),
        (0, 3e-16),
        ([1e6, 1e-10], [1e6, 0]),
    ],
)
def test_right_answers(answer, expected):
    verdict = check(answer, expected, hint="")
    assert verdict
    assert repr(verdict) == "Correct."


@pytest.mark.parametrize(
    "blank", [..., None, [1, ...], (None, M), [[..., 1]], np.array([..., ...])]
)
def test_a_blank_is_false_but_does_not_raise(blank):
    verdict = check(blank, M, hint="")
    assert not verdict
    assert repr(verdict).startswith("Not answered yet")


@pytest.mark.parametrize(
    ("answer", "diagnosis"),
    [
        (M.T, "transposed"),
        (M[0], "shape (2,), but should have shape (3, 2)"),
        (M * [1, -1], "signs"),
        (M[:, ::-1], "reverse order"),
        (M[::-1], "reverse order"),
        (M * 2 / 3, "same factor"),
        (M * [1, np.nan], "NaN"),
        (M * [1, np.inf], "infinity"),
        (M + 1, "Not quite"),
        (M + 1j, "Not quite"),
        (M * 0, "Not quite"),
    ],
)
def test_wrong_answers_are_diagnosed_without_the_values(answer, diagnosis):
    message = feedback(answer, M)
    assert diagnosis in message
    assert message.endswith("Centre first.")
    assert not any(str(abs(value)) in message for value in M.flat)


@pytest.mark.parametrize(
    ("answer", "expected"), [(7, 3.5), (-3.5, 3.5), (True, False), (2e-8, 1e-8)]
)
def test_a_single_value_gets_only_the_hint(answer, expected):
    assert feedback(answer, expected) == "Not quite. Centre first."


@pytest.mark.parametrize("answer", ["two", sp.Symbol("x"), [[1], [1, 2]], len])
def test_an_answer_that_is_no_number(answer):
    assert "should be a number" in feedback(answer, 2)


def test_columns_flip_whole_and_on_their_own():
    assert check(M * [1, -1], M, hint="", up_to_sign=True)
    assert check(-M[0], M[0], hint="", up_to_sign=True)
    assert "signs" in feedback(np.abs(M), M, up_to_sign=True)
    assert "signs" in feedback(np.abs(M[0]), M[0], up_to_sign=True)


def test_a_typical_mistake_gets_its_own_hint():
    mistakes = {"Divide by n - 1.": 2.0, "Square it.": 3.0}
    assert feedback(3, 9, mistakes=mistakes) == "Not quite. Square it."
    assert feedback(4, 9, mistakes=mistakes) == "Not quite. Centre first."


def test_tolerances():
    assert "Not quite" in feedback(3.14, np.pi)
    assert check(3.14, np.pi, hint="", atol=0.005)
    assert check(3.14, np.pi, hint="", rtol=0.001)
    assert issubclass(WrongAnswer, AssertionError)


def test_one_entry_just_outside_the_tolerance_is_not_called_a_common_factor():
    with pytest.raises(WrongAnswer, match="Not quite"):
        check([7.58, 0.3], [7.56, 0.3], atol=0.01, hint="")


def test_a_notebook_shows_the_hint_and_none_of_the_check():
    with pytest.raises(WrongAnswer) as caught:
        check(1, 2, hint="Count again.")
    assert caught.value._render_traceback_() == ["Not quite. Count again."]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (0, 1e-10),
        ([1e10, -9], [1e10, 1]),
        ([1e10, 5], [1e10, 0]),
        ([2e-12, 0], [2e-12, 1e-12]),
        (pd.Series(dict(b=1, a=2)), pd.Series(dict(a=1, b=2))),
        (pd.DataFrame(M, columns=["b", "a"]), pd.DataFrame(M, columns=["a", "b"])),
    ],
)
def test_neither_scale_nor_labels_hide_a_wrong_entry(answer, expected):
    assert feedback(answer, expected)


def test_labelled_answers_may_come_in_any_order():
    table = pd.DataFrame(M, index=list("xyz"), columns=["a", "b"])
    assert check(table.iloc[::-1, ::-1], table, hint="")
    assert check(table.a[::-1], table.a, hint="")
    assert check(pd.Series(M[:, 0]), table.a, hint="")


def test_the_wrong_entries_of_a_short_answer_are_named():
    assert "look at entry 2." in feedback([5, 11, 6], [5, 5.5, 6])
    assert "entry (1, 2) and (2, 1)." in feedback([[1, 0], [0, 4]], [[1, 2], [2, 4]])
    assert "entry 3." in feedback([-1, -2, 7], [1, 2, 3], up_to_sign=True)


def several(score, point, miss):
    return check(
        dict(score=score, point=point, miss=miss),
        [10, [7, 10], 25],
        hint=["Encode.", "Decode.", "Subtract."],
        mistakes={"Square it.": [None, None, 5]},
    )


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ((10, [7, 10], 5), "miss: Not quite. Square it."),
        ((5, ..., ...), "score: Not quite. Encode."),
        ((5, [7, 10], 3), "score: Not quite. Encode.\nmiss: Not quite. Subtract."),
        ((10, [10, 7], 25), "point: The values are right, but in reverse order."),
    ],
)
def test_of_several_answers_the_wrong_ones_are_named(answers, message):
    with pytest.raises(WrongAnswer) as caught:
        several(*answers)
    assert str(caught.value).startswith(message)


def test_several_answers_are_correct_only_when_all_are_given():
    assert several(10, [7, 10], 25)
    assert not several(10, [7, ...], 25)


def test_feedback_does_not_say_which_truth_value_is_wrong():
    truths = [True, False, False]
    wrong = [[True, True, False], [False, False, False], [False, False, True]]
    assert len({feedback(answer, truths) for answer in wrong}) == 1
    assert "Centre first." in feedback(wrong[0], truths)
    assert "adds" not in feedback(dict(shift=True, adds=True), [True, False])
    assert "shape" in feedback([True, False], truths)
