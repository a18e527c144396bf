"""Reads some facts for what they make positive, invertible or independent."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import sympy as sp

from ..expressions.conditions import size_conditions
from ..expressions.facts import Fact, positive
from ..expressions.terms import Term, as_term
from .coefficients import cancel, factors
from .expand import Expansion, name_of
from .known import Known, in_corner, places_in, size_of
from .letters import OutOfReach
from .numbers import PLACE, as_number, is_diagonal
from .polynomials import name_for


def known_from(facts: Iterable[Fact], term: Term) -> Known:
    facts = tuple(facts)
    terms = [term, *(side for fact in facts for side in fact.terms)]
    # Where a line has n − 1, the page says that n ≥ 2.
    limits = [x for x in size_conditions(terms) if x.right == as_term(2)]
    assumed = [positive(limit.left - 1) for limit in limits]
    stated = [fact for fact in facts if fact.relation in (">", "≠", "⊥")]
    return _known_from((*assumed, *stated))


@cache
def _known_from(facts: tuple[Fact, ...]) -> Known:
    groups = [fact.left.args for fact in facts if fact.relation == "⊥"]
    everywhere = [x.left for x in facts if x.relation == ">" and not x.where]
    known = Known(
        definite=frozenset(x for x in everywhere if x.op == "symbol"),
        independent=frozenset(frozenset(map(name_of, group)) for group in groups),
    )
    signs = [fact for fact in facts if fact.relation != "⊥"]
    # The inner ones first, since the form of a root depends on what is positive.
    for fact in sorted(signs, key=lambda fact: fact.left.bulk):
        with suppress(OutOfReach):
            known = _with(fact, known)
    return known


def _with(fact: Fact, known: Known) -> Known:
    p = Expansion(known)(fact.left)
    if not (fact.left.is_scalar or fact.where):
        known = known._replace(invertible=known.invertible | {name_for(p)})
    if not is_diagonal(p):
        return known
    c = as_number(p)
    if fact.left.is_scalar and not fact.where:
        nonzero = {factor for factor, _ in factors(c)}
        known = known._replace(nonzero=known.nonzero | nonzero)
    if fact.relation == ">":
        found = {y for x in _positive_parts(c, known) for y in _at_places(x, fact)}
        known = known._replace(positive=known.positive | found)
    return known


def _positive_parts(c: sp.Expr, known: Known) -> set[sp.Expr]:
    """If σ² (a − b)³ / n is positive, so is a − b."""
    _, rest = known.apart(c)
    sign, rest = sp.factor(rest).as_coeff_Mul()
    base, power = rest.as_base_exp()
    if power.is_odd:
        return {c, cancel(sp.sign(sign) * base)}
    return {c}


def _at_places(c: sp.Expr, fact: Fact) -> set[sp.Expr]:
    """That every λⱼ is positive says that Λ is, or for j ≤ k that its corner is."""
    is_corner = any(part.op == "selector" for part in fact.left.parts)
    if c.has(PLACE):
        is_whole = not (is_corner or fact.where)
        corner = set() if fact.where else {in_corner(c, fact.left.shape[0])}
        return {c} if is_whole else corner
    found = set() if fact.where else {c}
    places = places_in(c)
    if len(places) != 1 or not places[0].name.startswith("[⟨"):
        return found
    formula = c.xreplace({places[0]: PLACE})
    if "⟨" in str(formula):
        return found
    if fact.where is None:
        return {c, in_corner(formula, size_of(places[0])) if is_corner else formula}
    is_its_range = len(fact.variables("index")) == 1 and fact.where.op == "kept"
    return {in_corner(formula, fact.where.name)} if is_its_range else set()
