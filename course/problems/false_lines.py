"""Builds a derivation with one false line, whose mistake the later lines carry on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course.problems.asking import ask_which
from course.problems.dice import Dice
from course.problems.model import Part, Slip, Table
from course.problems.writing import combination

Line = dict[str, int]  # each term, as TeX, and its coefficient
Rule = Mapping[str, Line]  # what each term becomes; any other stays as it is


class Step(NamedTuple):
    right: Rule
    reason: str
    wrong: Rule  # where the false version differs from the right one
    fault: str


class Derivation:
    """The dice decide which of the steps goes wrong."""

    def __init__(self, dice: Dice, start: str, steps: Sequence[Step]) -> None:
        self.start, self.steps = start, steps
        self.false = dice.whole(0, len(steps) - 1)
        rules = [step.right for step in steps]
        self.mended = _follow(start, rules)
        rules[self.false] = {**rules[self.false], **steps[self.false].wrong}
        self.printed = _follow(start, rules)

    def exhibit(self) -> Table:
        rows = [["Line", "Expression"], ["Start", f"${self.start}$"]]
        for number, line in enumerate(self.printed, start=1):
            rows.append([str(number), f"${{}} = {combination(line)}$"])
        return Table(rows, align="left")

    def ask_false_line(self) -> Part:
        names = [f"Line {number + 1}" for number in range(len(self.steps))]
        slips = [
            Slip(f"Blaming {name.lower()}", name, f"That line follows. {step.reason}")
            for name, step in zip(names, self.steps, strict=True)
            if name != names[self.false]
        ]
        return ask_which(
            "Just one line does not follow from the one above it. Which?",
            options=names,
            value=names[self.false],
            working=f"""
                {names[self.false]} is false. {self.steps[self.false].fault} The line
                should read $${combination(self.mended[self.false])}.$$
                Every other line follows from the one above it.""",
            marks={"The false line": 2},
            slips=slips,
        )

    def true_value(self, values: Mapping[str, ArrayLike]) -> np.ndarray:
        return _evaluate(self.mended[-1], values)

    def trusting_slip(self, values: Mapping[str, ArrayLike]) -> Slip:
        feedback = "That is the last line as printed, which carries the mistake."
        trusted = _evaluate(self.printed[-1], values)
        return Slip("Trusting the last line", trusted, feedback)

    def mending(self) -> str:
        last = combination(self.mended[-1])
        return f"With the false line put right, the derivation ends in $${last}.$$"


def _follow(start: str, rules: Sequence[Rule]) -> list[Line]:
    lines = [{start: 1}]
    for rule in rules:
        line: Line = {}
        for term, coefficient in lines[-1].items():
            for new_term, multiple in rule.get(term, {term: 1}).items():
                line[new_term] = line.get(new_term, 0) + coefficient * multiple
        lines.append(line)
    return lines[1:]


def _evaluate(line: Line, values: Mapping[str, ArrayLike]) -> np.ndarray:
    terms = [multiple * np.asarray(values[term]) for term, multiple in line.items()]
    return np.sum(terms, axis=0)
