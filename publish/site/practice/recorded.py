"""Finds, in a notebook that has run, all that a reader can answer on its page."""

import base64
import pickle
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nbformat import NotebookNode

from pcalib.algebra import Derivation, Exercise
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.judge.task import Task
from pcalib.checks import Question
from publish.source.pages import Page
from publish.source.parts import Item, Problem, problems_of


class Posed(NamedTuple):
    task: Task
    cell: int
    output: int  # its place among those outputs of the cell that are not printed text


def tasks_of(page: Page) -> Iterator[Posed]:
    """Each exercise for the checker, and each derivation of two or more steps."""
    solutions = {
        starter.id: problem.solution
        for problem in problems_of(page)
        for starter in problem.starters
    }
    nearby: list[Term] = []
    for at, cell in enumerate(page.notebook.cells):
        for count, output in enumerate(_displayed([cell])):
            shown = _saved(output, "algebra")
            if isinstance(shown, Exercise):
                book = _solution(Task(shown, None), solutions.get(cell.id, []))
                yield Posed(Task(shown, book, nearby), at, count)
            elif shown and len(shown.steps) > 1:
                yield Posed(Task(shown, shown, nearby), at, count)
            nearby[:0] = shown.terms if shown else []  # the latest meaning comes first


def question_of(problem: Problem) -> Question | None:
    """What the exercise's `check` asked."""
    calls = (_saved(output, "check") for output in _displayed(problem.checks))
    return next(filter(None, calls), None)


def _solution(task: Task, solution: Iterable[Item]) -> Derivation | None:
    """The chain from the exercise's first line to its last, among those displayed."""
    ends = [*map(task.form, task.claim.terms)]
    saved = (_saved(output, "algebra") for output in _displayed(solution))
    for shown in filter(None, saved):
        is_chain = isinstance(shown, Derivation) and shown.steps
        if (
            is_chain
            and [task.form(shown.steps[0].claim.left), task.form(shown.last)] == ends
        ):
            return shown
    return None


def _displayed(items: Iterable[Item]) -> Iterator[NotebookNode]:
    for cell in (item for item in items if isinstance(item, NotebookNode)):
        yield from (output for output in cell.get("outputs", []) if "data" in output)


def _saved(output: NotebookNode, kind: str) -> Any:
    data = output.metadata.get("practice", {}).get(kind)
    return pickle.loads(base64.b64decode(data)) if data else None
