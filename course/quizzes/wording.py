"""What both platforms tell a student, as HTML."""

import math
from collections.abc import Iterable

from course.problems import Part, Problem
from course.problems.as_html import blocks, inline
from course.problems.model import letter
from course.problems.writing import decimal

# A platform marks each box alone. If each took either sign, (3, -4) would pass for
# (3, 4). So the question settles which of the two right answers to give.
SIGN_RULE = (
    "<p>Both signs are right, but only one can be marked here. "
    "Give the one whose first non-zero entry is <strong>positive</strong>.</p>"
)


def prompt(part: Part) -> str:
    needs_rule = part.either_sign and len(part.value) > 1
    return blocks(part.prompt) + (SIGN_RULE if needs_rule else "")


def how_to_type(parts: Iterable[Part]) -> str:
    tolerances = [part.tolerance for part in parts if not part.options]
    if not tolerances:
        return ""
    places = max(2, math.ceil(-math.log10(2 * min(tolerances)) - 1e-9))
    return (
        "<p><em>Type a decimal, and not a fraction or a root. "
        f"Round to {places} decimal places, and only at the end.</em></p>"
    )


def signs_accepted(part: Part, entry: float) -> list[float]:
    """A number that stands alone can be given either sign."""
    is_alone = part.either_sign and len(part.value) == 1
    return [entry, -entry] if is_alone and entry else [entry]


def lettered(place: int, paragraphs: str) -> str:
    """Put (a), (b) and so on at the start of the first paragraph."""
    tag, _, rest = paragraphs.partition(">")
    return f"{tag}><strong>{letter(place)}</strong> {rest}"


def answer(part: Part) -> str:
    return f"<p>Answer: {inline(part.shown(part.value))}</p>"


def solution(problem: Problem, last: int) -> str:
    """Worked as far as that part."""
    worked = problem.parts[: last + 1]
    return "".join(
        lettered(place, blocks(part.working) + answer(part))
        for place, part in enumerate(worked)
    )


def number(value: float) -> str:
    """As both importers read one."""
    return decimal(value, 7)
