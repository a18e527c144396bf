"""Finds which hypotheses a step needs, since whoever types it does not say."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice, product
from typing import NamedTuple

from ..derivations.hypotheses import Hypotheses
from ..derivations.step import Citation, Step, fact_in
from ..expressions.errors import IllFormed
from ..expressions.facts import ARROWS, ORDERS, Fact, at_least, equal
from ..expressions.names import parts_of
from ..expressions.terms import Term
from ..proof import effort
from ..proof.prover import proves
from ..words.inequalities import laws_for
from . import gaps

TRIES = 24  # sets of equations, for each claim or gap
TURNS = 1_500, 6_000, effort.MOST
GAPS = 60
Cited = tuple[Citation, ...]


class Grounds(NamedTuple):
    by: Cited
    gap: Term | None = None


@dataclass(frozen=True)
class Citing:
    """`hints` are steps that somebody else took, whose citations are tried first."""

    given: Hypotheses
    citable: Sequence[Citation]
    hints: Sequence[Step] = ()

    def grounds(self, claim: Fact, gap: Term | None = None) -> Grounds | None:
        """Citations from which the claim follows, with none of them to spare."""
        with effort.limited(3 * effort.MOST):
            return self._grounds(claim, gap)
        return None

    def _grounds(self, claim: Fact, gap: Term | None) -> Grounds | None:
        if claim.relation not in ORDERS:
            cited = self._for_an_equation(claim, claim)
            return None if cited is None else Grounds(cited)
        laws = list(laws_for(claim))
        facts = [*map(fact_in, self.citable), *laws]
        orders = (*self._of_kind(*ORDERS, ">", "≠"), *laws)
        known = [step.gap for step in self.hints if step.gap]
        guesses = [gap] if gap else gaps.guesses(claim, facts, known)
        fitting = (x for x in guesses if self._could_be_the_gap(claim, x))
        for guess in islice(fitting, GAPS):
            signs = self._first(at_least(guess, 0), guess, [(), orders], False)
            if signs is None:
                continue
            equations = self._for_an_equation(equal(claim.slack, guess), claim)
            if equations is not None:
                return Grounds(tuple(dict.fromkeys([*equations, *signs])), guess)
        return None

    def _could_be_the_gap(self, claim: Fact, guess: Term) -> bool:
        with suppress(IllFormed):
            if guess.shape == claim.left.shape:
                is_gap = equal(claim.slack, guess)
                if not self.given.refutes(is_gap):
                    self.given.needs([guess])
                    return True
        return False

    def _for_an_equation(self, equation: Fact, step: Fact) -> Cited | None:
        """More equations can lead the prover astray, so few are offered at first."""
        kinds = (">", "≠", "⊥", *(ORDERS if equation.relation in ARROWS else ()))
        always = self._of_kind(*kinds)
        choices = [(*always, *x) for x in self._sets_of_equations(step)]
        found = self._first(equation, None, choices, thorough=False)
        if found is None:
            everything = (*always, *self._related(step))
            found = self._first(equation, None, [everything], thorough=True)
        return found

    def _first(
        self, claim: Fact, gap: Term | None, choices: Iterable[Cited], thorough: bool
    ) -> Cited | None:
        """The first choice that proves the claim, less what it can spare."""
        needed = [x for x in self.given.needs(claim.terms) if x.relation != "="]

        def suffice(cited: Cited, most: int) -> bool:
            with effort.limited(most):
                return proves(claim, [*map(fact_in, cited), *needed], gap, thorough)
            return False

        tried = list(islice(dict.fromkeys(choices), TRIES))
        # A wrong choice can take long to fail, so each has a short turn first.
        for most, cited in product(TURNS, tried):
            if suffice(cited, most):
                for spare in cited[::-1]:
                    fewer = tuple(x for x in cited if x is not spare)
                    cited = fewer if suffice(fewer, most) else cited
                return cited
        return None

    def _sets_of_equations(self, claim: Fact) -> Iterator[Cited]:
        """The likeliest first."""
        related = self._related(claim)
        yield ()
        for step in self.hints:
            if step.claim.right == claim.right or step.claim.left == claim.left:
                yield tuple(x for x in related if x in step.by)
        yield from combinations(related, 1)
        yield tuple(x for x in related if isinstance(x, Fact))
        yield related
        yield from combinations(related, 2)

    def _related(self, claim: Fact) -> Cited:
        """The equations that can bear on the claim, those most like it first."""
        equations = self._of_kind("=", *ARROWS)
        own = set(claim.variables("symbol"))
        symbols = [set(fact_in(x).variables("symbol")) for x in equations]
        reached = set(own)
        for _ in equations:
            reached = reached.union(*(x for x in symbols if x & reached))
        seen = {part for side in claim.terms for part in side.parts}

        def unlikeness(at: int) -> tuple[int, int]:
            sides = fact_in(equations[at]).terms
            return -sum(x in seen for x in sides), len(symbols[at] - own)

        places = [at for at, x in enumerate(symbols) if x & reached or not x]
        return tuple(equations[at] for at in sorted(places, key=unlikeness))

    def _of_kind(self, *relations: str) -> Cited:
        return tuple(x for x in self.citable if fact_in(x).relation in relations)


def definitions_used(claim: Fact, cited: Cited) -> tuple[str | Term, ...]:
    """As a reason: the names that are on one side only, and not merely in another
    name, or in what is cited.
    """
    left, right = ([x for x in side.parts if x.op == "let"] for side in claim.terms)
    changed = [x for x in left + right if (x in left) != (x in right)]
    outer = [x for x in changed if not any(x in y.parts[:-1] for y in changed)]
    mentioned = parts_of(side for x in cited for side in fact_in(x).terms)
    outer = [name for name in outer if name not in mentioned]
    if not outer:
        return ()
    listed = [word for name in outer for word in ("and", name)][1:]
    return ("definition of" if len(outer) == 1 else "definitions of", *listed)
