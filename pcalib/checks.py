"""Feedback on the answer to an exercise, without giving the answer away."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pcalib.verdict import Verdict

__all__ = ["WrongAnswer", "check"]


class WrongAnswer(AssertionError):
    """Raised by `check`, with a message that says what to look at."""

    def _render_traceback_(self) -> list[str]:
        # The hint alone: a notebook's traceback would show how the check is made.
        return [str(self)]


class Part(NamedTuple):
    """One of the answers that a question asks for."""

    expected: Any
    hint: str
    mistakes: dict[str, Any]


class Question(NamedTuple):
    parts: list[Part]
    up_to_sign: bool
    rtol: float
    atol: float | None


def check(
    answer: Any,
    expected: Any,
    *,
    hint: str | Sequence[str],
    up_to_sign: bool = False,
    mistakes: Mapping[str, Any] | None = None,
    rtol: float = 1e-6,
    atol: float | None = None,
) -> Verdict:
    """Compare an answer with the expected number, truth value or array.

    The result is true if it is right, and false if it is still ``...`` or None.
    A wrong answer raises `WrongAnswer`. Several answers go in a dict, by name. Then
    `expected` lists a value for each, as does a mistake (None where it has none),
    and `hint` may list a hint for each. Tables are compared label by label.

    Parameters
    ----------
    hint : str
        What to suggest when the answer is none of the `mistakes`.
    up_to_sign : bool
        Let a vector, or each column of a matrix, have either sign.
    mistakes : dict, optional
        Maps a hint to the value that a typical mistake produces.
    rtol, atol : float
        An entry may be off by ``rtol * abs(expected) + atol``. By default `atol`
        allows only for rounding: 1e-13 of the largest entry, or 1e-9 beside a zero.
    """
    mistakes = dict(mistakes or {})
    if not isinstance(answer, Mapping):
        answer, expected = {"": answer}, [expected]
        mistakes = {advice: [value] for advice, value in mistakes.items()}
    hints = [hint] * len(answer) if isinstance(hint, str) else hint
    parts = []
    for place, right in enumerate(expected):
        own_mistakes = {advice: values[place] for advice, values in mistakes.items()}
        parts.append(Part(right, hints[place], own_mistakes))

    agrees = partial(_agrees, up_to_sign=up_to_sign, rtol=rtol, atol=atol)
    faults = []
    for name, part in zip(answer, parts, strict=True):
        if fault := _fault(answer[name], part, agrees):
            # To say which true-or-false answer is wrong would be to answer it.
            is_named = name and not _is_truth(part.expected)
            faults.append(f"{name}: {fault}" if is_named else fault)
    if faults:
        raise WrongAnswer("\n".join(faults))
    is_answered = not _is_blank(list(answer.values()))
    return Verdict(is_answered, Question(parts, up_to_sign, rtol, atol))


def _fault(answer: Any, part: Part, agrees: partial) -> str:
    if _is_blank(answer):
        return ""
    got = _numbers(answer, part.expected)
    wanted = np.asarray(part.expected, dtype=complex)
    if agrees(got, wanted).all():
        return ""
    fits = got is not None and got.shape == wanted.shape and np.isfinite(got).all()
    is_guess = fits and _is_truth(part.expected)
    diagnosis = "Not quite." if is_guess else _diagnose(got, wanted, agrees)
    for advice, made in part.mistakes.items():
        if agrees(got, np.asarray(made, dtype=complex)).all():
            return f"{diagnosis} {advice}"
    return f"{diagnosis} {part.hint}"


def _is_truth(expected: Any) -> bool:
    return np.asarray(expected).dtype.kind == "b"


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        return any(_is_blank(part) for part in answer)
    return answer is None or answer is ...


def _numbers(answer: Any, expected: Any) -> np.ndarray | None:
    if hasattr(answer, "reindex") and type(answer) is type(expected):
        for axis, labels in enumerate(expected.axes):
            own = answer.axes[axis]
            if own.is_unique and labels.is_unique and set(own) == set(labels):
                answer = answer.reindex(labels, axis=axis)
    try:
        return np.asarray(answer, dtype=complex)
    except (TypeError, ValueError):
        return None


def _agrees(
    got: np.ndarray | None, wanted: np.ndarray, up_to_sign: bool, rtol: float, atol: Any
) -> np.ndarray:
    """Which entries are right, with each column given the sign that suits it best."""
    if got is None or got.shape != wanted.shape:
        return np.array(False)
    got, wanted = np.atleast_1d(got, wanted)
    if atol is None:
        largest = np.abs(wanted).max(initial=0)
        largest = largest if largest > 1e-13 else 1
        is_zero = np.abs(wanted) <= 1e-13 * largest
        atol = 1e-13 * largest + 1e-9 * min(largest, 1) * is_zero
    kept, flipped = (np.isclose(x, wanted, rtol, atol) for x in (got, -got))
    return np.where(up_to_sign & (flipped.sum(0) > kept.sum(0)), flipped, kept)


def _diagnose(got: np.ndarray | None, wanted: np.ndarray, agrees: partial) -> str:
    if got is None:
        return "The answer should be a number or an array of them."
    if agrees(got.T, wanted).all():
        return "Your answer is transposed: swap its rows and columns."
    if got.shape != wanted.shape:
        target = f"have shape {wanted.shape}" if wanted.ndim else "be a single value"
        return f"Your answer has shape {got.shape}, but should {target}."
    if not np.isfinite(got).all():
        return "Your answer holds NaN or infinity."
    if got.size < 2:  # Any more about a single number would give it away.
        return "Not quite."
    if agrees(np.abs(got), np.abs(wanted)).all():
        return "The sizes are right, but some signs are not."
    if any(agrees(np.flip(got, axis), wanted).all() for axis in range(got.ndim)):
        return "The values are right, but in reverse order."
    size, wanted_size = np.linalg.norm(got), np.linalg.norm(wanted)
    is_scaled = size and np.allclose(got / size * wanted_size, wanted, 1e-4, 0)
    if wanted_size and is_scaled:
        return "Every entry is off by the same factor."
    wrong = np.argwhere(~agrees(got, wanted)) + 1
    if got.size > 12 or len(wrong) == got.size:
        return "Not quite."
    places = [tuple(at) if got.ndim > 1 else at[0] for at in wrong.tolist()]
    return f"Not quite: look at entry {' and '.join(map(str, places))}."
