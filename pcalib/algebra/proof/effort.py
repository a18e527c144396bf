"""A limit on the work of one proof. It is a count, so a slow phone gets as far."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MOST = 40_000  # a few seconds of a laptop's time
_left: ContextVar[float] = ContextVar("effort left", default=float("inf"))


class Exhausted(Exception):
    """The search is given up, which says nothing about the claim."""


def spend(amount: int) -> None:
    _left.set(_left.get() - amount)
    if _left.get() < 0:
        raise Exhausted


@contextmanager
def limited(most: int = MOST) -> Iterator[None]:
    """Ends quietly when the effort is spent. What it spends counts further out too."""
    before = _left.get()
    allowed = min(before, most)
    _left.set(allowed)
    try:
        yield
    except Exhausted:
        if allowed == before:
            raise
    finally:
        _left.set(before - (allowed - _left.get()))
