"""One step of a chain. It cannot be made without being checked."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ..examples.finder import are_evidence
from ..expressions.errors import Unproved, require
from ..expressions.facts import ARROWS, ORDERS, Fact, Law
from ..expressions.names import check_names
from ..expressions.terms import Term
from ..proof.prover import proves
from ..words.inequalities import laws_for
from .hypotheses import Hypotheses
from .refusals import TOO_SMALL, unproved
from .small_print import terms_of


class Result:
    """What a step needs to know of an earlier derivation that it cites."""

    conclusion: Fact
    hypotheses: tuple[Fact, ...]
    lines: list[Term]
    is_proved: bool
    name: str


Citation = Fact | Result


def fact_in(cited: Citation) -> Fact:
    return cited if isinstance(cited, Fact) else cited.conclusion


@dataclass(frozen=True)
class Step:
    given: Hypotheses
    claim: Fact
    by: tuple[Citation, ...]
    why: tuple[str | Term, ...]
    gap: Term | None
    is_proved: bool
    earlier: tuple[Term, ...] = ()  # the lines above, which may limit the sizes

    def __post_init__(self) -> None:
        self._check_form()
        needed = self.given.needs(self.terms)
        self.given.test(self.claim, self.lines)
        facts = self.facts + [x for x in needed if x.relation != "="]
        if self.is_proved and proves(self.claim, facts, self.gap):
            return
        self.given.test(self.claim, self.lines, further=True)
        evidence = all(
            are_evidence(given.examples_for(self.lines), goal)
            for given, goal in self.given.trials(self.claim)
        )
        if self.is_proved:
            raise unproved(self.claim, facts, self.gap, self.given.hypotheses, evidence)
        if not evidence:
            raise Unproved(f"could not check {self.claim}: {TOO_SMALL}.")

    def _check_form(self) -> None:
        claim = self.claim
        for cited in self.by:
            require(isinstance(cited, Citation), f"cannot cite {cited}: use why=")
        for word in self.why:
            complaint = f"why= takes text and terms, not {word}"
            require(isinstance(word, str | Term), complaint)
        is_step = claim.relation in ("=", *ORDERS, *ARROWS) and not claim.where
        require(is_step, f"{claim} is no step")
        require(self.is_proved or not self.gap, "a gap is for a proof, not examples")
        for fact in self.hypotheses:
            complaint = f"{fact} is not among the hypotheses"
            require(fact in self.given.hypotheses, complaint)
        for law in self.laws:
            require(law in laws_for(claim), f"{law} is no law that this step can use")
        check_names([*terms_of(self.hypotheses), *self.terms], self.given.letters)

    @property
    def facts(self) -> list[Fact]:
        return [fact_in(cited) for cited in self.by]

    @property
    def results(self) -> list[Result]:
        return [x for x in self.by if isinstance(x, Result)]

    @property
    def laws(self) -> list[Law]:
        return [x for x in self.by if isinstance(x, Law)]

    @property
    def terms(self) -> list[Term]:
        """Everything that is printed on the step's line."""
        beside = [x for x in (self.gap, *self.why) if isinstance(x, Term)]
        return terms_of([self.claim, *self.facts]) + beside

    @cached_property
    def lines(self) -> tuple[Term, ...]:
        """The lines and gaps so far, and those of what is cited."""
        deeper = [line for result in self.results for line in result.lines]
        own = [*self.claim.terms, *([self.gap] if self.gap else [])]
        return tuple(dict.fromkeys([*self.earlier, *deeper, *own]))

    @cached_property
    def hypotheses(self) -> tuple[Fact, ...]:
        """What the step rests on. Examples satisfy more than it cites."""
        found = [] if self.is_proved else list(self.given.hypotheses)
        for cited in self.by:
            if isinstance(cited, Result):
                found += cited.hypotheses
            elif not isinstance(cited, Law):
                found.append(cited)
        return (*found, *self.given.needs(self.terms))
