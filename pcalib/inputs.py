"""Turn what the caller gave into a table of real numbers, or say why it is none."""

from collections.abc import Hashable
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

Names = tuple[Hashable, ...] | None
GAP_REMEDY = "drop that row or fill the gap"


def column(j: int, names: Names) -> str:
    """Name column j for an error message."""
    return f"Column {names[j]!r}" if names else f"Column {j}"


def as_table(X: Any) -> tuple[np.ndarray, Names]:
    """Return X as an array of real numbers, uncopied if possible, and its names."""
    names = tuple(X.columns) if hasattr(X, "columns") else None
    try:
        masked = np.ma.array(np.asarray(X) if names else X)
    except ValueError:
        raise ValueError("The rows differ in length: give each every column.") from None
    table = np.asarray(masked)
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(
            f"Expected rows and columns, got {type(X).__name__} of shape {table.shape}:"
            " pass a dense two-dimensional array with one observation in each row."
        )
    if np.ma.is_masked(masked):
        i, j = np.argwhere(masked.mask)[0]
        raise ValueError(f"{column(j, names)} is masked in row {i}: {GAP_REMEDY}.")
    if np.can_cast(table.dtype, float):
        return table, names
    # One word or complex number converts the whole array, so look at the original.
    if not isinstance(X, np.ndarray):
        table = np.asarray(X.astype(object) if hasattr(X, "astype") else X, object)
    require_real(table, names)
    return table.astype(float), names


def require_real(cells: np.ndarray, names: Names) -> None:
    """Refuse text, dates, complex numbers and gaps, naming the first of them."""
    kinds = set(map(type, cells.flat)) - {np.timedelta64}
    real = {kind for kind in kinds if issubclass(kind, Real | Decimal | np.bool_)}
    for position, cell in enumerate(cells.flat):
        if type(cell) not in real:
            i, j = divmod(position, cells.shape[1])
            place = f"{column(j, names)} holds '{cell}' in row {i}"
            if cell is None or repr(cell) == "<NA>":
                raise ValueError(f"{place}, a missing value: {GAP_REMEDY}.")
            kind = "text" if isinstance(cell, str) else type(cell).__name__
            raise TypeError(f"{place}, which is {kind}: convert or drop the column.")


def require_finite(X: np.ndarray, names: Names) -> None:
    """Refuse NaN and infinity, naming the first of them."""
    if not np.isfinite(X).all():
        i, j = np.argwhere(~np.isfinite(X))[0]
        kind = "NaN, a missing value," if np.isnan(X[i, j]) else "infinity"
        place = f"{column(j, names)} holds {kind} in row {i}"
        raise ValueError(f"{place}: {GAP_REMEDY}.") from None


def require_in_range(total_variance: float) -> None:
    """Refuse data whose squares overflow or underflow."""
    if not 1e-305 < total_variance < np.inf:
        size = "small" if total_variance < 1 else "large"
        raise ValueError(f"The values are too {size} to square: change their units.")


def most_axes(n: int, d: int, k: Any, variance: Any) -> int:
    """Check the request, and return how many axes it could need."""
    if n < 2:
        raise ValueError(f"Variance needs at least 2 rows, got {n}: add observations.")
    limit = min(n - 1, d)
    if variance is not None:
        if k is not None:
            raise ValueError("Give k or variance, not both.")
        if not isinstance(variance, Real) or not 0 < float(variance) <= 1:
            raise ValueError(f"variance={variance!r} is no share: pick one in (0, 1].")
    if k is None:
        return limit
    if isinstance(k, bool) or not isinstance(k, Integral):
        raise TypeError(f"k={k!r} is not an integer; for a share, use variance=.")
    if not 1 <= int(k) <= limit:
        raise ValueError(f"k={k} is out of range for {n} × {d} data: use 1 to {limit}.")
    return int(k)


def as_rows(X: Any, width: int, expected: Names = None) -> np.ndarray:
    """Return new rows, or one row, with the expected columns in the expected order."""
    one_row = np.ndim(X) == 1
    table, names = as_table([X] if one_row else X)
    if one_row and hasattr(X, "keys"):  # A pandas Series.
        names = tuple(X.keys())
    require_finite(table, names)
    if names and expected and names != expected:
        table = table[:, matching_order(names, expected)]
    if table.shape[1] != width:
        raise ValueError(f"Each row needs {width} columns here, not {table.shape[1]}.")
    return table[0] if one_row else table


def matching_order(names: tuple, expected: tuple) -> list[int]:
    """Find where each expected column stands among the given ones."""
    position = {name: j for j, name in enumerate(names)}
    if unmatched := sorted(position.keys() ^ set(expected), key=str):
        state = "is new" if unmatched[0] in position else "is missing"
        raise ValueError(f"Column {unmatched[0]!r} {state}: pass the fitted columns.")
    if not len(names) == len(position) == len(expected):
        raise ValueError("Duplicate column names cannot be matched: rename them.")
    return [position[name] for name in expected]
