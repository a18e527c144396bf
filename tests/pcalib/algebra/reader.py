"""Reads a printed derivation back, by a textbook's conventions, from its HTML alone."""

import re
from fractions import Fraction
from itertools import count

import pytest

from pcalib.algebra import (
    Sum,
    entries,
    first_k,
    gradient,
    identity,
    index,
    inverse,
    k,
    let,
    norm2,
    ones,
    trace,
)
from pcalib.algebra.expressions.facts import Fact, sides
from pcalib.algebra.expressions.terms import Term, as_term
from pcalib.algebra.expressions.vocabulary import Parts

# It comes with the book's tools, which a test of the library alone does without.
BeautifulSoup = pytest.importorskip("bs4").BeautifulSoup
NOISE = {r"\left", r"\right", r"\,", r"\displaystyle"}
RELATIONS = {"=": "=", r"\le": "≤", r"\ge": "≥", ">": ">", r"\ne": "≠"}
ENDINGS = {"+", "-", ")", "}", r"\rVert", *RELATIONS}


def tokens(tex):
    found = re.findall(r"\\[a-zA-Z]+|\\.|\S", tex.replace("{} ", " "))
    return tuple(x for x in found if x not in NOISE)


def size(letter):
    return Term("size", name=letter)


class Formulas:
    """Turns TeX into terms, given what each name and each family of names means."""

    def __init__(self, letters="ndkr"):
        self.letters = dict(zip(letters, "ndkr", strict=True))
        self.names = {(shown,): size(x) for shown, x in self.letters.items()}
        self.families, self.indices, self.rest = {}, {}, ()

    def term(self, tex):
        self.rest = tokens(tex) if isinstance(tex, str) else tex
        term = self.expression()
        assert not self.rest, self.rest
        return term

    def take(self, *openings):
        options = [tokens(x) if isinstance(x, str) else x for x in openings]
        for opening in sorted(options, key=len, reverse=True):
            if self.rest[: len(opening)] == opening:
                self.rest = self.rest[len(opening) :]
                return opening
        return None

    def until(self, closing):
        term = self.expression()
        assert self.take(closing), self.rest
        return term

    def raw(self):
        """The text up to the next closing brace."""
        end = self.rest.index("}")
        text, self.rest = "".join(self.rest[:end]), self.rest[end + 1 :]
        return text

    def expression(self):
        is_negated = self.take("-")
        total, is_open = self.product()
        total = -total if is_negated else total
        while sign := self.take("+", "-"):
            term, also_open = self.product()
            assert also_open or not is_open, "this could be inside the last Σ"
            total, is_open = total + term if sign == ("+",) else total - term, also_open
        return total

    def product(self):
        """A product, and whether it ends in a Σ or ∇ that takes all the rest."""
        total, is_open = self.factor()
        while self.rest and self.rest[0] not in ENDINGS:
            self.take(r"\cdot")
            term, is_open = self.factor()
            total = total * term if total.is_scalar or term.is_scalar else total @ term
        return total, is_open

    def factor(self):
        if self.take(r"\sum_{"):
            return self.summation(), True
        if self.take(r"\nabla_{", r"\frac{\partial}{\partial"):
            variable = self.until("}")
            return gradient(self.product()[0], variable), True
        term = self.atom()
        if self.take(r"^{\top}"):
            term = term.T
        elif self.take("^{"):
            power = Fraction(self.raw())
            term = term**power if term.is_diagonal else inverse(term)
            assert term.is_diagonal or power == -1
        return term, False

    def summation(self):
        letter, start = self.raw().split("=")
        assert self.take("^{")
        stop = self.letters[self.raw()]
        term = self.product()[0]
        over = next((x for x in term.indices if x.name == letter), None)
        if start != "1":
            return Sum((over or index(letter, size(stop))) > k, term)
        is_part = over and over.shape[0] != stop
        assert stop == "k" or not is_part
        return Sum(over <= k if is_part else index(letter, size(stop)), term)

    def atom(self):
        if family := self.take(*((*x, "_", "{") for x in self.families)):
            return self.member(self.families[family[:-2]])
        if self.take(r"\operatorname{tr}("):
            return trace(self.until(")"))
        usual = {
            tokens(f"I_{{{x}}}"): identity(size(y)) for x, y in self.letters.items()
        }
        if name := self.take(*self.names, *usual):
            return (usual | self.names)[name]
        if self.take("("):
            return self.until(")")
        if self.take(r"\frac{"):
            return self.until("}{") / self.until("}")
        if self.take(r"\sqrt{"):
            return self.until("}") ** 0.5
        if self.take(r"\lVert"):
            term = self.until(r"\rVert")
            assert "1" in term.shape or self.take("_{F}")
            return norm2(term) if self.take("^{2}") else norm2(term) ** 0.5
        digits = re.match(r"\d+", "".join(self.rest))[0]
        return as_term(int("".join(self.take(digits))))

    def member(self, parts):
        if self.rest[0].islower() and self.rest[0] not in self.letters:
            letter = self.raw()
            length = size(parts[1].args[2].shape[0])
            return parts[self.indices.setdefault(letter, index(letter, length))]
        place = self.until("}")
        return parts[int(place.name) if place.op == "number" else place]


