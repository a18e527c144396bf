"""The interactive figure of wide data. Its behaviour is in wide_data.js."""

from itertools import accumulate

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from pcalib.core import pca
from pcalib.figures.output import Interactive
from pcalib.figures.style import DATA, GROUPS

ROWS, SEED = 100, 18
REACH = 25  # Beyond every score that the sliders can make.


def wide_data(variance: float = 20, columns: int = 1000) -> Interactive:
    """Let the reader hide one true axis among columns of noise, and watch PCA seek it.

    PCA is fitted to 100 seeded Gaussian rows, and applied to 100 new ones.

    Parameters
    ----------
    variance : float, optional
        The variance along the true axis at the start, from 1 to 30 in steps of 0.5.
        Every other direction has variance 1.
    columns : int, optional
        The number of columns at the start, from 50 to 2,000 in steps of 50.
    """
    if variance not in np.arange(1, 30.5, 0.5):
        raise ValueError(f"variance must be 1, 1.5, 2, ... or 30, not {variance!r}.")
    if columns not in range(50, 2001, 50):
        raise ValueError(f"columns must be 50, 100, ... or 2000, not {columns!r}.")
    labels = ["score on the true axis", "score on the fitted axis"]
    alt = (
        "Fitted scores against true scores, for fitted rows and new rows. The new "
        "rows spread less, and when the true axis is weak neither set follows it."
    )
    spec = {"rows": ROWS, "seed": SEED, "labels": labels, "colour": GROUPS[1]}
    spec["reach"] = REACH
    start = {"variance": float(variance), "columns": int(columns)}
    still = _still(variance, int(columns), labels)
    return Interactive("wide_data", alt, spec | start, still)


def _table(variance: float, columns: int) -> NDArray:
    """Return the fitted rows and the new rows, with the true axis in column 0.

    The script cannot call NumPy, so both use Lehmer's generator, then Box-Muller.
    """
    count = 4 * ROWS * columns
    states = accumulate(range(count), lambda s, _: s * 48271 % 2147483647, initial=SEED)
    u, v = np.fromiter(states, float)[1:].reshape(-1, 2).T / 2147483647
    normal = np.sqrt(-2 * np.log(u)) * np.cos(2 * np.pi * v)
    table = normal.reshape(columns, 2, ROWS).transpose(1, 2, 0)
    true = table[:, :, 0] - table[:, :, 0].mean(axis=1, keepdims=True)
    table[:, :, 0] = np.sqrt(variance) * true / true.std(axis=1, ddof=1, keepdims=True)
    return table


def _still(variance: float, columns: int, labels: list[str]) -> Figure:
    figure = Figure(figsize=(5.8, 3.5), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    table, limits = _table(1, columns), (-REACH, REACH)
    for ax, strength in zip(panels, (variance, 3), strict=True):
        fitted, new = table * np.r_[np.sqrt(strength), np.ones(columns - 1)]
        fit = pca(fitted, 1)
        sign = np.copysign(1, fit.axes[0, 0])
        ax.axline((0, 0), slope=1, color="grey", ls="--", lw=1)
        ax.plot(fitted[:, 0], sign * fit.project(fitted), "o", ms=3, color=DATA)
        ax.plot(new[:, 0], sign * fit.project(new), "^", ms=3, color=GROUPS[1])
        ax.set(aspect="equal", xlim=limits, ylim=limits, xlabel=labels[0])
        ax.set_title(f"true variance {strength:g}")
    panels[0].set_ylabel(labels[1])
    names = ["fitted rows", "new rows"]
    figure.legend(panels[0].lines[1:], names, loc="outside upper center", ncols=2)
    return figure
