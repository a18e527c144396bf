"""A place in a typed line, which can say where a fault lies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pcalib.algebra import IllFormed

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
        first, last = self.places[min(start, end)], self.places[end]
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
