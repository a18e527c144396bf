"""The interactive figure of a compressed search. Its behaviour is in neighbours.js."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from pcalib.core import pca
from pcalib.figures.arguments import point_table, row_labels
from pcalib.figures.output import Interactive, rounded
from pcalib.figures.style import AXIS, PROJECTION, as_typed

COUNT, MOST_ROWS, MOST_QUERIES = 10, 5000, 8


def neighbours(
    library: Any, queries: Any, bases: Mapping[str, ArrayLike]
) -> Interactive:
    """Let the reader search with fewer coordinates, and see which neighbours survive.

    The ten rows nearest to a query are marked on a map of the library's first two axes.

    Parameters
    ----------
    library, queries : DataFrame or array
        Up to 5,000 rows to search, and up to 8 to search for. An index names them.
    bases : dict
        Each way to compress, by name: a square matrix with orthonormal columns, of
        which the first k are kept.
    """
    if np.ndim(library) != 2 or np.shape(library)[1] < 2:
        raise ValueError("library must be a table with at least two columns.")
    width = np.shape(library)[1]
    rows, sought = point_table(library, width), point_table(queries, width)
    if not COUNT <= len(rows) <= MOST_ROWS or len(sought) > MOST_QUERIES:
        raise ValueError(
            f"This figure takes {COUNT} to {MOST_ROWS:,} rows and up to {MOST_QUERIES} "
            f"queries, not {len(rows):,} and {len(sought):,}."
        )
    sizes = [2**power for power in range(1, width.bit_length()) if 2**power < width]
    sizes.append(width)
    methods = [
        {"name": name, "found": _searches(rows @ basis, sought @ basis, sizes)}
        for name, basis in _checked(bases, width).items()
    ]
    fit = pca(rows, 2)
    spread = np.sqrt(fit.variances[0])
    names = row_labels(library, True, len(rows))
    shown = np.unique([method["found"] for method in methods]).tolist()
    spec = {
        "labels": ["axis 1", "axis 2"],
        "points": rounded(fit.project(rows), 10 * spread),
        "queries": rounded(fit.project(sought), 10 * spread),
        "titles": [str(name) for name in row_labels(queries, True, len(sought))],
        "names": {row: str(names[row]) for row in shown},
        "truth": [_nearest(rows, query) for query in sought],
        "sizes": sizes,
        "methods": methods,
    }
    alt = (
        "A map of the library, with a query and its ten true neighbours, which are "
        "scattered. A search with few coordinates finds other rows, and one with more "
        "finds most of the ten."
    )
    return Interactive("neighbours", alt, spec, _still(spec))


def _checked(bases: Mapping[str, ArrayLike], width: int) -> dict[str, NDArray]:
    if not isinstance(bases, Mapping) or not bases:
        raise ValueError('bases must name some matrices, as in {"PCA": fit.axes}.')
    checked = {str(name): np.asarray(bases[name], dtype=float) for name in bases}
    for name, basis in checked.items():
        is_square = basis.shape == (width, width)
        if not (is_square and np.allclose(basis.T @ basis, np.eye(width), atol=1e-5)):
            raise ValueError(
                f"{name!r} must be an orthogonal {width} × {width} matrix."
            )
    return checked


def _nearest(rows: NDArray, query: NDArray) -> list[int]:
    distances = np.linalg.norm(rows - query, axis=1)
    return np.argsort(distances, kind="stable")[:COUNT].tolist()


def _searches(rows: NDArray, queries: NDArray, sizes: list[int]) -> list:
    """For each query and then each size, the rows that a search returns."""
    return [[_nearest(rows[:, :k], query[:k]) for k in sizes] for query in queries]


def _still(spec: dict[str, Any]) -> Figure:
    figure = Figure(figsize=(5.8, 3.3), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    points, truth, method = (
        np.array(spec["points"]),
        spec["truth"][0],
        spec["methods"][0],
    )
    for ax, step in zip(panels, (0, 2 * len(spec["sizes"]) // 3), strict=True):
        found = method["found"][0][step]
        ax.plot(*points.T, ".", ms=2, color="#cccccc")
        ax.plot(*points[truth].T, "o", ms=7, mfc="none", color="#222222")
        ax.plot(*points[found].T, "o", ms=3.5, color=PROJECTION)
        ax.plot(*spec["queries"][0], "x", ms=7, mew=2, color=AXIS)
        hits, k = len(set(found) & set(truth)), spec["sizes"][step]
        title = f"{as_typed(method['name'])}, k = {k}: {hits} of {COUNT}"
        ax.set(aspect="equal", title=title, xlabel=spec["labels"][0])
    panels[0].set_ylabel(spec["labels"][1])
    names = ["true neighbours", "found", as_typed(spec["titles"][0])]
    figure.legend(panels[0].lines[1:], names, loc="outside upper center", ncols=3)
    return figure
