"""Turns text and mathematics into the pieces between which a line may break."""

import re
from collections.abc import Sequence

from ..expressions.facts import Fact
from ..expressions.style import Style
from ..expressions.terms import Term
from ..expressions.typeset import pieces, sign_of

# Text stays text, except for a simple formula between dollar signs.
COMMANDS = (
    "alpha|beta|[gG]amma|[dD]elta|epsilon|eta|[tT]heta|[lL]ambda|mu|nu|rho|[sS]igma|tau|"
    r"[pP]hi|[pP]si|[oO]mega|top|sum|nabla|cdot|times|le|ge|ne|\|"
)
SYMBOL = rf"(?:[A-Za-z0-9+=<>()/|,.-]|\\(?:{COMMANDS})(?![A-Za-z]))"
SCRIPT = rf"(?:{SYMBOL}|{{(?:{SYMBOL} ?)+}})"
PIECE = rf"(?:\\(?:bar|hat|tilde|sqrt) ?{SCRIPT}|{SYMBOL})(?:_{SCRIPT})?(?:\^{SCRIPT})?"
DOLLARS = re.compile(rf"\$({PIECE}(?: ?{PIECE})*)\$(?!\d)")


class Maths(str):
    """A formula that is already spelled out."""


class Heading(str):
    """A word to set in bold."""


Phrase = tuple[str | Term | Fact, ...]


def listed(phrases: Sequence[Phrase], separator: str = ";") -> Phrase:
    return tuple(item for phrase in phrases for item in (separator, *phrase))[1:]


def words(phrase: Phrase, style: Style) -> list[str]:
    found: list[str] = []
    for item in phrase:
        if isinstance(item, Maths):
            found.append(item)
        elif isinstance(item, str):
            for at, text in enumerate(DOLLARS.split(item)):
                found += [Maths(text)] if at % 2 else text.split()
        elif isinstance(item, Term):
            found += formula("", item, style)
        else:
            found += _fact(item, style)
    return found


def _fact(fact: Fact, style: Style) -> list[str]:
    if fact.in_words:
        return words((fact.left, fact.in_words), style)
    both = formula("", fact.left, style) + formula(fact.relation, fact.right, style)
    # A name left at a line's end would read as a chain.
    if fact.left.name and fact.left.op != "statement":
        both[:2] = [Maths(" ".join(both[:2]))]
    whole = " ".join(both)
    return [Maths(whole)] if width(whole) <= 24 else both


def formula(relation: str, term: Term, style: Style) -> list[str]:
    first, *rest = pieces(term, style)
    # The empty group gives a leading sign the spacing that it has in mid-line.
    lead = "{} " if style.is_tex else ""
    sign = sign_of(relation, term, style)
    if term.op == "statement" and style.is_tex:
        sign += r"\;"
    first = f"{lead}{sign} {first}" if relation else first
    return [Maths(first), *(Maths(lead + piece) for piece in rest)]


def is_attached(word: str) -> bool:
    return word.startswith("{}" if isinstance(word, Maths) else (",", ";", ".", ":"))


def width(tex: str) -> int:
    """Roughly how many characters' room a formula takes."""
    tex = re.sub(r"\\begin{pmatrix}(.*?)(\\\\.*?)?\\end{pmatrix}", r"(( \1 ))", tex)
    tex = re.sub(r"\\(log|det|exp|Long\w+)", "xxx", tex)
    tex = re.sub(r"\\(left|right|operatorname|text|math\w+|bar|tilde|frac)", "", tex)
    tex = re.sub(r"\\sum_\{.*?\}\^\{.*?\}", "xxxx", tex)
    tex = re.sub(r"[-+=]|\\(le|ge|in)\b", "xxx", tex)
    return len(re.sub(r"[{}^_ ]|\\,", "", re.sub(r"\\[a-zA-Z]+", "x", tex)))
