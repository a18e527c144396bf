"""Joins the things that a notebook shows to the formats that print them."""

from .derivations.shown import Shown
from .printing.as_document import as_document
from .printing.as_html import as_html
from .printing.as_latex import as_latex
from .printing.as_text import as_text

Shown.formats.update(text=as_text, html=as_html, latex=as_latex, document=as_document)


def prefer_latex() -> None:
    """Show derivations as LaTeX, for a viewer that typesets no maths inside HTML."""
    Shown.use_html = False
