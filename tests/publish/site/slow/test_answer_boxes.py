"""The boxes of a numeric exercise give the verdicts of its `check`, from a file."""

import json
import re
from html import escape
from itertools import count

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

from pcalib.checks import WrongAnswer, check
from publish.site.practice.boxes import boxes_of
from publish.site.practice.recorded import question_of
from publish.source.myst import Block
from publish.source.parts import Problem, problems_of
from tests.publish.site.slow.places import NOTEBOOKS, as_run, places

SERIAL = count()
ANSWER = """trials => trials.map(texts => {
    const form = document.querySelector("form");
    form.querySelectorAll("input, select").forEach((box, at) => {
        box.value = texts[at];
        box.dispatchEvent(new Event("input", {bubbles: true}));
    });
    form.querySelector("button").click();
    return form.querySelector("[role=status]").innerText;
})"""


@pytest.fixture
def show(browser, site, tmp_path):
    """Opens a file that holds just one exercise's boxes."""
    with browser.new_page() as page:

        def show(boxes):
            script = (site / "_static/practice.js").as_uri()
            place = (
                f'<div class="practice" data-boxes="{escape(json.dumps(boxes))}"></div>'
            )
            path = tmp_path / "boxes.html"
            html = f'<meta charset="utf-8">{place}<script src="{script}"></script>'
            path.write_text(html, "utf-8")
            page.goto(path.as_uri())
            return page

        yield show


def exercise(expected, starter="answer = ...", **options):
    call = check(None, expected, **{"hint": "Hint.", **options}).question
    cells = [new_code_cell(starter)], [], [new_code_cell("check(answer, ...)")]
    label = f"ex-{next(SERIAL)}"  # so that it meets nothing that was typed before
    return boxes_of(Problem(Block("exercise", "", label=label), *cells), call), call


def trials_for(answer, rtol, atol):
    """Right, mistaken, wrong in each way that has a diagnosis, and on the edge."""
    right = np.reshape(answer["expected"], answer["shape"])
    mistaken = [np.reshape(values, right.shape) for _, values in answer["mistakes"]]
    yield from (right, *mistaken, np.zeros_like(right), np.flip(right))
    first = np.reshape(np.arange(right.size) == 0, right.shape)
    if answer["isTruth"]:
        yield from (1 - right, np.where(first, 1 - right, right))
        return
    yield from (
        -right,
        3 * right,
        right + 7,
        right + first,
        np.abs(right),
        right.round(2),
    )
    yield from (-x for x in mistaken)
    yield from (np.flip(right, axis) for axis in range(right.ndim))
    if right.ndim == 2:
        yield right * np.where(np.arange(right.shape[1]) == 0, -1, 1)
        yield right.T if right.T.shape == right.shape else right
    margin = rtol * np.abs(right) + (atol or 1e-9 * (right == 0))
    yield from (right + x * margin for x in (0.999, -0.999, 1.001, -1.001))
    yield right + 1.001 * margin * first


def assert_agreement(page, boxes, call):
    answers, parts = boxes["answers"], call.parts
    asked = {
        "expected": [part.expected for part in parts],
        "hint": [part.hint for part in parts],
        "mistakes": {
            x: [part.mistakes[x] for part in parts] for x in parts[0].mistakes
        },
        "up_to_sign": call.up_to_sign,
        "rtol": call.rtol,
        "atol": call.atol,
    }
    right = {x["name"]: np.reshape(x["expected"], x["shape"]) for x in answers}
    trials = [
        right | {x["name"]: trial}
        for x in answers
        for trial in trials_for(x, call.rtol, call.atol)
    ]
    texts = [
        [f"{value + 0:.17g}" for x in trial.values() for value in np.ravel(x)]
        for trial in trials
    ]
    verdicts = set()
    for trial, shown in zip(trials, page.evaluate(ANSWER, texts), strict=True):
        try:
            verdict = repr(check(trial, **asked))
        except WrongAnswer as error:
            verdict = str(error)
        shown = re.sub(r"\w+: Correct\.\n?", "", shown).strip()
        name = "" if len(answers) > 1 else f"{answers[0]['name']}: "
        assert shown == verdict.removeprefix(name), (boxes["id"], trial)
        verdicts.add(verdict)
    assert "Correct." in verdicts and len(verdicts) > 1


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_books_boxes_agree_with_their_checks(show, site, name):
    shown = {x["id"]: x for x in places(site, name, "boxes")}
    for problem in problems_of(as_run(name)):
        call, label = question_of(problem), problem.statement.label
        is_check = any("check(" in cell.source for cell in problem.checks)
        assert bool(call) == is_check, f"{label} must end with its check(...)."
        assert (label in shown) == bool(call and boxes_of(problem, call))
        if boxes := shown.get(label):
            assert_agreement(show(boxes), boxes, call)
            for answer in boxes["answers"]:
                complaint = f"{label} must say which answer is `{answer['name']}`."
                is_alone = len(boxes["answers"]) == 1
                assert is_alone or answer["name"] in problem.statement.body, complaint


