"""The ways in which the checker says no."""

from typing import Any


class Refused(ValueError):
    """The checker did not accept something; the message says why.

    In typed notes, `line` and `column` say where, counting from 1.
    """

    line: int | None = None
    column: int | None = None

    def _render_traceback_(self) -> list[str]:
        # In a notebook the message is the point, and our call stack is noise.
        return [f"{type(self).__name__}: {self}"]


class IllFormed(Refused):
    """An expression has no meaning: shapes clash, say, or a divisor may be zero."""


class TooLarge(IllFormed):
    """An expression is past the limits on size."""


class Unconditioned(IllFormed):
    """A line divides, inverts or takes a root, and lacks the `condition` for it."""

    condition: Any = None


class Unexampled(IllFormed):
    """No example of some hypotheses was found, so they may contradict each other."""


class FalseStep(Refused):
    """A step is false. The message shows a `counterexample`, also kept as data."""

    counterexample: Any = None


class Unproved(Refused):
    """A step held on every example, but the prover found no proof."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise IllFormed(complaint)
