"""What a chain may assume, and the examples on which its steps are tried."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from ..examples.evaluate import Example
from ..examples.finder import (
    counterexample,
    examples_of,
    fitting,
    further_examples,
)
from ..examples.reals import Undefined
from ..expressions.conditions import conditions, conditions_of, size_conditions
from ..expressions.facts import ARROWS, Fact, implications
from ..expressions.terms import Term
from ..proof.prover import support
from .counterexamples import Counterexample, false_step
from .refusals import no_example, unconditioned
from .shown import Shown
from .small_print import SmallPrint, terms_of


class Hypotheses(Shown):
    """The workings of `Given`. `about` has terms that are in play, if in no fact."""

    def __init__(
        self,
        hypotheses: tuple[Fact, ...],
        recipe: tuple[Fact, ...],
        letters: tuple[str, ...],
        settings: Sequence[Hypotheses] = (),
        about: Sequence[Term] = (),
    ) -> None:
        self.hypotheses, self.recipe, self.letters = hypotheses, recipe, letters
        self.settings, self.about = list(settings), list(about)
        self.arguments: dict[str, str] = {}  # the u of L(u), in typed notes

    @property
    def terms(self) -> list[Term]:
        return [*terms_of(self.hypotheses), *self.stated_terms]

    @property
    def stated_terms(self) -> list[Term]:
        """Those that a setting has displayed."""
        found: list[Term] = []
        for setting in self.settings:
            found += [*terms_of(setting.hypotheses), *setting.about]
        return found

    @property
    def small_print(self) -> SmallPrint:
        return SmallPrint.of(self.terms, self.hypotheses, self.hypotheses)

    @cached_property
    def examples(self) -> list[Example]:
        """Kept in a pickle, since a phone would be slow to find them."""
        return examples_of(self.hypotheses, self.recipe)

    def needs(self, terms: Iterable[Term]) -> list[Fact]:
        """The hypotheses that give these terms a value. Raises if there are none."""
        wanted = [condition for term in terms for condition in conditions(term)]
        return supporting(wanted, self.hypotheses)

    def examples_for(self, terms: Sequence[Term]) -> list[Example]:
        """Examples of the hypotheses, at sizes that give these terms a meaning."""
        limited = (*self.hypotheses, *size_conditions(terms))
        found = fitting(self.examples, terms) or examples_of(limited, self.recipe)
        if not found:
            raise no_example(limited)
        return found

    def supposing(self, premise: Fact) -> Hypotheses:
        if premise in self.hypotheses:
            return self
        recipe = (*self.recipe, premise) if self.recipe else ()
        return Hypotheses((*self.hypotheses, premise), recipe, self.letters)

    def trials(self, claim: Fact) -> list[tuple[Hypotheses, Fact]]:
        """What must hold on the examples of what. An arrow supposes its premise."""
        if claim.relation not in ARROWS:
            return [(self, claim)]
        return [(self.supposing(x), goal) for x, goal in implications(claim)]

    def test(
        self, claim: Fact, lines: Sequence[Term] = (), further: bool = False
    ) -> None:
        """Raise if an example, of sizes that suit the lines, refutes the claim."""
        for given, goal in self.trials(claim):
            facts = given.hypotheses, given.recipe
            examples = given.examples_for([*claim.terms, *lines])
            tried = further_examples(*facts, examples) if further else examples
            if case := counterexample(tried, goal):
                raise false_step(claim, goal, case, examples, *facts)

    def refutes(self, claim: Fact) -> bool:
        return any(self._refutations(claim, further=False))

    def counterexample(
        self, claim: Fact, further: bool = False
    ) -> Counterexample | None:
        for given, goal, case in self._refutations(claim, further):
            facts = given.hypotheses, given.recipe
            return false_step(claim, goal, case, given.examples, *facts).counterexample
        return None

    def _refutations(
        self, claim: Fact, further: bool
    ) -> Iterator[tuple[Hypotheses, Fact, Example]]:
        """Passing over any example on which a side has no value."""
        for given, goal in self.trials(claim):
            examples: Iterable[Example] = given.examples
            if further:
                examples = further_examples(
                    given.hypotheses, given.recipe, given.examples
                )
            for example in examples:
                with suppress(Undefined):
                    if case := counterexample([example], goal):
                        yield given, goal, case


def supporting(wanted: Iterable[Fact], hypotheses: Sequence[Fact]) -> list[Fact]:
    """The hypotheses from which some conditions follow, and their own in turn."""
    pending = list(dict.fromkeys(wanted))
    found: list[Fact] = []
    for condition in pending:
        facts = support(condition, tuple(hypotheses))
        if facts is None:
            raise unconditioned(condition)
        for fact in facts:
            if fact not in found:
                found.append(fact)
                pending += conditions_of(fact)
    return found


def flatten(items: object) -> list[Any]:
    if isinstance(items, tuple | list):
        return [x for item in items for x in flatten(item)]
    return [items]
