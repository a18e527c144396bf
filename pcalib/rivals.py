"""Make rivals for a table: like it in each column, with no link between the columns.

A *mix* rearranges every column on its own, and leaves the gaps where they are. A
*draw* makes one rival.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy
from numpy.random import Generator

Mix = Callable[[np.ndarray, Generator], np.ndarray]
Draw = Callable[[Generator], np.ndarray]

MILD = 0.4  # With less persistence, flipped rivals have no strong axes of their own.


def shuffled(values: np.ndarray, rng: Generator) -> np.ndarray:
    """Put each column in an order of its own."""
    is_known = ~np.isnan(values)
    if is_known.all():
        return rng.permuted(values, axis=0)
    columns = values.T.copy()
    for column, known in zip(columns, is_known.T, strict=True):
        column[known] = rng.permutation(column[known])
    return columns.T


def by_subject(
    values: np.ndarray, rng: Generator, codes: np.ndarray, within: Mix
) -> np.ndarray:
    """Shuffle the subjects' means among the subjects, and mix the offsets from them."""
    means = _group_means(values, codes)
    return shuffled(means, rng)[codes] + within(values - means[codes], rng)


def by_group(
    values: np.ndarray, rng: Generator, codes: np.ndarray, within: Mix
) -> np.ndarray:
    """Shuffle the groups' means among the rows, and mix the offsets from them."""
    centres = _group_means(values, codes)[codes]
    return shuffled(centres, rng) + within(values - centres, rng)


def _group_means(values: np.ndarray, codes: np.ndarray) -> np.ndarray:
    means = pd.DataFrame(values).groupby(codes).mean()
    return means.fillna(means.mean()).to_numpy()


def flipped(values: np.ndarray, rng: Generator) -> np.ndarray:
    """Write each column as a sum of cosines, and give each cosine a random sign.

    The cosines are the axes of a random walk, and nearly those of any series that
    persists. So their sizes hold a column's drift, and their signs only its luck.
    """
    is_gap = np.isnan(values)
    if is_gap.any():
        values = pd.DataFrame(values).interpolate(limit_direction="both").to_numpy()
    terms = scipy.fft.dct(values, axis=0, norm="ortho")
    signs = rng.choice([-1.0, 1.0], terms.shape)
    signs[0] = 1  # The mean.
    signs[3:6:2] = signs[1]  # These three make a straight trend, which stays straight.
    series = scipy.fft.idct(terms * signs, axis=0, norm="ortho")
    return np.where(is_gap, np.nan, series)


def standardised(values: np.ndarray) -> np.ndarray:
    """Return columns of mean 0 and length 1, with 0 in each gap."""
    offsets = np.nan_to_num(values - np.nanmean(values, axis=0))
    lengths = np.linalg.norm(offsets, axis=0)
    return offsets / np.where(lengths > 1e-9 * lengths.max(), lengths, np.inf)


def persistence(Z: np.ndarray) -> np.ndarray:
    """Correlate each standardised column with itself a row later. Shuffles give 0."""
    return (Z[1:] * Z[:-1]).sum(axis=0) + 1 / len(Z)


def drifts_mildly(Z: np.ndarray) -> bool:
    return bool(persistence(Z).mean() < MILD)


def of_columns(values: np.ndarray, mix: Mix) -> Draw:
    """Draw rivals by mixing the columns as they are."""
    return partial(mix, values)


def of_totals(values: np.ndarray, mix: Mix) -> Draw:
    """Draw rivals that have each row's total.

    A cell is taken to be its row's size, times its column's mean, times a luck of its
    own. The lucks are mixed, and each row's total is shared out anew.
    """
    is_gap, cells = np.isnan(values), np.nan_to_num(values)
    totals = cells.sum(axis=1)
    if cells.min() < 0 or not totals.all():
        raise ValueError("To keep the totals, give no negative value and no row of 0s.")
    are_counts = (cells % 1 == 0).all() and not _is_rounded_whole(totals)
    if not are_counts:  # Parts are like counts so large that counting adds no noise.
        cells = cells * 1e9 / totals[:, None]
    model = _fit_counts(cells, ~is_gap)
    shapes = cells + 1 / model.dispersions

    def draw(rng: Generator) -> np.ndarray:
        sizes = model.sizes * np.exp(model.errors * rng.standard_normal(len(cells)))
        rates = np.outer(sizes, model.means) + 1 / model.dispersions
        lucks = np.where(is_gap, np.nan, rng.standard_gamma(shapes) / rates)
        chances = np.nan_to_num(_mix_positive(lucks, mix, rng)) * model.means + 1e-300
        chances /= chances.sum(axis=1, keepdims=True)
        if are_counts:
            return np.where(
                is_gap, np.nan, rng.multinomial(totals.astype(int), chances)
            )
        return np.where(is_gap, np.nan, chances * totals[:, None])

    return draw


def _is_rounded_whole(totals: np.ndarray) -> bool:
    """Say whether whole numbers are percentages, which nobody counted."""
    return bool(abs(totals - 100).max() <= 5)


def _mix_positive(lucks: np.ndarray, mix: Mix, rng: Generator) -> np.ndarray:
    """Mix the roots, since a mix that adds things up could go below zero."""
    return mix(lucks, rng) if mix is shuffled else mix(np.sqrt(lucks), rng) ** 2


class _Model(NamedTuple):
    """Negative binomial columns, in rows of unequal size."""

    sizes: np.ndarray
    errors: np.ndarray  # Of the sizes, as shares of them.
    means: np.ndarray
    dispersions: np.ndarray  # The variance of each column's luck.


def _fit_counts(counts: np.ndarray, is_known: np.ndarray) -> _Model:
    """Fit by turns. The steadier a column is, the more it says about a row's size."""
    sizes = counts.sum(axis=1) / counts.sum(axis=1).mean()
    means = counts.mean(axis=0) + 1e-12
    dispersions = np.full(len(means), 0.1)
    for _ in range(8):
        expected = np.outer(sizes, means)
        weights = is_known * expected / (1 + dispersions * expected)
        means *= np.average(counts / expected, 0, weights).clip(min=1e-9)
        sizes *= np.average(counts / np.outer(sizes, means), 1, weights)
        dispersions = _dispersions(counts, np.outer(sizes, means), weights)
    errors = 1 / np.sqrt(weights.sum(axis=1))
    return _Model(sizes, errors.clip(max=1), means, dispersions)


def _dispersions(
    counts: np.ndarray, expected: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Measure what each column varies by, beyond the noise of counting."""
    # A cell helped to choose its row's size and its column's mean, so it seems close.
    freedom = 1 - weights / weights.sum(axis=1, keepdims=True)
    freedom *= 1 - weights / weights.sum(axis=0)
    excess = (counts / expected - 1) ** 2 / freedom.clip(min=0.05) - 1 / expected
    own = np.average(excess, 0, weights**2)
    # A column with few counts says little, and takes after the others.
    noise = 2 / (weights**2).sum(axis=0)
    common = max(np.average(own, weights=1 / (noise + own.clip(min=0).mean() ** 2)), 0)
    trust = (own - common) ** 2 / ((own - common) ** 2 + 4 * noise)
    return (common + trust * (own - common)).clip(1e-8, 50)
