"""What a reader may mean by the line that they typed into a panel."""

from typing import Any, NamedTuple

from ..expressions.errors import IllFormed
from ..expressions.facts import ARROWS, Fact, Relation
from ..expressions.terms import Shape, Term
from ..typed.cursor import Unreadable
from ..typed.parser import Side, interpretations
from ..typed.writing import described
from .attempt import Attempt


class Reading(NamedTuple):
    relation: Relation | None
    line: Term


class Misread(Exception):
    def __init__(self, typed: str, error: Unreadable, field: str = "line") -> None:
        start, end = error.start, error.end
        self.reply: dict[str, Any] = {
            "kind": "unreadable",
            "title": "This cannot be read.",
            "said": [[str(error)]],
            "marked": [typed[:start], typed[start:end], typed[end:]],
            "field": field,
        }


class Misshapen(Exception):
    """The line can be read, but its shape is not that of the line above."""

    def __init__(self, complaint: str, reading: Reading) -> None:
        super().__init__(complaint)
        self.reading = reading


def readings_of(attempt: Attempt, typed: str) -> list[Reading]:
    """The usual one first."""
    ways = _interpretations(attempt, typed, "line")
    if attempt.chain.is_of_statements:
        return list(dict.fromkeys(_statement(typed, sides) for sides in ways))
    shape, found = attempt.task.claim.left.shape, []
    for *_, (relation, readings) in ways:
        if line := _fitting(readings, shape):
            found.append(Reading(relation, line))
    _allow_only_a_copy(attempt, typed, ways[0])
    if not found:
        relation, (line, *_) = ways[0][-1]
        names = attempt.task.given.letters
        above, own = described(shape, names), described(line.shape, names)
        complaint = f"The line above is {above}, and yours is {own}."
        raise Misshapen(complaint, Reading(relation, line))
    return list(dict.fromkeys(found))


def gap_in(attempt: Attempt, typed: str) -> Term | None:
    if not typed.strip():
        return None
    first = _interpretations(attempt, typed, "gap")[0][0]
    if gap := _fitting(first.readings, attempt.task.claim.left.shape):
        return gap
    raise _whole(typed, "A gap has the shape of the lines.", "gap")


def _allow_only_a_copy(attempt: Attempt, typed: str, sides: list[Side]) -> None:
    """A reader may copy out the line above, or the first, to the left of their own."""
    *before, last = sides
    form = attempt.task.form
    known = {form(attempt.lines[-1])}
    if all(step.claim.relation == "=" for step in attempt.chain.steps):
        known.add(form(attempt.lines[0]))
    is_foreign = before and known.isdisjoint(map(form, before[0].readings))
    if len(before) > 1 or is_foreign or last.relation in ARROWS:
        raise _whole(typed, "Type one line at a time: only what comes after the sign.")


def _statement(typed: str, sides: list[Side]) -> Reading:
    complaint = "Type one whole equation, such as a = b."
    if len(sides) != 2 or sides[0].relation not in (None, *ARROWS):
        raise _whole(typed, complaint)
    (arrow, lefts), (relation, rights) = sides
    for left in lefts:
        if right := _fitting(rights, left.shape):
            try:
                return Reading(arrow, Fact(left, relation or "=", right).as_line)
            except IllFormed:
                raise _whole(typed, complaint) from None
    raise _whole(typed, "The two sides differ in shape.")


def _interpretations(attempt: Attempt, typed: str, field: str) -> list[list[Side]]:
    try:
        return interpretations(typed, attempt.task.letters)
    except Unreadable as error:
        raise Misread(typed, error, field) from None


def _whole(typed: str, complaint: str, field: str = "line") -> Misread:
    return Misread(typed, Unreadable(complaint, 0, len(typed)), field)


def _fitting(readings: list[Term], shape: Shape) -> Term | None:
    return next((x for x in readings if x.shape == shape), None)
