"""The loadings of a spectrum or a series, whose columns have an order."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from pcalib.core import Fit
from pcalib.figures.arguments import column_labels
from pcalib.figures.style import GROUPS, GUIDE, as_typed, wrapped

DASHES = "-", "--", ":", "-."


def loading_curves(
    fit: Fit,
    *,
    axes: Sequence[int] | None = None,
    positions: ArrayLike | None = None,
    label: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw each axis's loadings as a curve along the columns.

    Parameters
    ----------
    axes : list of int, optional
        The axes to draw, counted from 1. By default the first three.
    positions : array-like of length d, optional
        Where each column lies, such as its wavelength. By default its name, if all the
        names are numbers, and otherwise its place in the table.
    label : str, optional
        What the positions measure.
    """
    d, k = fit.axes.shape
    numbers = list(range(1, min(k, 3) + 1) if axes is None else axes)
    if not numbers or not set(numbers) <= set(range(1, k + 1)):
        raise ValueError(f"axes={axes} must list axes of the fit, from 1 to {k}.")
    places = _places(fit, positions)
    ax = ax or plt.subplots(figsize=(5.9, 3.6))[1]
    if places is None:
        places = np.arange(1, d + 1)
        if fit.columns is not None:
            _name_some_ticks(ax, column_labels(None, fit.columns, d))

    order = np.argsort(places, kind="stable")
    for i, number in enumerate(numbers):
        ax.plot(
            places[order],
            fit.loadings[order, number - 1],
            color=GROUPS[i % len(GROUPS)],
            linestyle=DASHES[i % len(DASHES)] if d <= 60 else "-",
            linewidth=1.5 if d <= 60 else 1,
            label=f"axis {number} ({fit.explained[number - 1]:.1%})",
            zorder=3 - i / len(numbers),
        )
    ax.axhline(0, color=GUIDE, linewidth=0.6, zorder=1)
    ax.set(xlabel=as_typed(label), ylabel="loading", xmargin=0.01)
    if places[0] > places[-1] and (np.diff(places) < 0).all():
        ax.xaxis.set_inverted(True)  # As wavenumbers are drawn.
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=1)
    return ax


def _places(fit: Fit, positions: ArrayLike | None) -> NDArray | None:
    if positions is None:
        names = pd.Series([str(name).replace(",", ".") for name in fit.columns or [""]])
        places = pd.to_numeric(names, errors="coerce").to_numpy(float)
        return places if np.isfinite(places).all() else None
    places = np.asarray(positions, float)
    if places.shape != fit.mean.shape or not np.isfinite(places).all():
        raise ValueError(f"positions must hold {len(fit.mean)} numbers, one a column.")
    return places


def _name_some_ticks(ax: Axes, names: list[str]) -> None:
    longest = min(max(map(len, names)), 12)
    step = -(-len(names) // (60 // (longest + 2)))
    ticks = [wrapped(name, 12) for name in names[::step]]
    ax.set_xticks(range(1, len(names) + 1, step), ticks)
