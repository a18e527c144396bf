"""LaTeX, as one displayed formula, whose lines we have to break ourselves."""

import re
from collections.abc import Sequence

from .contents import Layout, Showable, boxes, layout
from .phrases import Heading, Maths, is_attached, width

ROOM = 86  # roughly the characters in a line of the printed book
BREAK = " \\\\\n"


def as_latex(shown: Showable) -> str:
    pages = [layout(box, is_tex=True, in_full=False) for box in boxes(shown)]
    return "\n\n".join(f"$${_display(page, ROOM)}$$" for page in pages)


def _display(page: Layout, room: int) -> str:
    def paragraph(words: Sequence[str]) -> str:
        lines = wrap(words, room)
        return r"& \textstyle " + rf"{BREAK}& \qquad \textstyle ".join(lines)

    notes = [[Heading(f"{title} "), *x] for title, x in page.notes.items()]
    label = page.label + ", in the setting above" * bool(page.folded)
    closing = [*page.closing, Maths(rf"\quad\textit{{({label})}}")] if label else []
    blocks = [BREAK.join(map(paragraph, notes))]
    if page.kind == "one-line":
        identity = [piece for formula, _ in page.lines for piece in formula]
        closing = [*identity, Maths(r"\qquad"), *closing]
    elif page.lines:
        blocks.append(_steps(page, room))
    blocks.append(paragraph(closing) if closing else "")
    body = r" \\[6pt] ".join(filter(None, blocks))
    return rf"\begin{{aligned}}{body}\end{{aligned}}"


def _steps(page: Layout, room: int) -> str:
    """Formulas in one column, and their reasons in the room that is left."""
    formulas = [wrap(formula, room - 30) for formula, _ in page.lines]
    left = max(20, room - 8 - max(width(x) for lines in formulas for x in lines))
    rows: list[str] = []
    for formula, (_, reason) in zip(formulas, page.lines, strict=True):
        step = ("" if rows else r"\quad\; ") + rf"{BREAK}& \qquad ".join(formula)
        why = BREAK.join(wrap(reason, left))
        rows.append(rf"& {step} && \quad \begin{{array}}{{l}} {why} \end{{array}}")
    return rf"& \quad \begin{{alignedat}}{{2}} {BREAK.join(rows)} \end{{alignedat}}"


def wrap(words: Sequence[str], room: int) -> list[str]:
    lines: list[str] = []
    used = 0
    for word in words:
        is_maths = isinstance(word, Maths)
        length = 1 + (width(word) if is_maths else len(word))
        used += length
        tex = word if is_maths else _text(word)
        may_break = is_maths or not is_attached(word)
        if not lines or (used > room and may_break):
            lines.append(tex)
            used = length
        else:
            lines[-1] += ("" if is_attached(word) else r"\ ") + tex
    return lines


def _text(word: str) -> str:
    """Escape in maths mode, where LaTeX, MathJax and KaTeX agree."""
    if isinstance(word, Heading):
        return rf"\textbf{{{word}}}"
    names = {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim "} | {
        x: x for x in "<>|"
    }
    parts = re.findall(r"([\\^~#$%&_{}<>|])|([^\\^~#$%&_{}<>|]+)", word)
    return "".join(rf"\text{{{t}}}" if t else names.get(s, "\\" + s) for s, t in parts)
