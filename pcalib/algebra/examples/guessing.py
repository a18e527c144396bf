"""One attempt at an example of some facts. It is a guess, to be tested afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ..expressions.facts import Fact, equal, orthonormal
from ..expressions.names import parts_of
from ..expressions.terms import Term
from ..expressions.vocabulary import norm2
from .distributions import distribute
from .drawing import Manner, draw, has_traits, rotation
from .evaluate import Example, Values
from .matrices import Matrix, diagonal, eye
from .reals import Undefined
from .sizes import Sizes
from .solving import solve_closely, solve_exactly


class Guess:
    """Draws every symbol, and then corrects some by solving the equations."""

    def __init__(self, facts: Sequence[Fact], to_solve: Sequence[Fact]) -> None:
        self.facts = facts
        self.symbols = _symbols(facts, is_random=False)
        self.framed = [x for x in self.symbols if _is_orthonormal(x, to_solve)]
        self.projectors = [x for x in self.symbols if _is_projector(x, to_solve)]
        self.of_chance = [x for x in facts if _symbols([x], is_random=True)]
        fixed = [x for x in to_solve if x.relation == "=" and x not in self.of_chance]
        self.equations = [x for x in fixed if x.left != x.right]
        self.as_drawn = {x: _as_drawn(x, facts) for x in self.symbols}

    def attempt(
        self, sizes: Sizes, manner: Manner, seed: int, is_exact: bool = True
    ) -> Example:
        """Raises `Undefined` if it comes to nothing."""
        random = Random(f"{sizes.seed} {seed}")
        example = Example(sizes)
        values = {
            symbol: draw(like, example.shape(symbol), random, manner)
            for symbol, like in self.as_drawn.items()
        }
        values |= self._frames(example, manner, random, seed)
        drawn = Example(sizes, dict(values))
        if is_exact:
            solved = self._solved(drawn, manner, random)
        else:
            solved = solve_closely(self.equations, self.symbols, drawn)
        if solved is None:
            raise Undefined
        example = Example(sizes, values | solved, is_wild=manner.is_wild)
        if self.of_chance and manner.is_shuffled:
            self._add_chance_and_solve(example, manner, random)
        elif self.of_chance:
            self._add_chance(example, manner, random)
        if not all(has_traits(x, example.values[x]) for x in self.symbols):
            raise Undefined
        return example

    def _frames(self, at: Example, manner: Manner, random: Random, seed: int) -> Values:
        """With few turns, columns dealt from a shared frame are perpendicular."""
        values: Values = {}
        dealt = 0
        for symbol in [*self.framed, *self.projectors]:
            height, width = at.shape(symbol)
            frame = rotation(height, 2, Random(seed), manner.is_plain)
            frame @= rotation(height, manner.turns, random, manner.is_plain)
            dealt += width
            columns = [frame.T.rows[(j - dealt) % height] for j in range(width)]
            values[symbol] = Matrix.of(columns).T
            if manner.aligned and not manner.turns:
                values[symbol] = _shifted(height, width, dealt - width)
            elif manner.aligned:
                values[symbol] = eye(height, width)
            if symbol in self.projectors:
                kept = diagonal([int(j < (height + 1) // 2) for j in range(height)])
                is_mask = symbol.is_diagonal
                values[symbol] = kept if is_mask else frame @ kept @ frame.T
        return values

    def _solved(self, drawn: Example, manner: Manner, random: Random) -> Values | None:
        built = {*self.framed, *self.projectors}
        settled = [x for x in self.equations if set(x.variables("symbol")) <= built]
        if any(map(drawn.counterexample, settled)):
            return None
        free = [x for x in self.symbols if x not in built]
        free.sort(key=lambda x: ("diagonal" in x.traits, x.shape.count("1")))
        if manner.is_shuffled:
            random.shuffle(free)
        equations = [x for x in self.equations if x not in settled]
        used = _symbols(equations, is_random=False)
        return solve_exactly(equations, [x for x in free if x in used], drawn)

    def _add_chance(self, example: Example, manner: Manner, random: Random) -> None:
        """A moment that only names a symbol, as in Cov(x) = C, is simply measured."""
        names = {x: named for x in self.of_chance if (named := self._named_by(x))}
        asked = [x for x in self.of_chance if x not in names]
        asked += [equal(moment, moment) for _, moment in names.values()]
        example.chance = distribute(example, asked, random, manner)
        measuring = Example(example.sizes, dict(example.values), example.chance)
        for symbol, moment in names.values():
            example.values[symbol] = measuring.value(moment)

    def _add_chance_and_solve(
        self, example: Example, manner: Manner, random: Random
    ) -> None:
        """The other way round: κ is found from E[z⁴] = κ ℓ², once z is drawn."""
        settled = _symbols(self.equations, is_random=False)
        solving: dict[Fact, list[Term]] = {}
        for fact in sorted(self.of_chance, key=lambda x: len(x.variables("symbol"))):
            own = [x for x in _symbols([fact], is_random=False) if x not in settled]
            if own and fact.relation == "=" and not fact.slack.randoms:
                solving[fact] = own
                settled += own
        asked = [equal(x.slack, x.slack) if x in solving else x for x in self.of_chance]
        example.chance = distribute(example, asked, random, manner)
        for fact, symbols in solving.items():
            drawn = Example(example.sizes, dict(example.values), example.chance)
            solved = solve_exactly([fact], symbols, drawn)
            if solved is None:
                raise Undefined
            example.values |= solved

    def _named_by(self, fact: Fact) -> tuple[Term, Term] | None:
        others = [x for x in self.facts if x != fact and x.relation == "="]
        tied = _symbols([x for x in others if x.left != x.right], is_random=False)
        for symbol, moment in (fact.left, fact.right), (fact.right, fact.left):
            is_free = symbol in self.symbols and symbol not in [
                *tied,
                *moment.variables,
            ]
            is_fixed = not (moment.randoms or moment.indices)
            if fact.relation == "=" and is_free and is_fixed:
                return None if "diagonal" in symbol.traits else (symbol, moment)
        return None


def _symbols(facts: Sequence[Fact], is_random: bool) -> list[Term]:
    found = dict.fromkeys(x for fact in facts for x in fact.variables("symbol"))
    return [symbol for symbol in found if bool(symbol.randoms) == is_random]


def _shifted(height: int, width: int, start: int) -> Matrix:
    return Matrix.by((height, width), lambda i, j: int(i == (start + j) % height))


def _is_stated(forms: Sequence[Fact], facts: Sequence[Fact]) -> bool:
    sides = [{x.left, x.right} for x in facts if x.relation == "="]
    return any({form.left, form.right} in sides for form in forms)


def _is_orthonormal(x: Term, facts: Sequence[Fact]) -> bool:
    forms = [orthonormal(x), equal(norm2(x), 1), equal(norm2(x) ** 0.5, 1)]
    if x.is_square:
        forms.append(equal(x @ x.T, forms[0].right))
    return _is_stated(forms, facts)


def _is_projector(x: Term, facts: Sequence[Fact]) -> bool:
    if x.is_scalar or not x.is_square:
        return False
    return _is_stated([equal(x @ x, x), equal(x.T @ x, x)], facts)


def _as_drawn(symbol: Term, facts: Sequence[Fact]) -> Term:
    """The symbol, with the further traits that will help it to satisfy the facts."""
    if symbol.is_diagonal or not symbol.is_square:
        return symbol
    traits = set(symbol.traits)
    for fact in facts:
        is_a_side = symbol in (fact.left, fact.right)
        is_covariance = is_a_side and bool(_symbols([fact], is_random=True))
        if is_covariance or (is_a_side and fact.relation in (">", "≥")):
            traits |= {"symmetric", "positive"}
    parts = parts_of(term for fact in facts for term in fact.terms)
    if any(part.op == "**" and part.args == (symbol,) for part in parts):
        traits |= {"symmetric", "positive", "square"}  # so that its root is whole
    return replace(symbol, traits=tuple(traits))
