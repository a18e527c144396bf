"""The grammar of a typed line.

A line is a sum of products. In a product, factors stand side by side or have *, · or /
between them, and a Σ or a ∇ takes in all that follows it.
"""

import operator
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..expressions.errors import IllFormed, require
from ..expressions.facts import Relation
from ..expressions.terms import Term
from .atoms import atom
from .cursor import Cursor, Unreadable
from .exponents import with_powers
from .grammar import FACTOR, Grammar
from .letters import Letters
from .operations import Readings, apply, dot, over, tidied, times
from .spelling import ONES

LONGEST, DEEPEST = 600, 20  # characters, and brackets within brackets
MOST_DOUBTS = 6
RELATIONS: dict[str, Relation] = {"=": "=", "≤": "≤", "≥": "≥", "⟹": "⟹", "⟺": "⟺"}
PRODUCTS = {"": times, "*": times, "·": dot, ".": dot, "/": over}


class Side(NamedTuple):
    relation: Relation | None  # the one before it, if any
    readings: Readings


class Factor(NamedTuple):
    sign: str
    readings: Readings
    start: int
    end: int


def read(typed: str, letters: Letters) -> list[Side]:
    """One side, or several if the reader typed an equation. Raises `Unreadable`."""
    return interpretations(typed, letters)[0]


def interpretations(typed: str, letters: Letters) -> list[list[Side]]:
    """Every way in which the line makes sense, the usual way first."""
    if len(typed) > LONGEST:
        complaint = f"A line has at most {LONGEST} characters."
        raise Unreadable(complaint, LONGEST, len(typed))
    outcomes = list(_attempts(Cursor(typed), letters))
    found = [x for x in outcomes if isinstance(x, list)]
    if not found:
        raise next(x for x in outcomes if isinstance(x, Unreadable))
    return found


def _attempts(cursor: Cursor, letters: Letters) -> Iterator[list[Side] | Unreadable]:
    may_have_ones = re.search(rf"(?<![\d^-])1|{ONES}", cursor.text)
    for own in letters.with_each_length_of_ones() if may_have_ones else [letters]:
        usual = Parser(cursor.copy(), own)
        yield usual.outcome()
        doubts = range(min(usual.doubts, MOST_DOUBTS))
        choices = [[doubt] for doubt in doubts]
        if len(doubts) > 1:
            choices.append([*doubts])
        for otherwise in choices:
            yield Parser(cursor.copy(), own, otherwise).outcome()


class Parser(Grammar):
    def outcome(self) -> list[Side] | Unreadable:
        try:
            return self.line()
        except Unreadable as error:
            return error

    def line(self) -> list[Side]:
        cursor = self.cursor
        sides: list[Side] = []
        while (found := cursor.take("([=≤≥⟹⟺])=?")) or not sides:
            start, readings = cursor.ahead, self.sum()
            with cursor.blaming(start):
                relation = RELATIONS[found[1]] if found else None
                sides.append(Side(relation, apply(tidied, readings)))
        if not cursor.take("[.,;]? *$"):
            raise self.unexpected()
        return sides

    def sum(self) -> Readings:
        cursor = self.cursor
        start, total = cursor.ahead, self.product()
        while sign := cursor.take("[+-]"):
            add = operator.add if "+" in sign[0] else operator.sub
            other = self.product()
            with cursor.blaming(start):
                total = apply(add, total, other)
        return total

    def product(self, is_bare_argument: bool = False) -> Readings:
        """A function's argument with no brackets, as in tr A B, ends at a sign."""
        cursor = self.cursor
        start, leading = cursor.ahead, cursor.take("[+-]")
        factors = [self._factor_after("")]
        while not (is_bare_argument and self.sees_a_function()):
            sign = None if is_bare_argument else cursor.take(r"[*·/]|\.(?![.0-9]| *$)")
            if not sign and not self.factor_follows():
                break
            factors.append(self._factor_after(sign[0][-1] if sign else ""))
        total = self._multiplied(factors)
        if leading and "-" in leading[0]:
            with cursor.blaming(start):
                return apply(operator.neg, total)
        return total

    def factor(self) -> Readings:
        self.open.append("")
        with self.cursor.blaming(self.cursor.ahead):
            require(len(self.open) <= 2 * DEEPEST, "too much is nested here")
            readings = with_powers(self, atom(self))
        self.open.pop()
        return readings

    def factor_follows(self) -> bool:
        cursor = self.cursor
        if not cursor.sees(r"\|"):
            return bool(cursor.sees(FACTOR))
        inside = "".join(self.open)
        if not inside.endswith("|"):
            return True
        # Within a length, a bar closes it, unless there are bars enough for another.
        spare = cursor.text.count("|", cursor.at) - inside.count("|")
        return spare >= 2 and bool(cursor.sees(rf"\| *(?:{FACTOR})"))

    def _factor_after(self, sign: str) -> Factor:
        cursor, start = self.cursor, self.cursor.ahead
        is_negative = sign and cursor.take("-")
        readings = self.factor()
        if is_negative:
            with cursor.blaming(start):
                readings = apply(operator.neg, readings)
        return Factor(sign, readings, start, cursor.at)

    def _multiplied(self, factors: list[Factor]) -> Readings:
        """From the left, but in S u'u and a / u'u the number u'u comes first."""
        first, *rest = factors
        total = first.readings
        while rest:
            sign, readings, _, end = rest.pop(0)
            with self.cursor.blaming(first.start, end):
                if sign == "/":
                    readings = self._divisor(readings, end, rest)
                try:
                    total = apply(PRODUCTS[sign], total, readings)
                except IllFormed:
                    number = _number_from(readings, rest)
                    if not number:
                        raise
                    total = apply(PRODUCTS[sign], total, number)
        return total

    def _divisor(self, readings: Readings, end: int, rest: list[Factor]) -> Readings:
        """a / b c may mean a / (b c). Then c is taken out of `rest`."""
        while rest and _may_be_below(readings[0], end, rest[0]):
            if not self.reads_otherwise():
                break
            _, other, _, end = rest.pop(0)
            readings = apply(times, readings, other)
        return readings


def _may_be_below(divisor: Term, end: int, factor: Factor) -> bool:
    """Not in 1/2 a, nor in 1/n tr(A), which nobody reads in two ways."""
    term = factor.readings[0]
    if factor.sign or not (term.is_scalar and divisor.is_scalar):
        return False
    if factor.start == end:
        return term.op not in ("sum", "prod", "gradient", "partial")
    return divisor.op != "number" and term.op in ("symbol", "let", "part", "**")


def _number_from(row: Readings, rest: list[Factor]) -> Readings:
    """The number that a row and the next factors make. It takes them out of `rest`."""
    row = [x for x in row if x.shape[0] == "1"]
    while row and rest and rest[0].sign != "/":
        try:
            row = apply(times, row, rest.pop(0).readings)
        except IllFormed:
            break
        if numbers := [x for x in row if x.is_scalar]:
            return numbers
    return []
