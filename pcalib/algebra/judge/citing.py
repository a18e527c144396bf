"""Finds which hypotheses a step needs, since a reader does not say."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, islice

from pcalib.algebra import IllFormed
from pcalib.algebra.expressions.facts import Fact, at_least, equal
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.proof.prover import proves

from . import inequalities
from .task import Citation, Task

TRIES = 24  # sets of equations, for each gap


def proofs(
    claim: Fact, task: Task, gap: Term | None
) -> Iterator[tuple[Sequence[Citation], Term | None]]:
    """Citations and a gap from which the claim should follow, the book's own first."""
    for step in task.steps_like(claim):
        if all(x in task.citable for x in step.by) and not gap:
            yield step.by, step.gap
    if claim.relation == "=":
        yield from ((cited, None) for cited in _equations(claim, claim, task))
        return
    for guess in dict.fromkeys([gap] if gap else inequalities.guesses(claim, task)):
        with suppress(IllFormed):
            task.given.needs([guess])
            is_gap = equal(claim.slack, guess)
            if task.given.refutes(is_gap):
                continue
            for signs in _signs(guess, task):
                for equations in _equations(is_gap, claim, task):
                    yield [*equations, *signs], guess


def _signs(gap: Term, task: Task) -> Iterator[list[Citation]]:
    """The inequalities, if there are any, which show that the gap is not negative."""
    signs = [x for x in task.citable if _fact(x).relation != "="]
    used = [tuple(x for x in signs if x in step.by) for step in task.steps]
    return _fewest(at_least(gap, 0), gap, [(), *used, tuple(signs)], task)


def _equations(equation: Fact, step: Fact, task: Task) -> Iterator[list[Citation]]:
    # More equations can lead the prover astray, so it is no use offering all at once.
    return _fewest(equation, None, _choices(step, task), task)


def _fewest(
    claim: Fact, gap: Term | None, choices: Iterable[tuple[Citation, ...]], task: Task
) -> Iterator[list[Citation]]:
    """The first choice that proves the claim, if one does, less what it can spare."""
    needed = [x for x in task.given.needs(claim.terms) if x.relation != "="]

    @cache
    def suffice(cited: tuple[Citation, ...]) -> bool:
        return proves(claim, [*map(_fact, cited), *needed], gap)

    for cited in islice(filter(suffice, islice(dict.fromkeys(choices), TRIES)), 1):
        for spare in cited[::-1]:
            fewer = tuple(x for x in cited if x is not spare)
            cited = fewer if suffice(fewer) else cited
        yield list(cited)


def _choices(claim: Fact, task: Task) -> Iterator[tuple[Citation, ...]]:
    """Sets of equations, the likeliest first."""
    equations = [x for x in task.citable if _fact(x).relation == "="]
    given = [x for x in equations if isinstance(x, Fact)]

    def among(cited: Sequence[Citation]) -> tuple[Citation, ...]:
        return tuple(x for x in equations if x in cited)

    yield ()
    steps = task.steps
    yield from (among(x.by) for x in steps if x.claim.right == claim.right)
    yield from (among(x.by) for x in steps if x.claim.left == claim.left)
    for length in range(1, len(steps) + 1):
        for start in range(len(steps) - length + 1):
            yield among([x for step in steps[start : start + length] for x in step.by])
    yield tuple(given)
    yield from combinations(given, 1)
    yield from combinations(equations, 2)


def _fact(cited: Citation) -> Fact:
    return cited if isinstance(cited, Fact) else cited.conclusion
