"""A drawn problem: plain data, from which the site, the papers and the quizzes come.

Every string is text as `text.py` describes it, unless a comment says otherwise.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from course.problems.writing import equals

Use = Literal["practice", "quiz", "exam"]
USES: tuple[Use, ...] = ("practice", "quiz", "exam")


@dataclass(frozen=True)
class Slip:
    """A mistake that students make, and the answer that it gives."""

    name: str
    value: Any  # given as the part's value is, and then stored as that is
    feedback: str


@dataclass(frozen=True)
class Part:
    """One answer that a problem asks for. `ask` and `ask_which` make these."""

    prompt: str
    label: str  # what stands beside the boxes
    shape: tuple[int, ...]  # () for a number or a choice
    value: tuple[float, ...]  # row by row; for a choice, its place in `options`
    tolerance: float  # for each entry
    either_sign: bool  # then the first entry that is not zero is stored as positive
    options: tuple[str, ...]
    working: str
    scheme: tuple[tuple[str, int], ...]  # what earns marks, and how many
    slips: tuple[Slip, ...]

    @property
    def marks(self) -> int:
        return sum(marks for _, marks in self.scheme)

    def distance(self, one: Sequence[float], other: Sequence[float]) -> float:
        """The largest difference between two answers' entries."""
        signs = (1, -1) if self.either_sign else (1,)
        pairs = list(zip(one, other, strict=True))
        return min(max(abs(a - sign * b) for a, b in pairs) for sign in signs)

    def accepts(self, entries: Sequence[float]) -> bool:
        return self.distance(entries, self.value) <= self.tolerance

    def could_confuse(self, one: Sequence[float], other: Sequence[float]) -> bool:
        """Whether one answer, rounded or not, might be taken for the other."""
        return self.distance(one, other) <= 3 * self.tolerance

    def shown(self, value: Sequence[float]) -> str:
        """The right answer, or a slip's, as text."""
        if self.options:
            return self.options[int(value[0])]
        return f"${equals(np.reshape(value, self.shape)).removeprefix('= ')}$"


@dataclass(frozen=True)
class Table:
    """A table whose first row holds the headings."""

    rows: Sequence[Sequence[str]]
    align: Literal["left", "right"] = "right"  # all but the first column


@dataclass(frozen=True)
class Printout:
    """What a program printed, letter for letter."""

    text: str


@dataclass(frozen=True)
class ScreePlot:
    """A bar for each axis, over a grid with a line at each whole number."""

    variances: Sequence[int]

    @property
    def top(self) -> int:
        return max(*self.variances, 2) // 2 * 2 + 2


@dataclass(frozen=True)
class Problem:
    statement: str
    parts: Sequence[Part]
    hint: str
    exhibit: Table | Printout | ScreePlot | None = None  # follows the statement
    # Drawing fills these in. They are plain text.
    family: str = ""
    title: str = ""

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @cached_property
    def fingerprint(self) -> str:
        """Of its numbers and answers, so that new wording makes no new problem."""
        posed = [self.statement, *self._exhibited()]
        posed += [part.prompt for part in self.parts]
        numbers = re.findall(r"-?\d+", " ".join(posed))
        answers = [part.shown(part.value) for part in self.parts]
        content = " ".join([self.family, *numbers, *answers])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    @property
    def use(self) -> Use:
        """Each problem has one use, so nobody meets an exam's problem in practice."""
        return USES[int(self.fingerprint, 16) % len(USES)]

    def texts(self) -> Iterator[str]:
        """All that is to be typeset."""
        yield from (self.statement, self.hint)
        if isinstance(self.exhibit, Table):
            yield from self._exhibited()
        for part in self.parts:
            yield from (part.prompt, part.label, part.working, *part.options)
            yield from (reason for reason, _ in part.scheme)
            for slip in part.slips:
                yield from (slip.name, slip.feedback)

    def _exhibited(self) -> list[str]:
        match self.exhibit:
            case Table(rows):
                return [cell for row in rows for cell in row]
            case Printout(text):
                return [text]
            case ScreePlot(variances):
                return [str(variance) for variance in variances]
        return []


def letter(place: int) -> str:
    """What a part is called: (a), (b) and so on."""
    return f"({chr(ord('a') + place)})"
