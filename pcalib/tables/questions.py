"""A question about a table, and the error that asks several at once."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Answer:
    """One way to settle a question.

    Attributes
    ----------
    case : str
        When it is the right one.
    settings : dict
        The keywords to give to `analyse`. It is empty if the table must be changed.
    """

    case: str
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Question:
    """A doubt that would change the conclusion.

    Attributes
    ----------
    text : str
        What was seen, and why it matters.
    answers : list of Answer
        The likeliest comes first.
    """

    text: str
    answers: Sequence[Answer]

    def __str__(self) -> str:
        lines = [textwrap.fill(self.text, 84, subsequent_indent="   ")]
        for answer in self.answers:
            if answer.settings:
                lines.append(f"   - {answer.case}: {as_keywords(answer.settings)}")
            else:
                lines.append(f"   - {answer.case}")
        return "\n".join(lines)


class Unanswered(ValueError):
    """Raised by `analyse` when it has questions.

    Attributes
    ----------
    questions : list of Question
        Each supposes that the first answer to those before it is the right one.
    """

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(questions)
        self.questions = list(questions)

    def __str__(self) -> str:
        if len(self.questions) == 1:
            return f"One question about this table.\n\n{self.questions[0]}"
        opening = (
            f"{len(self.questions)} questions about this table. Each supposes the "
            "first answer to those before it."
        )
        numbered = (f"{i}. {question}" for i, question in enumerate(self.questions, 1))
        return "\n\n".join([opening, *numbered])


def as_keywords(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in settings.items())
