"""The example that refutes a step, chosen so that it can be checked by hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import sympy as sp

from ..examples.evaluate import Example
from ..examples.finder import Facts, counterexample, guesses
from ..examples.matrices import Matrix
from ..examples.reals import LONG, Real, Undefined, snapped
from ..expressions.errors import FalseStep
from ..expressions.facts import Fact, equal
from ..expressions.names import parts_of, sizes_in
from ..expressions.terms import Term
from .small_print import held_fixed

TRIES = 24  # at one in whole numbers: a count, so that a slow phone finds it too
HARD = 1000  # the effort of a number that is no fraction
Values = dict[Term, sp.Matrix]


@dataclass(frozen=True)
class Counterexample:
    """Values are SymPy matrices; that of an index is its place, from 1. They are exact,
    except that a number which is no fraction has five digits.
    """

    claim: Fact
    sizes: dict[str, int]
    values: Values
    left: sp.Matrix
    right: sp.Matrix
    held_fixed: list[tuple[Term, ...]]
    outcomes: list[tuple[sp.Rational, Values]]  # of random symbols, with probabilities
    refuted: Fact  # the claim or, for a step between statements, one of those

    def __str__(self) -> str:
        sizes = ", ".join(f"{size} = {count}" for size, count in self.sizes.items())
        take = [f"{self.claim} is false. Take", *filter(None, [sizes])]
        take += _listed(self.values)
        for probability, values in self.outcomes:
            take.append(f"with probability {probability}: {', '.join(_listed(values))}")
        said = ["\n    ".join(take)]
        if self.refuted != self.claim:
            said.append(f"Then {self.refuted} fails, though the other statement holds.")
        left, right = _shown(self.left), _shown(self.right)
        said.append(f"The left side is {left}, the right {right}.")
        for x, *others in self.held_fixed:
            said.append(
                f"The derivative in {x} holds {', '.join(map(str, others))} fixed, "
                "whatever the hypotheses say: define with let() what is to move."
            )
        return "\n".join(said)

    @property
    def effort(self) -> int:
        """Its largest denominator: the harder to check by hand, the larger."""
        drawn = [x for _, values in self.outcomes for x in values.values()]
        numbers = list(chain(*self.values.values(), *drawn))
        numbers += [x for x in chain(self.left, self.right) if x.is_Rational]
        return max((x.q if x.is_Rational else HARD for x in numbers), default=1)


def _shown(value: sp.Matrix) -> str:
    return str(value[0] if len(value) == 1 else value.tolist())


def _listed(values: Values) -> list[str]:
    return [f"{x} = {_shown(value)}" for x, value in values.items()]


def false_step(
    claim: Fact,
    refuted: Fact,
    case: Example,
    examples: Sequence[Example],
    facts: Facts,
    recipe: Facts,
) -> FalseStep:
    """The refusal, with the plainest counterexample that a short search finds.

    One in which no variance or singular value is negative beats any in which one is.
    """
    ranked = []
    for other in chain([case], _other_cases(refuted, examples, facts, recipe)):
        described = _describe(claim, refuted, other, facts)
        ranked.append((_is_wild(other, refuted), described.effort, described))
        if ranked[-1][:2] == (False, 1):
            break
    *_, best = min(ranked, key=lambda entry: entry[:2])
    refusal = FalseStep(str(best))
    refusal.counterexample = best
    return refusal


def _is_wild(case: Example, claim: Fact) -> bool:
    """Whether a symmetric or diagonal matrix in it has a negative eigenvalue."""
    symbols = claim.variables("symbol")
    square = [x for x in symbols if {"symmetric", "diagonal"} & set(x.traits)]
    return not all(case.value(x).is_positive(or_zero=True) for x in square)


def _other_cases(
    claim: Fact, examples: Sequence[Example], facts: Facts, recipe: Facts
) -> Iterator[Example]:
    """From the known examples, and then from plain ones of the sizes that failed."""
    redrawn = (*facts, *(equal(x, x) for x in claim.variables("symbol")))
    searches = []
    for example in examples:
        for case in _case(example, claim):
            yield case
            searches.append(guesses(redrawn, recipe, example.sizes, is_plain=True))
    by_turns = filter(None, chain.from_iterable(zip_longest(*searches[:3])))
    for example in islice(by_turns, TRIES):
        yield from _case(example, claim)


def _case(example: Example, claim: Fact) -> list[Example]:
    with suppress(Undefined):
        if case := counterexample([example], claim):
            return [case]
    return []


def _describe(
    claim: Fact, refuted: Fact, case: Example, facts: Facts
) -> Counterexample:
    symbols, indices = claim.variables("symbol"), refuted.variables("index")
    # For a random claim, the case is one outcome. For a moment, all are needed.
    has_moments = any(part.op == "E" for part in parts_of(claim.terms))
    random = [x for x in symbols if x.randoms and has_moments]
    fixed = [x for x in symbols if not x.randoms or case.outcome is not None]
    known = {*fixed, *indices}
    defined = [x for x in parts_of(refuted.terms) if x.op == "let"]
    defined = [x for x in defined if x.variables <= known]

    values = {x: _as_sympy(case.value(x)) for x in [*fixed, *indices, *defined]}
    for index in indices:
        values[index] = sp.Matrix([list(values[index]).index(1) + 1])
    outcomes = [
        (sp.Rational(weight), dict(zip(random, map(_as_sympy, drawn), strict=True)))
        for drawn, weight in (case.chance.table(random) if random else {}).items()
    ]
    sizes = {size: case.sizes[size] for size in sizes_in(claim.terms)}
    left, right = (_as_sympy(case.value(x)) for x in (refuted.left, refuted.right))
    held = held_fixed(claim.terms, [x for x in facts if x.relation != "⊥"])
    return Counterexample(claim, sizes, values, left, right, held, outcomes, refuted)


def _as_sympy(value: Matrix) -> sp.Matrix:
    return sp.Matrix([[_number(x) for x in row] for row in value.rows])


def _number(x: Real) -> sp.Number:
    x = snapped(x)
    exact = sp.Rational(x.numerator, x.denominator)
    return exact if x.denominator <= LONG else exact.evalf(5)
