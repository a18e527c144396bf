"""What every part of the parser shares: the place, the names, brackets and doubts."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection

from sympy.core.alphabets import greeks

from ..expressions.vocabulary import FUNCTIONS
from .cursor import Cursor, Unreadable
from .letters import Letters
from .operations import Readings
from .spelling import MEAN, ONES
from .subscripts import Subscripts

NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}"
# How a factor can start, unless with a bar.
FACTOR = rf"[A-Za-z0-9\\({{\[⟨{ONES}{MEAN}]|\.[0-9]"
CLOSING = {"(": ")", "[": "]", "{": "}", "⟨": "⟩"}
SIGNS = {"sum", "Sum", "Sigma", "prod", "Pi", "grad", "frac", "pi"}
SAME_LETTER = [
    ("lambda", "lam"),
    ("ell", "l"),
    ("epsilon", "varepsilon", "eps"),
    ("phi", "varphi"),
    ("theta", "vartheta"),
]


class Grammar(ABC):
    """A *doubt* is a place that can be read in two ways. They are numbered as they are
    met, and those in `otherwise` are read the less usual way.
    """

    def __init__(
        self, cursor: Cursor, letters: Letters, otherwise: Collection[int] = ()
    ) -> None:
        self.cursor, self.letters, self.otherwise = cursor, letters, otherwise
        self.subscripts = Subscripts(cursor, letters)
        self.open: list[str] = []  # the brackets and bars that we are inside
        self.doubts = 0
        self.no_derivative_at: set[int] = set()
        self.words = {word: word for word in SIGNS | set(FUNCTIONS) | letters.stems}
        for spellings in SAME_LETTER:
            known = letters.stems.union(letters.implied).intersection(spellings)
            for spelling in set(spellings) - known if known else ():
                self.words[spelling] = min(known)

    @abstractmethod
    def sum(self) -> Readings: ...

    @abstractmethod
    def product(self, is_bare_argument: bool = False) -> Readings: ...

    @abstractmethod
    def factor(self) -> Readings: ...

    def reads_otherwise(self) -> bool:
        self.doubts += 1
        return self.doubts - 1 in self.otherwise

    def next_word(self) -> re.Match[str] | None:
        """The longest name in play, so that uSu is three letters and xbar is one."""
        is_command = self.cursor.sees(r"\\")
        patterns = {word: word for word in self.words}
        for stem in self.letters.implied:
            patterns.setdefault(stem, f"{stem}(?= *[_^])")
        words = [word for word in patterns if len(word) > 1 or not is_command]
        words.sort(key=len, reverse=True)
        return self.cursor.sees(rf"\\?({'|'.join(patterns[word] for word in words)})")

    def sees_a_function(self) -> bool:
        found = self.next_word()
        word = found[1] if found else ""
        is_function = word in FUNCTIONS and word not in self.letters.stems
        return is_function or bool(self.cursor.sees(MEAN))

    def word(self) -> str:
        found = self.next_word()
        if not found:
            raise self._unknown_word()
        self.cursor.at = found.end()
        return self.words.get(found[1], found[1])

    def _unknown_word(self) -> Unreadable:
        cursor, start = self.cursor, self.cursor.ahead
        is_command = bool(cursor.take(r"\\"))
        cursor.take("[A-Za-z]*")
        if run := re.search("[A-Za-z]*$", cursor.text[: cursor.at]):
            start = min(start, run.start())
        word = cursor.text[start : cursor.at].lstrip("\\")
        other = word[:1].swapcase() + word[1:]
        dummies = [dummy.letter for dummy in self.subscripts.dummies]
        if word in self.letters.indices or word in dummies:
            complaint = f"{{}} is an index, which is only ever a subscript: x_{word}."
            return cursor.fault(complaint, start)
        if word in ("or", "and"):
            return cursor.fault("A line holds one statement, with no {}.", start)
        if other in self.letters.stems:
            complaint = f"There is no {{}} here. Capitals matter: {other}?"
        elif len(word) == 1 or word.lower() in greeks or is_command:
            complaint = "There is no {} in this derivation."
        else:
            complaint = "{} holds a letter that is not in this derivation."
        if self.letters.are_declared and other not in self.letters.stems:
            complaint += " Declare each letter above, as in “v: vector d”."
        return cursor.fault(complaint, start)

    def group(self) -> Readings:
        cursor, start = self.cursor, self.cursor.ahead
        found = cursor.take(r"[({\[]")
        if not found:
            raise cursor.fault("A bracket is missing here.", start, start + 1)
        return self.inside(found[0][-1], start)

    def inside(self, opening: str, start: int) -> Readings:
        ((readings,),) = self.table_inside(opening, start, separators="")
        return readings

    def table_inside(
        self, opening: str, start: int, separators: str = ",;"
    ) -> list[list[Readings]]:
        """Up to the closing bracket. Commas part entries, and semicolons rows."""
        cursor = self.cursor
        self.open.append(opening + ("," if separators else ""))
        rows = [[self.sum()]]
        while separators and (found := cursor.take(f"[{separators}]")):
            if ";" in found[0]:
                rows.append([])
            rows[-1].append(self.sum())
        self.open.pop()
        if cursor.take(re.escape(CLOSING.get(opening, opening))):
            return rows
        if not cursor.sees(r"$|[)}\]|=≤≥]"):
            raise self.unexpected()
        kind = "bar" if opening == "|" else "bracket"
        raise cursor.fault(f"This {kind} is never closed.", start, start + 1)

    def unexpected(self) -> Unreadable:
        cursor, at = self.cursor, self.cursor.ahead
        if dots := cursor.sees(r"\.\.+"):
            complaint = "Dots cannot be checked: write a sum, as in sum_j a_j."
            return cursor.fault(complaint, at, dots.end())
        unopened = "This bracket closes nothing."
        early = "Something is missing before this bracket."
        complaints = {
            "$": "Something is missing at the end.",
            r"[)}\]]": early if "".join(self.open) else unopened,
            "[<>]": "A step cannot be strict: use =, ≤ or ≥, typed <= and >=.",
            "[-+*·/^'=≤≥]": "Something is missing before {}.",
            "_": "A subscript goes straight after its letter.",
        }
        for pattern, complaint in complaints.items():
            if cursor.sees(pattern):
                return cursor.fault(complaint, at, at + 1)
        return cursor.fault("{} has no meaning here.", at, at + 1)
