"""Tables for reading a fit, under the names of your own rows and columns.

Each function takes a result of `pcalib.pca` and the table X that was fitted, or
new rows with the same columns. A ratio with nothing to divide by is NaN.
"""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from pcalib import inputs
from pcalib.core import Fit
from pcalib.solvers import product

__all__ = ["contributions", "correlations", "cos2", "distances"]

ROUNDING = 4 * np.finfo(float).eps


def correlations(fit: Fit, X: Any, other: Any = None) -> pd.DataFrame:
    """Return the correlation of each column with the scores on each axis.

    Parameters
    ----------
    other : array-like, Series or DataFrame, optional
        Supplementary columns, to use in place of those of X. They have the rows of
        X, in the same order. Each is correlated over the rows where it has no gap.
    """
    offsets, Z = _offsets(fit, X), _scores(fit, X)
    if other is None:
        return _by_axis(_correlate(offsets, Z), fit.columns)
    table = pd.DataFrame(other)
    has_names = all(isinstance(x, pd.DataFrame | pd.Series) for x in (X, other))
    if len(table) != len(Z) or has_names and not table.index.equals(X.index):
        raise ValueError(f"other must have the {len(Z)} rows of X, in the same order.")
    values, _ = inputs.as_table(table.astype(object).mask(table.isna(), np.nan))
    inputs.require_finite(np.where(np.isnan(values), 0, values), tuple(table))
    known = zip(values.T, ~np.isnan(values.T), strict=True)
    found = [_correlate(column[rows, None], Z[rows]) for column, rows in known]
    return _by_axis(np.vstack(found), table.columns)


def contributions(fit: Fit, X: Any, of: str = "columns") -> pd.DataFrame:
    """Return the share of each axis that each column, or each row, supplies.

    A column's is its squared entry in the axis, and a row's is its share of the
    squared scores. Each axis sums to 1. New rows supplied nothing, so for rows X must
    be the table that was fitted.

    Parameters
    ----------
    of : {"columns", "rows"}
    """
    Z = _scores(fit, X)
    if _is_of_rows(of):
        _require_fitted(fit, Z)
        return _by_axis(_ratio(Z**2, (Z**2).sum(axis=0)), _row_names(X))
    return _by_axis(np.where(_has_variance(fit), fit.axes**2, np.nan), fit.columns)


def cos2(fit: Fit, X: Any, of: str = "columns") -> pd.DataFrame:
    """Return the squared cosines: how much of each column, or row, an axis shows.

    A column's is its squared correlation with the scores. A row's is its squared
    score over its squared distance from the mean, in the fit's units. Over all the
    axes of the fitted table, each column and each row sums to 1.

    Parameters
    ----------
    of : {"columns", "rows"}
    """
    if not _is_of_rows(of):
        return correlations(fit, X) ** 2
    lengths = (_offsets(fit, X) ** 2).sum(axis=1, keepdims=True)
    return _by_axis(_ratio(_scores(fit, X) ** 2, lengths), _row_names(X))


def distances(fit: Fit, X: Any) -> pd.DataFrame:
    """Return each row's squared distances along the kept axes, and away from them.

    "T2" is Hotelling's T², the sum of the squared scores, each over its axis's
    variance. "Q" is the squared length of the residual, in the fit's units: standard
    deviations, if it was scaled.

    Keep fewer axes than the table has. With all of them every Q is 0, which draws a
    warning. With one axis fewer than there are rows, every T² is the same as well,
    and both come back as NaN.
    """
    Z = _scores(fit, X)
    along = (np.atleast_2d(fit.whiten(X)) ** 2).sum(axis=1)
    away = ((_offsets(fit, X) - product(Z, fit.axes.T)) ** 2).sum(axis=1)
    (n, k), d = Z.shape, len(fit.mean)
    is_exact = away.sum() < 1e-22 * (Z**2).sum() and _is_fitted(fit, Z)
    if is_exact and n == k + 1:
        along[:], away[:] = np.nan, np.nan
        _ask_for_fewer_axes(f"{k} axes fit {n} rows exactly, so no row can stand out")
    elif is_exact or k == d:
        away[:] = 0
        _ask_for_fewer_axes("The fit keeps every axis, so each Q is 0")
    return pd.DataFrame({"T2": along, "Q": away}, _row_names(X))


def _ask_for_fewer_axes(cause: str) -> None:
    warnings.warn(f"{cause}: fit again with a smaller k.", stacklevel=3)


def _offsets(fit: Fit, X: Any) -> np.ndarray:
    """Return the centred, scaled rows. One within rounding of the mean is at it."""
    offsets = np.atleast_2d(inputs.as_rows(X, len(fit.mean), fit.columns) - fit.mean)
    spreads = fit.scale * np.sqrt((fit.loadings**2).sum(axis=1))
    is_noise = abs(offsets) <= ROUNDING * (abs(fit.mean) + spreads)
    return np.where(is_noise.all(axis=1, keepdims=True), 0, offsets / fit.scale)


def _scores(fit: Fit, X: Any) -> np.ndarray:
    """Return the scores, without the rounding noise on an axis that has no variance."""
    return product(_offsets(fit, X), fit.axes * _has_variance(fit))


def _has_variance(fit: Fit) -> np.ndarray:
    """Mark the axes with more variance than comes of storing values far from zero."""
    coarseness = ROUNDING * abs(fit.mean) / fit.scale
    return np.sqrt(fit.variances) > product(coarseness, abs(fit.axes))


def _is_fitted(fit: Fit, Z: np.ndarray) -> bool:
    """Say whether these scores have the variances of the fit, with either divisor."""
    first, n = Z[:, 0] / np.sqrt(fit.variances[0]), len(Z)
    has_variance = np.isclose((first**2).sum(), [n - 1, n], rtol=1e-3).any()
    return bool(has_variance and abs(first.mean()) < 1e-3)


def _require_fitted(fit: Fit, Z: np.ndarray) -> None:
    if not _is_fitted(fit, Z):
        raise ValueError(
            "Only the rows that were fitted contribute to an axis: pass that whole "
            "table. For new rows, use cos2 or distances."
        )


def _correlate(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    if len(A) < 2:
        return np.full((A.shape[1], B.shape[1]), np.nan)
    A, B = A - A[0], B - B[0]  # So that a constant column is exactly zero.
    A, B = A - A.mean(axis=0), B - B.mean(axis=0)
    lengths = np.outer(np.linalg.norm(A, axis=0), np.linalg.norm(B, axis=0))
    return _ratio(product(A.T, B), lengths)


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return top / np.where(bottom > 0, bottom, np.nan)


def _is_of_rows(of: str) -> bool:
    if of not in ("columns", "rows"):
        raise ValueError(f"of={of!r} is unknown: use 'columns' or 'rows'.")
    return of == "rows"


def _row_names(X: Any) -> Any:
    if isinstance(X, pd.Series):
        return [X.name]
    return X.index if isinstance(X, pd.DataFrame) else None


def _by_axis(values: np.ndarray, names: Any) -> pd.DataFrame:
    axes = [f"axis {number}" for number in range(1, values.shape[1] + 1)]
    return pd.DataFrame(values, list(names) if type(names) is tuple else names, axes)
