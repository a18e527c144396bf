"""Gives random symbols a few outcomes, with the moments that hypotheses ask for.

Symbols that may depend on one another form a *family*, whose entries stand in one
column. Independent families take their values on a grid.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import isqrt, prod
from random import Random

from ..expressions.facts import Fact
from ..expressions.terms import Term
from .drawing import ENTRIES, Manner
from .evaluate import Chance, Example
from .matrices import Matrix, diagonal, filled, unit
from .reals import Real, Undefined
from .solving import degree, residuals, solve_linear

Distribution = list[tuple[Real, Matrix]]  # each probability, with a column
MOST_ENTRIES, MOST_OUTCOMES = 9, 30


def chances(count: int) -> list[Real]:
    if count == 3:
        return [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)]
    return [Fraction(1, count)] * count


def distribute(
    example: Example, facts: Sequence[Fact], random: Random, manner: Manner
) -> Chance:
    """Raises `Undefined` if it finds nothing."""
    definitions = _definitions(facts)
    symbols = [x for fact in facts for x in fact.variables("symbol") if x.randoms]
    free = [x for x in dict.fromkeys(symbols) if x not in definitions]
    families = Families(_families(free, facts), example)
    if sum(families.sizes) > MOST_ENTRIES:
        raise Undefined
    positive = {x.left for x in facts if x.relation in (">", "≥")}
    positive |= {x for x in free if "positive" in x.traits}
    parts = [families.draw(at, positive, random, manner) for at in families.numbers]

    equations = [_without(definitions, x) for x in facts if x.relation == "="]
    moments = [x for x in equations if not (x.left.randoms or x.right.randoms)]
    means = [x for x in moments if degree(x.slack, set(free)) <= 1]
    parts = families.with_means(parts, means)
    if any(residuals(families.example_with(parts), moments)):
        parts = families.with_covariances(parts, moments, manner)
    if prod(map(len, parts)) > MOST_OUTCOMES:
        raise Undefined

    result = families.example_with(parts)
    for symbol, meaning in definitions.items():
        result.chance.draws[symbol] = [x.value(meaning) for x in result.outcomes]
    return result.chance


def _definitions(facts: Sequence[Fact]) -> dict[Term, Term]:
    """Such as x = B z + e. Each is given in terms of the symbols that are left free."""
    found: dict[Term, Term] = {}
    for fact in facts:
        fact = _without(found, fact)
        for symbol, meaning in (fact.left, fact.right), (fact.right, fact.left):
            is_alone = symbol.op == "symbol" and symbol not in meaning.variables
            is_defined = is_alone and symbol.randoms and not meaning.indices
            if fact.relation == "=" and is_defined:
                found = {x: y.substituted(symbol, meaning) for x, y in found.items()}
                found[symbol] = meaning
                break
    return found


def _without(definitions: dict[Term, Term], fact: Fact) -> Fact:
    for symbol, meaning in definitions.items():
        left = fact.left.substituted(symbol, meaning)
        fact = replace(fact, left=left, right=fact.right.substituted(symbol, meaning))
    return fact


def _families(symbols: list[Term], facts: Sequence[Fact]) -> list[list[Term]]:
    """As few as may be, so that what is not said to be independent seldom is."""
    lists = [set(fact.left.args) for fact in facts if fact.relation == "⊥"]
    families: list[list[Term]] = []
    for symbol in symbols:
        strangers = {x for names in lists if symbol in names for x in names}
        home = next((x for x in families if strangers.isdisjoint(x)), None)
        if home is None:
            families.append([symbol])
        else:
            home.append(symbol)
    return families


class Families:
    def __init__(self, members: list[list[Term]], example: Example) -> None:
        self.members, self.example = members, example
        self.sizes = [sum(prod(example.shape(x)) for x in own) for own in members]
        self.numbers = range(len(members))

    def draw(
        self, at: int, positive: set[Term], random: Random, manner: Manner
    ) -> Distribution:
        """A covariance can be invertible only with more outcomes than entries."""
        is_full = manner.is_shuffled or manner.turns < 4
        count = self.sizes[at] + 1 if is_full else random.choice([2, 2, 3])
        entries: list[list[int]] = []
        for symbol in self.members[at]:
            choices = [1, 2, 4, 8] if symbol in positive else [0, *ENTRIES]
            for _ in range(prod(self.example.shape(symbol))):
                entries.append(random.sample(choices * (1 + count // 4), count))
        columns = [Matrix.of([x] for x in row) for row in zip(*entries, strict=True)]
        return list(zip(chances(count), columns, strict=True))

    def example_with(self, parts: Sequence[Distribution]) -> Example:
        chance = Chance([], {symbol: [] for own in self.members for symbol in own})
        for outcome in product(*parts):
            chance.weights.append(prod(weight for weight, _ in outcome))
            for own, (_, column) in zip(self.members, outcome, strict=True):
                self._deal(own, column, chance)
        return Example(self.example.sizes, dict(self.example.values), chance)

    def _deal(self, symbols: list[Term], column: Matrix, chance: Chance) -> None:
        entries = iter(column)
        for symbol in symbols:
            value = Matrix.by(self.example.shape(symbol), lambda i, j: next(entries))
            chance.draws[symbol].append(value)

    def with_means(
        self, parts: list[Distribution], facts: list[Fact]
    ) -> list[Distribution]:
        """The same, moved along."""

        def moved(shifts: Sequence[Real]) -> list[Distribution]:
            entries = iter(shifts)
            columns = [
                Matrix.by((x, 1), lambda i, j: next(entries)) for x in self.sizes
            ]
            pairs = zip(parts, columns, strict=True)
            return [[(p, value + shift) for p, value in own] for own, shift in pairs]

        def misses(shifts: Sequence[Real]) -> list[Real]:
            at_the_means: list[Distribution] = [
                [(1, _mean(own))] for own in moved(shifts)
            ]
            return residuals(self.example_with(at_the_means), facts)

        shifts = solve_linear(misses, [0] * sum(self.sizes))
        if shifts is None:
            raise Undefined
        return moved(shifts)

    def with_covariances(
        self, parts: list[Distribution], facts: list[Fact], manner: Manner
    ) -> list[Distribution]:
        """Others with the same means. The facts are linear in the covariances."""
        means = [_mean(own) for own in parts]
        places = [
            (at, i, j)
            for at in self.numbers
            for i, j in combinations_with_replacement(range(self.sizes[at]), 2)
        ]

        def matrices(numbers: Sequence[Real]) -> list[Matrix]:
            rows: list[list[list[Real]]]
            rows = [[[0] * size for _ in range(size)] for size in self.sizes]
            for (at, i, j), number in zip(places, numbers, strict=True):
                rows[at][i][j] = rows[at][j][i] = number
            return [Matrix.of(own) for own in rows]

        def misses(numbers: Sequence[Real]) -> list[Real]:
            pairs = zip(means, matrices(numbers), strict=True)
            return residuals(self.example_with([_formal(*x) for x in pairs]), facts)

        # From zero, each trial has few outcomes. Free entries are set afterwards.
        at_zero = misses([0] * len(places))
        columns = [
            [a - b for a, b in zip(misses(list(row)), at_zero, strict=True)]
            for row in diagonal([1] * len(places)).rows
        ]
        slopes = Matrix.of(columns).T

        def affine(numbers: Sequence[Real]) -> list[Real]:
            change = slopes @ Matrix.of([x] for x in numbers)
            return [a + b for a, b in zip(at_zero, change, strict=True)]

        tie = Fraction(1, 2) if manner.turns == 4 else 0
        start = [4 if i == j else tie if j == i + 1 else 0 for _, i, j in places]
        solution = solve_linear(affine, start)
        if solution is None:
            raise Undefined
        return [_with_moments(*x) for x in zip(means, matrices(solution), strict=True)]


def _mean(distribution: Distribution) -> Matrix:
    start = filled(distribution[0][1].shape, 0)
    return sum((column * weight for weight, column in distribution), start)


def _formal(mean: Matrix, covariance: Matrix) -> Distribution:
    """Weights that have these moments, for a trial. Some may be negative."""
    size = mean.shape[0]
    found: Distribution = []
    for i, j in combinations_with_replacement(range(size), 2):
        if entry := covariance[i, j]:
            a, b = unit(mean.shape, i), unit(mean.shape, j)
            quarter = Fraction(entry, 4)
            moves = (
                [(2 * quarter, a)] if i == j else [(quarter, a + b), (-quarter, a - b)]
            )
            found += [(w, mean + move * way) for w, move in moves for way in (1, -1)]
    return [*found, (1 - sum(weight for weight, _ in found), mean)]


def _with_moments(mean: Matrix, covariance: Matrix) -> Distribution:
    """One outcome more than the rank: each layer splits the last outcome in two."""
    layers = covariance.layers()
    if layers is None:
        raise Undefined
    found: Distribution = [(1, mean)]
    for variance, direction in layers:
        weight, centre = found.pop()
        spread = Fraction(variance) / weight  # the variance within this branch
        step = max(1, isqrt(int(spread)))
        share = spread / (spread + step**2)
        found.append((weight * share, centre + direction * step))
        found.append((weight * (1 - share), centre - direction * (spread / step)))
    return found
