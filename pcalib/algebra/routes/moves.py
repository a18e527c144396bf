"""How much a step does at once, and so whether it is a step or a leap.

A *move* is the use of one hypothesis, or the coming or going of one piece that takes
work: a name, a bracket to multiply out, a length, a trace, a sum, a gradient and so on.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ..derivations.step import Result, fact_in
from ..expressions.facts import ORDERS, Fact, equal
from ..expressions.names import parts_of
from ..expressions.terms import Term
from .citing import Citing
from .outline import Outline

MOST_KINDS = 4  # of move, in a small step. Each hypothesis is a kind of its own.
KINDS = {
    "let": "names",
    "norm2": "lengths",
    "trace": "traces",
    "sum": "sums",
    "inverse": "inverses",
    **dict.fromkeys(["gradient", "partial"], "derivatives"),
    **dict.fromkeys(["E", "Var", "Cov"], "moments"),
    **dict.fromkeys(["det", "log", "exp", "prod"], "logarithms"),
    "block": "blocks",
}
DEFINITIONS = "definitions"  # used without being opened, which counts towards no limit
SPELLINGS = {"names", "lengths"}  # kinds that only put a line in other words
TIDY = Outline(turns=True, tidies=True)


class Move(NamedTuple):
    kind: Hashable
    what: Hashable


Moves = frozenset[Move]


@dataclass(frozen=True)
class Journey:
    """From the left of a claim to its right."""

    claim: Fact
    citing: Citing

    @cached_property
    def whole(self) -> Moves:
        return self.moves(self.claim)

    def moves(self, claim: Fact) -> Moves:
        before, after = (set(_pieces(side)) for side in claim.terms)
        found = {Move(kind, (what, "goes")) for kind, what in before - after}
        found |= {Move(kind, (what, "comes")) for kind, what in after - before}
        found |= {Move(DEFINITIONS, name) for name in self._relied_on(claim)}
        return frozenset(found | {Move(fact, fact) for fact in self._used(claim)})

    def _relied_on(self, claim: Fact) -> Iterator[Term]:
        """The names on both sides whose meanings the step needs, as H in H H = H."""
        given = self.citing.given
        stated = parts_of(given.terms)
        left, right = (side.parts for side in claim.terms)
        for name in left if claim.relation == "=" else ():
            is_kept = name.op == "let" and name in right and not name.indices
            if is_kept and name not in stated and not name.randoms:
                before, after = (_sealed(side, name) for side in claim.terms)
                if given.refutes(equal(before, after)):
                    yield name

    def _used(self, claim: Fact) -> list[Fact]:
        """If the prover cannot do it in one step, it counts as using everything."""
        given = self.citing.given
        if claim.relation in ORDERS and not given.refutes(_as_equation(claim)):
            claim = _as_equation(claim)
        grounds = self.citing.grounds(claim)
        cited = grounds.by if grounds else given.hypotheses
        facts = [fact_in(x) for x in cited]
        used = [x for x in facts if x.relation not in (">", "≠")]
        is_a_result = any(isinstance(x, Result) for x in cited)
        return used if used or is_a_result or claim.relation == "=" else [self.claim]

    def is_direct(self, step: Fact) -> bool:
        """From the first line to the last, however either is padded."""
        first, last = self.claim.terms
        has_work = bool(self.whole) or _has_pieces(self.claim)
        is_trivial = TIDY(first) == TIDY(last) or not has_work
        joins = is_padded(step.left, first) and is_padded(step.right, last)
        return joins and not is_trivial

    def is_a_leap(self, step: Fact) -> bool:
        if self.is_direct(step):
            return True
        moves = self.moves(step)
        opens_more = any(x.kind == "brackets" for x in moves - self.whole)
        is_near = _is_near(step.right, self.claim.right) and not opens_more
        does_it_all = len(self.whole) > 1 and moves >= self.whole
        # To write ‖v‖² as vᵀ v first does not make the rest a small step.
        needed = {move.kind for move in self.whole} - SPELLINGS
        kinds = {move.kind for move in moves}
        if len(needed) > 2 and needed <= kinds:
            does_it_all = True
        return (does_it_all and is_near) or len(kinds - {DEFINITIONS}) > MOST_KINDS

    def share_done(self, steps: Sequence[Fact]) -> Fraction:
        """Of the moves of the whole, those that are no longer needed after these."""
        if not steps or not self.whole:
            return Fraction(0)
        rest = Fact(steps[-1].right, self.claim.relation, self.claim.right)
        if self.citing.given.refutes(rest):  # a bound that gave too much away
            return self.share_done(steps[:-1])
        done = self.whole - self.moves(rest)
        return Fraction(len(done), len(self.whole) + 1)


def is_padded(line: Term, plain: Term) -> bool:
    """As a + b − b is a. But a long line that has yet to be collected is real work."""
    return TIDY(line) == TIDY(plain) and _is_near(line, plain)


def _is_near(line: Term, goal: Term) -> bool:
    own, wanted = TIDY.summands(line), TIDY.summands(goal)
    holds_the_goal = bool(wanted) and wanted <= own
    return holds_the_goal or own.total() <= wanted.total() + 1


def _sealed(term: Term, name: Term) -> Term:
    """With a symbol that means nothing in the place of a name."""
    if term == name:
        return Term("symbol", (), name.shape, f"sealed {name.name}")
    return replace(term, args=tuple(_sealed(arg, name) for arg in term.args))


def _as_equation(claim: Fact) -> Fact:
    return Fact(claim.left, "=", claim.right)


def _has_pieces(claim: Fact) -> bool:
    return any(next(_pieces(side), None) for side in claim.terms)


def _pieces(term: Term) -> Iterator[tuple[str, Hashable]]:
    """Those that are seen on the page."""
    if term.op in KINDS:
        yield KINDS[term.op], TIDY(term)
    for part in term.written:
        inside = part.args[0] if part.op == "bracket" else part
        is_a_factor = term.op in ("*", "@", "T", "**", "norm2")
        is_multiplied = is_a_factor and inside.op in ("+", "-") and inside.variables
        is_turned = term.op == "T" and inside.op in ("*", "@")
        if is_multiplied or is_turned:
            yield "brackets", (is_turned, TIDY(inside))
        yield from _pieces(part)
