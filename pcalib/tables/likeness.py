"""Measure how alike rows are: from one to the next, and within a label's groups.

Z is a table whose columns `rivals.standardised` has scaled.
"""

import numpy as np
import pandas as pd

from pcalib import rivals
from pcalib.rivals import standardised
from pcalib.solvers import product


def drifts_in_rank(values: np.ndarray) -> bool:
    """Judge by ranks, so that a block of wild rows does not pass for drift."""
    return is_drifting(standardised(pd.DataFrame(values).rank().to_numpy()))


def codes_of(label: pd.Series) -> np.ndarray:
    return pd.factorize(label, use_na_sentinel=False)[0]


def group_means(Z: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return pd.DataFrame(Z).groupby(codes).mean().to_numpy()[codes]


def within(Z: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return standardised(Z - group_means(Z, codes))


def is_drifting(Z: np.ndarray) -> bool:
    return persists(Z) or trends(Z)


def persists(Z: np.ndarray) -> bool:
    """Say whether neighbours are too alike for luck, in all columns or in two."""
    n, d = Z.shape
    if d < 2:
        return False
    persistence = np.sort(rivals.persistence(Z))
    luck = linkage(Z) / np.sqrt(n) / d  # The standard error of their mean.
    luckiest = (np.sqrt(2 * np.log(d)) + 1.5) / np.sqrt(n)
    in_all = persistence.mean() > max(2.5 * luck, 0.05)
    return bool(in_all or persistence[-2] > max(luckiest, 0.2))


def trends(Z: np.ndarray) -> bool:
    """Say whether the columns follow the rows' order too closely for luck.

    Slopes too slight to make neighbours alike still add up to an axis.
    """
    n, d = Z.shape
    line = standardised(np.arange(n, dtype=float)[:, None])
    along = (product(line.T, Z) ** 2).sum()
    usual, luck = (Z**2).sum() / (n - 1), np.sqrt(2) * linkage(Z) / (n - 1)
    return bool(d > 1 and along > usual + 3 * luck)


def linkage(Z: np.ndarray) -> float:
    """The norm of the correlations. The larger it is, the more columns act as one."""
    n, d = Z.shape
    return float(np.linalg.norm(product(Z.T, Z) if n >= d else product(Z, Z.T)))
