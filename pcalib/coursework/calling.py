"""Calls a student's function in their own kernel, and keeps what it returns."""

import dis
import inspect
import warnings
from collections.abc import Callable, Iterator, Mapping
from types import CodeType
from typing import Any

import numpy as np

from pcalib.coursework.questions import read_arguments

MOST_NUMBERS = 2000


def result_of(function: Callable[..., Any], call: str) -> Any:
    """Numbers in nested lists, or in words why there are none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            returned = function(*read_arguments(call))
    except Exception as error:
        return f"It raised {type(error).__name__}: {error}"[:200]
    if returned is None:
        return "It returned nothing."
    try:
        numbers = np.asarray(returned, dtype=complex)
    except (TypeError, ValueError, OverflowError):
        return "It returned something that is neither a number nor an array."
    if numbers.size > MOST_NUMBERS:
        return f"It returned an array of shape {numbers.shape}, which is too large."
    if not np.isfinite(numbers).all():
        return "It returned NaN or infinity."
    if not np.allclose(numbers.imag, 0):
        return "It returned complex numbers."
    return numbers.real.tolist()


def names_used(name: str, namespace: Mapping[str, Any]) -> set[str]:
    """`name`, and the notebook's names that it uses, directly or through others."""
    found, waiting = set(), [name]
    while waiting:
        used = waiting.pop()
        value = namespace.get(used)
        if used in found or inspect.ismodule(value):
            continue
        found.add(used)
        members = vars(value).values() if inspect.isclass(value) else [value]
        for function in (inspect.unwrap(one) for one in members if callable(one)):
            if inspect.isfunction(function) and function.__globals__ is namespace:
                waiting.extend(_globals_in(function.__code__))
    return found


def _globals_in(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _globals_in(inner)
