"""A reader can type every line of the book, and so finish every derivation."""

import pickle
import re

import pytest

from pcalib.algebra.expressions.style import write
from pcalib.algebra.judge.desk import Desk
from pcalib.algebra.routes.outline import Outline
from pcalib.algebra.typed.cursor import Unreadable
from pcalib.algebra.typed.parser import read
from pcalib.algebra.typed.writing import as_typed
from tests.publish.site.slow.places import NOTEBOOKS, places

pytestmark = pytest.mark.parametrize("name", NOTEBOOKS)


def posed(site, name):
    panels = places(site, name, "panel")
    if panels:
        desk = Desk((site / panels[0]["tasks"].partition("?")[0]).read_bytes())
        yield from ((desk, x, pickle.loads(desk.pickles[x["id"]])) for x in panels)


def test_each_derivation_and_exercise_is_posed(site, name):
    """Counted from what the notebook has stored, which the build does not use."""
    cells = NOTEBOOKS[name].notebook.cells
    outputs = [x.get("data", {}) for cell in cells for x in cell.get("outputs", [])]
    shown = [x.get("text/html", "") for x in outputs]
    shown = [x for x in shown if '<div class="derivation ' in x]
    shown = [x for x in shown if "with lines to fill in" not in x]
    chains = [x for x in shown if x.count('<div class="step">') > 2]
    exercises = [x for x in shown if "<b>Show</b>" in x]
    kinds = [x["isExercise"] for x in places(site, name, "panel")]
    assert (kinds.count(False), kinds.count(True)) == (len(chains), len(exercises))


def test_each_line_reads_back_as_itself(site, name):
    form = Outline(turns=False)
    for _, _, task in posed(site, name):
        gaps = [step.gap for step in task.steps if step.gap]
        lines = {*task.lines, *task.stops, task.claim.right, *gaps}
        for line in (
            y for x in lines for y in (x.args if x.op == "statement" else [x])
        ):
            for typed in as_typed(line, task.given.letters), write(line, task.style):
                try:
                    readings = read(typed, task.letters)[0].readings
                except Unreadable as error:
                    pytest.fail(f"A reader cannot type {line}, as {typed}: {error}")
                found = [x for x in readings if x.shape == line.shape]
                assert [*map(form, found)] == [form(line)], f"{typed} reads as {found}"


def test_the_books_own_lines_finish_it(site, name):
    for desk, panel, task in posed(site, name):
        if NOTEBOOKS[name].chapter:
            assert task.steps, f"The solution must display its chain for {task.claim}."
        lines = []
        for at, step in enumerate(panel["steps"], 1):
            reply = desk.reply("check", panel["id"], lines, step["typed"])
            assert "row" in reply, f"{task.claim}: {step['typed']} gets {reply}"
            assert (reply["kind"] == "finished") == (at == len(task.steps)), task.claim
            assert reply["row"]["place"] == at
            lines.append((step["typed"], ""))


def test_each_button_types_something_that_reads(site, name):
    for _, panel, task in posed(site, name):
        letters = [
            x
            for x, _ in panel["keys"]
            if re.match(r"(?!sum_|prod_|grad_|d/d|\w+[(\[]…)\w", x)
        ]
        assert letters
        for typed in letters:
            assert (
                as_typed(read(typed, task.letters)[0].readings[0], task.given.letters)
                == typed.strip()
            )
