"""What a page needs to pose a derivation, and to uncover it, before any download."""

import hashlib
from collections.abc import Iterator
from typing import Any

from pcalib.algebra import Derivation, Product, Sum, gradient
from pcalib.algebra.derivations.small_print import SmallPrint
from pcalib.algebra.expressions.names import parts_of
from pcalib.algebra.expressions.style import write
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.judge import wording
from pcalib.algebra.judge.task import Task
from pcalib.algebra.printing.contents import notes_of
from pcalib.algebra.typed.writing import as_typed

LETTERS = ("symbol", "let", "part", "first", "identity", "ones", "size")
SIGNS = {"≤": r"\le", "≥": r"\ge", "⟹": r"\Rightarrow"}
KEYS = {  # for the operations that a derivation has
    "norm2": ("|…|^2 ", r"\lVert\;\rVert^{2}"),
    "trace": ("tr(…) ", r"\operatorname{tr}"),
    "inverse": ("^-1 ", "{}^{-1}"),
    "E": ("E[…] ", r"\mathbb{E}"),
    **{
        name: (f"{name}(…) ", rf"\operatorname{{{name}}}")
        for name in ("Var", "Cov", "det", "log", "exp", "diag")
    },
}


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
    parts = parts_of(task.shown)
    for part in sorted(parts, key=lambda x: str(x).casefold()):
        if part.op in LETTERS and "+" not in "".join(part.shape):
            yield f"{as_typed(part, style.letters)} ", write(part, style)
    for part in parts:
        if part.op in ("sum", "prod", "gradient", "partial"):
            yield _opening(part, task)
    yield from {"' ": r"{}^{\top}", "^2 ": "{}^{2}", "(…) ": r"(\;)"}.items()
    operations = {part.op for part in parts}
    yield from (key for operation, key in KEYS.items() if operation in operations)
    yield from {"+ ": "+", "- ": "-", "/": "/"}.items()
    if task.claim.relation in SIGNS:
        yield "= ", "="
        yield f"{task.claim.relation} ", SIGNS[task.claim.relation]


def _opening(part: Term, task: Task) -> tuple[str, str]:
    """A Σ or a ∇, with what stands below it and nothing after it."""
    one, below = Term("size", name="n"), part.args[-1]
    if part.op in ("sum", "prod"):
        (index,) = below.indices
        # Its body uses the index, so that no limits are spelled out.
        body = (
            Term("let", (part.args[0],), name="x")
            if index in part.args[0].indices
            else one
        )
        empty = (Sum if part.op == "sum" else Product)(below, body)
    else:
        empty = gradient(one, below)
    typed, tex = as_typed(empty, task.style.letters), write(empty, task.style)
    return f"{typed.rpartition(' ')[0]} ", tex.rpartition(" ")[0]
