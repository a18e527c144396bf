"""Find the rows that do not fit, in such a way that wild ones cannot hide each other.

Skewed columns are first made symmetric. The axes are then fitted with each wild cell
at its column's median, and the true rows are measured against those axes.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from pcalib.core import pca
from pcalib.solvers import product

LEVEL = 0.99
WILD = 4  # Robust standard deviations.
LEAST_ROWS = 10
SAMPLE = 2000  # Rows enough to judge a column's shape.


@dataclass(frozen=True)
class Outliers:
    distances: pd.DataFrame  # T2, Q, and the column to "look at".
    limits: dict[str, float]  # Only for the distances that can be tested.
    flagged: pd.Index  # Worst first.


def find_outliers(
    data: pd.DataFrame, is_gap: np.ndarray, k: int, are_counts: bool
) -> Outliers:
    n, d = data.shape
    distances = pd.DataFrame({"T2": np.nan, "Q": np.nan, "look at": None}, data.index)
    if n < LEAST_ROWS:
        return Outliers(distances, {}, data.index[:0])
    values = data.to_numpy()
    if are_counts:  # Scaling would make an outlier of every rare count.
        Z = tamed = values - values.mean(axis=0)
    else:
        Z = _robust_scores(_symmetric(values))
        tamed = np.where((abs(Z) > WILD) & _has_bulk(values), 0, Z)
    fit = pca(tamed, min(k, n - 3, d))
    axes = fit.axes[:, fit.explained > 1e-12]
    k = axes.shape[1]

    offsets = Z - fit.mean
    scores = product(offsets, axes)
    residuals = offsets - product(scores, axes.T)
    distances["T2"] = (scores**2 / fit.variances[:k]).sum(axis=1)
    limits = {"T2": (n - 1) ** 2 / n * stats.beta.ppf(LEVEL, k / 2, (n - k - 1) / 2)}
    if fit.explained.sum() < 1 - 1e-9:
        distances["Q"] = (residuals**2).sum(axis=1)
        limits["Q"] = _limit_of_q(distances["Q"].to_numpy())

    excess = distances[list(limits)] / pd.Series(limits)
    is_off_axes = (excess.idxmax(axis="columns") == "Q").to_numpy()[:, None]
    blame = np.where(is_gap, -1, abs(np.where(is_off_axes, residuals, offsets)))
    distances["look at"] = data.columns[blame.argmax(axis=1)]
    worst = excess.max(axis="columns").sort_values(ascending=False, kind="stable")
    return Outliers(distances, limits, worst.index[worst > 1])


def _limit_of_q(Q: np.ndarray) -> float:
    """Treat the cube roots as normal, with a robust centre and spread."""
    middle, upper = np.quantile(np.cbrt(Q), [0.5, 0.75])
    spread = stats.median_abs_deviation(np.cbrt(Q), scale="normal")
    spread = max(spread, (upper - middle) / stats.norm.ppf(0.75)) or np.cbrt(Q).std()
    # A spread from medians is as uncertain as a standard deviation of 37% of the rows.
    reach = stats.t.ppf(LEVEL, 0.37 * len(Q))
    return float((middle + reach * spread) ** 3) * (1 + 1e-9)


def _has_bulk(values: np.ndarray) -> np.ndarray:
    """Mark the columns that are not nearly all one value."""
    low, high = np.quantile(_sample(values), [0.25, 0.75], axis=0)
    return high > low


def _sample(values: np.ndarray) -> np.ndarray:
    return values[:: 1 + len(values) // SAMPLE]


def _symmetric(values: np.ndarray) -> np.ndarray:
    """Give each skewed column whichever logarithm or root makes its bulk most even."""
    skewness = _skewness(values)
    best, least = values.copy(), abs(skewness)
    skewed = np.flatnonzero((least > 0.25) & _has_bulk(values))
    signs = np.sign(skewness[skewed])
    columns = signs * values[:, skewed]  # Now every long tail is on the right.
    low, middle, high = np.quantile(columns, [0, 0.5, 1], axis=0)
    shifted = columns - low + 0.2 * (middle - low) + 1e-12 * (high - low)
    for candidate in np.log(np.where(low > 0, columns, shifted)), np.cbrt(shifted):
        left = abs(_skewness(candidate))
        is_better = left < least[skewed]
        best[:, skewed[is_better]] = (signs * candidate)[:, is_better]
        least[skewed[is_better]] = left[is_better]
    return best


def _skewness(values: np.ndarray) -> np.ndarray:
    """Measure it without the extreme twentieth at each end."""
    ordered = np.sort(_sample(values), axis=0)
    cut = max(1, len(ordered) // 20)
    offsets = ordered[cut:-cut] - ordered[cut:-cut].mean(axis=0)
    spreads = offsets.std(axis=0)
    return ((offsets / np.where(spreads > 0, spreads, 1)) ** 3).mean(axis=0)


def _robust_scores(values: np.ndarray) -> np.ndarray:
    """Standardise by the median, and by the spread of the cells that are not wild."""
    low, middle, high = np.quantile(_sample(values), [0.25, 0.5, 0.75], axis=0)
    offsets = values - middle
    rough = np.where(high > low, (high - low) / 1.349, np.inf)
    is_tame = abs(offsets) <= WILD * rough
    spreads = np.sqrt((offsets**2 * is_tame).sum(axis=0) / is_tame.sum(axis=0))
    return offsets / np.where(spreads > 0, spreads, 1)
