"""A term's value on an example, and whether a fact holds there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod

from ..expressions.facts import Fact
from ..expressions.table import Table
from ..expressions.terms import Term
from .matrices import Matrix, eye, filled, number, unit
from .reals import Real, reciprocal, sign, size_of, tidy
from .sizes import Sizes

Values = dict[Term, Matrix]


@dataclass
class Chance:
    """The probability of each outcome, and the value in it of each random symbol."""

    weights: list[Real] = field(default_factory=list)
    draws: dict[Term, list[Matrix]] = field(default_factory=dict)

    def table(self, symbols: Sequence[Term]) -> dict[tuple[Matrix, ...], Real]:
        """The values that these take together, each with its probability."""
        found: dict[tuple[Matrix, ...], Real] = defaultdict(int)
        for at, weight in enumerate(self.weights):
            found[tuple(self.draws[symbol][at] for symbol in symbols)] += weight
        return dict(found)

    def are_independent(self, symbols: Sequence[Term]) -> bool:
        alone = [self.table([symbol]) for symbol in symbols]
        for values, weight in self.table(symbols).items():
            if weight != prod(
                x[value,] for x, value in zip(alone, values, strict=True)
            ):
                return False
        return True


@dataclass
class Example:
    """Sizes, and the values of the symbols and of every term worked out so far."""

    sizes: Sizes
    values: Values = field(default_factory=dict)
    chance: Chance = field(default_factory=Chance)
    outer: Example | None = None  # which this differs from in a few values
    changed: frozenset[Term] = frozenset()
    outcome: int | None = None
    # How to draw any further symbol. If wild, a variance, say, may be negative.
    is_wild: bool = False
    is_small: bool = False
    seed: int = 0

    def __getstate__(self) -> dict[str, object]:
        """Without what can be worked out again."""
        state = {x: y for x, y in vars(self).items() if x != "_outcomes"}
        symbols = {x: y for x, y in self.values.items() if x.op == "symbol"}
        return state | {"values": symbols}

    def where(self, values: Values) -> Example:
        changed = frozenset(values)
        return Example(
            self.sizes, dict(values), self.chance, self, changed, self.outcome
        )

    @property
    def outcomes(self) -> list[Example]:
        """There are none until the first random symbol is drawn."""
        return self._outcomes if self.chance.weights else []

    @cached_property
    def _outcomes(self) -> list[Example]:
        places = range(len(self.chance.weights))
        return [Example(self.sizes, {}, self.chance, self, outcome=at) for at in places]

    def shape(self, term: Term) -> tuple[int, int]:
        return self.sizes[term.shape[0]], self.sizes[term.shape[1]]

    def value(self, term: Term) -> Matrix:
        if self.outer and not self._differs_on(term, self.outer):
            return self.outer.value(term)
        if term not in self.values:
            self.values[term] = VALUES[term.op](term, self)
        return self.values[term]

    def _differs_on(self, term: Term, outer: Example) -> bool:
        if self.outcome != outer.outcome and term.randoms:
            return True
        return not self.changed.isdisjoint(term.variables)

    def number(self, term: Term) -> Real:
        return self.value(term).number

    def units(self, over: Term) -> list[Matrix]:
        """The values of an index, as columns that pick out a place."""
        size = self.sizes[over.shape[0]]
        units = [unit((size, 1), at) for at in range(size)]
        if over.op == "index":
            return units
        cut = self.sizes[over.name]
        return units[:cut] if over.op == "kept" else units[cut:]

    def cases(self, fact: Fact) -> list[Example]:
        """This example, for each value of the fact's free indices, and each outcome."""
        indices = fact.variables("index")
        limited = fact.where.variables if fact.where else ()
        ranges = [fact.where if fact.where and i in limited else i for i in indices]
        choices = list(product(*map(self.units, ranges)))
        is_random = fact.left.randoms or fact.right.randoms
        return [
            start.where(dict(zip(indices, units, strict=True))) if units else start
            for start in (self.outcomes if is_random else [self])
            for units in choices
        ]

    def counterexample(self, fact: Fact) -> Example | None:
        if fact.relation == "⊥":
            return None if self.chance.are_independent(fact.left.args) else self
        return next((x for x in self.cases(fact) if not x._satisfies(fact)), None)

    def _satisfies(self, fact: Fact) -> bool:
        left, right = self.value(fact.left), self.value(fact.right)
        if fact.relation == "≠":
            return sign(left.determinant()) != 0
        if left == right:
            return fact.relation != ">"
        scale = max(map(size_of, [*left, *right]))
        slack = right - left if fact.relation == "≤" else left - right
        slack = slack.map(lambda x: x if sign(x, scale) else 0)
        if fact.relation == "=":
            return not any(slack)
        return slack.is_positive(or_zero=fact.relation != ">")


