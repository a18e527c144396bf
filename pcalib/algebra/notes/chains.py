"""Reads the rows of one chain, and checks each step as it comes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..derivations.derivation import Derivation
from ..expressions.errors import FalseStep, Refused, Unproved, require
from ..expressions.facts import ARROWS, ORDERS, Fact, Relation
from ..expressions.terms import Shape, Term
from ..routes.citing import Citing, Grounds, definitions_used
from ..typed.wording import in_typed_words
from .expressions import Piece, pieces_in, shapes_in, term_in
from .rows import SIGN, Row
from .scope import Scope

SO = r"(?:so|hence|thus|therefore|∴|\\therefore)(?![a-z]),?"
GAP = r"gap\b:?"
ARROW = r"=>|[⟹⟺⇒⇔]|\\(?:iff|implies|\w*ightarrow)"
NOT_NORMAL = (
    "N(…) gives only a mean and a covariance, so the example need not be normal."
)
ON_EXAMPLES = "checked on examples"


class Line(NamedTuple):
    """With no relation, it is the first, or we are to find which way it holds."""

    relation: Relation | None
    term: Term
    row: Row
    gap: Term | None = None


def goes_on(row: Row) -> bool:
    return bool(re.match(rf"(?:\\q?quad|\s)*(?:{SIGN}|{SO}|{GAP})", row.text))


def growing(rows: Sequence[Row], scope: Scope) -> Iterator[Derivation]:
    """The chain, as it stands after each line."""
    has_arrows = any(re.search(ARROW, x.text) or re.match(SO, x.text) for x in rows)
    lines = _statements(rows, scope) if has_arrows else _expressions(rows, scope)
    first = next(lines)
    chain = _worded(first.row, scope, lambda: Derivation(scope.given, first.term))
    yield chain
    hidden: set[int] = set()
    for line in lines:
        chain = _worded(line.row, scope, partial(_extended, chain, line, scope.citing))
        if line.row.is_hidden:
            hidden.add(len(chain.steps) - 1)
        yield replace(chain, hidden=frozenset(hidden)) if hidden else chain


def _worded(row: Row, scope: Scope, make: Callable[[], Derivation]) -> Derivation:
    try:
        return make()
    except Refused as refusal:
        if isinstance(refusal, FalseStep) and scope.has_a_normal:
            refusal.args = (f"{refusal}\n{NOT_NORMAL}",)
        raise row.placed(in_typed_words(refusal, scope.size_names)) from None


def _expressions(rows: Sequence[Row], scope: Scope) -> Iterator[Line]:
    shapes: list[Shape] = []
    if len(rows) > 1 and not re.search(SIGN, rows[0].text):
        own = shapes_in(rows[0], scope)
        shapes = [shape for shape in shapes_in(rows[1], scope) if shape in own]
    for at, row in enumerate(rows):
        if re.match(GAP, row.text):
            continue
        pieces = pieces_in(row, scope, shapes)
        shapes = [pieces[0].term.shape]
        with row.blamed():
            complaint = "A chain begins with a formula, and then comes its first sign."
            require(at or not pieces[0].relation, complaint)
        for piece in pieces[:-1]:
            yield Line(piece.relation, piece.term, replace(row, reason=""))
        yield Line(*pieces[-1], gap=_gap(rows[at + 1 : at + 2], scope))


def _gap(below: Sequence[Row], scope: Scope) -> Term | None:
    found = re.match(GAP, below[0].text) if below else None
    return term_in(below[0].part(found.end()), scope) if found else None


def _statements(rows: Sequence[Row], scope: Scope) -> Iterator[Line]:
    """“f = g = 0” sets f to zero, and so g. A later “a = b = c” gives b, and then c."""
    groups = _groups(rows, scope)
    first = next(groups)
    for piece in first[:-1]:
        yield _statement(None, piece, first[-1], piece.row)
    for opening, *rest in groups:
        for at, piece in enumerate(rest):
            yield _statement(
                None if at else opening.relation, opening, piece, piece.row
            )


def _groups(rows: Sequence[Row], scope: Scope) -> Iterator[list[Piece]]:
    """The sides between one arrow and the next."""
    group: list[Piece] = []
    for row in rows:
        so = re.match(SO, row.text)
        starts_anew = (
            so or not group or re.match(rf"(?:\\q?quad|\s|<)*(?:{ARROW})", row.text)
        )
        if starts_anew and group:
            yield _whole(group)
            group = []
        row = row.part(so.end()) if so else row
        for piece in pieces_in(row, scope, [x.term.shape for x in group[-1:]]):
            if piece.relation in ARROWS and group:
                yield _whole(group)
                group = []
            group.append(piece)
    yield _whole(group)


def _whole(group: list[Piece]) -> list[Piece]:
    with group[0].row.blamed():
        is_whole = len(group) > 1 and group[0].relation in (None, *ARROWS)
        require(is_whole, "An arrow stands between whole statements: “=> a = b”.")
        are_equations = all(piece.relation == "=" for piece in group[1:])
        require(len(group) == 2 or are_equations, "Put one inequality on each line.")
    return group


def _statement(arrow: Relation | None, left: Piece, right: Piece, row: Row) -> Line:
    with row.blamed():
        fact = Fact(left.term, right.relation or "=", right.term)
        return Line(arrow, fact.as_line, row)


def _extended(chain: Derivation, line: Line, citing: Citing) -> Derivation:
    relation = line.relation or "⟹"
    if line.row.reason == ON_EXAMPLES:
        return chain.extended(relation, line.term, examples_only=True)
    claim = chain.claim_of(relation, line.term)
    chain.given.needs(claim.terms)
    chain.given.test(claim, chain.lines)
    grounds = citing.grounds(claim, line.gap)
    if grounds is None:
        chain.given.test(claim, chain.lines, further=True)
        raise _unproved(claim)
    why = line.row.reason or definitions_used(claim, grounds.by)
    if line.relation is None and (reversible := _both_ways(claim, citing)):
        relation, grounds = "⟺", reversible
    return chain.extended(relation, line.term, grounds.by, why, grounds.gap)


def _both_ways(claim: Fact, citing: Citing) -> Grounds | None:
    both = replace(claim, relation="⟺")
    return None if citing.given.refutes(both) else citing.grounds(both)


def _unproved(claim: Fact) -> Refused:
    advice = "It may still be false. Take a smaller step."
    if claim.relation in ORDERS:
        advice = (
            "It may still be false. Take a smaller step, or add the line “gap …” below "
            "it: the difference of the sides, in squares and given inequalities."
        )
    return Unproved(f"No example refutes {claim}, but no proof was found.\n{advice}")
