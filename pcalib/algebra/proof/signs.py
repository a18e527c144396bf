"""Shows that a term is positive, not negative, or invertible.

A matrix is positive, or not negative, if it is symmetric and its eigenvalues are so.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from ..expressions.facts import ORDERS, Fact
from ..expressions.products import chains, factors, product
from ..expressions.table import Table
from ..expressions.terms import Term, as_term, size_named, zero
from .equations import is_zero
from .expand import Expansion
from .knowing import known_from
from .letters import OutOfReach
from .numbers import as_number, is_diagonal


@dataclass(frozen=True)
class Signs:
    facts: tuple[Fact, ...]
    ranges: frozenset[Term] = frozenset()  # of the indices of the sums around us

    def shows(self, term: Term, strictly: bool = False) -> bool:
        rule = SIGNS.get(term.op)
        if rule and rule(term, self, strictly):
            return True
        if self.is_stated(term, (">",) if strictly else (">", *ORDERS)):
            return True
        if strictly and self.is_stated(term, ("≠",)) and self.shows(term):
            return True  # Xᵀ X is not negative, so if invertible it is positive
        if any(signs.shows(other, strictly) for other, signs in self._equals(term)):
            return True
        return self._by_factors(term, strictly)

    def is_invertible(self, term: Term) -> bool:
        rule = INVERTIBLE.get(term.op)
        if "invertible" in term.traits or (rule and rule(term, self)):
            return True
        if self.is_stated(term, ("≠",)) or self.shows(term, strictly=True):
            return True
        if any(signs.is_invertible(other) for other, signs in self._equals(term)):
            return True
        with suppress(OutOfReach):
            known = known_from(self.facts, term)
            p = Expansion(known)(term) if term.is_scalar else {}
            return bool(p) and known.is_nonzero(as_number(p))
        return False

    def has_full_rank(self, columns: Term) -> bool:
        """Whether no combination of its columns is zero."""
        if columns.meaning.op in ("index", "position", "ones", "selector"):
            return True
        if columns.is_square:
            return self.is_invertible(columns)
        gram = columns.T @ columns
        if self.is_stated(gram, (">", "≠")):
            return True
        return any(x.shows(other, True) for other, x in self._equals(gram))

    def is_stated(self, term: Term, relations: tuple[str, ...]) -> bool:
        """Equations help to match what is positive or invertible, and no more."""
        equations = tuple(fact for fact in self.facts if fact.relation == "=")
        for fact in self.facts:
            if fact.relation not in relations:
                continue
            helping = () if fact.relation in ORDERS else equations
            for subject in self._subjects(fact):
                if subject.shape == term.shape and _are_equal(subject, term, helping):
                    return True
        return False

    def are_equal(self, a: Term, b: Term) -> bool:
        return _are_equal(a, b, tuple(x for x in self.facts if x.relation == "="))

    def is_kept(self, place: Term, cut: str) -> bool:
        if place.op == "index":
            return (place <= size_named(cut)) in self.ranges
        return place.args[0] in (size_named(cut), as_term(1))

    def _subjects(self, fact: Fact) -> Iterator[Term]:
        """What the fact gives a sign to. For every λⱼ, it gives that sign to Λ."""
        larger, smaller = fact.slack.args
        subject = larger if smaller == zero(larger.shape) else fact.slack
        if fact.where is None or fact.where in self.ranges:
            yield subject
        if subject.traits != ("diagonal entries",):
            return
        _, whole, place = subject.args
        if place.op != "index" or not whole.is_diagonal:
            return
        if fact.where is None:
            yield whole
        elif fact.where.op == "kept" and fact.where.args == (place,):
            yield corner(whole, fact.where.name)

    def _equals(self, term: Term) -> Iterator[tuple[Term, Signs]]:
        """Given C = B Bᵀ + σ² I, C has the sign of that. Each equation serves once."""
        for fact in self.facts:
            if fact.relation == "=" and term in (fact.left, fact.right):
                other = fact.right if term == fact.left else fact.left
                rest = tuple(x for x in self.facts if x != fact)
                yield other, replace(self, facts=rest)

    def _by_factors(self, term: Term, strictly: bool) -> bool:
        """a² − 2 a b + b² → (a − b)²"""
        if not term.is_diagonal:
            return False
        with suppress(OutOfReach):
            known = known_from(self.facts, term)
            p = Expansion(known)(term)
            if not p:
                return not strictly
            if is_diagonal(p):
                return known.is_positive(as_number(p), term.shape[0], not strictly)
        return False


SIGNS = Table[Callable[[Term, Signs, bool], bool]]()
INVERTIBLE = Table[Callable[[Term, Signs], bool]]()


def corner(whole: Term, cut: str) -> Term:
    selector = Term("selector", (), (whole.shape[0], cut))
    return selector.T @ whole @ selector


def _are_equal(a: Term, b: Term, equations: tuple[Fact, ...] = ()) -> bool:
    with suppress(OutOfReach):
        return a == b or is_zero(a - b, equations)
    return False


@SIGNS.of("number", "zero")
def _number(term: Term, signs: Signs, strictly: bool) -> bool:
    """2 > 0, and 0 ≥ 0. A minus sign is an operation of its own."""
    return term.is_square and not (strictly and term == zero(term.shape))


@SIGNS.of("size", "identity")
def always(term: Term, signs: Signs, strictly: bool) -> bool:
    """n > 0, and I > 0"""
    return True


@SIGNS.of("symbol")
def _declared(term: Term, signs: Signs, strictly: bool) -> bool:
    return "positive" in term.traits


@SIGNS.of("norm2")
def _squared_length(term: Term, signs: Signs, strictly: bool) -> bool:
    """‖v‖² ≥ 0, and ‖v‖² > 0 if vᵀ v is."""
    (inside,) = term.args
    return not strictly or signs.has_full_rank(inside)


@SIGNS.of("alias", "T", "trace")
def that_of_the_argument(term: Term, signs: Signs, strictly: bool) -> bool:
    """tr C > 0 if C is."""
    return signs.shows(term.args[0], strictly)


@SIGNS.of("inverse")
def _inverse(term: Term, signs: Signs, strictly: bool) -> bool:
    """(Xᵀ X)⁻¹ > 0, since Xᵀ X is not negative, and has an inverse."""
    return signs.shows(term.args[0])


@SIGNS.of("**")
def _power(term: Term, signs: Signs, strictly: bool) -> bool:
    """a² ≥ 0, and a³ > 0 if a is."""
    (base,) = term.args
    if Fraction(term.name) % 2 == 0:
        return not strictly or signs.is_invertible(base)
    return signs.shows(base, strictly)


@SIGNS.of("+")
def _plus(term: Term, signs: Signs, strictly: bool) -> bool:
    """Aᵀ A + α I > 0"""
    a, b = term.args
    if not (signs.shows(a) and signs.shows(b)):
        return False
    return not strictly or signs.shows(a, True) or signs.shows(b, True)


@SIGNS.of("sum")
def _sum(term: Term, signs: Signs, strictly: bool) -> bool:
    """Σ aⱼ² ≥ 0. A sum from k + 1 may have no terms, so it need not be positive."""
    body, over = term.args
    if strictly and over.op == "dropped":
        return False
    others = {x for x in signs.ranges if x.indices != over.indices}
    return replace(signs, ranges=frozenset({*others, over})).shows(body, strictly)


@SIGNS.of("first")
def _corner(term: Term, signs: Signs, strictly: bool) -> bool:
    """Λₖ > 0 if Λ is."""
    return term.is_diagonal and signs.shows(term.args[1], strictly)


@SIGNS.of("part")
def _entry(term: Term, signs: Signs, strictly: bool) -> bool:
    """λⱼ > 0 if Λ is, or if Λₖ is and j ≤ k."""
    if term.traits != ("diagonal entries",):
        return False
    _, whole, place = term.args
    stated = [part for fact in signs.facts for x in fact.terms for part in x.parts]
    cuts = {x.name or x.shape[1] for x in stated if x.op in ("kept", "selector")}
    corners = [corner(whole, cut) for cut in cuts if signs.is_kept(place, cut)]
    return any(signs.shows(home, strictly) for home in [whole, *corners])


@SIGNS.of("*", "/", "@")
def _product(term: Term, signs: Signs, strictly: bool) -> bool:
    """n vᵀ C v ≥ 0, if each of the numbers and matrices that it parts into is so."""
    a, b = term.args
    if term.op != "@" and signs.shows(a, strictly) and signs.shows(b, strictly):
        return True
    numbers, matrices = chains(term)
    groups = [*numbers, matrices] if matrices else numbers
    if len(groups) == 1:
        return len(groups[0]) > 1 and _sandwich(groups[0], signs, strictly)
    return all(signs.shows(product(group), strictly) for group in groups)


def _sandwich(chain: list[Term], signs: Signs, strictly: bool) -> bool:
    """Bᵀ C B ≥ 0 if C is, and D Λ > 0 if both are positive and diagonal."""
    if all(x.is_diagonal and signs.shows(x, strictly) for x in chain):
        return True
    first, *middle, last = chain
    if first.shape != last.shape[::-1] or not _are_equal(first.T, last):
        return False
    if middle and not signs.shows(product(middle), strictly):
        return False
    return not strictly or signs.has_full_rank(last)


@INVERTIBLE.of("inverse")
def _an_inverse(term: Term, signs: Signs) -> bool:
    return True


@INVERTIBLE.of("alias", "neg", "T", "**")
def _as_its_argument(term: Term, signs: Signs) -> bool:
    """Aᵀ and −A are invertible if A is."""
    return signs.is_invertible(term.args[0])


@INVERTIBLE.of("*", "/", "@")
def _of_square_factors(term: Term, signs: Signs) -> bool:
    """c A B is invertible if c, A and B are."""
    a, b = term.args
    if a.is_square and b.is_square and all(map(signs.is_invertible, (a, b))):
        return True
    parts = factors(term)
    are_square = len(parts) > 2 and all(part.is_square for part in parts)
    return are_square and all(map(signs.is_invertible, parts))
