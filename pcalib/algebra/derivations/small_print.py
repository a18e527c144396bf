"""All that must be said, beside some formulas, for them to be read rightly."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ..expressions.conditions import size_conditions
from ..expressions.facts import Fact
from ..expressions.names import parts_of
from ..expressions.terms import Term
from ..expressions.vocabulary import Parts


class SmallPrint(NamedTuple):
    symbols: Sequence[Term] = ()
    sizes: Sequence[Fact] = ()
    definitions: Sequence[Term | Parts] = ()
    hypotheses: Sequence[Fact] = ()
    results: Sequence[Fact] = ()  # the conclusions of the derivations that are cited
    held_fixed: Sequence[tuple[Term, ...]] = ()  # a gradient's variable, then symbols

    @classmethod
    def of(cls, terms: list[Term], used: Sequence[Fact], given: Sequence[Fact]) -> Self:
        terms = terms_of(used) + terms
        parts = parts_of(terms)
        symbols = [part for part in parts if part.op == "symbol"]
        named = [x for x in parts if x.op in ("let", "first", "ones", "part")]
        definitions = list(dict.fromkeys(map(_definition, named)))
        fixed = held_fixed(terms, given)
        return cls(symbols, size_conditions(terms), definitions, used, (), fixed)

    def beyond(self, stated: "SmallPrint") -> "SmallPrint":
        """What a setting has not said. A result is cited by name or by formula."""
        new = [[x for x in a if x not in b] for a, b in zip(self, stated, strict=True)]
        return SmallPrint._make(new)._replace(results=())


def _definition(term: Term) -> Term | Parts:
    """One part stands for its whole family."""
    if term.op == "part":
        return Parts(term.traits[0], term.args[1], term.name)
    return term


def terms_of(facts: Iterable[Fact]) -> list[Term]:
    return [term for fact in facts for term in fact.terms]


def held_fixed(
    terms: Iterable[Term], hypotheses: Sequence[Fact]
) -> list[tuple[Term, ...]]:
    """For each gradient, the symbols in it that the hypotheses tie to its variable."""
    ties = [set(x.variables("symbol")) for x in hypotheses if x.relation in "=≤≥"]
    found: dict[Term, set[Term]] = {}
    for gradient in (x for x in parts_of(terms) if x.op == "gradient"):
        function, variable = gradient.args
        tied = {variable}
        for _ in ties:  # a tie may pass through every hypothesis in turn
            tied = tied.union(*(tie for tie in ties if tie & tied))
        held = (tied & function.variables) - {variable}
        found.setdefault(variable, set()).update(held)
    return [(x, *sorted(others, key=str)) for x, others in found.items() if others]
