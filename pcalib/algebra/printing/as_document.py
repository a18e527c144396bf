"""LaTeX for somebody's own document: paragraphs, and a display that can break."""

import re
import unicodedata
from collections.abc import Sequence

import sympy as sp

from ..typed.spelling import ACCENTS, GREEK, LOWERED, RAISED, greek_name
from .as_latex import wrap
from .contents import Layout, Line, Showable, boxes, layout
from .phrases import Maths, is_attached, width

ROOM = 52  # roughly the characters of a formula across a beamer frame
ACCENT = f"[{''.join(ACCENTS)}]"
MATHS = f"{GREEK}{ACCENT}?|[A-Za-z]{ACCENT}|(?P<script>{RAISED}|{LOWERED})"
SPECIAL = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "ᵀ": r"$^{\top}$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "−": "$-$",
}


def as_document(shown: Showable, small_print: bool) -> str:
    pages = [layout(box, is_tex=True, in_full=True) for box in boxes(shown)]
    tex = "\n\n".join(_box(page, small_print) for page in pages)
    return tex.replace(r"\mathbb{", r"\mathbf{")  # which needs no amssymb


def _box(page: Layout, small_print: bool) -> str:
    rows = [r"\begingroup\allowdisplaybreaks\raggedright"]
    for title, words in page.notes.items():
        if (
            small_print
            or title in ("Show", "Via")
            or not (page.lines or "Show" in page.notes)
        ):
            rows.append(
                rf"\par\noindent{{\small\textbf{{{title}}} {_text(words)}\par}}"
            )
    if page.lines:
        steps = " \\\\\n".join(_rows(page.lines))
        rows += [r"\begin{align*}", steps, r"\end{align*}"]
    if page.label:
        rows.append(rf"{_text(page.closing)} {{\small\emph{{({page.label})}}}}".strip())
    return "\n".join([*rows, r"\par\endgroup"])


def _rows(lines: Sequence[Line]) -> list[str]:
    """Reasons stand in a column if they all fit there, and else under their lines."""
    widest = max(width(" ".join(formula)) for formula, _ in lines)
    longest = max(_width(reason) for _, reason in lines)
    are_beside = widest + longest + 4 <= ROOM
    rows = []
    for at, (formula, reason) in enumerate(lines):
        first, *rest = wrap(formula, ROOM)
        rows.append("& " + (first if at else rf"\quad\; {first}"))
        rows += [rf"& \qquad {piece}" for piece in rest]
        if reason and are_beside:
            rows[-1] += rf" && \text{{\small {_text(reason)}}}"
        elif reason:
            box = rf"\parbox[t]{{0.8\linewidth}}{{\small\raggedright {_text(reason)}}}"
            rows.append(rf"& \qquad {box}")
    return rows


def _width(words: Sequence[str]) -> int:
    return sum(1 + (width(x) if isinstance(x, Maths) else len(x)) for x in words)


def _text(words: Sequence[str]) -> str:
    text = ""
    for word in words:
        is_maths = isinstance(word, Maths)
        if not is_attached(word):
            text += " "
        elif is_maths:
            text += r"\allowbreak"
        text += rf"\({word}\)" if is_maths else _escaped(word)
    return text.strip()


def _escaped(word: str) -> str:
    word = "".join(SPECIAL.get(x, "\\" + x if x in "#$%&_{}" else x) for x in word)
    return re.sub(MATHS, _in_maths, word)


def _in_maths(found: re.Match[str]) -> str:
    """β̂, ⁻¹ and the like, which pdfLaTeX cannot set as text."""
    if found["script"]:
        mark = "^" if re.fullmatch(RAISED, found[0]) else "_"
        digits = unicodedata.normalize("NFKD", found[0]).replace("−", "-")
        return f"${{}}{mark}{{{digits}}}$"
    letter, accent = found[0][0], ACCENTS.get(found[0][1:], "")
    name = greek_name(letter) if re.fullmatch(GREEK, letter) else letter
    return f"${sp.latex(sp.Symbol(name + accent))}$"
