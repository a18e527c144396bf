"""Marks a reader's derivation of a fixed claim from fixed hypotheses."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from types import EllipsisType
from typing import NamedTuple

from pcalib.verdict import Verdict

from .derivations.derivation import Derivation
from .derivations.hypotheses import Hypotheses, flatten
from .derivations.shown import Shown
from .derivations.small_print import SmallPrint, terms_of
from .derivations.step import Citation
from .expressions.conditions import size_conditions
from .expressions.errors import IllFormed, Refused, require
from .expressions.facts import ARROWS, ORDERS, Fact, Relation, sides
from .expressions.names import check_names
from .expressions.terms import Term
from .notes.chains import goes_on, growing
from .notes.posing import claim_and_stops
from .notes.reading import Notes, Using, asking_about_doubts, is_of_a_chain
from .notes.rows import SIGN, Row, rows_of
from .notes.scope import Scope
from .routes.citing import Citing
from .routes.moves import TIDY, Journey, is_padded
from .routes.outline import Outline
from .typed.writing import as_typed

TURNED: dict[Relation, Relation] = {"=": "=", "≤": "≥", "≥": "≤", "⟺": "⟺"}


class Grade(NamedTuple):
    share: Fraction  # of the marks
    reason: str


def exercise(notes: str, using: Using = ()) -> "Exercise":
    """Pose an `Exercise` in typed notes: declarations, hypotheses, a line `show a = b`,
    and any hints as lines `via c`. Results in `using` may be cited in the answer.
    """
    rows = rows_of(notes)

    def read(scope: Scope) -> Exercise:
        posed = Notes(scope, is_exercise=True).read(rows)
        if len(posed.task["show"]) != 1:
            raise IllFormed("An exercise has one line such as “show a = b”.")
        claim, stops = claim_and_stops(posed.task["show"][0], posed.task["via"], scope)
        with posed.task["show"][0].blamed():
            return Exercise(scope.given, claim, stops, scope.results)

    return asking_about_doubts(read, using)


class Exercise(Shown):
    """Derive `claim` from `given` in small steps, by any route.

    `stops` are hints, which lie in order on one such route. `results` may be cited.
    """

    def __init__(
        self,
        given: Hypotheses,
        claim: Fact,
        stops: Sequence[Term] = (),
        results: Sequence[Derivation] = (),
    ) -> None:
        is_posed = isinstance(given, Hypotheses) and isinstance(claim, Fact)
        require(is_posed, "write Exercise(Given(...), equal(a, b), stops=[...])")
        is_shown = claim.relation in ("=", *ORDERS, *ARROWS) and not claim.where
        require(is_shown, f"no chain shows {claim}")
        self.given, self.claim, self.results = given, claim, tuple(results)
        self.stops = tuple(flatten(stops))
        if claim.relation not in ARROWS:
            self.stops = tuple(sides(claim.left, stop)[1] for stop in self.stops)
        check_names(self.terms, given.letters)
        given.needs(self.waypoints)
        given.test(claim)
        for left, right in pairwise(self.waypoints):
            given.test(Fact(left, claim.relation, right), self.terms)

    @property
    def waypoints(self) -> list[Term]:
        return [self.claim.left, *self.stops, self.claim.right]

    @property
    def terms(self) -> list[Term]:
        cited = [result.conclusion for result in self.results]
        return [*terms_of([*self.given.hypotheses, *cited, self.claim]), *self.stops]

    @property
    def small_print(self) -> SmallPrint:
        """Its symbols, sizes, definitions and hypotheses, as data."""
        said = SmallPrint.of(self.terms, self.given.hypotheses, self.given.hypotheses)
        return said._replace(results=[result.conclusion for result in self.results])

    def derive(self, answer: str) -> Derivation:
        """Check typed lines in this exercise's letters, and return their chain."""
        return self._read(answer, [])

    def mark(self, answer: str | Derivation | EllipsisType | None) -> Verdict:
        """True for a complete answer, false for `...`; else raise `Refused`."""
        if _is_blank(answer):
            return Verdict(False)
        if isinstance(answer, str):
            answer = self.derive(answer)
        if not isinstance(answer, Derivation):
            raise TypeError('an answer is its lines, between triple quotes: """…"""')
        require(answer.steps, "a derivation needs at least one step")
        if fault := self._fault(answer):
            raise Refused(f"Not yet: {fault}.")
        return Verdict(True)

    def grade(self, answer: str) -> Grade:
        """The share of the marks for typed lines, by how far their small true steps
        get, and the reason. Lines that the question prints earn nothing by themselves.
        """
        if _is_blank(answer):
            return Grade(Fraction(0), "There is no answer.")
        chains: list[Derivation] = []
        slip = ""
        try:
            self._read(answer, chains)
        except Refused as refusal:
            slip = str(refusal)
        if not chains or not chains[-1].steps:
            return Grade(Fraction(0), slip or "There is no step.")
        return self._graded(chains[-1], slip)

    def _graded(self, chain: Derivation, slip: str) -> Grade:
        if fault := self._unfit(chain):
            return Grade(Fraction(0), f"Not yet: {fault}.")
        journey = self._journey(chain)
        steps = [step.claim for step in chain.steps]
        small = steps[: _first_leap(journey, steps)]
        is_own_work = not all(self._is_printed(step.right) for step in small)
        fault = self._unfinished(chain, journey)
        if len(small) < len(steps):
            slip, fault = "", _about_a_leap(steps[len(small)])
        if not is_own_work and (fault or journey.is_direct(journey.claim)):
            copied = "it has no line but those of the question"
            return Grade(Fraction(0), slip or f"Not yet: {fault or copied}.")
        if not fault:
            return Grade(Fraction(1), "Correct.")
        return Grade(journey.share_done(small), slip or f"Not yet: {fault}.")

    def _is_printed(self, line: Term) -> bool:
        """Or made of printed lines and numbers alone, as 2 (a + b) / 2 is."""
        if any(is_padded(line, printed) for printed in self.waypoints):
            return True
        is_arithmetic = line.op in ("+", "-", "*", "/", "neg", "bracket")
        return is_arithmetic and all(
            not part.variables or self._is_printed(part) for part in line.written
        )

    def _read(self, answer: str, chains: list[Derivation]) -> Derivation:
        """`chains` gets the chain after each good line, in case a later one fails."""
        rows = self._rows(answer)

        def read(scope: Scope) -> Derivation:
            scope.results += self.results
            scope.seen += self.terms
            for chain in growing(rows, scope):
                chains.extend([] if scope.choices else [chain])
            return chain

        return asking_about_doubts(read, self.given)

    def _rows(self, answer: str) -> list[Row]:
        rows = rows_of(answer)
        require(rows, "There is no answer.")
        if goes_on(rows[0]):
            first = as_typed(self.claim.left, self.given.letters)
            rows.insert(0, Row(rows[0].source, 0, first))
        for at, row in enumerate(rows):
            with row.blamed():
                complaint = "An answer is a chain alone: the exercise gives the rest."
                require(is_of_a_chain(row), complaint)
            if at and not goes_on(row):
                rows[at] = self._going_on(row)
        return rows

    def _going_on(self, row: Row) -> Row:
        """Without a copy of an earlier line to the left of its sign."""
        if self.claim.relation in ARROWS:
            return replace(row, text=f"so {row.text}", start=row.start - 3)
        sign = re.search(
            SIGN, re.sub(r"_[({][^)}]*", lambda x: "_" * len(x[0]), row.text)
        )
        if not sign:
            raise row.placed(IllFormed("Begin this line with =, <= or >=."))
        return row.part(sign.start())

    def _fault(self, answer: Derivation) -> str:
        if fault := self._unfit(answer):
            return fault
        journey = self._journey(answer)
        if fault := self._unfinished(answer, journey):
            return fault
        steps = [step.claim for step in answer.steps]
        if self._passes_the_stops(steps):
            return ""
        at = _first_leap(journey, steps)
        return _about_a_leap(steps[at]) if at < len(steps) else ""

    def _unfit(self, answer: Derivation) -> str:
        """Why this could be no answer, however it went on."""
        for fact in answer.hypotheses:
            if fact not in self.given.hypotheses:
                return f"you assume {fact}, which the exercise does not give"
        examples = self.given.examples_for(self.terms)
        for limit in size_conditions(answer.lines):
            if any(example.counterexample(limit) for example in examples):
                return f"your steps need {limit}, which the exercise does not give"
        if not answer.is_proved:
            return "every step must be proved, and examples are no proof"
        first, claim = answer.steps[0].claim.left, self._journey(answer).claim
        if not self._are_alike(first, claim.left):
            return f"start from {claim.left}, not from {first}"
        return ""

    def _unfinished(self, answer: Derivation, journey: Journey) -> str:
        claim = journey.claim
        if not self._are_alike(answer.last, claim.right):
            return f"your chain ends at {answer.last}, and the goal is {claim.right}"
        for step in answer.steps:
            if step.claim.relation not in ("=", "⟺", claim.relation):
                shown = step.claim.relation
                return f"you show {shown}, and the exercise asks {claim.relation}"
        return ""

    def _journey(self, answer: Derivation) -> Journey:
        """An answer may start from the right-hand side."""
        claim, first = self.claim, answer.steps[0].claim.left
        is_from_the_left = self._are_alike(first, claim.left)
        is_from_the_right = self._are_alike(first, claim.right)
        if is_from_the_right and not is_from_the_left and claim.relation in TURNED:
            claim = Fact(claim.right, TURNED[claim.relation], claim.left)
        citable: list[Citation] = [*self.results, *self.given.hypotheses]
        return Journey(claim, Citing(self.given, citable))

    def _passes_the_stops(self, steps: list[Fact]) -> bool:
        lines = (self._form(step.right) for step in steps)
        return bool(self.stops) and all(self._form(x) in lines for x in self.stops)

    def _are_alike(self, line: Term, end: Term) -> bool:
        ends_differ = TIDY(self.claim.left) != TIDY(self.claim.right)
        is_tidied = ends_differ and TIDY.summands(line) == TIDY.summands(end)
        return is_tidied or self._form(line) == self._form(end)

    @property
    def _form(self) -> Callable[[Term], Hashable]:
        """We let wᵀv pass for vᵀw, unless that is the very point of a stop."""
        forms = Outline(turns=True), Outline(turns=False)
        return max(forms, key=lambda form: len(set(map(form, self.waypoints))))


def _is_blank(answer: object) -> bool:
    is_empty = isinstance(answer, str) and not answer.strip(" \t\r\n.…")
    return is_empty or answer is None or answer is ...


def _about_a_leap(step: Fact) -> str:
    return f"the step to {step.right} is a leap: put a line before it"


def _first_leap(journey: Journey, steps: list[Fact]) -> int:
    leaps: Iterator[int] = (at for at, x in enumerate(steps) if journey.is_a_leap(x))
    return next(leaps, len(steps))
