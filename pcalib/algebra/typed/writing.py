"""How to type a term, with the keys that a keyboard has."""

from ..expressions.style import Style, write
from ..expressions.terms import Shape, Term
from .operations import is_fraction


def as_typed(term: Term, size_names: tuple[str, ...]) -> str:
    text = write(term, Style(False, size_names, is_typed=True))
    return text[1:-1] if is_fraction(term) else text


def described(shape: Shape, size_names: tuple[str, ...]) -> str:
    height, width = map(Style(False, size_names).size, shape)
    if width == "1":
        kind = "a number" if height == "1" else "a column"
    else:
        kind = "a row" if height == "1" else "a matrix"
    return f"{kind} ({height} × {width})"
