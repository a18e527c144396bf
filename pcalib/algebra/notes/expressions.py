"""Reads the formulas in a row, and settles the shapes of its I, 0 and 1."""

from collections.abc import Collection
from typing import NamedTuple

from ..expressions.errors import IllFormed, require
from ..expressions.facts import ARROWS, Relation
from ..expressions.terms import Shape, Term
from ..typed.parser import Side, interpretations
from ..typed.writing import as_typed, described
from .rows import Row
from .scope import Scope


class Piece(NamedTuple):
    relation: Relation | None  # the one before it, if any
    term: Term
    row: Row


def pieces_in(row: Row, scope: Scope, above: Collection[Shape] = ()) -> list[Piece]:
    """`above` has the shapes that the line above may have."""
    with row.blamed():
        found = interpretations(row.text, scope.letters)
        settled = [_settled(sides, above) for sides in found]
        ways = list(dict.fromkeys(filter(None, settled)))
        if not ways:
            raise _clash(found[0], above, scope)
    spellings = [_spelled(way, scope) for way in ways]
    chosen = ways[scope.choose(row, spellings)]
    scope.seen += [term for _, term in chosen]
    return [Piece(relation, term, row) for relation, term in chosen]


def shapes_in(row: Row, scope: Scope) -> list[Shape]:
    """Those that a row's first side may have, if it can be read at all."""
    try:
        with row.blamed():
            found = interpretations(row.text, scope.letters)
    except IllFormed:
        return []
    return [term.shape for sides in found for term in sides[0].readings]


def term_in(row: Row, scope: Scope) -> Term:
    first, *others = pieces_in(row, scope)
    with row.blamed():
        require(not (others or first.relation), "Here comes one formula, with no sign.")
    return first.term


Way = tuple[tuple[Relation | None, Term], ...]


def _settled(sides: list[Side], above: Collection[Shape]) -> Way:
    """Sides that are compared have one shape. An arrow starts afresh."""
    way: list[tuple[Relation | None, Term]] = []
    for group in _groups(sides):
        shapes = [term.shape for term in group[0].readings]
        if above and group[0] is sides[0] and group[0].relation not in ARROWS:
            shapes = [shape for shape in shapes if shape in above]
        for side in group:
            own = [term.shape for term in side.readings]
            shapes = [shape for shape in shapes if shape in own]
        if not shapes:
            return ()
        for side in group:
            fitting = next(x for x in side.readings if x.shape == shapes[0])
            way.append((side.relation, fitting))
    return tuple(way)


def _groups(sides: list[Side]) -> list[list[Side]]:
    groups = [[sides[0]]]
    for side in sides[1:]:
        if side.relation in ARROWS:
            groups.append([])
        groups[-1].append(side)
    return groups


def _clash(sides: list[Side], above: Collection[Shape], scope: Scope) -> IllFormed:
    shapes = [*list(above)[:1], *(side.readings[0].shape for side in sides)]
    names = dict.fromkeys(described(shape, scope.size_names) for shape in shapes)
    first, second, *_ = [*names, "something else"]
    return IllFormed(f"One side is {first}, and the other is {second}.")


def _spelled(way: Way, scope: Scope) -> str:
    pieces = [f"{sign or ''} {as_typed(term, scope.size_names)}" for sign, term in way]
    return " ".join(pieces).strip()
