"""Reads what follows `given`: equations, inequalities, and properties in words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from ..expressions.errors import IllFormed, require
from ..expressions.facts import (
    ORDERS,
    Fact,
    equal,
    invertible,
    orthonormal,
    positive,
    sides,
)
from ..expressions.terms import Term, as_term
from ..typed.spelling import respell
from ..words.expectation import Cov, E, independent
from .expressions import pieces_in, term_in
from .rows import Row
from .scope import Scope

PROPERTIES: dict[str, Callable[[Term], Fact]] = {
    "positive definite": positive,
    "positive semidefinite": lambda term: Fact(*_with_zero(term, "≥")),
    "positive": positive,
    "invertible": invertible,
    "nonzero": invertible,
    "symmetric": lambda term: equal(term.T, term),
    "orthonormal": orthonormal,
    "orthogonal": orthonormal,
}
WORDS = "|".join([*PROPERTIES, "independent"])
IN_WORDS = rf"(?s)(.*?)\s+(?:is\s+|are\s+)?({WORDS})"
NORMAL = (
    r"(?s)(.*?)(?:~|∼|\\sim)\s*(?:\\mathcal\s*\{?N\}?|N|𝒩)\s*"
    r"(?:\\left)?\((.*?)(?:\\right)?\)"
)
STRICT = r"!=|≠|\\neq?\b|(?<![=<])>(?!=)|<(?!=)|≻|\\succ\b"
WHERE = r"\s+for\s+(?:all\s+|every\s+)?([a-z])\s*(?:(≤|>)\s*(\w+))?$"
MARKS = {"quoted theorem": "quoted", "argued in words": "argued"}


def facts_in(row: Row, scope: Scope) -> list[Fact]:
    """The reason beside the row names them."""
    with row.blamed():
        complaint = "Draws cannot be given as iid: give moments, such as E[x x'] = I."
        require(not re.search(r"\bi\.?i\.?d\b", row.text), complaint)
    mark, _, rest = row.reason.partition(":")
    marks = {MARKS[mark]: True} if mark in MARKS else {}
    name = rest.strip() if marks else row.reason
    facts = []
    for clause in _clauses(row):
        with clause.blamed():
            facts += _limited(clause, scope)
    return [replace(fact, name=name, **marks) for fact in facts]  # type: ignore[arg-type]


def _split(row: Row) -> Iterator[Row]:
    """At each comma, semicolon or “and” that is in no bracket."""
    start = depth = 0
    for found in re.finditer(r"[({\[]|[)}\]]|(?<!\\)[,;]|\band\b", row.text):
        depth += (found[0] in "({[") - (found[0] in ")}]")
        if depth == 0 and found[0] in (",", ";", "and"):
            yield row.part(start, found.start())
            start = found.end()
    yield row.part(start)


def _clauses(row: Row) -> Iterator[Row]:
    """The comma of “z, e independent” parts no clauses."""
    start = None
    for part in filter(lambda x: x.text, _split(row)):
        start = part.start - row.start if start is None else start
        is_whole = re.search(
            rf"[=<>≤≥≠≻⪰⪯~∼⊥]|\\(?:[lgn]e|succ|prec|sim|perp)|{WORDS}", part.text
        )
        if is_whole:
            yield row.part(start, part.start - row.start + len(part.text))
            start = None
    if start is not None or not row.text:
        complaint = "A hypothesis looks like “given U'U = I”, or “given A invertible”."
        raise row.part(start or 0).placed(IllFormed(complaint))


def _limited(clause: Row, scope: Scope) -> list[Fact]:
    """It may hold only “for j <= k”."""
    start = re.search(r"\s+for\s", clause.text)
    if not start:
        return _facts(clause, scope)
    facts = _facts(clause.part(0, start.start()), scope)
    found = re.fullmatch(WHERE, respell(clause.text[start.start() :]).text)
    if not found:
        raise IllFormed("A hypothesis may end with “for j <= k” or “for j > k”.")
    if not found[2]:
        return facts
    indices = [x for x in facts[0].variables("index") if x.name == found[1]]
    require(indices, f"This hypothesis has no index {found[1]}.")
    cut = scope.size(found[3])
    where = indices[0] <= cut if found[2] == "≤" else indices[0] > cut
    require(all(x.relation != "=" for x in facts), "An equation holds for every index.")
    return [replace(fact, where=where) for fact in facts]


def _facts(clause: Row, scope: Scope) -> list[Fact]:
    if found := re.fullmatch(IN_WORDS, clause.text):
        subjects = [term_in(x, scope) for x in _split(clause.group(found, 1)) if x.text]
        if found[2] == "independent":
            return [independent(*subjects)]
        return [PROPERTIES[found[2]](subject) for subject in subjects]
    if found := re.fullmatch(r"(?s)(.*?)(?:⊥|\\perp)(.*)", clause.text):
        a, b = (term_in(clause.group(found, side), scope) for side in (1, 2))
        return [independent(a, b) if a.randoms else equal(a.T @ b, 0)]
    if found := re.fullmatch(NORMAL, clause.text):
        return _moments(clause.group(found, 1), clause.group(found, 2), scope)
    plain = re.sub(r"_\s*[({][^)}]*[)}]", lambda x: "_" * len(x[0]), clause.text)
    if re.search(STRICT, plain):
        return _comparisons(clause, plain, scope)
    return _relations(clause, scope)


def _comparisons(clause: Row, plain: str, scope: Scope) -> list[Fact]:
    """Such as 0 < p <= 1."""
    signs = list(re.finditer(rf"{STRICT}|<=|>=|≤|≥|\\[lg]eq?\b", plain))
    starts = [0, *(sign.end() for sign in signs)]
    ends = [*(sign.start() for sign in signs), len(plain)]
    spans = list(zip(starts, ends, strict=True))
    facts = []
    for sign, (left, right) in zip(signs, pairwise(spans), strict=True):
        if re.fullmatch(STRICT, sign[0]):
            a, b = (term_in(clause.part(*side), scope) for side in (left, right))
            facts.append(_strict(a, sign[0], b))
        else:
            facts += _relations(clause.part(left[0], right[1]), scope)
    return facts


def _relations(clause: Row, scope: Scope) -> list[Fact]:
    pieces = pieces_in(clause, scope)
    signs = [piece.relation for piece in pieces]
    is_plain = signs[0] is None and all(sign in ("=", *ORDERS) for sign in signs[1:])
    require(is_plain and len(signs) > 1, "A hypothesis looks like “given U'U = I”.")
    if set(signs[1:]) == {"="} and not pieces[-1].term.variables:  # a = b = 0
        return [equal(piece.term, pieces[-1].term) for piece in pieces[:-1]]
    return [Fact(a.term, b.relation or "=", b.term) for a, b in pairwise(pieces)]


def _strict(a: Term, sign: str, b: Term) -> Fact:
    larger, smaller = (b, a) if sign == "<" else (a, b)
    difference = larger if smaller == as_term(0) else larger - smaller
    if sign in ("!=", "≠") or sign.startswith(r"\ne"):
        if difference.shape[1] == "1" != difference.shape[0]:
            return positive(difference.T @ difference)
        require(difference.is_scalar, "Say of a matrix that it is “invertible”.")
        return invertible(difference)
    return positive(difference)


def _moments(subject: Row, parameters: Row, scope: Scope) -> list[Fact]:
    """Of a normal distribution, the checker takes the mean and the covariance alone."""
    x, parts = term_in(subject, scope), list(_split(parameters))
    require(len(parts) == 2, "A normal distribution is written N(mean, covariance).")
    scope.has_a_normal = True
    moments = E[x], Cov(x)
    values = [
        pieces_in(part, scope, [moment.shape])
        for part, moment in zip(parts, moments, strict=True)
    ]
    return [
        equal(moment, value[0].term)
        for moment, value in zip(moments, values, strict=True)
    ]


def _with_zero(term: Term, relation: str) -> tuple:
    left, nothing = sides(term, 0)
    return left, relation, nothing