@pytest.mark.parametrize(
    ("expected", "options"),
    [
        (0, {}),
        (2.5e-9, {"mistakes": {"Doubled.": 5e-9}}),
        ([True, False, False], {}),
        ([3, 0, -1], {"mistakes": {"Short.": [1, 2], "Squared.": [9, 0, 1]}}),
        ([[1, 2], [3, 4]], {"rtol": 0.01}),
        ([[0.6, 0], [0.8, -1], [0, 2]], {"up_to_sign": True, "atol": 0.01}),
        ([0.6, -0.8], {"up_to_sign": True, "mistakes": {"Scale it.": [3, -4]}}),
        (np.arange(14) + 1, {}),
    ],
)
def test_each_kind_of_answer_agrees_with_check(show, expected, options):
    boxes, call = exercise(expected, **options)
    assert_agreement(show(boxes), boxes, call)


@pytest.mark.parametrize("expected", [np.ones((5, 4)), 1j, np.ones((2, 2, 2))])
def test_an_answer_that_is_not_a_few_real_numbers_has_no_boxes(expected):
    assert exercise(expected)[0] is None


def test_numbers_are_read_as_a_student_writes_them(show):
    for value, ways in {
        5.5: ["11/2", "5,5", " = 5.5", "5½", "5 ½", "(10 + 1) ÷ 2", "0.55e1", "5.5°"],
        2.5: ["2 1/2", r"\frac{5}{2}", "(2,5)"],
        -2.5: ["-2 1/2", "−2½"],
        -0.6: ["-3/5", "−3/5", "–.6", "3/-5", "-60%"],
        2**0.5: ["sqrt(2)", "√2", "Sqrt 2", "2^(1/2)", "2**0.5", "2/√2", "0.5sqrt(8)"],
        0.125: ["12.5%", "12,5 %", "0,125", "2^-3", "2⁻³", "⅛"],
        -9: ["-3^2", "-3²", "3(1 - 4)"],
        np.pi / 4: ["pi/4", "π/4"],
    }.items():
        verdicts = show(exercise(value)[0]).evaluate(ANSWER, [[x] for x in ways])
        assert dict(zip(ways, verdicts, strict=True)) == dict.fromkeys(ways, "Correct.")


def test_a_slip_is_explained_and_never_marked(show):
    slips = {
        "1,500": "could be either",
        "1 3/2": "one number",
        "(0.5, 2.5)": "one number",
        "[0.5,2.5]": "one number",
        "1, 5": "one number",
        "1.5 mm": "no units",
        "(3/2": "never closed",
        "3/": "missing",
        "3/0": "no value",
        "sqrt(-1)": "no value",
        "<img src=x onerror=alert(1)>": "Type a number",
        "": "Not answered yet",
    }
    verdicts = show(exercise(1.5)[0]).evaluate(ANSWER, [[x] for x in slips])
    for (typed, complaint), verdict in zip(slips.items(), verdicts, strict=True):
        assert complaint in verdict, typed


def test_boxes_are_labelled_and_survive_a_reload(show):
    starter = "answer = [..., ...]  # the slope, the height"
    page = show(exercise([1.5, 2], starter)[0])
    page.get_by_label("answer, the slope").fill("3/2")
    page.get_by_label("answer, the slope").press("Enter")
    assert page.get_by_role("status").inner_text() == "Fill in every box."
    page.reload()
    assert page.get_by_label("answer, the slope").input_value() == "3/2"
    page.get_by_label("answer, the height").fill("2")
    page.get_by_role("button", name="Check").click()
    assert page.get_by_role("status").inner_text().strip() == "Correct."
    assert (
        show(exercise(pd.Series({"mass": 1.0, "bill": 2.0}))[0])
        .get_by_label("bill")
        .count()
    )
    assert show(exercise(np.eye(2))[0]).get_by_label("row 2, column 1").count()


def test_a_whole_vector_or_matrix_may_be_typed_in_one_box(show):
    for value, ways in [
        ([0.5, 2.5], ["(0.5, 2.5)", "[1/2,5/2]", "0,5; 2,5", ".5 2.5", "½, 2 1/2"]),
        ([1, 2], ["(1,2)", "(1, sqrt(4))", "((3 - 2), 2)"]),
        ([[1, 2], [3, 4]], ["[[1, 2], [3, 4]]", "1 2; 3 4", "((1, 2), (3, 4))"]),
    ]:
        verdicts = show(exercise(value)[0]).evaluate(
            ANSWER, [[x, "", "", ""] for x in ways]
        )
        assert dict(zip(ways, verdicts, strict=True)) == dict.fromkeys(ways, "Correct.")
    for typed in "1,2", "(1, 2)/sqrt(5)", "-(1, 2)", "(1, 2, 3)":
        (verdict,) = show(exercise([1, 2])[0]).evaluate(ANSWER, [[typed, ""]])
        assert "Correct" not in verdict, typed


def test_boxes_stand_in_line_under_titles_of_any_length(show, site):
    starter = "answer = [..., ...]  # first, a title that takes several lines"
    page = show(exercise([1, 2], starter)[0])
    page.add_style_tag(path=site / "_static/practice.css")
    page.get_by_label("first").fill("1/2")
    assert len({x.bounding_box()["y"] for x in page.locator("input").all()}) == 1
