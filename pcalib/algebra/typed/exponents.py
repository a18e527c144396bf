"""Reads what stands above a letter: a transpose, an inverse or a power."""

from fractions import Fraction
from functools import partial

from ..expressions.terms import Term
from ..expressions.vocabulary import inverse
from .grammar import NUMBER, Grammar
from .operations import Readings, apply, bare, power

TRANSPOSE = r"'|\^ *(?:[{(] *[Tt'] *[})]|[Tt'])"
PLAIN = rf"[{{(] *(-? *(?:{NUMBER})(?: */ *[1-9])?) *[}})]|(-?1/2|-?(?:{NUMBER}))"


def with_powers(parser: Grammar, readings: Readings) -> Readings:
    cursor = parser.cursor
    transpose = TRANSPOSE + ("" if "T" in parser.letters.stems else "|T(?!r)")
    start, was_a_power = cursor.ahead, False
    while True:
        if cursor.take(transpose):
            readings, was_a_power = apply(lambda x: x.T, readings), False
        elif cursor.take(r"\^ *(?:[{(] *- *T *[})]|-T)"):
            readings = apply(lambda x: inverse(x).T, readings)
        elif was_a_power and cursor.sees(r"\^"):
            complaint = "{} can be read two ways: write (a^2)^3, or a^(2^3)."
            raise cursor.fault(complaint, start, cursor.ahead + 2)
        elif (above := exponent(parser)) is not None:
            readings, was_a_power = apply(partial(to_the, above), readings), True
        else:
            return readings


def exponent(parser: Grammar) -> Fraction | Term | None:
    cursor, start = parser.cursor, parser.cursor.ahead
    if not cursor.take(r"\^"):
        return None
    if found := cursor.take(PLAIN):
        top, _, bottom = (found[1] or found[2]).replace(" ", "").partition("/")
        return Fraction(top) / int(bottom or 1)
    if cursor.sees(r"[{(]"):
        term = bare(parser.group()[0])
    elif found := cursor.take(r"(-?)(?=\\?[A-Za-z])"):
        term = parser.subscripts.named(parser.word())[-1]
        term = -term if found[1] else term
    else:
        raise cursor.fault("After ^ comes T or a number.", start, cursor.ahead + 1)
    constant = _constant(term)
    return term if constant is None else constant


def to_the(above: Fraction | Term, base: Term) -> Term:
    return power(base, above) if isinstance(above, Fraction) else base**above


def _constant(term: Term) -> Fraction | None:
    """Such as −\\frac{1}{2}."""
    if term.op == "number":
        return Fraction(term.name)
    values = [_constant(arg) for arg in term.args]
    match term.op, values:
        case "neg", [Fraction() as value]:
            return -value
        case "bracket", [value]:
            return value
        case "/", [Fraction() as top, Fraction() as bottom] if bottom:
            return top / bottom
    return None
