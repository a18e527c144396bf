"""One derivation or exercise to practise, in the form that is sent to the browser."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import cached_property

from ..derivations.derivation import Derivation
from ..derivations.small_print import terms_of
from ..derivations.step import Citation, Step
from ..exercises import Exercise
from ..expressions.facts import Fact
from ..expressions.style import Style
from ..expressions.terms import Term
from ..routes.citing import Citing
from ..routes.moves import Journey
from ..routes.outline import Outline
from ..typed.letters import Letters


class Task:
    """`book` is the book's own chain: for an exercise, its solution, if it has one.
    `nearby` has terms from the rest of the page, whose letters a reader may use too.
    """

    def __init__(
        self,
        posed: Derivation | Exercise,
        book: Derivation | None,
        nearby: Sequence[Term] = (),
    ) -> None:
        self.given, self.book = copy(posed.given), book
        # Only those of the sizes that the page allows, such as n ≥ 2.
        lines = posed.lines if isinstance(posed, Derivation) else []
        self.given.examples = posed.given.examples_for([*posed.terms, *lines])
        self.steps = book.steps if book else ()
        self.style = Style(True, self.given.letters)
        self.exercise = posed if isinstance(posed, Exercise) else None
        self.stops = self.exercise.stops if self.exercise else ()
        self.claim = posed.claim if isinstance(posed, Exercise) else _ends_of(posed)
        self.lines = [self.claim.left, *(step.claim.right for step in self.steps)]
        self.shown = [*posed.terms, *(book.terms if book else [])]
        self.nearby = _made_of(nearby, [*self.shown, *self.given.terms])

    def steps_like(self, claim: Fact) -> list[Step]:
        """The book's steps that say the same."""
        sides = [*map(self.form, claim.terms)]
        alike = [x for x in self.steps if x.claim.relation == claim.relation]
        return [x for x in alike if [*map(self.form, x.claim.terms)] == sides]

    @cached_property
    def letters(self) -> Letters:
        cited = terms_of(self.book.hypotheses) if self.book else []
        stated = [*cited, *self.given.stated_terms, *self.given.terms]
        terms = [*self.shown, *stated, *self.nearby]
        return Letters(terms, self.given.letters, arguments=self.given.arguments)

    @cached_property
    def citable(self) -> list[Citation]:
        """The hypotheses, and the earlier results that are proved from them."""
        hypotheses = self.given.hypotheses
        results = [*self.exercise.results] if self.exercise else []
        usable: list[Citation] = [
            result
            for result in [*results, *(x for step in self.steps for x in step.results)]
            if result.is_proved and set(result.hypotheses) <= set(hypotheses)
            if result.conclusion != self.claim
        ]
        return [*hypotheses, *dict.fromkeys(usable)]

    @cached_property
    def citing(self) -> Citing:
        return Citing(self.given, self.citable, self.steps)

    @cached_property
    def journey(self) -> Journey:
        return Journey(self.claim, self.citing)

    @cached_property
    def form(self) -> Callable[[Term], Hashable]:
        """The loosest likeness under which no earlier line passes for the last."""
        *earlier, goal = self.exercise.waypoints if self.exercise else self.lines
        for outline in Outline(turns=True), Outline(turns=False):
            forms = {*map(outline, earlier)}
            if outline(goal) not in forms and len(forms) > len(self.stops):
                return outline
        return str


def _ends_of(chain: Derivation) -> Fact:
    """A reader goes from the first statement to the last, even from a given one."""
    if chain.is_of_statements:
        return Fact(chain.first, "⟹", chain.last)
    return chain.conclusion


def _made_of(terms: Sequence[Term], own: list[Term]) -> list[Term]:
    """The names among these that stand for something made of our own symbols."""
    symbols = {x for term in own for x in term.variables}
    parts = dict.fromkeys(part for term in terms for part in term.parts)
    named = [part for part in parts if part.op in ("let", "part", "first")]
    return [x for x in named if x.variables - x.indices <= symbols]
