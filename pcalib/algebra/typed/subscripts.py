"""Reads what stands below a letter or a Σ, and keeps track of the indices."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pcalib.algebra import IllFormed, index, k
from pcalib.algebra.expressions.errors import require
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.expressions.typeset import PLAIN, spell_name
from pcalib.algebra.expressions.vocabulary import Parts

from .cursor import Cursor
from .letters import Letters

BOUND = r"[A-Za-z\d](?: *\+ *1)?"
LIMITS = rf"(?: *(?P<sign>[=≤≥>]) *(?P<bound>{BOUND})(?: *\.\.+ *(?P<to>\w))?)?"
RANGE = (
    rf"(?:_ *(?P<open>[{{(\[])?|(?P<square>\[)) *(?P<letter>[a-z]){LIMITS}"
    r"(?(open) *[})\]])(?(square) *\])(?: *\^ *(?P<top>[{(] *\w *[})]|\w))?"
)


@dataclass
class Dummy:
    """The letter below a Σ. Its range is that of the first thing that it picks from."""

    letter: str
    index: Term | None = None


class Subscripts:
    def __init__(self, cursor: Cursor, letters: Letters) -> None:
        self.cursor, self.letters = cursor, letters
        self.dummies: list[Dummy] = []

    def named(self, stem: str) -> list[Term]:
        """The readings of a letter, with whatever subscript follows it."""
        letters, shown = self.letters, spell_name(stem, PLAIN)
        below = self._below(stem)
        if term := letters.named.get(f"{stem}_{below}" if below else stem):
            return [term]
        known = [f"{stem}_{x}" for x in letters.subscripts(stem)]
        if not below and stem not in letters.families:
            if stem == "I" or len(known) == 1:
                return [letters.named[name] for name in known]
        elif below and stem in letters.families:
            return [self._member(letters.families[stem], below)]
        require(known or stem in letters.families, f"here {shown} has no subscript")
        known += [stem] * (stem in letters.named)
        if family := letters.families.get(stem):
            known.append(f"{stem}_1" if isinstance(family, Parts) else family.name)
        choices = " or ".join(name.replace(stem, shown, 1) for name in known)
        raise IllFormed(f"check the subscript: the letter is used here as in {choices}")

    @contextmanager
    def summing(self, letter: str) -> Iterator[Dummy]:
        self.dummies.append(Dummy(letter))
        yield self.dummies[-1]
        self.dummies.pop()

    def range_of(self, dummy: Dummy, limits: dict[str, str | None]) -> Term:
        """j, j <= k or j > k, from the groups of RANGE."""
        sizes, sign = self.letters.sizes, limits.get("sign")
        bound = (limits.get("bound") or "").replace(" ", "")
        top = (limits.get("to") or limits.get("top") or "").strip("{( )}")
        first = {"=": bound, "≥": bound, ">": f"{bound}+1"}.get(sign or "", "1")
        last = sizes.get(bound if sign == "≤" else top)
        running = dummy.index or self.letters.indices.get(dummy.letter)
        if last and not running:
            running = self._new_index(dummy.letter, last.name)
        if running is None:
            raise IllFormed(f"nothing says how far {dummy.letter} runs")
        whole = Term("size", name=running.shape[0])
        to_the_end = last == whole or not (top or sign == "≤")
        if first == "1" and to_the_end:
            return running
        if first == "1" and last == k:
            return running <= k
        if first.endswith("+1") and sizes.get(first[:-2]) == k and to_the_end:
            return running > k
        j, cut = dummy.letter, self._name(k)
        partly = f", or over {j} ≤ {cut} or {j} > {cut}" if cut else ""
        raise IllFormed(f"this sum can run from 1 to {self._name(whole)}{partly}")

    def _below(self, stem: str) -> str:
        cursor, letters = self.cursor, self.letters
        known = letters.subscripts(stem)
        if found := cursor.take(r"_ *[{(\[]([^})\]]*)[})\]]"):
            return found[1].replace(" ", "")
        if cursor.take("_"):
            found = cursor.take("|".join([*known, r"\d+", "[A-Za-z]"]))
            require(found, "a subscript is missing")
            return found[0].strip() if found else ""
        # Without the underscore: Xc, q1, aj and lam[j], unless that is a product.
        is_letter = (letters.stems - set(letters.sizes)).__contains__
        choices = [x for x in known if not is_letter(x)]
        if stem in letters.families:
            if found := cursor.take(rf"\[ *({BOUND}) *\]", touching=True):
                return found[1].replace(" ", "")
            choices += [r"\d", *letters.indices, *(x.letter for x in self.dummies)]
            choices += [] if stem in letters.named else letters.sizes
        found = cursor.take("|".join([*filter(None, choices), ""]), touching=True)
        return found[0] if found else ""

    def _member(self, family: Parts | Term, below: str) -> Term:
        if isinstance(family, Parts):
            size = family.whole.shape[family.kind == "columns"]
            return family[self._place(below, size)]
        pattern = family.name.partition("_")[2]
        complaint = f"this letter takes an index, as in {family.name}"
        require(len(below) == len(pattern), complaint)
        own, new = {x.name: x for x in family.indices}, {}
        for printed, typed in zip(pattern, below, strict=True):
            if printed not in own:
                require(printed == typed, complaint)
                continue
            place = self._place(typed, own[printed].shape[0])
            require(isinstance(place, Term) and place.op == "index", complaint)
            new[own[printed]] = place
        return _reindexed(family, new)

    def _place(self, below: str, size: str) -> Term | int:
        letters = self.letters
        dummy = next((x for x in self.dummies[::-1] if x.letter == below), None)
        if dummy:
            dummy.index = dummy.index or self._new_index(below, size)
        if place := dummy.index if dummy else letters.indices.get(below):
            ends = [self._name(Term("size", name=x)) for x in (place.shape[0], size)]
            complaint = "here {} runs to {}, and this subscript runs to {}"
            require(place.shape[0] == size, complaint.format(below, *ends))
            return place
        if below in letters.sizes:
            return letters.sizes[below]
        if below.endswith("+1") and letters.sizes.get(below[:-2]) == k:
            return k + 1
        if re.fullmatch("[0-9]{1,3}", below):
            return int(below)
        require(re.fullmatch("[a-z]", below), f"“{below}” cannot be a subscript")
        return self._new_index(below, size)

    def _new_index(self, letter: str, size: str) -> Term:
        """The page's own index for that range if it is free, or else a new one."""
        letters, bound = self.letters, [x.index for x in self.dummies if x.index]
        words = sorted((x for x in letters.stems if len(x) > 1), key=len, reverse=True)
        typed = set(re.sub("|".join(words), "", self.cursor.text)) - {letter}
        own = [x for x in letters.indices.values() if x.shape[0] == size]
        for x in sorted(own, key=lambda x: x.name != letter):
            if x.name == letter or x.name not in typed and x not in bound:
                return x
        taken = {*letters.stems, *letters.indices, *typed, *(x.name for x in bound)}
        name = next((x for x in letter + "lmpqstabc" if x not in taken), letter)
        return index(name, Term("size", name=size))

    def _name(self, size: Term) -> str:
        return next((name for name, x in self.letters.sizes.items() if x == size), "")


def _reindexed(term: Term, new: dict[Term, Term | int]) -> Term:
    """z_i as z_j, in the names of the definitions as well as in their meanings."""
    moved = {x: y for x, y in new.items() if x in term.variables and x != y}
    if term in moved:
        return replace(term, name=str(moved[term]))
    if not moved:
        return term
    stem, mark, below = term.name.partition("_")
    below = below.translate({ord(x.name): str(y) for x, y in moved.items()})
    args = tuple(_reindexed(x, moved) for x in term.args)
    return replace(term, args=args, name=stem + mark + below)
