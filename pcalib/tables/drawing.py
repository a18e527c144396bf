"""The figures of an analysis."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pcalib import figures
from pcalib.core import Fit
from pcalib.figures.naming import name_points
from pcalib.figures.style import GUIDE, STYLE_FILE
from pcalib.rivals import standardised
from pcalib.tables.results import Results
from pcalib.tables.sheet import as_text
from pcalib.tables.source import plain_number
from pcalib.tables.table import MOST_GROUPS, as_numbers, column_named

MOST_BARS = 20
MOST_NAMES = 250
MOST_FLAGS = 8


def book_style() -> AbstractContextManager:
    return plt.style.context(STYLE_FILE)


def suitable(results: Results) -> list[str]:
    names = ["scree", "scores"]
    if _is_curve(results.data):
        names.append("curves")
    names.append("biplot")
    if len(results.fit.variances) > 1:
        names.append("circle")
    if len(results.outliers.limits) == 2:
        names.append("distances")
    return names


def draw(name: str, results: Results) -> Figure:
    with book_style():
        figure = FIGURES[name](results).get_figure(root=True)
    assert figure is not None
    return figure


def _is_curve(data: pd.DataFrame) -> bool:
    """Say whether the columns are the points of a spectrum or a series."""
    if data.shape[1] < 10:
        return False
    steps = np.diff([plain_number(str(name)) for name in data])
    is_counting = isinstance(data.columns, pd.RangeIndex) or data.columns[0] == 0
    if ((steps > 0).all() or (steps < 0).all()) and not is_counting:
        return True
    Z = standardised(data.to_numpy()[:2000])
    near, far = ((Z[:, lag:] * Z[:, :-lag]).sum(axis=0) for lag in (1, 4))
    return bool(
        np.median(near) > 0.6 and 1 - np.median(near) < (1 - np.median(far)) / 2
    )


def _scree(results: Results) -> Axes:
    full, comparison = results.full, results.verdict.comparison
    count = min(int(np.count_nonzero(full.variances)), MOST_BARS)
    first = full.axes[:, :count], full.variances[:count], full.explained[:count]
    ax = figures.scree(Fit(full.mean, full.scale, *first, None), cumulative=False)
    if comparison:
        numbers = np.arange(1, count + 1)
        levels = comparison.levels[:count]
        lines = ax.plot(numbers, levels, "x--k", linewidth=1, label="chance")
        if results.filled:
            shares = comparison.shares[:count]
            lines += ax.plot(numbers, shares, "ok", label="before filling")
        ax.legend(handles=lines, loc="lower right", bbox_to_anchor=(1, 1), ncols=2)
    return ax


def _colours(results: Results) -> pd.Series | None:
    """Return a group's name, or a number, for each fitted row."""
    rows, table = results.data.index, results.table
    if results.settings.colour is not None:
        column = column_named(results.settings.colour, table, "colour").loc[rows]
    elif (groupings := table.groupings(rows)).shape[1]:
        column = groupings.iloc[:, 0]
    else:
        return None
    if column.nunique() > MOST_GROUPS and (numbers := as_numbers(column)) is not None:
        return numbers
    if column.dtype == np.float64:
        column = column.map("{:g}".format, na_action="ignore")
    return as_text(column).fillna("not given")


def _scores(results: Results) -> Axes:
    settings, table, data = results.settings, results.table, results.data
    groups = _colours(results)
    has_groups = groups is not None and groups.nunique() <= MOST_GROUPS
    is_named = settings.names
    if is_named is None:
        is_named = table.given_names is not None and len(data) <= MOST_NAMES
    names = table.names if table.given_names is None else table.given_names
    return figures.scores(
        results.fit,
        data,
        groups,
        axes=settings.axes,
        names=names[data.index] if is_named else False,
        ellipses=settings.ellipses and has_groups and len(results.fit.variances) > 1,
    )


def _curves(results: Results) -> Axes:
    return figures.loading_curves(results.fit)


def _biplot(results: Results) -> Axes:
    groups = _colours(results)
    return figures.biplot(results.fit, results.data, groups, axes=results.settings.axes)


def _circle(results: Results) -> Axes:
    axes, other = results.settings.axes, results.supplementary
    return figures.correlation_circle(results.fit, results.data, axes=axes, other=other)


def _distances(results: Results) -> Axes:
    outliers = results.outliers
    points = outliers.distances[["T2", "Q"]]
    ax = plt.subplots()[1]
    ax.scatter(points["T2"], points["Q"], s=12, color=figures.DATA, linewidths=0)
    ax.axvline(outliers.limits["T2"], color=GUIDE, linestyle="--", linewidth=1)
    ax.axhline(outliers.limits["Q"], color=GUIDE, linestyle="--", linewidth=1)
    ax.set(xlabel="$T^2$, along the kept axes", ylabel="$Q$, away from them")
    ax.margins(0.08)
    worst = outliers.flagged[:MOST_FLAGS]
    names = list(results.table.names[worst])
    along, up = np.linspace(*ax.get_xlim(), 100), np.linspace(*ax.get_ylim(), 100)
    upright = np.column_stack([np.full(100, outliers.limits["T2"]), up])
    level = np.column_stack([along, np.full(100, outliers.limits["Q"])])
    avoid = np.vstack([points, upright, level])
    name_points(ax, points.loc[worst].to_numpy(), names, avoid)
    return ax


FIGURES: dict[str, Callable[[Results], Axes]] = {
    "scree": _scree,
    "scores": _scores,
    "curves": _curves,
    "biplot": _biplot,
    "circle": _circle,
    "distances": _distances,
}
