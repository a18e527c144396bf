"""Hypotheses that bring their examples, since a phone would be slow to find them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import Any

import sympy as sp

from pcalib.algebra import Derivation, Exercise, Given
from pcalib.algebra.derivations.refusals import Counterexample, false_step
from pcalib.algebra.examples.evaluate import Example, Undefined
from pcalib.algebra.examples.finder import counterexample, fitting, guesses
from pcalib.algebra.expressions.facts import Fact, equal
from pcalib.algebra.expressions.terms import Term

Recorded = list[tuple[dict[str, int], dict[Term, list[list[Any]]]]]
TRIES = 10  # at a plainer counterexample: a count, so that a slow phone finds it too


def record_examples(posed: Derivation | Exercise) -> Recorded:
    terms = [*posed.terms, *getattr(posed, "lines", [])]
    recorded = []
    for example in posed.given.examples_for(terms):
        symbols = [x for x in example.values if x.op == "symbol"]
        values = {x: example.values[x].tolist() for x in symbols}
        recorded.append((example.sizes, values))
    return recorded


class Prepared(Given):
    def __init__(self, given: Given, recorded: Recorded) -> None:
        vars(self).update(vars(given))
        self.recorded = recorded

    @cached_property
    def examples(self) -> list[Example]:
        return [
            Example(sizes, {x: sp.Matrix(rows) for x, rows in values.items()})
            for sizes, values in self.recorded
        ]

    def examples_for(self, terms: Sequence[Term]) -> list[Example]:
        return fitting(self.examples, terms)

    def refutes(self, claim: Fact) -> bool:
        return any(_case(example, claim) for example in self.examples)

    def plainest_counterexample(self, claim: Fact) -> Counterexample:
        """To a claim that it `refutes`: in whole numbers, if they are soon found."""
        found = list[Counterexample]()
        for case in self._cases(claim):
            if case:
                refusal = false_step(claim, case, [], self.hypotheses, self.recipe)
                found.append(refusal.counterexample)
                if found[-1].effort == 1:
                    break
        return min(found, key=lambda x: x.effort)

    def _cases(self, claim: Fact) -> Iterator[Example | None]:
        """From the known examples, then from plain ones of the sizes that failed."""
        redrawn = (*self.hypotheses, *(equal(x, x) for x in claim.variables("symbol")))
        searches: list[Iterable[Example]] = []
        for example in self.examples:
            yield (case := _case(example, claim))
            if case:
                searches.append(guesses(redrawn, self.recipe, example.sizes, True))
        by_turns = filter(None, chain.from_iterable(zip_longest(*searches[:2])))
        for example in islice(by_turns, TRIES):
            yield _case(example, claim)


def _case(example: Example, claim: Fact) -> Example | None:
    with suppress(Undefined):
        return counterexample([example], claim)
    return None
