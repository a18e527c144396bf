"""The slips that a student might make in a line."""

from dataclasses import replace
from fractions import Fraction

from pcalib.algebra import Cov, IllFormed


def reordered(term):
    if term.op not in ("@", "-"):
        return term
    a, b = term.args
    if term.op == "-":
        return b - a
    return a.args[0] @ b @ a.args[1] if a.op == "@" else b @ a


def transposed(term):
    has_no_effect = term.is_scalar or {"symmetric", "diagonal"} & set(term.traits)
    return term if has_no_effect else term.T


def repowered(term):
    if term.op == "**":
        return term.args[0] ** -Fraction(term.name)
    if term.op == "/":
        return term.args[0] * term.args[1]
    return term.args[0] if term.op == "inverse" else term


CHANGES = {
    "sign": lambda term: -term,
    "factor": lambda term: 2 * term,
    "transpose": transposed,
    "order": reordered,
    "power": repowered,
}
# How many of an operation's arguments can be changed and leave it well formed.
CHANGEABLE = dict.fromkeys(["+", "-", "*", "@", "/"], 2)
CHANGEABLE |= dict.fromkeys(
    ["**", "inverse", "neg", "T", "bracket", "trace", "norm2", "sum", "gradient"], 1
)


CHANGEABLE |= dict.fromkeys(["E", "log", "exp", "det", "prod"], 1)
CHANGEABLE |= {"statement": 2, "power": 2, "block": 2}


def variants(term, change):
    """The term with the change made in one place, for each place where it fits."""
    try:
        if (changed := change(term)).shape == term.shape and changed != term:
            yield changed
    except IllFormed:
        pass
    if term.op in ("Cov", "Var"):
        first, *rest = term.written
        yield from (Cov(changed, *rest) for changed in variants(first, change))
    for at in range(CHANGEABLE.get(term.op, 0)):
        for arg in variants(term.args[at], change):
            yield replace(term, args=(*term.args[:at], arg, *term.args[at + 1 :]))
