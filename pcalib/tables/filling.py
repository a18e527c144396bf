"""Fill a table's gaps, from as many axes as best recover cells that we hide."""

from typing import NamedTuple

import numpy as np

from pcalib import gaps
from pcalib.core import pca
from pcalib.tables.progress import progress

MOST_AXES = 8
TRIAL_CELLS = 400_000


class Filling(NamedTuple):
    values: np.ndarray
    k: int  # 0 stands for the columns' means.
    misses: np.ndarray  # The typical miss on hidden cells, for k = 0, 1, 2 and so on.
    has_settled: bool


def fill(values: np.ndarray, scale: bool) -> Filling:
    misses = _misses(values, scale)
    k = int(misses.argmin()) if len(misses) else 0
    filled, has_settled = gaps.settle(values, k, scale, 1e-3, 200)
    return Filling(filled, k, misses, has_settled)


def _misses(values: np.ndarray, scale: bool) -> np.ndarray:
    rng, cells = np.random.default_rng(0), values.size
    is_gap = np.isnan(values)
    sample = rng.permutation(len(values))[: max(200, TRIAL_CELLS // values.shape[1])]
    values = values[sample]
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    values, patterns = values[:, varies], is_gap[is_gap.any(axis=1)][:, varies]
    is_hidden = _hide(~np.isnan(values), patterns, rng)
    if not is_hidden.any():
        return np.array([])
    trial = np.where(is_hidden, np.nan, values)
    units = np.nanstd(values, axis=0) if scale else 1
    misses = []
    for k in progress(range(_most_axes(values, scale) + 1), "Filling gaps", cells):
        guesses, _ = gaps.settle(trial, k, scale, 1e-2, 30)
        misses.append(np.sqrt(np.mean(((guesses - values) / units)[is_hidden] ** 2)))
    return np.array(misses)


def _hide(
    is_known: np.ndarray, patterns: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Copy real patterns of gaps onto a quarter of the rows, but empty nothing."""
    is_hidden = is_known & patterns[rng.integers(len(patterns), size=len(is_known))]
    is_hidden[np.arange(len(is_known)) % 4 > 0] = False
    is_hidden &= (is_known & ~is_hidden).any(axis=1, keepdims=True)
    return is_hidden & (is_known & ~is_hidden).any(axis=0)


def _most_axes(values: np.ndarray, scale: bool) -> int:
    """Stop at 95% of the variance, since small axes can fill a long gap wildly."""
    by_means, _ = gaps.settle(values, 0, scale, 1, 1)
    needed = len(pca(by_means, variance=0.95, scale=scale).variances)
    return min(MOST_AXES, needed, len(values) - 2, values.shape[1] - 1)
