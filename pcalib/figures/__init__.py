"""The book's style, its shared plots and its interactive figures.

``DATA``, ``AXIS``, ``PROJECTION`` and ``RESIDUAL`` are the colours that those
things keep throughout the book. ``GROUPS`` holds ten colours for groups.

A plot draws on the matplotlib Axes ``ax``, or else in a new figure, and returns the
Axes. An interactive figure returns an object that a notebook shows when it ends a
cell: live on a web page, and as a still in print. ``labels`` names the directions of
a figure, by default after a DataFrame's columns, or with numbers.
"""

from pcalib.figures.curves import loading_curves
from pcalib.figures.interactive import (
    level_curves,
    reconstructions,
    redundancy,
    three_lines,
    turning_cloud,
    turning_line,
)
from pcalib.figures.plots import arrow, cloud, image_grid
from pcalib.figures.results import biplot, correlation_circle, scores, scree
from pcalib.figures.searching import neighbours
from pcalib.figures.stretching import stretching
from pcalib.figures.style import AXIS, DATA, GROUPS, PROJECTION, RESIDUAL, use_style
from pcalib.figures.wide import wide_data

__all__ = [
    "AXIS",
    "DATA",
    "GROUPS",
    "PROJECTION",
    "RESIDUAL",
    "arrow",
    "biplot",
    "cloud",
    "correlation_circle",
    "image_grid",
    "level_curves",
    "neighbours",
    "loading_curves",
    "reconstructions",
    "redundancy",
    "scores",
    "scree",
    "stretching",
    "three_lines",
    "turning_cloud",
    "turning_line",
    "use_style",
    "wide_data",
]
