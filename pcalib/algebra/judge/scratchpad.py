"""Answers a page that takes whole typed notes."""

import re
from collections.abc import Sequence
from typing import Any

from ..derivations.derivation import Derivation
from ..expressions.errors import FalseStep, IllFormed, Refused, Unproved
from ..notes.reading import derive
from ..notes.rows import SIGN, Row, rows_of
from ..printing.as_html import STYLE_SHEET, as_html
from ..printing.contents import Showable

KINDS = {FalseStep: "false", Unproved: "unproved"}
Reply = dict[str, Any]


def reply_to_notes(notes: str, answers: Sequence[str] | None = None) -> Reply:
    """With `answers`, those take the places of the hidden lines. In the HTML, all that
    was typed is escaped. `said` is plain text, to be set in a fixed width.
    """
    try:
        hidden = [row for row in rows_of(notes) if row.is_hidden]
        chain = derive(notes if answers is None else _filled(hidden, answers, notes))
        if answers is not None:
            _require_steps(chain)
    except Refused as refusal:
        kind = KINDS.get(type(refusal), "unreadable")
        place = {"line": refusal.line, "column": refusal.column}
        return {"kind": kind, "said": str(refusal), **place}
    reply = {"kind": "checked", "label": chain.label, **_printed(chain)}
    if hidden:
        reply["question"] = {"blanks": len(hidden), **_printed(chain.question())}
    return reply


def _printed(shown: Showable) -> Reply:
    html = as_html(shown, in_full=True).removeprefix(STYLE_SHEET)
    return {"html": html, "latex": shown.latex(), "text": str(shown)}


def _filled(hidden: list[Row], answers: Sequence[str], notes: str) -> str:
    if len(answers) != len(hidden) or not all(answer.strip() for answer in answers):
        raise IllFormed("Fill in every blank.")
    notes = hidden[0].source if hidden else notes
    for row, answer in reversed(list(zip(hidden, answers, strict=True))):
        line = " ".join(re.split(r"#|\\\\", answer)[0].split())
        own_sign = re.match(r"so\b|<=>|[<>]?=>?|" + SIGN, row.text)
        if not re.match(SIGN, line):
            line = f"{own_sign[0] if own_sign else ''} {line}"
        rest = notes[row.start + len(row.text) :]
        notes = notes[: row.start] + line + re.sub(r"^ *#.*", "", rest)
    return notes


def _require_steps(last: Derivation) -> None:
    for chain in *last.lemmas, last:
        lines = [chain.first, *(step.claim.right for step in chain.steps)]
        for at in chain.hidden:
            neighbours = [lines[at], *lines[at + 2 : at + 3]]
            if str(lines[at + 1]) in map(str, neighbours):
                said = "only repeats its neighbour: show what comes between"
                raise IllFormed(f"True, but {lines[at + 1]} {said}.")
