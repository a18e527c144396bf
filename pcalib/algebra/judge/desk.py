"""Answers the page's requests, which come and go as JSON."""

import json
import pickle
from typing import Any

from pcalib.algebra import Refused
from pcalib.algebra.expressions.terms import Shape, Term

from ..typed.cursor import Unreadable
from ..typed.parser import Side, read
from . import wording
from .attempt import FALSE, UNPROVED, Attempt, Verdict
from .task import Task

Entry = tuple[str, str]  # a line as it was typed, and its gap or nothing
Reply = dict[str, Any]


class Desk:
    """Every request brings the lines so far, so a fresh desk can carry on from any."""

    def __init__(self, pickled: bytes) -> None:
        self.pickles: dict[str, bytes] = pickle.loads(pickled)  # the site's own file
        self.attempts: dict[tuple[str, tuple[Entry, ...]], Attempt] = {}

    def answer(self, request: str) -> str:
        return json.dumps(self.reply(**json.loads(request)))

    def reply(
        self, action: str, task: str, lines: list[Entry], typed: str, gap: str = ""
    ) -> Reply:
        """`action` is "preview" or "check"."""
        entries = tuple((line, its_gap) for line, its_gap in lines)
        attempt, kept = self._attempt(task, entries)
        if kept < len(entries):
            return {"kind": "outdated", "kept": kept}
        try:
            if action == "preview":
                return _preview(attempt, typed, gap)
            verdict = _judge(attempt, typed, gap)
        except Misread as error:
            return error.reply
        reply: Reply = {x: getattr(verdict, x) for x in ("kind", "title", "said")}
        reply["wantsGap"] = verdict.wants_gap
        if longer := verdict.longer:
            self.attempts[task, (*entries, (typed, gap))] = longer
            claim = longer.chain.steps[-1].claim
            reply["row"] = {
                "line": wording.line(longer.task.style, claim.relation, claim.right),
                "reason": wording.reasons(longer.chain)[-1],
                "place": longer.place,
                "stopsAhead": len(longer.stops_ahead),
            }
        return reply

    def _attempt(self, task: str, entries: tuple[Entry, ...]) -> tuple[Attempt, int]:
        """What a browser stored is checked again. Also how many of its lines pass."""
        if (task, ()) not in self.attempts:
            self.attempts[task, ()] = Attempt.at_start(pickle.loads(self.pickles[task]))
        attempt = self.attempts[task, ()]
        for count, entry in enumerate(entries):
            key = task, entries[: count + 1]
            try:
                longer = self.attempts.get(key) or _judge(attempt, *entry).longer
            except Misread:
                longer = None
            if longer is None:
                return attempt, count
            attempt = self.attempts[key] = longer
        return attempt, len(entries)


class Misread(Exception):
    def __init__(self, typed: str, error: Unreadable, field: str) -> None:
        start, end = error.start, error.end
        self.reply: Reply = {
            "kind": "unreadable",
            "title": "This cannot be read.",
            "said": [[str(error)]],
            "marked": [typed[:start], typed[start:end], typed[end:]],
            "field": field,
        }


def _preview(attempt: Attempt, typed: str, gap: str) -> Reply:
    style, (relation, readings) = attempt.task.style, _side(attempt, typed)
    line = _fitting(readings, attempt.task.claim.left.shape) or readings[0]
    sentence = wording.line(style, relation or "", line)
    if its_gap := _gap(attempt.task, gap):
        sentence[-1] += ", with the gap "
        sentence += wording.line(style, "", its_gap)[1:]
    return {"kind": "preview", "line": sentence}


def _judge(attempt: Attempt, typed: str, gap: str) -> Verdict:
    task, (relation, readings) = attempt.task, _side(attempt, typed)
    shape = task.claim.left.shape
    line = _fitting(readings, shape)
    if line is None:
        shapes = [_described(task, x) for x in (shape, readings[0].shape)]
        said = "The line above is {}, and yours is {}.".format(*shapes)
        return Verdict("false", FALSE, [[said]])
    try:
        if relation in ("≤", "≥") and not line.is_scalar:
            raise Refused("only numbers can be compared with ≤ and ≥")
        return attempt.judge(relation, line, _gap(task, gap))
    except Refused as error:
        said = f"The checker says: {str(error).rstrip('.')}."
        return Verdict("unproved", UNPROVED, [[said]])


def _side(attempt: Attempt, typed: str) -> Side:
    """A reader may copy out the line above, or the first, to the left of their own."""
    *before, last = _read(attempt.task, typed, "line")
    form = attempt.task.form
    known = {form(attempt.lines[-1])}
    if all(step.claim.relation == "=" for step in attempt.chain.steps):
        known.add(form(attempt.lines[0]))
    if len(before) > 1 or before and known.isdisjoint(map(form, before[0].readings)):
        complaint = "Type one line at a time: only what comes after the sign."
        raise Misread(typed, Unreadable(complaint, 0, len(typed)), "line")
    return last


def _gap(task: Task, typed: str) -> Term | None:
    if not typed.strip():
        return None
    sides = _read(task, typed, "gap")
    if gap := _fitting(sides[0].readings, ("1", "1")):
        return gap
    raise Misread(typed, Unreadable("A gap is a number.", 0, len(typed)), "gap")


def _read(task: Task, typed: str, field: str) -> list[Side]:
    try:
        return read(typed, task.letters)
    except Unreadable as error:
        raise Misread(typed, error, field) from None


def _fitting(readings: list[Term], shape: Shape) -> Term | None:
    return next((x for x in readings if x.shape == shape), None)


def _described(task: Task, shape: Shape) -> str:
    names = dict(zip("ndkr1", [*task.given.letters, "1"], strict=True))
    kinds = {
        (True, True): "a number",
        (True, False): "a row",
        (False, True): "a column",
    }
    kind = kinds.get((shape[0] == "1", shape[1] == "1"), "a matrix")
    return f"{kind} ({names[shape[0]]} × {names[shape[1]]})"
