"""What the plots put on a panel: points, ellipses, arrows and their legend."""

from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray

from pcalib.figures.style import GROUPS, GUIDE, MARKERS, SPECIES, wrapped

BACKING = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 1}
BESIDE: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1), "alignment": "left"}
CIRCLE = np.array([f(np.linspace(0, 2 * np.pi, 181)) for f in (np.cos, np.sin)])


def scatter(
    ax: Axes, points: NDArray, groups: Any, ellipses: bool = False, below: bool = False
) -> None:
    """Draw the points, coloured by group or by number, with a key beside or below."""
    area = np.clip(320 / np.sqrt(n := len(points)), 6, 40)
    look: dict[str, Any] = {"s": area, "alpha": 0.75, "linewidths": 0}
    labels = [""] * n if groups is None else list(groups)
    if isinstance(groups, str) or len(labels) != n:
        raise ValueError(f"groups must hold one label for each of the {n} rows.")
    title = getattr(groups, "name", None) or ""
    names = np.array([in_words(label) for label in labels], object)
    order = _order(set(names.tolist()), groups)
    if len(order) > len(GROUPS) and all(isinstance(x, Real) for x in labels):
        dots = ax.scatter(
            points[:, 0], points[:, 1], c=labels, plotnonfinite=True, **look
        )
        dots.set_cmap(dots.get_cmap().with_extremes(bad="lightgrey"))
        ax.figure.colorbar(dots, ax=ax, label=wrapped(title, 40))
        return
    if len(order) > len(GROUPS):
        order = [f"{len(order)} groups, drawn alike"]
        names = np.repeat(order, n)
    key: dict[str, Any] = {}
    outline = None
    for name, colour, marker in zip(order, GROUPS, MARKERS, strict=False):
        if len(rows := points[names == name]):
            dots = ax.scatter(*rows.T, color=colour, marker=marker, **look)
            key |= {} if groups is None else {name: dots}
        if ellipses and len(rows) > 2:
            outline = ax.plot(*_ellipse(rows).T, color=colour, linewidth=1)
    if outline:
        key["95% of a fitted normal"] = Line2D([], [], color=GUIDE, linewidth=1)
    if key:
        _legend(ax, key, title, np.sqrt(40 / area), below)


def _ellipse(rows: NDArray) -> NDArray:
    variances, axes = np.linalg.eigh(np.cov(rows.T))
    # In a plane, 5% of a normal lies beyond a distance of √(-2 ln 0.05).
    radii = np.sqrt(-2 * np.log(0.05) * variances.clip(min=0))
    return rows.mean(axis=0) + (axes * radii @ CIRCLE).T


def _legend(ax: Axes, key: dict, title: object, zoom: float, below: bool) -> None:
    look, width = BESIDE | {"borderaxespad": 0}, 20
    if below:
        drop = ScaledTranslation(0, -0.5, ax.figure.dpi_scale_trans)
        look = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "columnspacing": 1}
        look.update(bbox_transform=ax.transAxes + drop, borderaxespad=0)
        width = 50
        look["ncols"] = max(1, width // (max(map(len, key)) + 4))
    # Passed explicitly, or matplotlib would skip a name like _this.
    names = [wrapped(name, width) for name in key]
    look.update(title=wrapped(title, width), markerscale=zoom, handlelength=1)
    ax.legend(key.values(), names, **look)


def in_words(label: object) -> str:
    return ", ".join(map(str, label if isinstance(label, tuple) else [label]))


def _order(names: set[str], groups: Any) -> list[str]:
    """List the groups in the order of their colours, with any that are absent."""
    categories = getattr(getattr(groups, "dtype", None), "categories", SPECIES)
    known = [in_words(category) for category in categories]
    if names <= set(known) and len(known) <= len(GROUPS):
        return known
    return sorted(names, key=lambda name: name.zfill(20) if name.isdigit() else name)


def arrows(ax: Axes, tips: NDArray, colours: list[str]) -> None:
    """Draw arrows from the origin, and widen the view to hold them."""
    for tip, colour in zip(tips, colours, strict=True):
        shape = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tip, (0, 0), arrowprops=shape | {"linewidth": 1.3})
    ax.update_datalim(np.vstack([tips, (0, 0)]))
