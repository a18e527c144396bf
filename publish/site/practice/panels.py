"""What a page needs to pose a derivation, and to uncover it, before any download."""

import hashlib
from collections.abc import Iterator
from typing import Any

from pcalib.algebra import Derivation, Sum, gradient
from pcalib.algebra.derivations.small_print import SmallPrint
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.expressions.typeset import write
from pcalib.algebra.judge import wording
from pcalib.algebra.judge.task import Task
from pcalib.algebra.printing.contents import _notes as notes_of
from pcalib.algebra.typed.writing import as_typed

LETTERS = ("symbol", "let", "part", "first", "identity", "ones", "size")
SIGNS = {"≤": r"\le", "≥": r"\ge"}


def panel_of(task: Task) -> dict[str, Any]:
    style, claim, names = task.style, task.claim, task.given.letters
    reasons = wording.reasons(task.book) if task.book else []
    steps = [
        {
            "line": wording.line(style, step.claim.relation, step.claim.right),
            "reason": reason,
            "typed": f"{step.claim.relation} {as_typed(step.claim.right, names)}",
        }
        for step, reason in zip(task.steps, reasons, strict=True)
    ]
    return {
        # What a reader typed is kept under this, and outlasts edits to the rest.
        "id": hashlib.sha256(f"{claim} {task.stops}".encode()).hexdigest()[:10],
        "isExercise": task.exercise is not None,
        "notes": _notes(task),
        "claim": wording.say(style, claim),
        "stops": [wording.line(style, "", stop) for stop in task.stops],
        "first": wording.line(style, "", claim.left),
        "firstTyped": as_typed(claim.left, names),
        "steps": steps,
        "keys": list(dict(_keys(task)).items()),
    }


def _notes(task: Task) -> dict[str, wording.Sentence]:
    """All that a reader may use, whether or not the book's own chain does."""
    hypotheses = task.given.hypotheses
    in_play = SmallPrint.of(task.shown, hypotheses, hypotheses)._replace(
        results=[x.conclusion for x in task.citable if isinstance(x, Derivation)],
    )
    notes = notes_of(in_play, task.style)
    return {title: wording.by_turns(words) for title, words in notes.items()}


def _keys(task: Task) -> Iterator[tuple[str, str]]:
    """What each button types, and its face. The caret goes where the … is."""
    style = task.style
    parts = dict.fromkeys(part for term in task.shown for part in term.parts)
    for part in sorted(parts, key=lambda x: str(x).casefold()):
        if part.op in LETTERS:
            yield f"{as_typed(part, style.letters)} ", write(part, style)
    for part in parts:
        if part.op in ("sum", "gradient"):
            yield _opening(part, task)
    yield from {"' ": r"{}^{\top}", "^2 ": "{}^{2}", "(…) ": r"(\;)"}.items()
    operations = {part.op for part in parts}
    if "norm2" in operations:
        yield "|…|^2 ", r"\lVert\;\rVert^{2}"
    if "trace" in operations:
        yield "tr(…) ", r"\operatorname{tr}"
    if "inverse" in operations:
        yield "^-1 ", "{}^{-1}"
    yield from {"+ ": "+", "- ": "-", "/": "/"}.items()
    if task.claim.relation in SIGNS:
        yield "= ", "="
        yield f"{task.claim.relation} ", SIGNS[task.claim.relation]


def _opening(part: Term, task: Task) -> tuple[str, str]:
    """A Σ or a ∇, with what stands below it and nothing after it."""
    one, below = Term("size", name="n"), part.args[1]
    empty = Sum(below, one) if part.op == "sum" else gradient(one, below)
    typed, tex = as_typed(empty, task.style.letters), write(empty, task.style)
    return f"{typed.rpartition(' ')[0]} ", tex.rpartition(" ")[0]
