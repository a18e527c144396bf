"""A reader's chain so far, and the verdict on the line that they would add to it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pcalib.algebra import Derivation, Unproved
from pcalib.algebra.expressions.facts import Fact, Relation, conditions, size_conditions
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.proof.prover import proves, support

from . import wording
from .citing import proofs
from .task import Task
from .wording import Sentence

FALSE, UNPROVED = "This is false.", "This could not be proved."


class Verdict(NamedTuple):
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
        return cls(task, task.given.start(task.claim.left))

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

    def judge(self, relation: Relation | None, line: Term, gap: Term | None) -> Verdict:
        given = self.task.given
        for limit in size_conditions([line, *([gap] if gap else [])]):
            if any(example.counterexample(limit) for example in given.examples):
                said = self._say("It needs", limit, ", which is not given.")
                return Verdict("unproved", UNPROVED, [said])
        claim = Fact(self.lines[-1], relation or "=", line)
        if not given.refutes(claim):
            return self._unrefuted(claim, gap)
        if relation or self.task.claim.relation == "=":
            return self._false(claim)
        return self._unsigned(claim, gap)

    def _unsigned(self, equation: Fact, gap: Term | None) -> Verdict:
        """A false equation, typed with no sign: a slip, or a bound that helps?"""
        task, sign = self.task, self.task.claim.relation
        bound = replace(equation, relation=sign)
        if task.given.refutes(bound):
            return self._false(bound)
        if not self._overshoots(bound.right):
            verdict = self._unrefuted(bound, gap)
            if verdict.kind != "unproved" or gap:
                note = [f"The lines are not equal, so it is read with {sign}."]
                return verdict._replace(said=[note, *verdict.said])
        return self._false(equation, [f"If you meant {sign}, begin the line with it."])

    def _false(self, claim: Fact, *notes: Sentence) -> Verdict:
        case = self.task.given.plainest_counterexample(claim)
        said = wording.refutation(self.task.style, case)
        return Verdict("false", FALSE, [*said, *notes, *_lost_square(claim.right)])

    def _unrefuted(self, claim: Fact, gap: Term | None) -> Verdict:
        for needed in *claim.conditions, *(conditions(gap) if gap else ()):
            if support(needed, self.task.given.hypotheses) is None:
                said = self._say("It has a value only if", needed, ", which may fail.")
                return Verdict("unproved", UNPROVED, [said, *_lost_square(claim.right)])
        return self._aside(claim) or self._step(claim, gap)

    def _aside(self, claim: Fact) -> Verdict | None:
        """Two lines that are true, and need no proof from the reader."""
        task, line = self.task, claim.right
        if str(line) == str(claim.left):
            said = self._say("It is the line above. Change something in it.")
            return Verdict("aside", "True, but no step.", [said])
        is_last = task.form(line) == task.form(task.claim.right)
        is_implied = task.claim.relation in ("=", claim.relation)
        is_known = task.book and task.book.is_proved and len(task.steps) > 1
        if is_last and is_implied and is_known and not self.chain.steps:
            said = self._say("Now show the steps. What would you do first?")
            return Verdict(
                "aside", "True, but that is the whole way in one leap.", [said]
            )
        return None

    def _step(self, claim: Fact, gap: Term | None) -> Verdict:
        task = self.task
        serves = claim.relation in ("=", task.claim.relation)
        chain = self.chain if serves else task.given.start(claim.left)
        why = wording.definitions_used(claim)
        for cited, its_gap in proofs(claim, task, gap):
            with suppress(Unproved):
                proved = _extended(chain, claim, its_gap, by=list(cited), why=why)
                if serves:
                    return self._onwards(proved, Verdict("follows", "It follows.", []))
                said = self._say("A chain with this sign cannot show", task.claim, ".")
                return Verdict("aside", "True, but the sign will not serve.", [said])
        for step in task.steps_like(claim):
            if not (step.is_proved and all(x.is_proved for x in step.results)):
                said = self._say(
                    "The book only checks this step on examples, so go on."
                )
                tested = _extended(chain, claim, None, examples_only=True)
                return self._onwards(tested, Verdict("unproved", UNPROVED, [said]))
        return self._unproved(claim, gap)

    def _onwards(self, chain: Derivation, verdict: Verdict) -> Verdict:
        """The verdict on a step that stands, with what it means for the whole task."""
        task, line = self.task, chain.steps[-1].claim.right
        longer = Attempt(task, chain, self._place_of(line))
        said = list(verdict.said)
        if longer.is_at_the_end and longer.stops_ahead:
            advice = self._say("Before it, pass through", longer.stops_ahead[0], ".")
            return Verdict(
                "aside", "That is the last line, but you missed a stop.", [advice]
            )
        if longer.is_at_the_end:
            if task.exercise:
                task.exercise.mark(chain)
            said = [
                self._say("You have finished:", chain.conclusion, f", {chain.label}.")
            ]
            return Verdict("finished", verdict.title, said, longer)
        if str(line) in map(str, self.lines):
            said.append(self._say("You have been here before, so try another way on."))
        elif self._overshoots(line):
            rest = replace(task.claim, left=line)
            said.append(self._say("But it gives away too much:", rest, "can fail."))
            said.append(["Take the line back."])
        return verdict._replace(said=said, longer=longer)

    def _unproved(self, claim: Fact, gap: Term | None) -> Verdict:
        said = [self._say("No example refutes it, but that is no proof.")]
        if claim.relation == "=":
            return Verdict("unproved", UNPROVED, [*said, ["Try a smaller step."]])
        if gap:
            said.append(self._say("Your gap,", gap, ", did not show it."))
        how = "using squares and given inequalities, added and multiplied."
        ask = "Try a smaller step, or give the gap: write"
        said.append(self._say(ask, claim.slack, how))
        return Verdict("unproved", UNPROVED, said, wants_gap=True)

    def _overshoots(self, line: Term) -> bool:
        goal = self.task.claim
        is_bound = goal.relation != "="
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
        for at in self.place, *ahead:
            if proves(Fact(task.lines[at], "=", line), []):
                return at
        return self.place

    def _say(self, *phrase: str | Term | Fact) -> Sentence:
        return wording.say(self.task.style, *phrase)


def _extended(
    chain: Derivation, claim: Fact, gap: Term | None, **grounds: Any
) -> Derivation:
    """The checker's own chain, which grows only by a step that passes both checks."""
    if claim.relation == "=":
        return chain.equals(claim.right, **grounds)
    compare = chain.at_most if claim.relation == "≤" else chain.at_least
    return compare(claim.right, gap=gap, **grounds)


def _lost_square(line: Term) -> list[Sentence]:
    has_length = any(
        x.name == "1/2" and x.operands[0].op == "norm2" for x in line.parts
    )
    return [["Did you mean the squared length, with ^2?"]] * has_length
