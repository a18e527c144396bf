"""Goes through typed notes, row by row."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from ..derivations.derivation import Derivation
from ..derivations.given import Given
from ..expressions.errors import FalseStep, IllFormed, Refused, Unconditioned
from . import declarations
from .chains import goes_on, growing
from .hypotheses import facts_in
from .rows import Row, rows_of
from .scope import Doubt, Earlier, Scope

KEYWORD = r"(?i)(given|assume|suppose|let|name|recipe|show|via)(?::|\s|$)"
MOST_RETRIES = 8
Using = Earlier | Sequence[Earlier]
Made = TypeVar("Made")


def derive(notes: str, using: Using = ()) -> Derivation:
    """Check typed notes, and return their last chain. The earlier ones are shown too.

    `using` takes earlier derivations or settings, whose letters, hypotheses and results
    these notes may then use. A refusal has the `line` and the `column` of its cause.
    """
    rows = rows_of(notes)

    def read(scope: Scope) -> Derivation:
        chains = Notes(scope).read(rows).chains
        if not chains:
            raise IllFormed(
                "These notes have no chain yet: add a line such as “a = b”."
            )
        return replace(chains[-1], lemmas=tuple(chains[:-1]))

    return asking_about_doubts(read, using)


def declare(notes: str, using: Using = ()) -> Given:
    """Make a `Setting` of typed declarations and hypotheses, for later notes to use."""
    read = Notes(Scope(using)).read(rows_of(notes))
    if read.chains:
        raise IllFormed("A setting has no chain: give that to derive().")
    return read.scope.setting


class Notes:
    """`task` has the rows that pose an exercise, by their keywords."""

    def __init__(self, scope: Scope, is_exercise: bool = False) -> None:
        self.scope, self.is_exercise = scope, is_exercise
        self.chains: list[Derivation] = []
        self.task: dict[str, list[Row]] = {"show": [], "via": []}
        self.name: Row | None = None

    def read(self, rows: Sequence[Row]) -> "Notes":
        for first, *rest in paragraphs(rows):
            if keyword := re.match(KEYWORD, first.text):
                self._obey(keyword[1].lower(), first.part(keyword.end()))
            elif found := re.fullmatch(declarations.DECLARATION, first.text, re.DOTALL):
                declarations.declare(first, found, self.scope)
            else:
                self._chain([first, *rest])
        if self.name:
            raise self.name.placed(
                IllFormed("A name goes above the chain that it names.")
            )
        return self

    def _obey(self, keyword: str, row: Row) -> None:
        scope = self.scope
        if keyword == "let":
            declarations.define(row, scope)
        elif keyword == "name":
            self.name = row
        elif keyword == "recipe":
            scope.recipe += facts_in(row, scope)
            scope.assume([], row)
        elif keyword not in self.task:
            scope.assume(facts_in(row, scope), row)
        elif self.is_exercise:
            self.task[keyword].append(row)
        else:
            complaint = (
                f"“{keyword}” poses an exercise: give these notes to exercise()."
            )
            raise row.placed(IllFormed(complaint))

    def _chain(self, rows: list[Row]) -> None:
        *_, chain = growing(rows, self.scope)
        if not chain.steps:
            complaint = "This stands alone. Begin the next line with =, <=, >= or =>."
            raise rows[0].placed(IllFormed(complaint))
        if self.name:
            chain, self.name = chain.named(self.name.text), None
        self.chains.append(chain)
        self.scope.results.append(chain)


def paragraphs(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """The rows of each chain together, and any other row alone."""
    found: list[Row] = []
    for row in rows:
        if found and not (goes_on(row) and is_of_a_chain(found[0])):
            yield found
            found = []
        found.append(row)
    if found:
        yield found


def is_of_a_chain(row: Row) -> bool:
    is_declaration = re.fullmatch(declarations.DECLARATION, row.text, re.DOTALL)
    return not (is_declaration or re.match(KEYWORD, row.text))


def asking_about_doubts(read: Callable[[Scope], Made], using: Using) -> Made:
    """A line is not called false if another reading of some row would save it."""
    scope = Scope(using)
    try:
        return read(scope)
    except (FalseStep, Unconditioned) as refusal:
        for doubt, choices in list(_other_readings(scope.doubts))[:MOST_RETRIES]:
            if _gets_further(read, Scope(using, choices), refusal):
                raise _question(doubt) from None
        raise


def _other_readings(doubts: list[Doubt]) -> Iterator[tuple[Doubt, dict[int, int]]]:
    if len(doubts) > 1:
        yield doubts[0], {doubt.row.start: 1 for doubt in doubts}
    for doubt in reversed(doubts):
        for choice in range(1, len(doubt.spellings)):
            yield doubt, {doubt.row.start: choice}


def _gets_further(
    read: Callable[[Scope], object], scope: Scope, first: Refused
) -> bool:
    try:
        read(scope)
    except (FalseStep, IllFormed) as refusal:
        return (refusal.line or 0) > (first.line or 0)
    except Refused as refusal:
        return (refusal.line or 0) >= (first.line or 0)
    return True


def _question(doubt: Doubt) -> Refused:
    ways = "".join(f"\n    {spelling}" for spelling in doubt.spellings[:4])
    asked = f"This can be read in more than one way. Type the one that you mean:{ways}"
    return doubt.row.placed(IllFormed(asked))
