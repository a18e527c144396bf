"""Marks a reader's derivation against a fixed claim, hypotheses and stops."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from types import EllipsisType

from pcalib.verdict import Verdict

from ..expressions.errors import Refused, require
from ..expressions.facts import Fact, sides, size_conditions
from ..expressions.names import check_names
from ..expressions.terms import Term
from .derivation import Derivation, flatten
from .given import Given
from .shown import Shown
from .small_print import SmallPrint, terms_of


class Exercise(Shown):
    """Derive `claim`, left to right, from `given`, passing through `stops` in order.

    The stops are there because the prover could often leap straight to the goal.
    """

    def __init__(self, given: Given, claim: Fact, stops: Sequence[Term] = ()) -> None:
        is_posed = isinstance(given, Given) and isinstance(claim, Fact)
        require(is_posed, "write Exercise(Given(...), equal(a, b), stops=[...])")
        require(claim.relation in "=≤≥" and not claim.where, f"no chain shows {claim}")
        self.given, self.claim = given, claim
        self.stops = tuple(sides(claim.left, stop)[1] for stop in flatten(stops))
        check_names(self.terms, given.letters)
        given.needs([*claim.terms, *self.stops])
        given.test(claim)
        for left, right in pairwise([claim.left, *self.stops, claim.right]):
            given.test(Fact(left, claim.relation, right), self.terms)

    @property
    def terms(self) -> list[Term]:
        return [*terms_of([*self.given.hypotheses, self.claim]), *self.stops]

    @property
    def small_print(self) -> SmallPrint:
        """Its symbols, sizes, definitions and hypotheses, as data."""
        return SmallPrint.of(self.terms, self.given.hypotheses, self.given.hypotheses)

    def mark(self, answer: Derivation | EllipsisType | None) -> Verdict:
        """True for a complete answer, false for `...`; else raise `Refused`."""
        if answer is None or isinstance(answer, EllipsisType):
            return Verdict(False)
        if not isinstance(answer, Derivation):
            raise TypeError("an answer is a chain: given.start(...).equals(...)")
        if fault := self._fault(answer):
            raise Refused(f"Not yet: {fault}.")
        return Verdict(True)

    def _fault(self, answer: Derivation) -> str:
        claim, shown = self.claim, answer.conclusion
        for fact in answer.hypotheses:
            if fact not in self.given.hypotheses:
                return f"you assume {fact}, which the exercise does not give"
        examples = self.given.examples_for(self.terms)
        for limit in size_conditions(answer.lines):
            if any(example.counterexample(limit) for example in examples):
                return f"your steps need {limit}, which the exercise does not give"
        if not answer.is_proved:
            return "every step must be proved, and examples are no proof"
        # We let wᵀv pass for vᵀw, unless that is the very point of one of the stops.
        waypoints = [claim.left, *self.stops, claim.right]
        outline = max(
            Outline(True), Outline(False), key=lambda f: len({*map(f, waypoints)})
        )
        if outline(shown.left) != outline(claim.left):
            return f"start from {claim.left}, not from {shown.left}"
        if outline(shown.right) != outline(claim.right):
            return f"your chain ends at {shown.right}, and the goal is {claim.right}"
        if shown.relation not in ("=", claim.relation):
            return f"you show {shown.relation}, and the exercise asks {claim.relation}"
        lines = [outline(step.claim.right) for step in answer.steps]
        for stop in self.stops:
            if outline(stop) not in lines:
                return f"pass through {stop}, taking the stops in their order"
            lines = lines[lines.index(outline(stop)) :]
        return ""


@dataclass(frozen=True)
class Outline:
    """A line's form, apart from brackets, the order of summands and of numbers, the
    names of dummy indices and, if `turns`, which way round a number is written.
    """

    turns: bool

    def __call__(self, term: Term) -> Hashable:
        return frozenset(Counter(map(self._product, _summands(term))).items())

    def _product(self, term: Term) -> Hashable:
        constant, numbers, word = Fraction(1), Counter[Hashable](), list[Term]()
        for x, power in _factors(term, 1):
            if x.op == "number":
                constant *= Fraction(x.name) ** power
                continue
            word.append(x)
            rows = [at for at, y in enumerate(word) if y.shape[0] == "1"]
            if rows and x.shape[1] == "1":  # a row, ..., a column: that is a number
                word, number = word[: rows[-1]], word[rows[-1] :]
                ways = [number, [*map(_transposed, number[::-1])]][: 1 + self.turns]
                numbers[power, frozenset((*map(self._factor, w),) for w in ways)] += 1
        return constant, frozenset(numbers.items()), *map(self._factor, word)

    def _factor(self, term: Term) -> Hashable:
        a, b = term.operands
        if term.op == "sum":
            (index,), dummy = b.indices, f"#{_nesting(a)}"
            return b.op, b.shape, self(a.renamed(index, dummy))
        if term.op in ("let", "part", "first") or not term.args:
            return term
        if term.op == "inverse":  # it prints as this power does
            return "**", "-1", self(a)
        return (
            self(term)
            if term.op in "+-"
            else (term.op, term.name, *map(self, term.args))
        )


def _nesting(term: Term) -> int:
    return max(map(_nesting, term.args), default=0) + (term.op == "sum")


def _transposed(x: Term) -> Term:
    if x.is_diagonal or "symmetric" in x.traits:
        return x
    return x.args[0] if x.op == "T" else x.T


def _summands(term: Term) -> list[Term]:
    if term.op in ("+", "bracket"):
        return [x for a in term.args for x in _summands(a)]
    return [*_summands(term.args[0]), -term.args[1]] if term.op == "-" else [term]


def _factors(term: Term, power: int) -> list[tuple[Term, int]]:
    """Each with the power 1, or -1 for a divisor."""
    match term.op, term.args:
        case "*" | "@" | "bracket", args:
            return [x for a in args for x in _factors(a, power)]
        case "/", (a, b):
            return _factors(a, power) + _factors(b, -power)
        case "neg", (a,):
            return [(Term("number", name="-1"), 1), *_factors(a, power)]
    return [(term, power)]
