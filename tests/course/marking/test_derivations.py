"""Every derivation that is set: honest routes earn all, and short cuts nothing."""

import re
from functools import cache

import pytest

from course.marking.derivations import Job, grade, grade_all
from course.marking.source import BOOK_ASSIGNMENTS, Derivation, read_source
from tests.course.marking.classroom import Classroom

# Each differs from the model's in the order or the choice of its steps.
OTHER_ROUTES = {
    "my_covariance": """
        (u+v)'S(u+v) - (u-v)'S(u-v)
        = u'Su + 2u'Sv + v'Sv - (u'Su - 2u'Sv + v'Sv)
        = 4u'Sv""",
    "my_failure": """
        ‖Su - tu‖²
        = ‖Su‖² - 2t u'Su + t²‖u‖²
        = ‖Su‖² - 2t u'Su + t²
        = ‖Su‖² - 2t² + t²
        = ‖Su‖² - t²""",
    "my_multiplier": r"""
        \mu
        = \mu 1^\top w
        = (2 S w)^\top w
        = 2 w^\top S w""",
    "my_silence": """
        (I - UU')SU
        = S U - U U'S U
        = U Lambda - U U'U Lambda
        = U Lambda - U Lambda
        = 0""",
    "my_share": """
        sum_i |w_i|^2
        = sum_i w_i'w_i
        = tr(W W')
        = tr(W'W)
        = tr(I_k)
        = k""",
    "my_fit": """
        = Sigma W'(y - W Sigma Sigma^-1 W'y)
        = Sigma W'y - Sigma W'W Sigma Sigma^-1 W'y
        = Sigma W'y - Sigma Sigma Sigma^-1 W'y
        = 0""",
    "my_lamp": """
        (I - UU')(x + cv)
        = x + cv - UU'x - c UU'v
        = x + cv - UU'x - cv
        = x - UU'x""",
    "my_ridge": """
        = y'y - (y - Xb)'(y - Xb)
        = 2 b'X'y - b'X'Xb
        = 2 b'(X'Xb + alpha b) - b'X'Xb
        = b'X'Xb + 2 alpha b'b
        = |Xb|^2 + 2 alpha |b|^2""",
}
each_derivation = pytest.mark.parametrize("name", OTHER_ROUTES)


@cache
def derivations():
    assignments = map(read_source, BOOK_ASSIGNMENTS.glob("*.py"))
    problems = [problem for one in assignments for problem in one.problems]
    return {one.name: one for one in problems if isinstance(one, Derivation)}


def share(name, *lines):
    return grade(Job(derivations()[name].task, "\n= ".join(lines))).share


def sides(name):
    return re.search(r"show (.*) = (.*)", derivations()[name].task).groups()


def test_none_is_left_out():
    assert set(OTHER_ROUTES) == set(derivations())


@each_derivation
def test_two_honest_routes_earn_all(name):
    assert share(name, derivations()[name].model) == 1
    assert share(name, OTHER_ROUTES[name]) == 1


@each_derivation
def test_copying_the_question_or_leaping_earns_nothing(name):
    left, right = sides(name)
    assert share(name, left, right) == 0
    assert share(name, right, left) == 0
    assert share(name, derivations()[name].task) == 0
    assert share(name, left, f"{right} + ({left}) - ({left})", right) == 0
    assert share(name, left, left, right, right) == 0
    assert share(name, left, f"({left})", f"2 ({right}) / 2", right) == 0


@each_derivation
def test_a_route_that_stops_short_or_goes_wrong_earns_a_part(name):
    *lines, _ = derivations()[name].model.strip().split("\n= ")
    start = lines[: max(3, len(lines) - 1)]
    assert 0 < share(name, *start) < 1
    assert share(name, *start, f"2 ({lines[0]}) + ({lines[0]})") < 1


def test_one_easy_step_and_then_a_leap_earns_less_than_half():
    left, right = sides("my_failure")
    assert share("my_failure", left, "(Su - tu)'(Su - tu)", right) < 0.5


def test_a_class_gets_part_marks_without_running_its_derivations(course, run):
    room = Classroom(course, "1_variance")
    model = derivations()["my_failure"].model
    answers = {
        "other": OTHER_ROUTES["my_failure"].replace("\n", "\r\n"),
        "short": model.rsplit("\n= ", 2)[0] + "\n= ...\n",
        "leap": "|S u - t u|^2 = |S u|^2 - t^2",
        "nonsense": "__import__('os') = )(",
        "long": model * 100,
    }
    for student, lines in answers.items():
        room.hand_in(student, room.work(then={model: lines}))
    room.hand_in("quotes", room.work(then={f'r"""{model}"""': '"a" + "b"'}))
    room.hand_in("blank", room.blank())
    run("mark", "1_variance")
    scores = room.scores()
    assert 16 < float(scores.pop("short")) < 20
    assert scores == {
        "other": "20",
        "leap": "16",
        "nonsense": "16",
        "long": "",
        "quotes": "",
        "blank": "0",
    }


def test_a_derivation_on_which_the_checker_sticks_gets_no_mark():
    problem = derivations()["my_lamp"]
    jobs = [Job(problem.task, problem.model), Job(problem.task, "x")]
    grades = grade_all(jobs, patience=0)
    assert [grades[job].share for job in jobs] == [None, None]
