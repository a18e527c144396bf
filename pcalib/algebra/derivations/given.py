"""The hypotheses that derivations start from, and settings that state them once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..expressions.conditions import conditions_of
from ..expressions.errors import require
from ..expressions.facts import Fact, Law
from ..expressions.names import check_names, own_letters
from ..expressions.style import LETTERS
from ..expressions.terms import Operand, Term, as_term
from ..expressions.vocabulary import Parts
from .derivation import Derivation
from .hypotheses import Hypotheses, flatten, supporting


class Given(Hypotheses):
    """Hypotheses to start derivations from: facts, lists of them, or another `Given`.

    They are refused unless an example satisfies them all. Where none is found,
    `recipe` may list equations that build one; a proof never sees those. `letters`
    gives other names to print for the sizes, as in `{n: "N", d: "D", k: "M"}`.
    """

    def __init__(
        self,
        *hypotheses: Fact | Sequence[Fact] | Hypotheses,
        recipe: Fact | Sequence[Fact] = (),
        letters: Mapping[Term, str] | None = None,
    ) -> None:
        items = flatten(hypotheses)
        bases = [x for x in items if isinstance(x, Hypotheses)]
        own = _facts([x for x in items if x not in bases])
        if not recipe and any(base.recipe for base in bases):
            recipe = _facts([[x.recipe or x.hypotheses for x in bases], own])
        super().__init__(
            _facts([[base.hypotheses for base in bases], own]),
            _facts(recipe),
            own_letters(letters or {}, bases[0].letters if bases else LETTERS),
            list(dict.fromkeys(x for base in bases for x in base.settings)),
        )
        check_names(self.terms, self.letters)
        for fact in self.hypotheses:
            others = [x for x in self.hypotheses if x != fact]
            supporting(conditions_of(fact), others)
        self.examples_for([])

    def start(self, term: Operand | Fact) -> Derivation:
        """Begin at an expression, or at an equation that `so` will take on."""
        first = term.as_line if isinstance(term, Fact) else as_term(term)
        return Derivation(self, first)


class Setting(Given):
    """Hypotheses, symbols and definitions that a section displays once.

    A chain that starts from it, or from `Given(setting, ...)`, shows only what is new.
    """

    def __init__(self, *items: Any, **options: Any) -> None:
        things = [x[1] if isinstance(x, Parts) else x for x in flatten(items)]
        super().__init__([x for x in things if not isinstance(x, Term)], **options)
        self.about = [as_term(x) for x in things if isinstance(x, Term)]
        self.settings.append(self)
        check_names(self.terms, self.letters)
        self.needs(self.about)


def _facts(items: object) -> tuple[Fact, ...]:
    facts = flatten(items)
    for fact in facts:
        require(not isinstance(fact, Derivation), "cite a derivation with by=")
        complaint = f"{fact} is no hypothesis: write equal(a, b) or at_most(a, b)"
        require(isinstance(fact, Fact) and not isinstance(fact, Law), complaint)
    return tuple(dict.fromkeys(facts))
