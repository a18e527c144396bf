"""Answers the page's requests, which come and go as JSON."""

import json
import pickle
from typing import Any

from ..expressions.errors import Refused
from ..expressions.facts import ORDERS
from ..typed.writing import as_typed
from . import wording
from .attempt import FALSE, UNPROVED, Attempt, Ruling
from .lines import Misread, Misshapen, Reading, gap_in, readings_of
from .scratchpad import reply_to_notes

Entry = tuple[str, str]  # a line as it was typed, and its gap or nothing
Reply = dict[str, Any]


class Desk:
    """Every request brings the lines so far, so a fresh desk can carry on from any."""

    def __init__(self, pickled: bytes = b"") -> None:
        """`pickled` is the site's own file of a page's tasks. Notes need none."""
        self.pickles: dict[str, bytes] = pickle.loads(pickled) if pickled else {}
        self.attempts: dict[tuple[str, tuple[Entry, ...]], Attempt] = {}

    def answer(self, request: str) -> str:
        asked = json.loads(request)
        if asked["action"] == "notes":
            return json.dumps(reply_to_notes(asked["typed"], asked.get("answers")))
        return json.dumps(self.reply(**asked))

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
                longer = self.attempts.get(key) or _judge(attempt, *entry, False).longer
            except Misread:
                longer = None
            if longer is None:
                return attempt, count
            attempt = self.attempts[key] = longer
        return attempt, len(entries)


def _preview(attempt: Attempt, typed: str, gap: str) -> Reply:
    style = attempt.task.style
    try:
        relation, line = readings_of(attempt, typed)[0]
    except Misshapen as error:
        relation, line = error.reading
    sentence = wording.line(style, relation or "", line)
    if its_gap := gap_in(attempt, gap):
        sentence[-1] += ", with the gap "
        sentence += wording.line(style, "", its_gap)[1:]
    return {"kind": "preview", "line": sentence}


def _judge(attempt: Attempt, typed: str, gap: str, is_new: bool = True) -> Ruling:
    try:
        usual, *others = readings_of(attempt, typed)
        ruling = attempt.judge(*usual, gap_in(attempt, gap), is_new)
        if ruling.kind == "false" or "value only if" in str(ruling.said):
            return _question(attempt, usual, others) or ruling
        return ruling
    except Misshapen as error:
        return Ruling("false", FALSE, [[str(error)]])
    except Refused as error:
        said = f"The checker says: {str(error).rstrip('.')}."
        return Ruling("unproved", UNPROVED, [[said]])


def _question(attempt: Attempt, usual: Reading, others: list[Reading]) -> Ruling | None:
    """A line is not called false if it can be read in a way that is not."""
    task = attempt.task
    signs = [task.claim.relation] if task.claim.relation in ORDERS else []
    for relation, line in others:
        claims = [attempt.claim_of(sign, line) for sign in [relation, *signs]]
        if not all(map(task.given.refutes, claims[:1] if relation else claims)):
            said = [["Type the one that you mean."]]
            for term in usual.line, line:
                typed = as_typed(term, task.given.letters)
                said.append(wording.say(task.style, term, f"is typed {typed}"))
            return Ruling("aside", "This can be read in two ways.", said)
    return None
