"""Runs the algebra of a page, without its other cells."""

import ast
import json
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import pytest

from pcalib.algebra import Derivation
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