VALUES = Table[Callable[[Term, Example], Matrix]]()


@VALUES.of("symbol", "index")
def _drawn(term: Term, at: Example) -> Matrix:
    if at.outcome is None or term not in at.chance.draws:
        raise LookupError(f"{term} has no value")
    return at.chance.draws[term][at.outcome]


@VALUES.of("number")
def _number(term: Term, at: Example) -> Matrix:
    return number(Fraction(term.name))


@VALUES.of("size")
def _size(term: Term, at: Example) -> Matrix:
    return number(at.sizes[term.name])


@VALUES.of("zero", "ones")
def _all_alike(term: Term, at: Example) -> Matrix:
    return filled(at.shape(term), int(term.op == "ones"))


@VALUES.of("identity", "selector")
def _identity(term: Term, at: Example) -> Matrix:
    return eye(*at.shape(term))


@VALUES.of("position")
def _position(term: Term, at: Example) -> Matrix:
    return unit(at.shape(term), int(at.number(term.args[0])) - 1)


@VALUES.of("alias")
def _meaning(term: Term, at: Example) -> Matrix:
    return at.value(term.args[0])


@VALUES.of("neg")
def _negative(term: Term, at: Example) -> Matrix:
    return at.value(term.args[0]) * -1


@VALUES.of("+", "-")
def _plus_or_minus(term: Term, at: Example) -> Matrix:
    a, b = map(at.value, term.args)
    return a + b if term.op == "+" else a - b


@VALUES.of("*")
def _scaled(term: Term, at: Example) -> Matrix:
    a, b = map(at.value, term.args)
    return b * a.number if term.args[0].is_scalar else a * b.number


@VALUES.of("@")
def _product(term: Term, at: Example) -> Matrix:
    a, b = map(at.value, term.args)
    return a @ b


@VALUES.of("/")
def _quotient(term: Term, at: Example) -> Matrix:
    a, b = map(at.value, term.args)
    return a * reciprocal(b.number)


@VALUES.of("T")
def _transpose(term: Term, at: Example) -> Matrix:
    return at.value(term.args[0]).T


@VALUES.of("**")
def _power(term: Term, at: Example) -> Matrix:
    return at.value(term.args[0]).power(tidy(Fraction(term.name)))


@VALUES.of("inverse")
def _inverse(term: Term, at: Example) -> Matrix:
    return at.value(term.args[0]).inverse()


@VALUES.of("trace")
def _trace(term: Term, at: Example) -> Matrix:
    return number(sum(at.value(term.args[0]).diagonal))


@VALUES.of("norm2")
def _squared_length(term: Term, at: Example) -> Matrix:
    return number(sum(entry * entry for entry in at.value(term.args[0])))


@VALUES.of("sum")
def _sum(term: Term, at: Example) -> Matrix:
    return sum(each_value(term, at), filled(at.shape(term), 0))


def each_value(term: Term, at: Example) -> list[Matrix]:
    """Of the body of a sum or a product, as its index runs."""
    body, over = term.args
    (index,) = over.variables
    return [at.where({index: column}).value(body) for column in at.units(over)]
