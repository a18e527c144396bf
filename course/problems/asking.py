"""Makes the parts of a problem from what a family computed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from course.errors import Malformed
from course.problems.model import Part, Slip, Table
from course.problems.writing import tex

MOST_ENTRIES = 16
EXACT = 0.005  # the tolerance of an answer that two decimal places state exactly


def ask(
    prompt: str,
    *,
    label: str,
    value: ArrayLike,
    working: str,
    marks: Mapping[str, int],
    slips: Iterable[Slip] = (),
    either_sign: bool = False,
    tolerance: float | None = None,
) -> Part:
    """Ask for a number, a vector or a matrix.

    By default, an answer that is right to two decimal places is right.
    """
    shape = _array(value, "The answer").shape
    if either_sign and len(shape) == 2:
        raise Malformed("Each column has its own sign, so ask for one axis at a time.")
    entries = _entries(value, "The answer", shape, either_sign)
    if tolerance is None:
        needs_rounding = any(entry != round(entry, 2) for entry in entries)
        tolerance = 2 * EXACT if needs_rounding else EXACT
    if not 1e-6 <= tolerance < np.inf:
        raise Malformed(f"A tolerance is at least 0.000001, and {tolerance} is not.")
    stored = []
    for slip in _slips(slips):
        wrong = _entries(slip.value, f"The slip {slip.name!r}", shape, either_sign)
        stored.append(replace(slip, value=wrong))
    return Part(
        prompt=prompt,
        label=label,
        shape=shape,
        value=entries,
        tolerance=float(tolerance),
        either_sign=bool(either_sign),
        options=(),
        working=working,
        scheme=_scheme(marks),
        slips=tuple(stored),
    )


def ask_which(
    prompt: str,
    *,
    options: Sequence[str],
    value: str,
    working: str,
    marks: Mapping[str, int],
    slips: Iterable[Slip] = (),
) -> Part:
    """Ask for one of the options. A slip's value is an option too."""
    if isinstance(options, str) or not 2 <= len(set(options)) == len(options) <= 26:
        raise Malformed("A choice needs a list of 2 to 26 options, which all differ.")

    def place_of(option: str) -> tuple[int]:
        if option not in options:
            raise Malformed(f"{option!r} is not among the options, {list(options)}.")
        return (options.index(option),)

    stored = [replace(slip, value=place_of(slip.value)) for slip in _slips(slips)]
    return Part(
        prompt=prompt,
        label="Answer",
        shape=(),
        value=place_of(value),
        tolerance=0,
        either_sign=False,
        options=tuple(options),
        working=working,
        scheme=_scheme(marks),
        slips=tuple(stored),
    )


def table(headings: Sequence[object], rows: Mapping[str, Iterable[float]]) -> Table:
    """Numbers, with a name for each row. The first heading stands over the names."""
    named = [[name, *(f"${tex(cell)}$" for cell in row)] for name, row in rows.items()]
    return Table([[str(heading) for heading in headings], *named])


def _array(value: ArrayLike, owner: str) -> np.ndarray:
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise Malformed(f"{owner} must be numbers, and is {value!r}.") from None
    if not np.isfinite(array).all():
        raise Malformed(f"{owner} must be finite, and is {value!r}.")
    if array.ndim > 2 or not 1 <= array.size <= MOST_ENTRIES:
        raise Malformed(
            f"{owner} must be a number, a vector or a matrix, with at most "
            f"{MOST_ENTRIES} entries. Its shape is {array.shape}."
        )
    return array


def _entries(
    value: ArrayLike, owner: str, shape: tuple[int, ...], either_sign: bool
) -> tuple[float, ...]:
    array = _array(value, owner)
    if array.shape != shape:
        raise Malformed(f"{owner} has the shape {array.shape}, and the answer {shape}.")
    # Enough places to recognise a fraction or a root by, and too few to hold noise.
    entries = [float(f"{round(entry, 12):.13g}") for entry in array.ravel().tolist()]
    leading = next(filter(None, entries), 0)
    sign = -1 if either_sign and leading < 0 else 1
    return tuple(sign * entry + 0.0 for entry in entries)


def _slips(slips: Iterable[Slip]) -> list[Slip]:
    listed = list(slips) if isinstance(slips, Iterable) else [None]
    found = [slip for slip in listed if isinstance(slip, Slip)]
    if len(found) < len(listed):
        raise Malformed("`slips` is a list of Slip(name, value, feedback).")
    return found


def _scheme(marks: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    counts = list(marks.values()) if isinstance(marks, Mapping) else []
    if not counts or not all(type(count) is int and count > 0 for count in counts):
        raise Malformed(
            "`marks` says what earns each whole mark, as in "
            f'{{"The method": 1, "The answer": 1}}. It is {marks!r}.'
        )
    return tuple(marks.items())
