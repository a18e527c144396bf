"""Fill the gaps in a table from the patterns in its other cells."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from pcalib import inputs
from pcalib.core import pca
from pcalib.solvers import product

__all__ = ["fill"]

MOST_ROUNDS = 2000


def fill(X: Any, k: int, *, scale: bool = True) -> Any:
    """Return a copy of X with its NaNs filled by regularised iterative PCA.

    The gaps start at their columns' means. Each round fits k axes, estimates each
    row's scores from its known cells, shrinks them towards zero to allow for noise,
    and puts the reconstruction into the gaps. It stops when no value moves by a
    millionth of its column's spread, and warns if 2,000 rounds are not enough.

    Filled values carry no noise, so they make the first k axes look stronger than
    they are. They can be biased if a gap depends on the value that is missing.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n, d)
        No row need be complete, but each row and column must hold a number.
    k : int
        How many axes to fill from: fewer than min(n - 1, d).
    scale : bool
        Whether to standardise the columns in each round, so that their units do not
        matter. Without it, the widest columns choose the axes.
    """
    frame = pd.DataFrame(X)
    is_gap = frame.isna().to_numpy()
    values, names = inputs.as_table(frame.astype(object).mask(is_gap, 0))
    inputs.require_finite(values, names)
    for kind, labels, axis in ("row", frame.index, 1), ("column", frame.columns, 0):
        if empty := labels[np.flatnonzero(is_gap.all(axis=axis))].tolist():
            raise ValueError(f"Drop each {kind} that has no number in it: {empty}.")
    n, d = values.shape
    if inputs.most_axes(n, d, k, None) == (limit := min(n - 1, d)):
        raise ValueError(f"k={k} leaves no axis for the noise: use fewer than {limit}.")

    values[is_gap] = np.nan
    values, has_settled = settle(values, k, scale, 1e-6, MOST_ROUNDS)
    if not has_settled:
        message = "The filled values have not settled: try a smaller k."
        warnings.warn(message, stacklevel=2)
    if isinstance(X, pd.DataFrame):
        return pd.DataFrame(values, X.index, X.columns)
    return values


def settle(
    values: np.ndarray, k: int, scale: bool, precision: float, rounds: int
) -> tuple[np.ndarray, bool]:
    """Fill the NaNs, and say whether they stopped moving. With k = 0, by the means."""
    is_gap, highest = np.isnan(values), np.nanmax(values, axis=0)
    varies = highest > np.nanmin(values, axis=0)
    starts = np.where(varies, np.nanmean(values, axis=0), highest)
    filled = np.where(is_gap, starts, values)
    # A constant column is filled already.
    X, is_gap = filled[:, varies], is_gap[:, varies]
    k = min(k, X.shape[1] - 1)
    if k < 1 or not is_gap.any():
        return filled, True

    places = np.nonzero(is_gap)
    is_known = (~is_gap).astype(float)
    tolerance = precision * X.std(axis=0)[places[1]]
    has_settled = False
    for _ in range(rounds):
        guesses = _rebuilt(X, is_known, k, scale)[places]
        has_settled = bool((abs(guesses - X[places]) < tolerance).all())
        X[places] = guesses
        if has_settled:
            break
    filled[:, varies] = X
    return filled, has_settled


def _rebuilt(X: np.ndarray, is_known: np.ndarray, k: int, scale: bool) -> np.ndarray:
    """Fit k axes, and rebuild each row from its known cells."""
    n, d = X.shape
    fit = pca(X, k, scale=scale)
    U, offsets = fit.axes, (X - fit.mean) / fit.scale
    # The total less the kept variance would lose the noise beside one wide column.
    residuals = offsets - product(product(offsets, U), U.T)
    noise = (residuals**2).sum() / (n - 1) / (min(n - 1, d) - k)
    noise = max(noise, 1e-12 * fit.variances[fit.variances > 0].min())
    ridge = np.diag(noise / np.maximum(fit.variances - noise, 1e-12 * noise))
    # Ridge regression on a row's known cells gives at once the shrunken scores
    # that projecting and refilling would reach only in thousands of rounds.
    pairs = (U[:, :, None] * U[:, None, :]).reshape(d, k * k)
    overlaps = product(is_known, pairs).reshape(n, k, k)
    # Where k axes fit exactly, a row with fewer than k cells would lose its ridge in
    # the rounding of its overlaps.
    overlaps *= 1 + 1e-13 * np.eye(k)
    seen = product(offsets * is_known, U)
    Z = np.linalg.solve(overlaps + ridge, seen[:, :, None])[:, :, 0]
    return fit.reconstruct(Z)
