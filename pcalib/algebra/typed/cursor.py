"""A place in a typed line, which can say where a fault lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self

from ..expressions.errors import IllFormed
from .spelling import respell


class Unreadable(Exception):
    """The fault is in `typed[start:end]`. If that is empty, something is missing."""

    def __init__(self, complaint: str, start: int, end: int) -> None:
        super().__init__(complaint)
        self.start, self.end = start, end


class Cursor:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text, self.places = respell(typed)
        self.at = 0

    def copy(self) -> Self:
        return copy(self)

    def swap(self, first: tuple[int, int], second: tuple[int, int]) -> None:
        """Exchange two stretches of the text that stand side by side."""
        (start, middle), (_, end) = first, second
        order = [*range(start), *range(middle, end), *range(start, middle)]
        self.text = "".join(self.text[at] for at in order) + self.text[end:]
        self.places = [self.places[at] for at in order] + self.places[end:]

    def sees(self, pattern: str, touching: bool = False) -> re.Match[str] | None:
        """What comes next, after any spaces unless it must be `touching`."""
        spaces = "" if touching else " *+"
        return re.compile(f"{spaces}(?:{pattern})").match(self.text, self.at)

    def take(self, pattern: str, touching: bool = False) -> re.Match[str] | None:
        if match := self.sees(pattern, touching):
            self.at = match.end()
        return match

    @property
    def ahead(self) -> int:
        """Where the next thing starts."""
        return len(self.text) - len(self.text[self.at :].lstrip(" "))

    def fault(self, complaint: str, start: int, end: int | None = None) -> Unreadable:
        """About the text from `start` to `end`, or to here. {} stands for that text."""
        end = min(self.at if end is None else end, len(self.text))
        first, last = min(self.places[min(start, end) : end + 1]), self.places[end]
        last = max(last, *self.places[start:end], first)
        if start < end:
            last = max(last, first + 1)
        quoted = f"“{self.typed[first:last].strip()}”"
        return Unreadable(complaint.replace("{}", quoted), first, last)

    @contextmanager
    def blaming(self, start: int, end: int | None = None) -> Iterator[None]:
        """Put the checker's own complaints at this place."""
        try:
            yield
        except IllFormed as error:
            # A capital for a word, but not for a letter: u is not U.
            complaint = re.sub(r"^[a-z](?=[a-z]{2}| [a-z]{5})", _capital, f"{error}.")
            raise self.fault(complaint, start, end) from None


def _capital(letter: re.Match[str]) -> str:
    return letter[0].upper()