class Page(Formulas):
    """The hypotheses and the steps that a reader takes from the page."""

    def __init__(self, html, letters="ndkr"):
        super().__init__(letters)
        soup = BeautifulSoup(html, "html.parser")
        self.fresh = ("x" * length for length in count(1))
        for letter, stop in re.findall(r"\\sum_\{(\w)=[^}]*\}\^\{(\w)\}", html):
            if self.letters[stop] != "k":
                self.indices[letter] = index(letter, size(self.letters[stop]))
        notes = {"For": [], "Where": [], "Given": []}
        for row in (soup.details or soup).select(".premise"):
            text = re.sub(r"\\\)\s*\\\(", " ", row.span.get_text())
            notes[row.b.get_text()] = [x.strip() for x in text.split(";")]
        self.hypotheses = [x for item in notes["For"] for x in self.declare(item)]
        for item in notes["Where"]:
            self.define(item)
        self.hypotheses += map(self.fact, notes["Given"])
        first, *rest = ("".join(maths(x.get_text())) for x in soup.select(".line"))
        self.steps, line = [], self.term(first)
        for tex in rest:
            relation, *formula = tokens(tex)
            left, line = sides(line, self.term(tuple(formula)))
            self.steps.append(Fact(left, RELATIONS[relation], line))

    def looks_indexed_by(self, name):
        subscript = name[name.index("_") :] if "_" in name else ()
        is_word = r"\mathrm" in subscript
        return [] if is_word else [x for x in subscript if x in self.indices]

    def declare(self, item):
        names, is_in, space = maths(item)[0].partition(r"\in")
        if not is_in:
            return [self.fact(item)]
        shape = [self.letters[x] for x in tokens(space)[4:] if x in self.letters]
        traits = tuple(re.findall("[a-z]{4,}", item.rpartition(r"\)")[2]))
        for name in map(tokens, names.split(",")):
            symbol = Term(
                "symbol", (), (*shape, "1", "1")[:2], next(self.fresh), traits
            )
            for letter in self.looks_indexed_by(name):  # then it varies with the index
                over = self.indices[letter]
                factors = Term("symbol", (), over.shape, next(self.fresh))
                symbol = entries(factors, "x")[over] * symbol
            self.names.setdefault(name, symbol)
        return []

    def define(self, item):
        first, *others = map(tokens, maths(item))
        if "is a column of" in item:
            self.names[first] = ones(self.term(others[0]))
        elif "is the first" in item:
            whole = self.term(others[1])
            named = whole if whole.op == "symbol" else let("x", whole)
            self.names.setdefault(first, first_k(named))
        elif has := re.search("has ([a-z]+)", item):
            kind = has[1].replace("diagonal", "diagonal entries")
            letter = others[0][: others[0].index("_")]
            self.families.setdefault(letter, Parts(kind, self.term(first), "x"))
        else:
            name, meaning = first[: first.index("=")], first[first.index("=") + 1 :]
            meaning = self.term(meaning)
            for x in meaning.indices:  # what does not look indexed is one fixed thing
                if x.name not in self.looks_indexed_by(name):
                    meaning = meaning.renamed(x, "z")
            self.names.setdefault(name, meaning)

    def fact(self, item):
        self.rest, *ranges = map(tokens, maths(item))
        left = self.expression()
        if self.rest:
            relation, right = RELATIONS[self.rest[0]], self.term(self.rest[1:])
        else:
            relation, right = "≠" if "is invertible" in item else ">", 0
        where = None
        for letter, *limit in ranges:
            if limit:
                over = self.indices[letter]
                where = over > k if limit[0] == ">" else over <= k
        left, right = sides(left, right)
        return Fact(left, relation, right, where)


def maths(text):
    return re.findall(r"\\\((.*?)\\\)", text)
