"""Runs the algebra of a page, without its other cells."""

import ast
import json
from contextlib import contextmanager
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import pytest

from pcalib.algebra import Derivation, Exercise
from pcalib.algebra.judge.task import Task
from tests.paths import ROOT

NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))


class Algebra(NamedTuple):
    steps: list  # each that is proved
    text: list  # what is displayed before the exercises
    exercises: list


@contextmanager
def recording_steps():
    steps, extended = [], Derivation.extended

    def record(*arguments, **options):
        longer = extended(*arguments, **options)
        steps.extend(step for step in longer.steps[-1:] if step.is_proved)
        return longer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Derivation, "extended", record)
        yield steps


@cache
def algebra_of(path):
    names, text, exercises = {}, [], []
    shown = text
    with recording_steps() as steps:
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            source = "".join(cell["source"])
            shown = exercises if "{exercise" in source else shown
            if cell["cell_type"] == "code":
                tags = set(cell["metadata"].get("tags", []))
                shown += _run(source, tags & {"derivation", "algebra"}, names)
    return Algebra(steps, text, exercises)


def _run(source, is_algebra, names):
    if source.startswith("%%"):
        return
    for statement in ast.parse(source).body:
        code = ast.unparse(statement)
        if is_algebra and isinstance(statement, ast.Expr):
            yield eval(code, names)
        elif is_algebra or code.startswith("from pcalib.algebra"):
            exec(code, names)


def tasks_of(path):
    """What the website would pose. A solution is the next chain after its exercise."""
    _, text, exercises = algebra_of(path)
    shown = [x for x in text + exercises if isinstance(x, Derivation | Exercise)]
    nearby = []
    for posed, following in zip_longest(shown, shown[1:]):
        if isinstance(posed, Exercise):
            yield Task(
                posed, following if isinstance(following, Derivation) else None, nearby
            )
        elif len(posed.steps) > 1:
            yield Task(posed, posed, nearby)
        nearby[:0] = posed.terms
