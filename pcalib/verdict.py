"""What a check of an answer returns, whether of numbers or of a derivation."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, repr=False)
class Verdict:
    """True for a right answer, and false for none. A wrong one raises instead."""

    is_correct: bool
    question: Any = field(default=None, compare=False)  # the website asks it again

    def __bool__(self) -> bool:
        return self.is_correct

    def __repr__(self) -> str:
        return "Correct." if self else "Not answered yet."
