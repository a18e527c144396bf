"""The plots of a fit: its variances, its rows and its columns."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from pcalib.core import Fit
from pcalib.diagnostics import correlations
from pcalib.figures import marks, naming
from pcalib.figures.arguments import axis_positions, column_labels, row_labels
from pcalib.figures.plots import equal_scales
from pcalib.figures.style import AXIS, DATA, GUIDE, wrapped


def scree(fit: Fit, *, cumulative: bool = True, ax: Axes | None = None) -> Axes:
    """Draw each kept axis's share of the variance, and the running total if asked."""
    ax = ax or plt.subplots()[1]
    k = len(fit.explained)
    numbers = np.arange(1, k + 1)
    few = k <= 30
    ax.bar(numbers, fit.explained, 0.7 if few else 1, color=AXIS, label="each axis")
    if cumulative:
        totals = np.cumsum(fit.explained)
        ax.plot(numbers, totals, "o-" if few else "-", c=DATA, label="running total")
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    ax.set(xlabel="axis", ylabel="share of the variance", xlim=(0.4, k + 0.6))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    ax.grid(axis="y")
    return ax


def scores(
    fit: Fit,
    X: Any,
    groups: Iterable[object] | None = None,
    *,
    axes: Sequence[int] = (1, 2),
    names: bool | Iterable[object] = False,
    ellipses: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw the scores of X's rows on two axes, or on a fit's only axis.

    Parameters
    ----------
    groups : iterable of length n, optional
        A group or a number for each row, as in `cloud`.
    axes : pair of int
        The axes to draw, counted from 1.
    names : bool or iterable of length n
        True names the points by X's index. In a list, "" leaves a point unnamed.
        Up to 100 points are named, from the outside in, wherever there is room.
    ellipses : bool
        Give each group of three or more the ellipse that holds 95% of a normal
        distribution with its mean and covariance. This shows where its members
        lie, and is no confidence region for its mean.
    """
    chosen = axis_positions(axes, len(fit.variances))
    has_names, may_grow = names is not False, ax is None
    ax = ax or plt.subplots(figsize=(6, 4.8) if has_names else None)[1]
    Z = _draw_scores(ax, fit, X, chosen, groups, ellipses, has_names)
    if has_names and may_grow:
        _grow_for_legend(ax)
    words = [marks.in_words(name) for name in row_labels(X, names, len(Z))]
    distances = np.hypot(*((Z - Z.mean(axis=0)) / (Z.std(axis=0) + 1e-300)).T)
    if named := [i for i in np.argsort(-distances).tolist() if words[i]]:
        naming.name_points(ax, Z[named], [words[i] for i in named], avoid=Z)
    return ax


def _draw_scores(
    ax: Axes,
    fit: Fit,
    X: Any,
    chosen: list[int],
    groups: Any,
    ellipses: bool,
    has_names: bool,
) -> NDArray:
    """Draw the points, and return them. Names need the width, so the key goes below."""
    Z = np.atleast_2d(fit.project(X))[:, chosen]
    labels = [f"score on axis {j + 1} ({fit.explained[j]:.1%})" for j in chosen]
    if len(chosen) == 1:
        Z, labels = np.column_stack([Z, np.arange(1, len(Z) + 1)]), [*labels, "row"]
        ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True))
    else:
        equal_scales(ax)
    marks.scatter(ax, Z, groups, ellipses, below=has_names)
    ax.set(xlabel=labels[0], ylabel=labels[1])
    return Z


def _grow_for_legend(ax: Axes) -> None:
    if legend := ax.get_legend():
        figure = ax.figure.canvas.figure
        height = legend.get_window_extent().height / figure.dpi
        figure.set_figheight(figure.get_figheight() + height)


def biplot(
    fit: Fit,
    X: Any,
    groups: Iterable[object] | None = None,
    *,
    axes: Sequence[int] = (1, 2),
    arrows: int | Iterable[object] = 10,
    ax: Axes | None = None,
) -> Axes:
    """Draw the scores, and each column's entries in the two axes as an arrow.

    The inner product of a point and an arrow is that cell of the centred and scaled
    table, as the two axes rebuild it, times the stretch in the title. If the fit
    kept one axis, draw its loadings as bars. `groups` and `axes` are as in `scores`.

    Parameters
    ----------
    arrows : int or list of column names
        A count takes the column that leads each axis, and then long arrows that
        point in new directions. If their names would squeeze the points, the arrows
        are numbered, and the names are listed below.
    """
    chosen, d = axis_positions(axes, len(fit.variances)), len(fit.mean)
    all_names = column_labels(X, fit.columns, count=d)
    drawn = _choose_arrows(fit.axes[:, chosen], all_names, arrows)
    names = {j: all_names[j] for j in drawn}
    count = f"{len(drawn)} of {d} columns" if len(drawn) < d else "the columns"
    may_grow = ax is None
    ax = ax or plt.subplots(figsize=(5.8, 4.6))[1]
    if len(chosen) == 1:
        ticks = [wrapped(name, 34) for name in names.values()]
        ax.barh(range(len(names)), fit.loadings[drawn, 0], color=AXIS, tick_label=ticks)
        ax.set(xlabel="loading on axis 1", title=count)
        ax.invert_yaxis()
        return ax

    Z = _draw_scores(ax, fit, X, chosen, groups, ellipses=False, has_names=True)
    if may_grow:
        _grow_for_legend(ax)
    tips = fit.axes[np.ix_(drawn, chosen)]
    radius = 2.3 * np.sqrt(fit.variances[chosen].mean())
    stretch = float(f"{radius / (np.hypot(*tips.T).max() or 1):.2g}")
    ax.set_title(f"arrows: {count}, × {stretch:g}", size=10)
    marks.arrows(ax, stretch * tips, [AXIS] * len(tips))
    naming.name_arrows(ax, stretch * tips, names, Z, may_grow)
    return ax


def correlation_circle(
    fit: Fit,
    X: Any,
    *,
    axes: Sequence[int] = (1, 2),
    other: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each column's correlations with the scores on two axes, in the unit circle.

    An arrow's squared length is the share of its column that the two axes keep. Of
    more than 15 columns, 12 are chosen as in `biplot` and the rest are grey dots.
    Supplementary columns, `other`, are blue arrows. A constant column has no arrow.
    """
    if len(chosen := axis_positions(axes, len(fit.variances))) == 1:
        raise ValueError("A correlation circle needs a fit with two axes or more.")
    found = correlations(fit, X).iloc[:, chosen]
    all_names = column_labels(X, fit.columns, len(found))
    found = found.reset_index(drop=True).dropna()
    drawn = _choose_arrows(found.to_numpy(), [], 15 if len(found) <= 15 else 12)
    tips, names = found.to_numpy()[drawn], {j: all_names[j] for j in found.index[drawn]}
    may_grow = ax is None
    ax = ax or plt.subplots(figsize=(5.8, 4.6))[1]
    ax.plot(*marks.CIRCLE, color=GUIDE, linewidth=1)
    colours, key = [AXIS] * len(tips), []
    if len(tips) < len(found):
        ax.plot(*found.to_numpy().T, ".", color="#aaaaaa", markersize=4)
        key.append(f"grey: the other {len(found) - len(tips)} columns")
    if other is not None:
        extra = correlations(fit, X, other).iloc[:, chosen].dropna()
        tips = np.vstack([tips, extra])
        names |= dict(enumerate(map(str, extra.index), len(all_names)))
        colours += [DATA] * len(extra)
        key.append("blue: supplementary")
    x, y = (f"correlation with axis {j + 1} ({fit.explained[j]:.1%})" for j in chosen)
    ax.set(xlabel=x, ylabel=y, xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    ax.set_title("; ".join(key), size=10)
    marks.arrows(equal_scales(ax), tips, colours)
    naming.name_arrows(ax, tips, names, np.vstack([marks.CIRCLE.T, found]), may_grow)
    return ax


def _choose_arrows(tips: NDArray, names: list[str], arrows: Any) -> list[int]:
    if not isinstance(arrows, Integral):
        asked = [arrows] if isinstance(arrows, str) else list(map(str, arrows))
        if not asked or not set(asked) <= set(names):
            raise ValueError(f"arrows={asked} must name columns among {names[:30]}.")
        return [names.index(name) for name in asked]
    if (count := min(int(arrows), len(tips))) < 1:
        raise ValueError(f"arrows must be at least 1, not {arrows}.")
    lengths, headings = (
        np.linalg.norm(tips, axis=1),
        np.arctan2(tips[:, -1], tips[:, 0]),
    )
    chosen = list(dict.fromkeys(abs(tips).argmax(axis=0).tolist()))
    while len(chosen) < count:
        turns = np.arccos(np.cos(headings[:, None] - headings[chosen])).min(axis=1)
        merits = lengths**2 * turns.clip(0.01, 0.5)
        merits[chosen] = -1
        chosen.append(int(merits.argmax()))
    return sorted(chosen[:count], key=lambda j: -lengths[j])
