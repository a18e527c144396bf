"""Shows that a term is zero, by some equations."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import islice, product, takewhile

import sympy as sp

from ..expressions.facts import Fact
from ..expressions.terms import Shape, Term
from .combining import essence, is_combination
from .expand import Expansion, blocks_of, unity
from .gathering import gather
from .knowing import known_from
from .known import Known
from .letters import Letter, OutOfReach
from .numbers import as_number, entry_of, vanishes
from .polynomials import (
    Polynomial,
    letters_in,
    monomial,
    multiply,
    name_for,
    subtract,
    transpose,
)
from .powers import WHOLES
from .substitution import Equation, Rule, rewrite, rules_of

ATTEMPTS = 16  # choices of a direction for each equation


@cache
def is_zero(term: Term, facts: tuple[Fact, ...], thorough: bool = False) -> bool:
    search = Search(term, facts)
    return search.by_substitution() or (thorough and search.by_combination())


class Search:
    def __init__(self, term: Term, facts: Sequence[Fact]) -> None:
        self.term = term
        self.known = known_from(facts, term)
        self.expand = Expansion(self.known)
        self.equations: list[Equation] = []
        self.invertible: list[tuple[Polynomial, str]] = []
        for fact in facts:
            with suppress(OutOfReach):
                self._read(fact)

    def _read(self, fact: Fact) -> None:
        if fact.relation == "=":
            left = tuple(self.expand(fact.left))
            whole = Equation(self.expand(fact.slack), fact.left.shape, left)
            self.equations += _block_by_block(whole)
        elif fact.relation == "≠" and not (fact.where or fact.left.is_scalar):
            self.invertible.append((self.expand(fact.left), fact.left.shape[0]))

    @cached_property
    def zeros(self) -> list[sp.Expr]:
        numbers = [as_number(x.zero) for x in self.equations if x.is_scalar]
        return [essence(number, self.known) for number in numbers]

    def by_substitution(self) -> bool:
        return any(self._comes_to_zero(*attempt) for attempt in self._attempts())

    def by_combination(self) -> bool:
        """With the first two forms of the term: as it is, and rewritten inside."""
        for goal, _ in islice(self._attempts(), 2):
            sides = [goal, *(equation.zero for equation in self.equations)]
            equations = [*self.equations, *_definitions(_new_letters(sides))]
            for equation in self.equations:
                for zero, shape, _ in self._cancelled(equation, goal):
                    equations.append(Equation(self._rewrite([], zero), shape))
            is_scalar = self.term.is_scalar
            if is_combination(goal, equations, self.known, self.zeros, is_scalar):
                return True
        return False

    def _attempts(self) -> Iterator[tuple[Polynomial, Sequence[Rule]]]:
        """A form of the term, and the rules to use on it."""
        choices = [rules_of(equation, self.known) for equation in self.equations]
        for rules in islice(product(*filter(None, choices)), ATTEMPTS):
            plain = None
            with suppress(OutOfReach):
                plain = self.expand(self.term)
                yield plain, rules
            with suppress(OutOfReach):
                inner = Expansion(self.known, partial(self._rewrite, rules))(self.term)
                if inner != plain:
                    yield inner, rules

    def _rewrite(self, rules: Sequence[Rule], p: Polynomial) -> Polynomial:
        sides = [p, *(equation.zero for equation in self.equations)]
        everything = [*_own_rules(tuple(_new_letters(sides)), self.known), *rules]
        return rewrite(everything, p) if everything else p

    def _comes_to_zero(self, goal: Polynomial, rules: Sequence[Rule]) -> bool:
        if vanishes(goal):
            return True
        for multiple in self._multiples(goal):
            p = self._rewrite(rules, multiple)
            if vanishes(p, self.zeros):
                return True
            gathered = gather(p)
            if gathered != p and vanishes(self._rewrite(rules, gathered), self.zeros):
                return True
        return False

    def _multiples(self, goal: Polynomial) -> Iterator[Polynomial]:
        """It is enough that M (a − b) be zero, for an invertible M."""
        yield goal
        height, width = self.term.shape
        inverted = [x for x in _new_letters([goal]) if x.power < 0]
        wholes = [(_whole(letter), letter.rows) for letter in inverted]
        matrices = {name_for(p): (p, size) for p, size in [*self.invertible, *wholes]}
        for matrix, size in matrices.values():
            if size == height:
                yield multiply(matrix, goal)
            if size == width:
                yield multiply(goal, matrix)

    def _cancelled(self, equation: Equation, goal: Polynomial) -> Iterator[Equation]:
        """Ψ⁻¹ a = Ψ⁻¹ b → a = b, and Xᵀ X β = Xᵀ y → β = (Xᵀ X)⁻¹ Xᵀ y"""
        height, width = equation.shape
        letters = [x for p in (equation.zero, goal) for x in letters_in(p)]
        inverted = dict.fromkeys(x for x in letters if x.power < 0 and x.rows != "1")
        multipliers = [(p, size) for p, size in self.invertible if len(p) == 1]
        for letter in inverted:
            multipliers.append((monomial((letter,)), letter.rows))
            multipliers.append((_reciprocal(letter), letter.rows))
        multipliers += self._undone_ends(equation.zero)
        for matrix, size in multipliers:
            on_left = multiply(matrix, equation.zero) if size == height else None
            if on_left:
                yield Equation(on_left, equation.shape)
            if size == width:
                yield Equation(multiply(equation.zero, matrix), equation.shape)
            if on_left and size == width:
                yield Equation(multiply(on_left, matrix), equation.shape)

    def _undone_ends(self, p: Polynomial) -> Iterator[tuple[Polynomial, str]]:
        """For U Γ⁻¹ D: D⁻¹ Γ, if those are diagonal and positive."""

        def is_positive(letter: Letter) -> bool:
            if letter.kind != "diagonal":
                return False
            return self.known.is_positive(entry_of(letter), letter.rows)

        ends = [tuple(takewhile(is_positive, x)) for y, _ in p for x in (y, y[::-1])]
        for end in dict.fromkeys(filter(None, ends)):
            yield monomial(tuple(x.to_the(-x.power) for x in end)), end[0].rows


def _new_letters(polynomials: Iterable[Polynomial]) -> list[Letter]:
    letters = [letter for p in polynomials for letter in letters_in(p)]
    return list(dict.fromkeys(x for x in letters if x.name in WHOLES))


def _whole(letter: Letter) -> Polynomial:
    whole = WHOLES[letter.name]
    return transpose(whole) if letter.transposed else whole


def _reciprocal(letter: Letter) -> Polynomial:
    if letter.name in WHOLES and letter.power == -1:
        return _whole(letter)
    return monomial((letter.to_the(-letter.power),))


@cache
def _own_rules(letters: tuple[Letter, ...], known: Known) -> list[Rule]:
    return [rule for x in _definitions(letters) for rule in rules_of(x, known)[:1]]


def _definitions(new_letters: Iterable[Letter]) -> Iterator[Equation]:
    """If M stands for A + B: (A + B) M⁻¹ = I and M⁻¹ (A + B) = I, or A + B = M."""
    letters = [x._replace(transposed=False) for x in new_letters]
    rooted = {letter.name for letter in letters if letter.power != -1}
    for letter in dict.fromkeys(letter.to_the(1) for letter in letters):
        whole, shape = _whole(letter), (letter.rows, letter.rows)
        if letter.name in rooted:
            yield Equation(subtract(whole, monomial((letter,))), shape, tuple(whole))
            continue
        inverse, one = monomial((letter.to_the(-1),)), unity(letter.rows)
        for side in multiply(whole, inverse), multiply(inverse, whole):
            yield from _block_by_block(Equation(subtract(side, one), shape))


def _block_by_block(equation: Equation) -> Iterator[Equation]:
    """[A, B] = [C, D] → A = C, and B = D"""
    if not any("+" in size for size in equation.shape):
        yield equation
        return
    rows, columns = map(selectors, equation.shape)
    for (above, height), (beside, width) in product(rows, columns):
        block = multiply(transpose(above), equation.zero, beside)
        shape: Shape = height, width
        if block:
            yield Equation(block, shape)


def selectors(size: str) -> list[tuple[Polynomial, str]]:
    """For each block: the columns of the identity that pick it, and its size."""
    if "+" not in size:
        return [(monomial(()), size)]
    return [(monomial((block,)), block.columns) for block in blocks_of(size)]
