"""The pictures that stand in for the interactive figures in print."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from pcalib.core import Fit, pca
from pcalib.figures.plots import arrow, cloud, image_grid
from pcalib.figures.style import AXIS, DATA, PROJECTION, RESIDUAL, as_typed


def turning_line(points: NDArray, labels: list[str], angle: float) -> Figure:
    figure = Figure(figsize=(5.9, 3.5), layout="constrained")
    mean = points.mean(axis=0)
    directions = [_unit(angle), pca(points).axes[:, 0]]
    for ax, u in zip(figure.subplots(1, 2), directions, strict=True):
        feet = mean + np.outer((points - mean) @ u, u)
        ax.plot(*_segments(points, feet), color=RESIDUAL, lw=0.5, zorder=0)
        cloud(points, labels=labels, ax=ax)
        ax.axline(mean, mean + u, color=AXIS, lw=1.5)
        ax.plot(*feet.T, ".", color=PROJECTION)
        kept, lost = (v.var(axis=0, ddof=1).sum() for v in (feet, points - feet))
        total = kept + lost
        ax.set_title(f"kept {kept / total:.0%}, lost {lost / total:.0%}")
    return figure


def redundancy(points: NDArray, labels: list[str]) -> Figure:
    figure = Figure(figsize=(5.9, 2.6), layout="constrained")
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    for ax, r in zip(panels, (0.1, 0.7, 0.98), strict=True):
        mixed = points @ [[1, r], [0, np.sqrt(1 - r**2)]]
        cloud(mixed, labels=labels, ax=ax)
        ax.set_title(f"covariance {np.cov(mixed.T)[0, 1]:.2f}")
        ax.label_outer()
    return figure


def level_curves(S: NDArray, angle: float) -> Figure:
    figure = Figure(figsize=(5.9, 3.8), layout="constrained")
    variances, axes = np.linalg.eigh(S)
    circle = _unit(np.linspace(0, 360, 181))
    ellipse = axes / np.sqrt(variances) @ circle
    best = axes[:, 1] * np.copysign(1, axes[1, 1])
    for ax, u in zip(figure.subplots(1, 2), (_unit(angle), best), strict=True):
        for size in np.arange(0.35, 2.5, 0.35) * np.sqrt(variances[1]):
            ax.plot(*size * ellipse, color=PROJECTION, lw=0.7, alpha=0.3)
        ax.plot(*np.sqrt(u @ S @ u) * ellipse, color=PROJECTION)
        ax.plot(*circle, color="black", lw=1)
        arrow(u, ax=ax)
        ax.text(*0.4 * u + 0.25 * np.array([-u[1], u[0]]), "$u$", ha="center")
        arrow(0.7 * S @ u / variances[1], "gradient", start=u, color=DATA, ax=ax)
        ax.set(xlim=(-2.1, 2.6), ylim=(-2.1, 2.6), xlabel="$u_1$", ylabel="$u_2$")
        ax.set(aspect="equal", title=rf"$u^\top\! Su$ = {u @ S @ u:.4g}")
    top, bottom = (rf"\mathrm{{{left:.3g}\quad {right:.3g}}}" for left, right in S)
    figure.suptitle(rf"$S = \genfrac{{(}}{{)}}{{0}}{{0}}{{{top}}}{{{bottom}}}$")
    return figure


def three_lines(points: NDArray, labels: list[str]) -> Figure:
    figure = Figure(layout="constrained")
    ax = figure.subplots()
    cloud(points, labels=labels, ax=ax)
    fit, S = pca(points), np.cov(points.T)
    x, y = map(as_typed, labels)
    directions = [S[0] / S[0, 0], fit.axes[:, 0], S[1] / S[1, 1]]
    looks = [("--", "black"), ("-", AXIS), (":", "black")]
    lines = [
        ax.axline(tuple(fit.mean), fit.mean + step, ls=style, color=colour, lw=1.5)
        for step, (style, colour) in zip(directions, looks, strict=True)
    ]
    ax.legend(lines, [f"{y} on {x}", "principal line", f"{x} on {y}"])
    return figure


def turning_cloud(points: NDArray, labels: list[str], turn: int, tilt: int) -> Figure:
    figure = Figure(figsize=(5.6, 4.6), layout="constrained")
    ax = figure.add_subplot(projection="3d", proj_type="ortho", azim=turn, elev=tilt)
    fit = pca(points, 2)
    Z = fit.project(points)
    corners = np.abs(Z).max(axis=0) * [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    sheet = fit.reconstruct(corners).T.reshape(3, 2, 2)
    ax.plot_surface(*sheet, color=PROJECTION, alpha=0.2, shade=False)
    ax.plot(*_segments(points, fit.reconstruct(Z)), color=RESIDUAL, lw=0.6)
    ax.plot(*points.T, ".", color=DATA)
    x, y, z = map(as_typed, labels)
    ax.set(xlabel=x, ylabel=y, zlabel=z, aspect="equal")
    ax.locator_params(nbins=4)
    return figure


def reconstructions(originals: NDArray, fit: Fit, most: int) -> Figure:
    rows = originals.reshape(len(originals), -1)
    counts = sorted({1, *np.geomspace(1, most, 5).round().astype(int)})
    Z = fit.project(rows)
    rebuilt = [fit.reconstruct(Z * (np.arange(Z.shape[1]) < k)) for k in counts]
    table = np.stack([*rebuilt, rows], axis=1)[:3].clip(rows.min(), rows.max())
    titles = [*(f"k = {k}" for k in counts), "original"]
    figure = Figure(figsize=(5.6, 3.6), layout="constrained")
    images = table.reshape(-1, *originals.shape[1:])
    image_grid(images, titles * len(table), columns=len(titles), ax=figure.subplots())
    return figure


def _segments(starts: NDArray, ends: NDArray) -> NDArray:
    """Join many segments into one broken line, which is far quicker to draw."""
    return np.hstack([starts, ends, np.nan * ends]).reshape(-1, starts.shape[1]).T


def _unit(degrees: float | NDArray) -> NDArray:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
