"""What a function earns its marks for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

TOLERANCE = 1e-5


class Case(NamedTuple):
    """One call. The student's result has the shape of the model's."""

    got: np.ndarray
    wanted: np.ndarray
    arguments: list[Any]


def agree(got: ArrayLike, wanted: ArrayLike) -> bool:
    """To five digits of the largest entry, which any sound method achieves."""
    error = np.abs(np.subtract(got, wanted)).max()
    return bool(error <= TOLERANCE * np.abs(wanted).max() + 1e-9)


def same(case: Case) -> bool:
    return agree(case.got, case.wanted)


def same_up_to_sign(case: Case) -> bool:
    return same(case) or agree(-case.got, case.wanted)


def proportional(case: Case) -> bool:
    """Right but for one positive factor."""
    size = np.linalg.norm(case.got)
    rescaled = case.got * np.linalg.norm(case.wanted) / (size or 1)
    return agree(rescaled, case.wanted)


@dataclass(frozen=True)
class Property:
    """It earns its marks if it `holds` on every one of so many `calls`."""

    words: str
    draw: Callable[[np.random.Generator], tuple[Any, ...]]
    holds: Callable[[Case], bool] = same
    marks: float = 1
    calls: int = 6


def random_table(
    rng: np.random.Generator,
    rows: int | None = None,
    columns: int | None = None,
    centred: bool = False,
) -> np.ndarray:
    """Correlated columns with unlike means, to two places, which keeps a file small."""
    rows = rows or int(rng.integers(12, 20))
    columns = columns or int(rng.integers(4, 8))
    table = rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns))
    # No column is then nearly a blend of the others.
    table += rng.normal(0, 0.5, table.shape)
    if not centred:
        return (table + rng.normal(0, 5, columns)).round(2)
    table = (table - table.mean(axis=0)).round(2)
    table[-1] = -table[:-1].sum(axis=0).round(2)
    return table
