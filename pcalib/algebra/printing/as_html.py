"""HTML, in which MathJax sets the formulas. A derivation is a named list of steps."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from pcalib.markup import text_in_html

from ..derivations.derivation import Derivation
from .contents import Notes, Showable, boxes, layout
from .phrases import Heading, Maths, is_attached

CSS = files("pcalib.algebra") / "derivation.css"
STYLE_SHEET = f"<style>{' '.join(CSS.read_text('utf-8').split())}</style>\n"


def as_html(
    shown: Showable, *, in_full: bool = False, low: bool = False, later: str = ""
) -> str:
    """`low` puts the limits of a sum beside it. What follows the first line gets the
    class `later`, by which a slide can hold it back.
    """
    later = f' class="{escape(later)}"' if later else ""
    set_out = [_box(box, in_full, low, later) for box in boxes(shown)]
    return STYLE_SHEET + "\n".join(set_out)


def _box(shown: Showable, in_full: bool, low: bool, later: str) -> str:
    page = layout(shown, is_tex=True, in_full=in_full)
    rows = [f'<div class="derivation {page.kind} tex2jax_process">']
    rows += _notes(page.notes)
    if page.lines:
        size = "" if low or page.kind == "one-line" else r"\displaystyle "
        rows.append(f'<ol role="list" aria-label="Derivation: {escape(_name(shown))}">')
        for at, (formula, reason) in enumerate(page.lines):
            step = _step(formula, reason, size, is_first=at == 0)
            rows.append(f"<li{later if at else ''}>{step}</li>")
        rows.append("</ol>")
    if page.label:
        closing = f'<span class="closing">{_text(page.closing)}</span>'
        verdict = f'{closing} <em class="known">{page.label}</em>'
        if page.folded:
            folded = "\n".join(["<summary>small print</summary>", *_notes(page.folded)])
            verdict += f" <details>{folded}</details>"
        rows.append(f'<div{later}><div class="verdict">{verdict}</div></div>')
    return "\n".join([*rows, "</div>"])


def _name(shown: Showable) -> str:
    if not isinstance(shown, Derivation):
        return "with lines to fill in"
    return str(shown.name or (shown.conclusion if shown.steps else shown.first))


def _step(formula: list[str], reason: list[str], size: str, is_first: bool) -> str:
    maths = "<wbr>".join(rf"\({size}{escape(piece)}\)" for piece in formula)
    line = f'<span class="{"line opening" if is_first else "line"}">{maths}</span>'
    why = f' <span class="reason">{_text(reason)}</span>' if reason else ""
    return f'<div class="step">{line}{why}</div>'


def _notes(notes: Notes) -> list[str]:
    return [
        f'<div class="premise"><b>{title}</b> <span>{_text(words)}</span></div>'
        for title, words in notes.items()
    ]


def _text(words: Sequence[str]) -> str:
    text = ""
    for word in words:
        is_maths = isinstance(word, Maths)
        if is_maths:
            shown = rf"\({escape(word)}\)"
        elif isinstance(word, Heading):
            shown = f"<strong>{word}</strong>"
        else:
            shown = text_in_html(word)
        if is_attached(word) and not is_maths and text.endswith(r"\)"):
            before, start, formula = text.rpartition(r"\(")
            text = f'{before}<span class="tied">{start}{formula}{shown}</span>'
        else:
            text += ("<wbr>" * is_maths if is_attached(word) else " ") + shown
    return text
