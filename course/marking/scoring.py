"""Turns one student's answers into marks."""

import math
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from course.errors import CourseError
from course.marking.derivations import Grade, Job
from course.marking.properties import Case, Property
from course.marking.results import Mark, Remark
from course.marking.source import Assignment, Derivation, Function
from pcalib.coursework.questions import Questions, read_arguments
from pcalib.coursework.saved import Answer

MOST_SHOWN = 5000  # characters of an answer, in its feedback


class Scheme:
    """An assignment, with the model's results on the tables that were released."""

    def __init__(self, assignment: Assignment, asked: Questions) -> None:
        self.assignment, self.asked = assignment, asked
        _require_a_match(assignment, asked)
        self._wanted = {
            problem.name: _model_cases(problem, asked.calls[problem.name])
            for problem in assignment.problems
            if isinstance(problem, Function)
        }

    def derivations_in(self, answers: Mapping[str, Answer]) -> list[Job]:
        return [
            Job(task, answers[name].text)
            for name, task in self.asked.tasks.items()
            if answers[name].text and not answers[name].doubt
        ]

    def marks(
        self, answers: Mapping[str, Answer], grades: Mapping[Job, Grade]
    ) -> list[Mark]:
        return [
            self._mark(problem, answers[problem.name], grades)
            for problem in self.assignment.problems
        ]

    def _mark(
        self,
        problem: Function | Derivation,
        answer: Answer,
        grades: Mapping[Job, Grade],
    ) -> Mark:
        if not answer.text:
            return Mark(0, "", [Remark("No answer.", False)])
        shown = answer.text[:MOST_SHOWN]
        if answer.doubt:
            return _unmarked(shown, answer.doubt)
        if isinstance(problem, Function):
            return self._function(problem, shown, answer.results or [])
        grade = grades[Job(self.asked.tasks[problem.name], answer.text)]
        if grade.share is None:
            return _unmarked(shown, f"{problem.name}: {grade.reason}")
        if grade.share == 1:
            return Mark(problem.marks, shown, [Remark("Reaches the goal.", True)])
        half_marks = math.floor(2 * problem.marks * grade.share)
        remark = Remark("Reaches the goal.", False, grade.reason)
        return Mark(half_marks / 2, shown, [remark])

    def _function(self, problem: Function, shown: str, results: list[Any]) -> Mark:
        pairs = zip(results, self._wanted[problem.name], strict=True)
        earned, remarks = 0.0, []
        for one in problem.properties:
            faults = [_fault(one, *pair) for pair in islice(pairs, one.calls)]
            fault = next(filter(None, faults), "")
            earned += 0 if fault else one.marks
            remarks.append(Remark(one.words, not fault, fault))
        note = ""
        if all(isinstance(result, str) for result in results):
            note = f"{problem.name} failed on every table. {remarks[0].detail}"
        return Mark(earned, shown, remarks, note)


def _unmarked(shown: str, reason: str) -> Mark:
    return Mark(None, shown, [Remark("Could not be marked.", False, reason)], reason)


def _fault(one: Property, result: Any, model: Case) -> str:
    if isinstance(result, str):
        return result[:200] or "It failed."
    try:
        got = np.asarray(result, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return "Its result is not an array of numbers."
    if got.shape != model.wanted.shape:
        return f"Its result has the shape {got.shape}, not {model.wanted.shape}."
    with np.errstate(all="ignore"):
        holds = np.isfinite(got).all() and one.holds(model._replace(got=got))
    return "" if holds else "Its numbers are wrong."


def _model_cases(problem: Function, calls: list[str]) -> list[Case]:
    cases = []
    for call in calls:
        try:
            wanted = np.asarray(problem.model(*read_arguments(call)), dtype=float)
        except Exception as error:  # it is the lecturer's code, and may raise anything
            raise CourseError(f"The model of {problem.name} fails: {error}") from error
        cases.append(Case(wanted, wanted, read_arguments(call)))
    return cases


def _require_a_match(assignment: Assignment, asked: Questions) -> None:
    counts = {
        problem.name: sum(one.calls for one in problem.properties)
        for problem in assignment.problems
        if isinstance(problem, Function)
    }
    is_alike = counts == {name: len(calls) for name, calls in asked.calls.items()}
    if not is_alike or asked.names != [one.name for one in assignment.problems]:
        raise CourseError(
            f"assignments/{assignment.name}.py no longer has the problems and calls "
            "that were released. Put it back as it was, or release it again."
        )
