"""Reads the `show` and the `via` of an exercise."""

from collections.abc import Sequence

from ..expressions.errors import require
from ..expressions.facts import ARROWS, Fact
from ..expressions.terms import Term
from .expressions import Piece, pieces_in
from .rows import Row
from .scope import Scope


def claim_and_stops(
    show: Row, via: Sequence[Row], scope: Scope
) -> tuple[Fact, list[Term]]:
    pieces = pieces_in(show, scope)
    with show.blamed():
        if len(pieces) == 4 and pieces[2].relation in ARROWS:
            before, after = _statement(pieces[:2]), _statement(pieces[2:])
            claim = Fact(before, pieces[2].relation or "⟹", after)
        else:
            claim = _fact(pieces)
    return claim, [_stop(row, claim, scope) for row in via]


def _stop(row: Row, claim: Fact, scope: Scope) -> Term:
    with row.blamed():
        if claim.relation in ARROWS:
            return _statement(pieces_in(row, scope))
        pieces = pieces_in(row, scope, [claim.left.shape])
        require(len(pieces) == 1, "Put each hint on a line of its own: “via …”.")
        return pieces[0].term


def _statement(pieces: Sequence[Piece]) -> Term:
    return _fact(pieces).as_line


def _fact(pieces: Sequence[Piece]) -> Fact:
    require(len(pieces) == 2, "Here comes one equation or inequality, such as “a = b”.")
    return Fact(pieces[0].term, pieces[1].relation or "=", pieces[1].term)
