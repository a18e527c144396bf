"""Find columns that are tied by arithmetic: the parts of a whole, or a total."""

import numpy as np

from pcalib.solvers import product

MOST_COLUMNS = 300  # Beyond these, one tie makes no axis.
STEADY = 0.02  # A sum's variance, as a share of what unrelated parts would give it.
LEAST_ROWS = 6  # With fewer, columns may add up by luck.


def wholes(values: np.ndarray) -> list[slice]:
    """Return the runs of columns whose sum is the same in every row, up to rounding."""
    rows = _complete_rows(values)
    d = values.shape[1]
    if len(rows) < 3 or d < 2:
        return []
    if len(rows) < LEAST_ROWS or d > MOST_COLUMNS:
        return [slice(0, d)] if _is_whole(rows) else []
    covariance = _covariance(rows)
    of_sums = _variances_of_runs(covariance)
    apart = np.append(0, np.diag(covariance).cumsum())
    candidates = np.argwhere(np.triu(of_sums < STEADY * (apart - apart[:, None]), 2))
    runs, is_taken = [], np.zeros(d, bool)
    for start, stop in sorted(candidates.tolist(), key=lambda ends: of_sums[*ends]):
        if not is_taken[start:stop].any() and _is_whole(rows[:, start:stop]):
            runs.append(slice(start, stop))
            is_taken[start:stop] = True
    return runs


def _is_whole(parts: np.ndarray) -> bool:
    totals, apart = parts.sum(axis=1), parts.var(axis=0).sum()
    is_round = any(np.allclose(totals, whole, rtol=0.04) for whole in (1, 100, 1000))
    return bool(totals.var() < (STEADY if is_round else 1e-4) * apart)


def computed_columns(values: np.ndarray) -> list[int]:
    """Return the columns that others determine: a total, or a copy in another unit."""
    rows = _complete_rows(values)
    is_free = np.ptp(rows, axis=0) > 0 if len(rows) else np.zeros(0, bool)
    for run in wholes(values):
        # The parts of a whole are tied, but none is to blame.
        is_free[run.start] = False
    free = np.flatnonzero(is_free)
    if not 3 <= len(free) <= MOST_COLUMNS or len(rows) < LEAST_ROWS:
        return []
    if len(rows) < len(free) + 10:
        return _totals_at_the_ends(rows)
    covariance = _covariance(rows[:, free])
    spreads = np.sqrt(np.diag(covariance))
    sizes, ties = np.linalg.eigh(covariance / np.outer(spreads, spreads))
    # A tie has far less variance than the next direction. In a spectrum all are small.
    is_last_tie = (sizes[:-1] < 1e-3) & (sizes[1:] > (100 * sizes[:-1]).clip(min=0.01))
    # Marks are rounded so coarsely that a weighted total is tied only that closely.
    noise = product(_rounding_variances(rows[:, free]) / spreads**2, ties**2)
    is_rounding = sizes < (2 * noise).clip(max=0.02)
    is_last_tie |= is_rounding[:-1] & (sizes[1:] > (10 * sizes[:-1]).clip(min=0.05))
    count = int(is_last_tie.argmax()) + 1
    if not is_last_tie.any() or count > len(free) / 3:
        return []
    return sorted(int(free[j]) for j in _leaders(ties[:, :count]))


def _rounding_variances(rows: np.ndarray) -> np.ndarray:
    """Take each column to be rounded to the least step between its values."""
    steps = np.diff(np.sort(rows, axis=0), axis=0)
    return np.where(steps > 0, steps, np.inf).min(axis=0) ** 2 / 12


def _leaders(ties: np.ndarray) -> list[int]:
    """Blame each tie on the column that weighs most in it, or on the last of equals."""
    leaders = []
    for _ in range(ties.shape[1]):
        weights = (ties**2).sum(axis=1)
        leader = int(np.flatnonzero(weights > 0.98 * weights.max())[-1])
        direction = ties[leader] / np.sqrt(weights[leader])
        ties = ties - np.outer(product(ties, direction), direction)
        leaders.append(leader)
    return leaders


def _totals_at_the_ends(rows: np.ndarray) -> list[int]:
    """In few rows any column can be fitted to the rest, so look only for sums."""
    found = []
    for j in 0, rows.shape[1] - 1:
        misses = rows.sum(axis=1) - 2 * rows[:, j]
        if abs(misses).max() < 0.02 * rows[:, j].std():
            found.append(j)
    return found


def _complete_rows(values: np.ndarray) -> np.ndarray:
    return values[~np.isnan(values).any(axis=1)][:2000]


def _covariance(rows: np.ndarray) -> np.ndarray:
    offsets = rows - rows.mean(axis=0)
    return product(offsets.T, offsets) / len(rows)


def _variances_of_runs(covariance: np.ndarray) -> np.ndarray:
    """Entry (i, j) is the variance of the sum of the columns from i up to j."""
    corner = np.pad(covariance.cumsum(axis=0).cumsum(axis=1), (1, 0))
    return np.diag(corner) + np.diag(corner)[:, None] - 2 * corner
