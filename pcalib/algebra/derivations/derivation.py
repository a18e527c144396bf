"""Chains of checked steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..expressions.conditions import size_conditions
from ..expressions.errors import require
from ..expressions.facts import ORDERS, Fact, Relation, fact_of, sides
from ..expressions.names import check_names
from ..expressions.terms import Operand, Term, as_term
from .hypotheses import Hypotheses, flatten
from .shown import Shown
from .small_print import SmallPrint, terms_of
from .step import Citation, Result, Step

Cited = Citation | Sequence[Citation]
Why = str | tuple[str | Term, ...]


@dataclass(frozen=True, repr=False)
class Derivation(Shown, Result):
    """A checked chain. Each step returns a longer one, which later steps may cite.

    In a step, `by` cites hypotheses and earlier derivations, and `why` is text
    for the reader, or a tuple of text and terms. A false step raises `FalseStep`.
    One that is not proved raises `Unproved`, unless `examples_only` accepts it
    with the weaker label "checked on examples".
    """

    given: Hypotheses
    first: Term
    steps: tuple[Step, ...] = ()
    name: str = ""
    is_on_one_line: bool = False
    # Of typed notes: the steps marked with ?, and the chains that stood above.
    hidden: frozenset[int] = frozenset()
    lemmas: tuple[Derivation, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        is_fixed = isinstance(self.steps, tuple) and isinstance(self.name, str)
        require(is_fixed, "a chain has a tuple of steps, and text for its name")
        self._check_that_steps_join()
        relations = {step.claim.relation for step in self.steps}
        require(not {"≤", "≥"} <= relations, "a chain with both ≤ and ≥ shows nothing")
        is_short = len(self.steps) in (1, 2)
        require(is_short or not self.is_on_one_line, "one line holds one or two steps")
        above = self.given.stated_terms + terms_of(self.hypotheses)
        check_names(above + self.terms, self.given.letters)

    def _check_that_steps_join(self) -> None:
        line = self.first
        if self.steps and not self.is_of_statements:
            line, _ = sides(line, self.steps[0].claim.left)  # gives 0 its shape
        for claim in (step.claim for step in self.steps):
            require(claim.left == line, f"{claim} does not follow on from {line}")
            line = claim.right

    def equals(
        self,
        term: Operand,
        *,
        by: Cited = (),
        why: Why = (),
        examples_only: bool = False,
    ) -> Derivation:
        """Add the line "= term"."""
        return self.extended("=", term, by, why, None, examples_only)

    def at_most(
        self,
        term: Operand,
        *,
        gap: Term | None = None,
        by: Cited = (),
        why: Why = (),
        examples_only: bool = False,
    ) -> Derivation:
        """Add the line "≤ term". The `gap` is the difference, written with squares
        and cited inequalities, their sums and their products.
        """
        return self.extended("≤", term, by, why, gap, examples_only)

    def at_least(
        self,
        term: Operand,
        *,
        gap: Term | None = None,
        by: Cited = (),
        why: Why = (),
        examples_only: bool = False,
    ) -> Derivation:
        """Add the line "≥ term", with a `gap` as in `at_most`."""
        return self.extended("≥", term, by, why, gap, examples_only)

    def so(
        self, statement: Fact, *, by: Cited = (), why: Why = (), both_ways: bool = False
    ) -> Derivation:
        """To a chain that starts from an equation, add "⟹ statement", or "⟺"."""
        require(isinstance(statement, Fact), "so() takes a statement: equal(a, b)")
        return self.extended("⟺" if both_ways else "⟹", statement.as_line, by, why)

    def named(self, name: str) -> Derivation:
        """Give the result a name, which is shown wherever it is cited."""
        return replace(self, name=name)

    def on_one_line(self) -> Derivation:
        """Set an identity of one or two steps on one line, without a frame."""
        return replace(self, is_on_one_line=True)

    def question(self) -> Question:
        """The same to hand out, with a blank for each line that typed notes mark with
        `?`. If none is marked, all but the first and the last are blank.
        """
        return Question(self)

    @property
    def conclusion(self) -> Fact:  # type: ignore[override]
        """What the chain shows about its first and last lines."""
        require(self.steps, "a derivation needs at least one step")
        if self.premise:
            return replace(fact_of(self.last), name=self.name)
        relations = [step.claim.relation for step in self.steps]
        weaker = [x for x in relations if x not in ("=", "⟺")]
        first = self.steps[0].claim.left
        return Fact(first, (weaker or relations)[0], self.last, name=self.name)

    @property
    def label(self) -> str:
        """How the conclusion is known, counting the derivations that it cites."""
        return "proved for all sizes" if self.is_proved else "checked on examples"

    @cached_property
    def is_proved(self) -> bool:  # type: ignore[override]
        cited = [x.is_proved for step in self.steps for x in step.results]
        return all(step.is_proved for step in self.steps) and all(cited)

    @cached_property
    def hypotheses(self) -> tuple[Fact, ...]:  # type: ignore[override]
        """What the conclusion rests on, with the names and marks that `Given` has."""
        used = [self.premise] if self.premise else []
        used += [x for step in self.steps for x in step.hypotheses]
        used += self.given.needs([self.first])
        given = {fact: fact for fact in self.given.hypotheses}
        for fact in used:
            require(fact in given, f"{fact} is not among the hypotheses")
        return tuple(given[fact] for fact in dict.fromkeys(used))

    @property
    def is_of_statements(self) -> bool:
        return self.first.op == "statement"

    @property
    def premise(self) -> Fact | None:
        """The first statement, if it is given. Then the last one holds outright."""
        first = fact_of(self.first) if self.is_of_statements else None
        return first if first in self.given.hypotheses else None

    @property
    def last(self) -> Term:
        return self.steps[-1].claim.right if self.steps else self.first

    @property
    def lines(self) -> list[Term]:  # type: ignore[override]
        return [line for step in self.steps for line in step.lines]

    @property
    def terms(self) -> list[Term]:
        return [self.first, *(term for step in self.steps for term in step.terms)]

    @property
    def small_print(self) -> SmallPrint:
        """Its symbols, sizes, definitions, hypotheses and cited results, as data."""
        said = SmallPrint.of(self.terms, self.hypotheses, self.given.hypotheses)
        sizes = size_conditions(terms_of(self.hypotheses) + self.terms + self.lines)
        results = [x.conclusion for step in self.steps for x in step.results]
        return said._replace(sizes=sizes, results=list(dict.fromkeys(results)))

    def claim_of(self, relation: Relation, line: Operand) -> Fact:
        """What the line would claim, as the next."""
        if self.is_of_statements:
            is_statement = isinstance(line, Term) and line.op == "statement"
            require(is_statement, "a chain of statements goes on with so(equal(a, b))")
            return Fact(self.last, relation, line)  # type: ignore[arg-type]
        left, right = sides(self.last, line)
        return Fact(self.last if self.steps else left, relation, right)

    def extended(
        self,
        relation: Relation,
        line: Operand,
        by: Cited = (),
        why: Why = (),
        gap: Term | None = None,
        examples_only: bool = False,
    ) -> Derivation:
        claim = self.claim_of(relation, line)
        if relation in ORDERS and not examples_only:
            gap = obvious_gap(claim) if gap is None else as_term(gap)
        words = tuple(word for word in flatten(why) if word != "")
        earlier = self.steps[-1].lines if self.steps else ()
        cited = tuple(flatten(by))
        step = Step(self.given, claim, cited, words, gap, not examples_only, earlier)
        return Derivation(self.given, self.first, (*self.steps, step))


@dataclass(frozen=True, repr=False)
class Question(Shown):
    solution: Derivation


def obvious_gap(claim: Fact) -> Term:
    """a + b ≥ a has the gap b."""
    larger, smaller = claim.slack.args
    if smaller == as_term(0) or smaller.op == "zero":
        return larger
    if larger.op == "+" and smaller in larger.args:
        first, second = larger.args
        return second if first == smaller else first
    return claim.slack
