"""A reader's chain so far, and the verdict on the line that they would add to it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from ..derivations.derivation import Derivation
from ..expressions.conditions import conditions, conditions_of, size_conditions
from ..expressions.errors import Unproved
from ..expressions.facts import ARROWS, ORDERS, Fact, Relation
from ..expressions.products import factors, summands
from ..expressions.terms import Term, as_term
from ..proof.prover import proves, support
from ..routes.citing import Grounds, definitions_used
from . import wording
from .task import Task
from .wording import Sentence

FALSE, UNPROVED = "This is false.", "This could not be proved."


class Ruling(NamedTuple):
    """An "aside" is a true line that does not join the chain."""

    kind: Literal["follows", "finished", "aside", "false", "unproved"]
    title: str
    said: list[Sentence]
    longer: Attempt | None = None
    wants_gap: bool = False


@dataclass(frozen=True)
class Attempt:
    task: Task
    chain: Derivation
    place: int = 0  # the book's line that the reader has come to

    @classmethod
    def at_start(cls, task: Task) -> Attempt:
        return cls(task, Derivation(task.given, task.claim.left))

    @property
    def lines(self) -> list[Term]:
        return [self.chain.first, *(step.claim.right for step in self.chain.steps)]

    @property
    def stops_ahead(self) -> list[Term]:
        stops = list(self.task.stops)
        for line in map(self.task.form, self.lines[1:]):
            while stops and line == self.task.form(stops[0]):
                stops.pop(0)
        return stops

    @property
    def is_at_the_end(self) -> bool:
        return self.task.form(self.lines[-1]) == self.task.form(self.task.claim.right)

    def claim_of(self, relation: Relation | None, line: Term) -> Fact:
        usual: Relation = "⟹" if self.chain.is_of_statements else "="
        return Fact(self.lines[-1], relation or usual, line)

    def judge(
        self,
        relation: Relation | None,
        line: Term,
        gap: Term | None,
        is_new: bool = True,
    ) -> Ruling:
        """A line that is not new was accepted once, so it need only be true."""
        given = self.task.given
        for limit in size_conditions([line, *([gap] if gap else [])]):
            if any(example.counterexample(limit) for example in given.examples):
                said = self._say("It needs", limit, ", which is not given.")
                return Ruling("unproved", UNPROVED, [said])
        claim = self.claim_of(relation, line)
        if given.refutes(claim):
            if relation or self.task.claim.relation not in ORDERS:
                return self._false(claim)
            claim = replace(claim, relation=self.task.claim.relation)
            if is_new or given.refutes(claim):
                return self._unsigned(claim)
        if ruling := self._without_a_value(claim, gap):
            return ruling
        return self._step(claim, gap, is_new)

    def _unsigned(self, bound: Fact) -> Ruling:
        """A false equation, typed with no sign: a slip, or a bound that helps?"""
        if self.task.given.refutes(bound):
            return self._false(bound)
        advice = [f"If you meant {bound.relation}, begin the line with it."]
        if self._overshoots(bound.right):
            return self._false(replace(bound, relation="="), advice)
        title = f"Do you mean = or {bound.relation}?"
        return Ruling("aside", title, [["The two lines are not always equal."], advice])

    def _false(self, claim: Fact, *notes: Sentence, further: bool = False) -> Ruling:
        """Of a claim that some example refutes."""
        case = self.task.given.counterexample(claim, further)
        said = wording.refutation(self.task.style, case) if case else []
        return Ruling("false", FALSE, [*said, *notes, *_lost_square(claim.right)])

    def _without_a_value(self, claim: Fact, gap: Term | None) -> Ruling | None:
        for needed in *conditions_of(claim), *(conditions(gap) if gap else ()):
            if support(needed, self.task.given.hypotheses) is None:
                said = self._say("It has a value only if", needed, ", which may fail.")
                return Ruling("unproved", UNPROVED, [said, *_lost_square(claim.right)])
        return None

    def _aside(self, claim: Fact) -> Ruling | None:
        """Lines that are true, and need no proof from the reader."""
        task, line = self.task, claim.right
        if str(line) == str(claim.left):
            said = self._say("It is the line above. Change something in it.")
            return Ruling("aside", "True, but no step.", [said])
        is_implied = claim.relation in ARROWS or task.claim.relation in (
            "=",
            claim.relation,
        )
        is_known = task.book and task.book.is_proved and len(task.steps) > 1
        is_first = is_implied and is_known and not self.chain.steps
        if is_first and self._is_the_goal(line):
            said = self._say("Now show the steps. What would you do first?")
            return Ruling(
                "aside", "True, but that is the whole way in one leap.", [said]
            )
        return None

    def _is_the_goal(self, line: Term) -> bool:
        """As it stands, or padded. But the book's own next line never is."""
        task = self.task
        is_a_stop = task.form(line) in map(task.form, [*task.lines[1:-1], *task.stops])
        is_last = task.form(line) == task.form(task.claim.right)
        if is_last and not task.exercise:  # λ 2u shows where 2λu comes from
            is_last = _in_order(line) == _in_order(task.claim.right)
        is_padded = task.exercise and task.journey.is_direct(self.claim_of(None, line))
        return bool(is_last or is_padded) and not is_a_stop

    def _is_a_leap(self, claim: Fact) -> bool:
        """Only an exercise asks for small steps, and its own steps always are."""
        task = self.task
        if not task.exercise or task.steps_like(claim):
            return False
        sides = tuple(map(task.form, claim.terms))
        hinted = pairwise(map(task.form, task.exercise.waypoints)) if task.stops else ()
        return sides not in hinted and task.journey.is_a_leap(claim)

    def _step(self, claim: Fact, gap: Term | None, is_new: bool) -> Ruling:
        task = self.task
        if is_new and (aside := self._aside(claim)):
            return aside
        serves = claim.relation in ("=", "⟺", task.claim.relation)
        chain = self.chain if serves else Derivation(task.given, claim.left)
        for by, its_gap in self._grounds(claim, gap):
            why = definitions_used(claim, by)
            with suppress(Unproved):
                proved = chain.extended(claim.relation, claim.right, by, why, its_gap)
                if not serves:
                    said = self._say(
                        "A chain with this sign cannot show", task.claim, "."
                    )
                    return Ruling("aside", "True, but the sign will not serve.", [said])
                if is_new and self._is_a_leap(claim):
                    said = self._say("It does too much at once. Put a line before it.")
                    return Ruling("aside", "True, but that is a leap.", [said])
                return self._onwards(proved, Ruling("follows", "It follows.", []))
        for step in task.steps_like(claim):
            if not (step.is_proved and all(x.is_proved for x in step.results)):
                said = self._say(
                    "The book only checks this step on examples, so go on."
                )
                tested = chain.extended(claim.relation, claim.right, examples_only=True)
                return self._onwards(tested, Ruling("unproved", UNPROVED, [said]))
        if task.given.counterexample(claim, further=True):
            return self._false(claim, further=True)
        return self._unproved(claim, gap)

    def _grounds(self, claim: Fact, gap: Term | None) -> Iterator[Grounds]:
        """The book's own first."""
        task = self.task
        for step in task.steps_like(claim):
            usable = [*task.citable, *step.laws]
            if all(cited in usable for cited in step.by) and not gap:
                yield Grounds(step.by, step.gap)
        if found := task.citing.grounds(claim, gap):
            yield found

    def _onwards(self, chain: Derivation, verdict: Ruling) -> Ruling:
        """The verdict on a step that stands, with what it means for the whole task."""
        task, line = self.task, chain.steps[-1].claim.right
        longer = Attempt(task, chain, self._place_of(line))
        said = list(verdict.said)
        is_too_soon = len(chain.steps) == 1 < len(task.steps)
        if longer.is_at_the_end and not is_too_soon:
            shown = chain.conclusion, f", {chain.label}."
            said = [self._say("You have finished:", *shown)]
            return Ruling("finished", verdict.title, said, longer)
        if str(line) in map(str, self.lines):
            said.append(self._say("You have been here before, so try another way on."))
        elif self._overshoots(line):
            rest = replace(task.claim, left=line)
            said.append(self._say("But it gives away too much:", rest, "can fail."))
            said.append(["Take the line back."])
        return verdict._replace(said=said, longer=longer)

    def _unproved(self, claim: Fact, gap: Term | None) -> Ruling:
        said = [self._say("No example refutes it, but that is no proof.")]
        if claim.relation not in ORDERS:
            return Ruling("unproved", UNPROVED, [*said, ["Try a smaller step."]])
        if gap:
            said.append(self._say("Your gap,", gap, ", did not show it."))
        how = "using squares and given inequalities, added and multiplied."
        ask = "Try a smaller step, or give the gap: write"
        said.append(self._say(ask, claim.slack, how))
        return Ruling("unproved", UNPROVED, said, wants_gap=True)

    def _overshoots(self, line: Term) -> bool:
        goal = self.task.claim
        is_bound = goal.relation in ORDERS
        return is_bound and self.task.given.refutes(replace(goal, left=line))

    def _place_of(self, line: Term) -> int:
        """The book's line that is this one, or failing that, is this one rearranged."""
        task = self.task
        ahead = range(self.place + 1, len(task.lines))
        behind = range(self.place, -1, -1)
        for form in str, task.form:
            for at in *ahead, *behind:
                if form(task.lines[at]) == form(line):
                    return at
        for at in [] if self.chain.is_of_statements else [self.place, *ahead]:
            if proves(Fact(task.lines[at], "=", line), [], thorough=False):
                return at
        return self.place

    def _say(self, *phrase: str | Term | Fact) -> Sentence:
        return wording.say(self.task.style, *phrase)


def _in_order(line: Term) -> list[str]:
    """Its summands, each with its factors as they stand."""
    products = [(sign, factors(term)) for sign, term in summands(line)]
    spelled = [(sign, [x for x in own if x != as_term(1)]) for sign, own in products]
    return sorted(map(str, spelled))


def _lost_square(line: Term) -> list[Sentence]:
    has_length = any(
        x.name == "1/2" and x.operands[0].op == "norm2" for x in line.parts
    )
    return [["Did you mean the squared length, with ^2?"]] * has_length
