"""The grammar of a typed line.

A line is a sum of products. In a product, factors stand side by side or have *, · or /
between them, and a Σ or a ∇ takes in all that follows it.
"""

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from sympy.core.alphabets import greeks

from pcalib.algebra import IllFormed, Sum, bracket, gradient, inverse, norm2, trace
from pcalib.algebra.expressions.errors import require
from pcalib.algebra.expressions.facts import Relation
from pcalib.algebra.expressions.terms import Term, as_term

from .cursor import Cursor, Unreadable
from .letters import Letters
from .operations import Readings, apply, bare, dot, over, power, tidied, times
from .spelling import ONES
from .subscripts import RANGE, Subscripts

LONGEST, DEEPEST = 400, 20  # characters, and brackets within brackets
NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}"
FACTOR = rf"[A-Za-z0-9\\({{\[{ONES}]|\.[0-9]"  # how one can start, unless with a bar
RELATIONS: dict[str, Relation] = {"=": "=", "≤": "≤", "≥": "≥"}
CLOSING = {"(": ")", "[": "]", "{": "}"}
PRODUCTS = {"": times, "*": times, "·": dot, ".": dot, "/": over}
FUNCTIONS: dict[str, Callable[[Term], Term]] = {
    "tr": trace,
    "Tr": trace,
    "trace": trace,
    "inv": inverse,
    "inverse": inverse,
    "norm2": norm2,
    "sqrt": lambda x: power(x, Fraction(1, 2)),
}
KEYWORDS = {*FUNCTIONS, "sum", "Sum", "Sigma", "grad", "frac"}
DERIVATIVE = r"(?:d|\\partial) */ *(?:d|\\partial)|(\\frac\{\\partial *\}\{\\partial)"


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
    if len(typed) > LONGEST:
        raise Unreadable(
            f"A line has at most {LONGEST} characters.", LONGEST, len(typed)
        )
    return Parser(Cursor(typed), letters).line()


