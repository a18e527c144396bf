"""When two lines count as the same line, written in two ways."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction

from ..expressions.products import transposed
from ..expressions.terms import BINDERS, NAMED, Term

Product = tuple[Fraction, Hashable]  # its constant, and the rest of it


@dataclass(frozen=True)
class Outline:
    """A line's form, apart from brackets, the order of summands and of numbers, the
    names of dummy indices and, if `turns`, which way round a number is written.

    If `tidies`, also apart from padding: 0, I, like terms, and x² for x x.
    """

    turns: bool
    tidies: bool = False

    def __call__(self, term: Term) -> Hashable:
        products = [self._product(summand) for summand in _summands(term)]
        if not self.tidies:
            return frozenset(Counter(products).items())
        totals: dict[Hashable, Fraction] = {}
        for constant, rest in products:
            totals[rest] = totals.get(rest, Fraction(0)) + constant
        return frozenset(item for item in totals.items() if item[1])

    def summands(self, term: Term) -> Counter[Product]:
        """Those that are not zero, with no like terms collected."""
        products = map(self._product, _summands(term))
        return Counter(product for product in products if product[0])

    def _product(self, term: Term) -> Product:
        constant = Fraction(1)
        numbers: Counter[Hashable] = Counter()
        word: list[Term] = []
        for factor, power in self._factors(term, 1):
            if factor.op == "number" or (self.tidies and factor.op == "zero"):
                constant *= Fraction(factor.name or 0) ** power
            elif not (self.tidies and factor.op == "identity"):
                word.append(factor)
                if number := _take_number(word):
                    key = self._number(number)
                    numbers[key if self.tidies else (power, key)] += power
        powers = frozenset(item for item in numbers.items() if item[1])
        return constant, (powers, *map(self._factor, word))

    def _number(self, word: list[Term]) -> Hashable:
        ways = [word]
        if self.turns:
            ways.append([transposed(factor) for factor in reversed(word)])
        return frozenset(tuple(map(self._factor, way)) for way in ways)

    def _factor(self, term: Term) -> Hashable:
        a, b = term.operands
        if term.op in BINDERS:
            (index,) = b.indices
            body = a.renamed(index, f"#{_nesting(a)}")
            return term.op, b.op, b.name if b.args else "", b.shape, self(body)
        if term.op in NAMED or not term.args:
            return term
        if term.op == "inverse":  # it prints as this power does
            return "**", "-1", self(a)
        if term.op in ("+", "-"):
            return self(term)
        return term.op, term.name, *map(self, term.written)

    def _factors(self, term: Term, power: int) -> list[tuple[Term, int]]:
        """Each with the power 1, or -1 for a divisor."""
        a, b = term.operands
        if term.op in ("*", "@", "bracket"):
            return [x for arg in term.args for x in self._factors(arg, power)]
        if term.op == "/":
            return self._factors(a, power) + self._factors(b, -power)
        if term.op == "neg":
            return [(Term("number", name="-1"), 1), *self._factors(a, power)]
        if self.tidies and term.op == "**" and term.name.isdigit():
            return self._factors(a, power) * int(term.name)
        if self.tidies and term.op == "T" and _without_brackets(a).op == "T":
            return self._factors(_without_brackets(a).args[0], power)
        return [(term, power)]


def _without_brackets(term: Term) -> Term:
    return _without_brackets(term.args[0]) if term.op == "bracket" else term


def _take_number(word: list[Term]) -> list[Term]:
    """If the word ends with a row, ..., a column, that is a number. It is cut off."""
    rows = [at for at, factor in enumerate(word) if factor.shape[0] == "1"]
    if not rows or word[-1].shape[1] != "1":
        return []
    number = word[rows[-1] :]
    del word[rows[-1] :]
    return number


def _nesting(term: Term) -> int:
    return max(map(_nesting, term.args), default=0) + (term.op in BINDERS)


def _summands(term: Term) -> list[Term]:
    a, b = term.operands
    if term.op in ("+", "bracket"):
        return [x for arg in term.args for x in _summands(arg)]
    if term.op == "-":
        return [*_summands(a), -b]
    return [term]
