"""Count the axes that hold more variance than chance would give them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pcalib import inputs, rivals

__all__ = ["Comparison", "parallel_analysis"]

# Shuffles are exact, but other rivals only resemble the table. So the ratio of their
# first axis's variance to the rest is raised by this much.
MARGIN = 1.05

Preparation = Callable[[np.ndarray], Any]


@dataclass(frozen=True, eq=False)
class Comparison:
    """The result of `parallel_analysis`.

    Attributes
    ----------
    count : int or None
        How many axes beat their levels before the first that does not. It is None if
        a later axis then beats every rival by far, as happens behind one wide column
        that is not scaled: no count would describe such a table.
    shares, levels : ndarray of shape (min(n - 1, d),)
        Each axis's share of the variance, and the share that it had to beat.
    """

    count: int | None
    shares: np.ndarray
    levels: np.ndarray


def parallel_analysis(
    X: Any,
    *,
    scale: bool = False,
    keep: str | None = None,
    prepare: Preparation | None = None,
    rounds: int = 199,
    seed: int = 0,
) -> Comparison:
    """Compare the axes of X with those of rival tables, whose columns are unrelated.

    An axis is above chance if its share of the variance beats that of the same axis
    in 95% of the rivals, and every earlier axis did too. So one table in twenty with
    nothing in it gets a count above 0. Rivals can have strong axes of their own, if
    they keep totals, or a drift in which a row has a correlation of 0.4 or more with
    the next. Then each axis must beat their *first*, by a twentieth.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n, d)
        It may have gaps. They stay where they are in every rival, and count as
        their column's mean.
    scale : bool
        Whether to standardise the columns, as in `pca`.
    keep : {None, "totals", "drift"}
        What the rivals share with X, besides the spread of each column. With None
        each column is shuffled, which suits independent rows. "totals" keeps each
        row's total, for counts or the parts of a whole. Whole numbers are counted
        afresh, so that a shallow row stays noisy. "drift" keeps the way in which
        each column trends and wanders from row to row.
    prepare : function, optional
        Is given X, and each rival, as an array, and returns the table to be fitted.
        With "totals", pass the raw counts as X, and take their logarithms here.
    rounds : int
        How many rivals to make, at least 19. The level is exactly 95% if one more
        is a multiple of 20.
    seed : int
        The same seed gives the same rivals.
    """
    if keep not in (None, "totals", "drift"):
        raise ValueError(f"keep={keep!r} is unknown: use None, 'totals' or 'drift'.")
    if rounds < 19:
        raise ValueError(f"rounds={rounds} cannot show a 95% level: use 19 or more.")
    frame = pd.DataFrame(X)
    is_gap = frame.isna().to_numpy()
    values, names = inputs.as_table(frame.mask(is_gap, 0) if is_gap.any() else frame)
    inputs.require_finite(values, names)
    values = np.where(is_gap, np.nan, values)
    inputs.most_axes(len(values), values.shape[1], None, None)

    mix = rivals.flipped if keep == "drift" else rivals.shuffled
    draw = rivals.of_columns(values, mix)
    if keep == "totals":
        draw = rivals.of_totals(values, mix)
    rng = np.random.default_rng(seed)
    tables = (draw(rng) for _ in range(rounds))
    are_strong = keep == "totals"
    if keep == "drift":
        are_strong = not rivals.drifts_mildly(rivals.standardised(values))
    return compare(values, tables, prepare or np.asarray, scale, are_strong)


def compare(
    values: np.ndarray,
    tables: Iterable[np.ndarray],
    prepare: Preparation,
    scale: bool,
    against_first: bool,
) -> Comparison:
    """Apply the rule of `parallel_analysis` to any rival tables."""
    shares = _shares(np.asarray(prepare(values), float), scale)
    theirs = np.array([_shares(np.asarray(prepare(x), float), scale) for x in tables])

    levels = np.quantile(theirs, 0.95, axis=0, method="higher")
    if against_first:
        levels[:] = levels[0] * MARGIN / (1 + levels[0] * (MARGIN - 1))
    wins = shares > levels * (1 + 1e-9)  # A tie is no win, however it was rounded.
    count = int(wins.cumprod().sum())
    far_beyond = 1.1 * theirs.max(axis=0) + 4 * theirs.std(axis=0) + 1e-12
    is_hidden = (shares > far_beyond)[count:].any()
    if is_hidden and not (against_first and count):
        return Comparison(None, shares, levels)
    return Comparison(count, shares, levels)


def _shares(table: np.ndarray, scale: bool) -> np.ndarray:
    """Return each axis's share of the variance. A constant column adds nothing."""
    n, d = table.shape
    offsets = _centred(table)
    if scale:
        lengths = np.sqrt(np.einsum("ij,ij->j", offsets, offsets))
        offsets /= np.where(lengths > 0, lengths, 1)
    inner = offsets.T @ offsets if n >= d else offsets @ offsets.T
    variances = np.linalg.eigvalsh(inner)[::-1][: min(n - 1, d)].clip(min=0)
    return variances / (variances.sum() or 1)


def _centred(table: np.ndarray) -> np.ndarray:
    """Centre each column, so that a constant one is exactly 0, and so is a gap."""
    is_gap = np.isnan(table)
    if not is_gap.any():
        offsets = table - table[0]
        return offsets - offsets.mean(axis=0)
    offsets = table - np.fmax.reduce(table, axis=0)
    offsets[is_gap] = 0
    offsets -= offsets.sum(axis=0) / (~is_gap).sum(axis=0).clip(min=1)
    offsets[is_gap] = 0
    return offsets