class Parser:
    def __init__(self, cursor: Cursor, letters: Letters) -> None:
        self.cursor, self.letters = cursor, letters
        self.subscripts = Subscripts(cursor, letters)
        self.open: list[str] = []  # the brackets and bars that we are inside
        self.words = {word: word for word in KEYWORDS | letters.stems}
        if "lambda" in letters.stems:
            self.words["lam"] = "lambda"

    def line(self) -> list[Side]:
        cursor, sides = self.cursor, list[Side]()
        while (relation := cursor.take("([=≤≥])=?")) or not sides:
            start, readings = cursor.ahead, self.sum()
            with cursor.blaming(start):
                sign = RELATIONS[relation[1]] if relation else None
                sides.append(Side(sign, apply(tidied, readings)))
        if not cursor.take("[.,;]? *$"):
            raise self._unexpected()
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

    def product(self) -> Readings:
        cursor, factors = self.cursor, list[Factor]()
        first, leading = cursor.ahead, cursor.take("[+-]")
        while True:
            sign = cursor.take(r"[*·/]|\.(?![0-9]| *$)") if factors else None
            if factors and not sign and not self._factor_follows():
                break
            start, minus = cursor.ahead, sign and cursor.take("-")
            readings = self.factor()
            with cursor.blaming(start):
                readings = apply(operator.neg, readings) if minus else readings
            factors.append(
                Factor(sign[0][-1] if sign else "", readings, start, cursor.at)
            )
        total = self._multiplied(factors)
        with cursor.blaming(first):
            return (
                apply(operator.neg, total) if leading and "-" in leading[0] else total
            )

    def factor(self) -> Readings:
        cursor, start = self.cursor, self.cursor.ahead
        self.open.append("")
        with cursor.blaming(start):
            require(len(self.open) <= 2 * DEEPEST, "too much is nested here")
            readings = self._with_powers(self._atom())
        self.open.pop()
        return readings

    def _multiplied(self, factors: list[Factor]) -> Readings:
        """From the left, but in S u'u and a / u'u the number u'u comes first."""
        first, *rest = factors
        total = first.readings
        while rest:
            sign, readings, _, end = rest.pop(0)
            with self.cursor.blaming(first.start, end):
                try:
                    total = apply(PRODUCTS[sign], total, readings)
                except IllFormed:
                    if not (number := _number_from(readings, rest)):
                        raise
                    total = apply(PRODUCTS[sign], total, number)
        return total

    def _factor_follows(self) -> bool:
        cursor = self.cursor
        if not cursor.sees(r"\|"):
            return bool(cursor.sees(FACTOR))
        inside = "".join(self.open)
        if not inside.endswith("|"):
            return True
        # Within a length, a bar closes it, unless there are bars enough for another.
        spare = cursor.text.count("|", cursor.at) - inside.count("|")
        return spare >= 2 and bool(cursor.sees(rf"\| *(?:{FACTOR})"))

    def _atom(self) -> Readings:
        cursor, start = self.cursor, self.cursor.ahead
        if found := cursor.take(NUMBER):
            return self._number(Fraction(found[0].strip()))
        if cursor.take(ONES):
            require(self.letters.ones, "there is no column of ones here")
            return self.letters.ones
        if cursor.sees(r"\{"):  # as in TeX, braces group without being seen
            return self._group()
        if cursor.sees(r"[(\[]"):
            return apply(bracket, self._group())
        if cursor.sees(r"\|"):
            return self._length()
        if found := cursor.take(DERIVATIVE):
            return self._gradient(closing=r"\}" if found[1] else "")
        if not cursor.sees(r"\\?[A-Za-z]"):
            raise self._unexpected()
        word = self._word()
        is_matrix = word == "Sigma" and word in self.letters.stems
        if word in ("sum", "Sum", "Sigma") and (not is_matrix or self._sees_range()):
            return self._summation()
        if word == "grad":
            return self._gradient(closing="")
        if word == "frac":
            return apply(over, self._group(), self._group())
        if word in FUNCTIONS and word not in self.letters.stems:
            return self._sized(apply(FUNCTIONS[word], self._argument(word)))
        readings = self.subscripts.named(word)
        if cursor.sees("[2-9]", touching=True):
            complaint = "{} could be a power, a subscript or a product: use ^, _ or *."
            raise cursor.fault(complaint, start, cursor.at + 1)
        return readings

    def _number(self, value: Fraction) -> Readings:
        cursor, ones = self.cursor, self.letters.ones
        if cursor.sees("[0-9]" if not ones else "[02-9]") or cursor.sees(",[0-9]"):
            complaint = (
                "Two numbers meet here: write 0.5 for a half, 2*3 for a product."
            )
            raise cursor.fault(complaint, cursor.at - 1, cursor.ahead + 1)
        if value == 1 and ones:
            is_transposed = cursor.sees(r"'|\^ *[{(]?T")
            return ones if is_transposed else [as_term(1), *ones]
        return [as_term(value), *(self.letters.zeros() if value == 0 else [])]

    def _word(self) -> str:
        """The longest name in play, so that uSu is three letters and xbar is one."""
        cursor, start = self.cursor, self.cursor.ahead
        is_command = bool(cursor.take(r"\\"))
        words = [x for x in self.words if len(x) > 1 or not is_command]
        if found := cursor.take("|".join(sorted(words, key=len, reverse=True))):
            return self.words[found[0].strip()]
        cursor.take("[A-Za-z]*")
        run = re.search("[A-Za-z]*$", cursor.text[: cursor.at])
        start = min(start, run.start()) if run else start
        word = cursor.text[start : cursor.at].lstrip("\\")
        other = word[:1].swapcase() + word[1:]
        if other in self.letters.stems:
            raise cursor.fault(
                f"There is no {{}} here. Capitals matter: {other}?", start
            )
        if word in self.letters.indices:
            raise cursor.fault(
                f"{{}} is an index: put _ before it, as in x_{word}.", start
            )
        is_one = len(word) == 1 or word.lower() in greeks or is_command
        said = (
            "There is no {} in this derivation."
            if is_one
            else "{} holds a letter that is not in this derivation."
        )
        raise cursor.fault(said, start)

    def _group(self) -> Readings:
        cursor, start = self.cursor, self.cursor.ahead
        if not (found := cursor.take(r"[({\[]")):
            raise cursor.fault("A bracket is missing here.", start, start + 1)
        return self._inside(found[0][-1], start)

    def _inside(self, opening: str, start: int) -> Readings:
        cursor = self.cursor
        self.open.append(opening)
        readings = self.sum()
        self.open.pop()
        if cursor.take(re.escape(CLOSING.get(opening, opening))):
            return readings
        if not cursor.sees(r"$|[)}\]|=≤≥]"):
            raise self._unexpected()
        kind = "bar" if opening == "|" else "bracket"
        raise cursor.fault(f"This {kind} is never closed.", start, start + 1)

    def _argument(self, function: str) -> Readings:
        """In brackets; or without, as in tr U'SU and √λ."""
        if self.cursor.sees(r"[({\[]"):
            return self._group()
        return self.product() if FUNCTIONS[function] is trace else self.factor()

    def _length(self) -> Readings:
        cursor, start = self.cursor, self.cursor.ahead
        cursor.take(r"\|")
        squares = self._sized(apply(norm2, self._inside("|", start)))
        kind = r"_ *(?:\{ *[F2] *\}|[F2])"
        cursor.take(kind)
        exponent = self._exponent()
        exponent = Fraction(1) if exponent is None else exponent
        cursor.take(kind)
        return (
            squares if exponent == 2 else apply(lambda x: x ** (exponent / 2), squares)
        )

    def _sized(self, readings: Readings) -> Readings:
        """tr(I) is a number whatever the size, so that no neighbour can decide it."""
        inner = readings[0].args[0]
        is_vague = inner.op == "identity" and len(self.letters.sizes) > 1
        if is_vague and re.search(r"I *[)|]?$", self.cursor.text[: self.cursor.at]):
            choices = " or ".join(f"I_{size}" for size in self.letters.sizes)
            raise IllFormed(f"say which identity you mean: {choices}")
        return readings

    def _with_powers(self, readings: Readings) -> Readings:
        cursor = self.cursor
        transpose = r"'|\^ *(?:[{(] *[Tt'] *[})]|[Tt'])"
        transpose += "" if "T" in self.letters.stems else "|T(?!r)"
        while True:
            if cursor.take(transpose):
                readings = apply(lambda x: x.T, readings)
            elif cursor.take(r"\^ *(?:[{(] *-T *[})]|-T)"):
                readings = apply(lambda x: inverse(x).T, readings)
            elif (exponent := self._exponent()) is not None:
                readings = apply(partial(power, exponent=exponent), readings)
            else:
                return readings

    def _exponent(self) -> Fraction | None:
        cursor, start = self.cursor, self.cursor.ahead
        if not cursor.take(r"\^"):
            return None
        fraction = rf"-? *(?:{NUMBER})(?: */ *[1-9])?"
        found = cursor.take(rf"[{{(] *({fraction}) *[}})]|(-?1/2|-?(?:{NUMBER}))")
        if not found:
            raise cursor.fault("After ^ comes T or a number.", start, cursor.ahead + 1)
        top, _, bottom = (found[1] or found[2]).replace(" ", "").partition("/")
        return Fraction(top) / int(bottom or 1)

    def _sees_range(self) -> bool:
        """Is this Σ a sum, on a page that also has the matrices Σ and Σ_k?"""
        found = self.cursor.sees(RANGE)
        return bool(found and found["letter"] not in self.letters.subscripts("Sigma"))

    def _summation(self) -> Readings:
        cursor, start = self.cursor, self.cursor.ahead
        indices = "|".join(self.letters.indices) or "(?!)"
        is_python = cursor.take(r"\( *(?P<letter>[a-z]) *,")
        found = (
            is_python or cursor.take(RANGE) or cursor.take(rf"(?P<letter>{indices}) ")
        )
        if not found and cursor.sees("_"):
            complaint = "Below a sum comes its index, as in sum_j or sum_{j>k}."
            raise cursor.fault(complaint, start, cursor.ahead + 2)
        limits = found.groupdict() if found else {}
        with self.subscripts.summing(limits.get("letter") or "") as dummy:
            body = self._inside("(", start) if is_python else self.product()
        if not found:
            require(len(body[0].indices) == 1, "say what to sum over, as in sum_j")
            (dummy.index,) = body[0].indices
        over_what = self.subscripts.range_of(dummy, limits)
        return apply(lambda x: Sum(over_what, x), body)

    def _gradient(self, closing: str) -> Readings:
        cursor = self.cursor
        if cursor.take(r"_? *[{\[]|_ *\("):
            closing = r"[})\]]"
        cursor.take("_")
        complaint = "say which letter moves, as in grad_u"
        require(cursor.sees(r"\\?[A-Za-z]"), complaint)
        word = self._word()
        require(word in self.letters.stems, complaint)
        variable = self.subscripts.named(word)[0]
        require(cursor.take(closing), complaint)
        return apply(lambda x: gradient(bare(x), variable), self.product())

    def _unexpected(self) -> Unreadable:
        cursor, at = self.cursor, self.cursor.ahead
        complaints = {
            "$": "Something is missing at the end.",
            r"[)}\]]": "Something is missing before this bracket."
            if "".join(self.open)
            else "This bracket closes nothing.",
            "[<>]": "Begin the line with =, ≤ or ≥. You can type <= and >=.",
            "[-+*·/^'=≤≥]": "Something is missing before {}.",
            "_": "A subscript goes straight after its letter.",
        }
        said = (y for x, y in complaints.items() if cursor.sees(x))
        return cursor.fault(next(said, "{} has no meaning here."), at, at + 1)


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
