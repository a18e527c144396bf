"""All that some notes have said so far."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..derivations.derivation import Derivation
from ..derivations.given import Given, Setting
from ..derivations.hypotheses import Hypotheses, flatten
from ..derivations.small_print import terms_of
from ..expressions.conditions import conditions_of
from ..expressions.errors import IllFormed, Refused, Unconditioned, require
from ..expressions.facts import Fact
from ..expressions.names import check_names
from ..expressions.style import LETTERS
from ..expressions.terms import Term, size_named
from ..expressions.vocabulary import Parts, size
from ..routes.citing import Citing
from ..typed.letters import Letters
from ..typed.wording import in_typed_words
from .rows import Row

Earlier = Derivation | Hypotheses | Fact | Term | Parts


class Doubt(NamedTuple):
    row: Row
    spellings: list[str]  # of each way in which it can be read


class Scope:
    """`choices` has, by where a row starts, the way to read it if not the usual one."""

    def __init__(
        self, using: Earlier | Sequence[Earlier], choices: dict[int, int] | None = None
    ) -> None:
        self.bases: list[Hypotheses] = []
        self.results: list[Derivation] = []
        self.facts: dict[Fact, Row | None] = {}
        self.recipe: list[Fact] = []
        self.declared: list[Term] = []
        self.seen: list[Term] = []
        self.arguments: dict[str, str] = {}
        self.has_a_normal = False
        self.choices = choices or {}
        self.doubts: list[Doubt] = []
        self._given: Given | None = None
        for earlier in flatten(using):
            self._take_over(earlier)
        self.size_names = self.bases[0].letters if self.bases else LETTERS

    def _take_over(self, earlier: Earlier) -> None:
        if isinstance(earlier, Derivation):
            self._take_over(earlier.given)
            self.results += [x for x in (*earlier.lemmas, earlier) if x.steps]
            self.seen += earlier.terms
        elif isinstance(earlier, Hypotheses):
            self.bases += [] if earlier in self.bases else [earlier]
            self.seen += [*earlier.about, *earlier.terms]
            self.arguments |= earlier.arguments
        elif isinstance(earlier, Fact):
            self.facts[earlier] = None
        else:
            complaint = f"using= takes derivations and settings, not {earlier!r:.40}"
            require(isinstance(earlier, Term | Parts), complaint)
            self.declared.append(earlier[1] if isinstance(earlier, Parts) else earlier)

    @property
    def in_play(self) -> list[Term]:
        return list(dict.fromkeys([*self.declared, *terms_of(self.facts), *self.seen]))

    @property
    def letters(self) -> Letters:
        return Letters(self.in_play, self.size_names, True, self.arguments)

    def size(self, name: str) -> Term:
        if name in self.size_names:
            return size_named(LETTERS[self.size_names.index(name)])
        require(name not in LETTERS, f"the size {name} has been given another name")
        return size(name)

    def declare(self, term: Term) -> None:
        own = self.letters.named.get(term.name) if term.op != "part" else None
        is_taken = own is not None and own != term and own.op != "size"
        require(
            not is_taken, f"{term.name} has a meaning already: choose another letter"
        )
        check_names([*self.declared, term], self.size_names)
        self.declared.append(term)
        self._given = None

    def assume(self, facts: Iterable[Fact], row: Row) -> None:
        self.facts |= dict.fromkeys(facts, row)
        self._given = None

    def choose(self, row: Row, spellings: list[str]) -> int:
        """Which of the ways to read a row."""
        if len(spellings) > 1:
            self.doubts.append(Doubt(row, spellings))
        return min(self.choices.get(row.start, 0), len(spellings) - 1)

    @property
    def given(self) -> Given:
        if self._given is None:
            self._given = self._built(Given, [])
            self._given.about = self.in_play
        return self._given

    @property
    def setting(self) -> Given:
        return self._built(Setting, self.declared)

    @property
    def citing(self) -> Citing:
        return Citing(self.given, [*self.results, *self.given.hypotheses])

    def _built(self, kind: type[Given], about: list[Term]) -> Given:
        try:
            given = kind(*self.bases, *self.facts, *about, recipe=self.recipe)  # type: ignore[arg-type]
        except IllFormed as refusal:
            raise self._placed(refusal) from None
        given.arguments = dict(self.arguments)
        return given

    def _placed(self, refusal: Refused) -> Refused:
        """At the hypothesis that lacks a condition, or else at the last."""
        rows = [row for row in self.facts.values() if row]
        if isinstance(refusal, Unconditioned):
            needy = [x for x in self.facts if refusal.condition in conditions_of(x)]
            rows += filter(None, map(self.facts.get, needy[:1]))
        refusal = in_typed_words(refusal, self.size_names)
        return rows[-1].placed(refusal) if rows else refusal
