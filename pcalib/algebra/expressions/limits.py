"""How large an expression may be, so that every answer comes quickly."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, comb
from typing import NamedTuple

from .errors import TooLarge

DEEPEST, LONGEST, BROADEST, HIGHEST, TALLEST = 100, 20_000, 3_000, 200, 6
TOO_LARGE = (
    f"too large: an expression may nest {DEEPEST} operations, have {LONGEST:,} parts "
    f"when written out, multiply out into {BROADEST:,} terms, reach the power "
    f"{HIGHEST}, and nest {TALLEST} roots, inverses, logarithms and the like"
)
COPIES = {"sum": 4, "prod": 4, "gradient": 8}  # of its argument, when it is worked out
# What each adds to a tower. A slope of a slope is as far as one can be measured.
STOREYS = {"inverse": 1, "log": 1, "exp": 1, "det": 1, "power": 1, "gradient": 2.5}


class Bulk(NamedTuple):
    depth: int
    length: int  # when written out
    breadth: int  # its terms, when multiplied out
    power: int  # the highest to which anything in it is raised
    tower: float


def bulk_of(op: str, name: str, args: Sequence[Bulk]) -> Bulk:
    """Raises `TooLarge` past any limit."""
    if not args:
        return Bulk(0, 1, int(op != "zero"), 1, 0)
    exponent = Fraction(name) if op == "**" else Fraction(1)
    power = max(1, ceil(abs(exponent)))
    storeys = STOREYS.get(op, 0) + (exponent.denominator > 1)
    bulk = Bulk(
        depth=1 + max(x.depth for x in args),
        length=1 + COPIES.get(op, power) * sum(x.length for x in args),
        breadth=_breadth(op, [x.breadth for x in args], power),
        power=power * max(x.power for x in args),
        tower=storeys + max(x.tower for x in args),
    )
    limits = DEEPEST, LONGEST, BROADEST, HIGHEST, TALLEST
    if any(amount > limit for amount, limit in zip(bulk, limits, strict=True)):
        raise TooLarge(TOO_LARGE)
    return bulk


def _breadth(op: str, breadths: list[int], power: int) -> int:
    first, last = breadths[0], breadths[-1]
    if op in ("+", "-", "block"):
        return sum(breadths)
    if op in ("*", "@", "norm2"):
        return first * last
    if op == "**":
        return comb(max(first, 1) + power - 1, power)
    if op == "gradient":
        return 8 * first
    return 1 if op == "inverse" else first
