"""Reads the answers in a saved notebook, for its student and for the marker alike."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from pcalib.coursework.cells import (
    cells_setting,
    fingerprint,
    last_version,
    typed_lines,
)
from pcalib.coursework.questions import Questions
from pcalib.coursework.stored import Stored, stored_in

MB = 1_000_000
LARGEST_NOTEBOOK = 20 * MB
MOST_CODE = MB // 2
MOST_NAMES = 200  # that one function uses
OPENING = re.compile(r'Coursework\(\s*"([^"\n]+)",\s*"(\w+)"')


class Unreadable(ValueError):
    """The message says why, and follows the name of the file."""


class Answer(NamedTuple):
    text: str = ""  # a derivation's lines, or a function's cell; "" if there is none
    results: list[Any] | None = None
    doubt: str = ""  # why no mark can be given


@dataclass(frozen=True)
class Saved:
    cells: list[str]
    stored: list[Stored]

    @classmethod
    def read(cls, file: IO[bytes]) -> Saved:
        content = file.read(LARGEST_NOTEBOOK + 1)
        if len(content) > LARGEST_NOTEBOOK:
            raise Unreadable(f"is larger than {LARGEST_NOTEBOOK // MB} MB")
        try:
            cells = json.loads(content)["cells"]
            code = [cell for cell in cells if cell["cell_type"] == "code"]
            sources = ["".join(cell["source"]) for cell in code]
            outputs = [output for cell in code for output in cell.get("outputs", [])]
            shown = ["".join(x.get("data", {}).get("text/html", "")) for x in outputs]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise Unreadable("is damaged, or is not a notebook") from None
        if sum(map(len, sources)) > MOST_CODE:
            raise Unreadable(f"holds more than {MOST_CODE:,} characters of code")
        return cls(sources, stored_in("".join(shown)))

    def releases(self) -> set[tuple[str, str]]:
        """The assignments and releases that it names."""
        opened = {found for cell in self.cells for found in OPENING.findall(cell)}
        return opened | {(one.assignment, one.release) for one in self.stored}

    def is_for(self, questions: Questions) -> bool:
        """Whether this is the assignment's notebook, whatever it is now called."""
        if assignments := {assignment for assignment, _ in self.releases()}:
            return questions.assignment in assignments
        present = [name for name in questions.names if cells_setting(name, self.cells)]
        return 2 * len(present) > len(questions.names)

    def answers(self, questions: Questions) -> dict[str, Answer]:
        return {name: self._answer(name, questions) for name in questions.names}

    def _answer(self, name: str, questions: Questions) -> Answer:
        cell = last_version(name, self.cells)
        if not cell:
            return Answer()
        releases = {release for _, release in self.releases()}
        if releases and questions.release not in releases:
            return Answer(cell, doubt="The notebook is from another release.")
        if name in questions.calls:
            return self._function(name, cell, questions)
        lines = typed_lines(name, cell)
        if lines is None:
            return Answer(cell, doubt=f"{name} is not typed between triple quotes.")
        return Answer(lines)

    def _function(self, name: str, cell: str, questions: Questions) -> Answer:
        stored = [one for one in self.stored if one.name == name]
        if not stored:
            return Answer(cell, doubt=f"The results of {name} are missing.")
        ours = [one for one in stored if one.release == questions.release]
        if not ours:
            return Answer(cell, doubt=f"The results of {name} are of another release.")
        # The test cell stores them, and so does the last cell. Few have more.
        for one in sorted(ours, key=lambda one: -one.time)[:10]:
            if self._is_current(one) and len(one.results) == len(questions.calls[name]):
                return Answer(cell, one.results)
        stale = f"The results of {name} are stale: they are not of its last version."
        return Answer(cell, doubt=stale)

    def _is_current(self, stored: Stored) -> bool:
        if stored.name not in stored.code or len(stored.code) > MOST_NAMES:
            return False
        return all(
            fingerprint(last_version(name, self.cells)) == then
            for name, then in stored.code.items()
        )
