"""Proves a claim, or a condition, for all sizes, from some facts and no others."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache

from ..expressions.conditions import conditions, conditions_of
from ..expressions.errors import TooLarge
from ..expressions.facts import ARROWS, ORDERS, Fact, equal, implications
from ..expressions.names import parts_of
from ..expressions.products import summands, total
from ..expressions.table import ALIASES
from ..expressions.terms import Term, size_named
from ..expressions.vocabulary import identity, inverse
from .consequences import with_consequences
from .effort import limited
from .equations import is_zero
from .letters import OutOfReach
from .signs import Signs

Facts = tuple[Fact, ...]


def proves(
    claim: Fact, facts: Sequence[Fact], gap: Term | None = None, thorough: bool = True
) -> bool:
    """An inequality is proved by a `gap` that equals its slack and is not negative.

    The conditions of everything here are taken as true: `holds` has to show them.
    """
    with limited(), suppress(OutOfReach, TooLarge):
        if claim.relation in ARROWS:
            return _implies(claim, facts, thorough)
        usable = _usable(claim, facts, gap)
        if claim.relation == "=":
            return gap is None and _are_equal(claim.left, claim.right, usable, thorough)
        if claim.relation in ORDERS and gap and gap.shape == claim.left.shape:
            is_gap = Signs(usable).shows(gap)
            return is_gap and _are_equal(claim.slack, gap, usable, thorough)
    return False


def _usable(claim: Fact, facts: Sequence[Fact], gap: Term | None) -> Facts:
    arrows = [x for x in facts if x.relation in ARROWS]
    facts = [x for x in facts if x.relation not in ARROWS]
    for arrow in arrows:
        facts += [goal for premise, goal in implications(arrow) if premise in facts]
    assumed = [x for fact in (claim, *facts) for x in conditions_of(fact)]
    terms = [*claim.terms, gap] if gap else claim.terms
    assumed += conditions(gap) if gap else ()
    return with_consequences([*facts, *assumed], parts_of(terms))


def _are_equal(left: Term, right: Term, facts: Facts, thorough: bool) -> bool:
    if left == right:
        return True
    with suppress(OutOfReach):
        if is_zero(left - right, facts):
            return True
    if _differ_inside(left, right, facts) or _undoes(left, right, facts, thorough):
        return True
    if _agree_term_by_term(left, right, facts):
        return True
    return thorough and is_zero(left - right, facts, thorough=True)


def _agree_term_by_term(left: Term, right: Term, facts: Facts) -> bool:
    """Σ a − Σ b = Σ c, if a − b = c."""
    sums = summands(left - right)
    if any(x.op != "sum" for _, x in sums) or len({x.args[1] for _, x in sums}) > 1:
        return False
    with suppress(OutOfReach):
        return is_zero(total(sign * x.args[0] for sign, x in sums), facts)
    return False


def _differ_inside(left: Term, right: Term, facts: Facts) -> bool:
    """log det A = log det B, if A = B."""
    if left.op in ALIASES or right.op in ALIASES:
        left, right = left.meaning, right.meaning
    outsides = [(x.op, x.name, x.traits, len(x.args)) for x in (left, right)]
    if outsides[0] != outsides[1] or not left.args:
        return False
    if left.op == "gradient":  # An equation may hold at a point, and not all around it.
        facts = ()
    for a, b in zip(left.args, right.args, strict=True):
        are_values = a.shape == b.shape and not {a.op, b.op} & {
            "index",
            "kept",
            "dropped",
        }
        if a != b and not (are_values and _are_equal(a, b, facts, thorough=False)):
            return False
    return True


def _undoes(left: Term, right: Term, facts: Facts, thorough: bool) -> bool:
    """M⁻¹ = B if M B = I. And M^½ = B if B B = M, and B is not negative."""
    for one, other in (left.meaning, right), (right.meaning, left):
        if one.op not in ("inverse", "**") or other.meaning.op == one.op:
            continue
        (base,), power = one.args, Fraction(one.name or -1)
        if power == -1 and not one.is_scalar:
            unit = identity(size_named(one.shape[0]))
            return is_zero(base @ other - unit, facts, thorough)
        if abs(power) == Fraction(1, 2) and Signs(facts).shows(other):
            square = base if power > 0 else inverse(base)
            return _are_equal(square, other @ other, facts, thorough)
    return False


def _implies(claim: Fact, facts: Sequence[Fact], thorough: bool) -> bool:
    """A step from one statement to another: a = b ⟹ M a = M b."""
    ways = implications(claim)
    return all(_follows(goal, premise, facts, thorough) for premise, goal in ways)


def _follows(goal: Fact, premise: Fact, facts: Sequence[Fact], thorough: bool) -> bool:
    everything = [premise, *facts]
    if goal.relation == "=":
        if _says_the_same(goal, premise, facts):
            return True
        return proves(goal, everything, None, thorough)
    gaps = [goal.slack, *_multiples(premise, goal)]
    return any(proves(goal, everything, gap, thorough) for gap in gaps)


def _says_the_same(goal: Fact, premise: Fact, facts: Sequence[Fact]) -> bool:
    """a = b gives c = d, if a − b is c − d."""
    if premise.relation != "=" or goal.left.shape != premise.left.shape or not facts:
        return False
    is_zero_too = equal(goal.slack - premise.slack, 0)
    return proves(is_zero_too, facts, None, thorough=False)


def _multiples(premise: Fact, goal: Fact) -> Iterable[Term]:
    """From a ≥ b: c (a − b) and (a − b) / c, and for matrices vᵀ (a − b) v."""
    slack = premise.slack
    if slack.shape == goal.left.shape:
        yield slack
    for part in parts_of([*premise.terms, *goal.terms]):
        if part.op in ("index", "kept", "dropped") or part.indices:
            continue
        if part.is_scalar and slack.shape == goal.left.shape:
            yield part * slack
            if part.op in ("size", "number") and part.name != "0":
                yield slack / part
        elif (part.shape[0], part.shape[1]) == (slack.shape[0], goal.left.shape[0]):
            yield part.T @ slack @ part


@cache
def support(condition: Fact, hypotheses: Facts) -> list[Fact] | None:
    """Hypotheses from which the condition follows, none of them to spare."""
    signs = [fact for fact in hypotheses if fact.relation not in ("=", "⊥")]
    for fact in signs:  # If it was given in so many words, it is printed.
        is_alike = fact.left == condition.left and fact.relation in (">", "≠")
        if is_alike and holds(condition, [fact]):
            return [fact]
    for facts in [], signs, list(hypotheses):
        if holds(condition, facts):
            return _fewest(condition, facts)
    return None


def _fewest(condition: Fact, facts: list[Fact]) -> list[Fact]:
    for fact in sorted(facts, key=lambda x: x.left.bulk, reverse=True):
        fewer = [x for x in facts if x != fact]
        if holds(condition, fewer):
            facts = fewer
    return facts


def holds(condition: Fact, facts: Sequence[Fact]) -> bool:
    """Is the condition's term positive, or invertible, as it says?"""
    term, ranges = condition.left, [condition.where] if condition.where else []
    with limited(), suppress(OutOfReach, TooLarge):
        usable = with_consequences(facts, inverse(term).parts)
        signs = Signs(usable, frozenset(ranges))
        if condition.relation == ">":
            return signs.shows(term, strictly=True)
        return signs.is_invertible(term)
    return False
