"""Writes a user's text into a page, so that it stays text."""

import html
import re


def text_in_html(text: object) -> str:
    """MathJax cannot pair delimiters that stand in separate elements."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(text)))
