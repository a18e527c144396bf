"""The text of a problem: paragraphs, with $maths$, $$displays$$, `code` and **bold**.

All else is plain text, and a dollar sign is written \\$.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from course.errors import Malformed

PIECE = re.compile(
    r"""\$\$(?P<display>(?:[^$\\]|\\.)+)\$\$
      | \$(?P<maths>(?:[^$\\]|\\.)+)\$
      | `(?P<code>[^`]+)`
      | \*\*(?P<bold>[^*$`]+)\*\*
      | \\(?P<dollar>\$)
      | (?P<plain>[^$`*\\]+|[`*\\])
      | (?P<unpaired>\$)""",
    re.VERBOSE,
)
# In a string that is not raw, \times, \frac and \rho each start with one of these.
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
# And \ne, \nu and \nabla start a new line, with no indent.
LOST_COMMAND = re.compile(r"\n(eq?|u|abla|ot|otin)(?![a-z])")


class Piece(NamedTuple):
    kind: str  # plain, maths, display, code or bold
    text: str


def paragraphs(text: str) -> list[list[Piece]]:
    """A display is a paragraph of its own."""
    found: list[list[Piece]] = []
    for block in re.split(r"\n\s*\n", text):
        found.append([])
        for piece in pieces(block):
            if piece.kind == "display":
                found += [[piece], []]
            else:
                found[-1].append(piece)
    return [block for block in found if any(piece.text.strip() for piece in block)]


@lru_cache(maxsize=4096)  # most of a family's text is the same in every draw
def pieces(text: str) -> tuple[Piece, ...]:
    formulas = " ".join(text.split("$")[1::2] + text.split("$$")[1::2])
    if CONTROL.search(text) or LOST_COMMAND.search(formulas):
        raise Malformed(
            f"{_quoted(text)} holds a tab or another control character. If that "
            'is a TeX command, put r before the string: r"$\\times$" or rf"…".'
        )
    found = []
    for match in PIECE.finditer(" ".join(text.split())):
        kind = str(match.lastgroup)
        if kind == "unpaired":
            raise Malformed(f"A $ is never closed in {_quoted(text)}.")
        if kind in ("maths", "display"):
            _check_formula(match[kind])
        found.append(Piece("plain" if kind == "dollar" else kind, match[kind]))
    return tuple(found)


def _check_formula(formula: str) -> None:
    bare = re.sub(r"\\.", "", formula)
    if bare.count("{") != bare.count("}"):
        raise Malformed(f"The braces do not pair up in {_quoted(formula)}.")
    if "%" in bare:
        raise Malformed(f"TeX would stop at the % in {_quoted(formula)}. Write \\%.")


def _quoted(text: str) -> str:
    return repr(re.sub(r"[ \n]+", " ", text).strip(" ")[:200])
