"""One derivation or exercise to practise, in the form that is sent to the browser."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property

from pcalib.algebra import Derivation, Exercise
from pcalib.algebra.derivations.derivation import Step
from pcalib.algebra.derivations.exercise import Outline
from pcalib.algebra.derivations.small_print import terms_of
from pcalib.algebra.expressions.facts import Fact
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.expressions.typeset import Style

from ..typed.letters import Letters
from .prepared import Prepared, Recorded

Citation = Fact | Derivation


class Task:
    """`book` is the book's own chain: for an exercise, its solution, if it has one."""

    def __init__(
        self, posed: Derivation | Exercise, examples: Recorded, book: Derivation | None
    ) -> None:
        self.given, self.book = Prepared(posed.given, examples), book
        self.steps = book.steps if book else ()
        self.style = Style(True, self.given.letters)
        self.exercise = copy(posed) if isinstance(posed, Exercise) else None
        if self.exercise:
            self.exercise.given = self.given
        self.stops = self.exercise.stops if self.exercise else ()
        self.claim = posed.claim if isinstance(posed, Exercise) else posed.conclusion
        self.lines = [self.claim.left, *(step.claim.right for step in self.steps)]
        self.shown = [*posed.terms, *(book.terms if book else [])]

    def steps_like(self, claim: Fact) -> list[Step]:
        """The book's steps that say the same."""
        sides = [*map(self.form, claim.terms)]
        alike = [x for x in self.steps if x.claim.relation == claim.relation]
        return [x for x in alike if [*map(self.form, x.claim.terms)] == sides]

    @cached_property
    def letters(self) -> Letters:
        cited = terms_of(self.book.hypotheses) if self.book else []
        stated = [*cited, *self.given.stated_terms, *self.given.terms]
        return Letters([*self.shown, *stated], self.given.letters)

    @cached_property
    def citable(self) -> list[Citation]:
        """The hypotheses, and the earlier results that are proved from them."""
        hypotheses = self.given.hypotheses
        results = [
            result
            for step in self.steps
            for result in step.results
            if result.is_proved and set(result.hypotheses) <= set(hypotheses)
            if result.conclusion != self.claim
        ]
        return [*hypotheses, *dict.fromkeys(results)]

    @cached_property
    def form(self) -> Callable[[Term], Hashable]:
        """The loosest likeness under which no earlier line passes for the last."""
        *earlier, goal = (
            [self.claim.left, *self.stops, self.claim.right]
            if self.exercise
            else self.lines
        )
        for outline in Outline(True), Outline(False):
            forms = {*map(outline, earlier)}
            if outline(goal) not in forms and len(forms) > len(self.stops):
                return outline
        return str
