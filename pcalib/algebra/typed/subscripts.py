"""Reads what stands below a letter or a Σ, and keeps track of the indices."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..expressions.errors import IllFormed, require
from ..expressions.style import PLAIN, spell_name
from ..expressions.terms import Term, size_named
from ..expressions.vocabulary import Parts, first_k, index
from ..words.entries import entry
from .cursor import Cursor
from .letters import Letters
from .operations import Readings, apply, bare

SCRIPT = r"(?:\{[^{}]*\}|-?[A-Za-z0-9])"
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
        self.used: set[str] = set()

    def named(self, stem: str) -> Readings:
        """The readings of a letter, with whatever subscript follows it."""
        power_first = self.cursor.sees(rf"('|\^{SCRIPT})(_{SCRIPT})", touching=True)
        if power_first:  # a^2_j is a_j^2
            self.cursor.swap(power_first.span(1), power_first.span(2))
        below = self._below(stem)
        readings = self._with(stem, below) if below else self._alone(stem)
        if not readings:
            raise self._wrong_subscript(stem)
        if power_first and readings[0].op == "entry":
            self.cursor.at = power_first.end()
            raise IllFormed("that can be read two ways: write (A_ij)^2, or (A^2)_ij")
        return readings

    def _alone(self, stem: str) -> Readings:
        letters = self.letters
        if stem in letters.named:  # A size may share its letter with a matrix.
            both = [letters.named[stem], letters.sizes.get(stem)]
            return list(dict.fromkeys(filter(None, both)))
        if stem == "I":
            return letters.identities()
        known = letters.subscripts(stem)
        if len(known) == 1 and stem not in letters.families:
            return [letters.named[f"{stem}_{known[0]}"]]
        return []

    def _with(self, stem: str, below: str) -> Readings:
        letters = self.letters
        if term := letters.named.get(f"{stem}_{below}"):
            return [term]
        family = letters.families.get(stem) or letters.implied.get(stem)
        whole = family.whole if isinstance(family, Parts) else letters.named.get(stem)
        is_matrix = whole is not None and "1" not in whole.shape
        if whole and is_matrix and _two_places(below):
            return [self._entry(whole, below)]
        if family:
            return [self._member(family, below)]
        if whole and is_matrix and below in letters.sizes:
            return [first_k(whole, letters.sizes[below])]
        return []

    def _wrong_subscript(self, stem: str) -> IllFormed:
        letters, shown = self.letters, spell_name(stem, PLAIN)
        known = [f"{stem}_{below}" for below in letters.subscripts(stem)]
        if family := letters.families.get(stem) or letters.implied.get(stem):
            known.append(f"{stem}_1" if isinstance(family, Parts) else family.name)
        if not known:
            return IllFormed(f"here {shown} has no subscript")
        known += [stem] if stem in letters.named else []
        choices = " or ".join(name.replace(stem, shown, 1) for name in known)
        return IllFormed(
            f"check the subscript: the letter is used here as in {choices}"
        )

    def entry_of(self, readings: Readings) -> Readings:
        """After a bracket: (A B)_ij."""
        below = self._below("(")
        require(_two_places(below), "an entry of a matrix has two places: (A B)_ij")
        return apply(lambda matrix: self._entry(bare(matrix), below), readings)

    def _entry(self, matrix: Term, below: str) -> Term:
        row, column = below.split(",") if "," in below else list(below)
        height, width = matrix.shape
        return entry(matrix, self._place(row, height), self._place(column, width))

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
        whole = size_named(running.shape[0])
        to_the_end = last == whole or not (top or sign == "≤")
        if first == "1" and to_the_end:
            return running
        if first == "1" and last:
            return running <= last
        if first.endswith("+1") and first[:-2] in sizes and to_the_end:
            return running > sizes[first[:-2]]
        j, end = dummy.letter, self._name(whole)
        parts = f"over {j} ≤ a size, or over {j} > a size"
        raise IllFormed(f"this sum can run from 1 to {end}, {parts}")

    def _below(self, stem: str) -> str:
        cursor, letters = self.cursor, self.letters
        known = letters.subscripts(stem)
        if found := cursor.take(r"_ *[{(\[]([^})\]]*)[})\]]"):
            return found[1].replace(" ", "")
        if cursor.take("_"):
            pairs = [self._pair_of_places(stem)]
            found = cursor.take("|".join([*known, *pairs, r"\d+", "[A-Za-z]"]))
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

    def _pair_of_places(self, stem: str) -> str:
        """The ij of A_ij. But in x_ia, the a is the next factor."""
        letters = self.letters
        places = "|".join({*letters.indices, *(x.letter for x in self.dummies), *"ij"})
        has_parts = stem in letters.families or stem in letters.implied
        if has_parts or letters.subscripts(stem):
            return rf"(?:{places})(?!{'|'.join(letters.stems)})(?:{places})\b(?<=\w\w)"
        return r"[a-z]{2}\b"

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
        place = dummy.index if dummy else letters.indices.get(below)
        # Notes may use j for two ranges, so long as no line does.
        is_free = letters.are_declared and not dummy and below not in self.used
        if place and (place.shape[0] == size or not is_free):
            self.used.add(below)
            ends = [self._name(size_named(x)) for x in (place.shape[0], size)]
            complaint = "here {} runs to {}, and this subscript runs to {}"
            require(place.shape[0] == size, complaint.format(below, *ends))
            return place
        if below in letters.sizes:
            return letters.sizes[below]
        if below.endswith("+1") and below[:-2] in letters.sizes:
            return letters.sizes[below[:-2]] + 1
        if re.fullmatch("[0-9]{1,3}", below):
            return int(below)
        require(re.fullmatch("[a-z]", below), f"“{below}” cannot be a subscript")
        return self._new_index(below, size)

    def _new_index(self, letter: str, size: str) -> Term:
        """The page's own index for that range if it is free, or else a new one."""
        letters, bound = self.letters, [x.index for x in self.dummies if x.index]
        if letters.are_declared and letter not in letters.stems:
            return index(letter, size_named(size))
        words = sorted((x for x in letters.stems if len(x) > 1), key=len, reverse=True)
        typed = set(re.sub("|".join(words), "", self.cursor.text)) - {letter}
        own = [x for x in letters.indices.values() if x.shape[0] == size]
        for x in sorted(own, key=lambda x: x.name != letter):
            if x.name == letter or x.name not in typed and x not in bound:
                return x
        taken = {*letters.stems, *letters.indices, *typed, *(x.name for x in bound)}
        name = next((x for x in letter + "lmpqstabc" if x not in taken), letter)
        return index(name, size_named(size))

    def _name(self, size: Term) -> str:
        return next((name for name, x in self.letters.sizes.items() if x == size), "")


def _two_places(below: str) -> bool:
    return bool(re.fullmatch(r"[a-z0-9]{2}|[^,]+,[^,]+", below))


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
