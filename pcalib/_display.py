"""The table that a notebook shows for a fit."""

from typing import Any

import numpy as np

from pcalib.markup import text_in_html


def as_html(fit: Any) -> str:
    """Write the top left corner of the axes, under their variances and shares."""
    # An axis without variance is arbitrary, so it is not shown.
    shown = np.flatnonzero(fit.variances)[:4]
    rows = [
        ["axis", *(shown + 1)],
        ["variance", *(f"{value:.3g}" for value in fit.variances[shown])],
        ["share", *(f"{value:.1%}" for value in fit.explained[shown])],
    ]
    for j, entries in enumerate(fit.axes[:8, shown]):
        name = fit.columns[j] if fit.columns else f"column {j}"
        rows.append([name, *(f"{entry:z.2f}" for entry in entries)])
    caption, corner = repr(fit), (len(rows) - 3, len(shown))
    if corner != fit.axes.shape:
        caption += f" (first {corner[1]} axes and {corner[0]} columns shown)"
    body = "".join(html_row(*row) for row in rows)
    return f'<table class="dataframe"><caption>{caption}</caption>{body}</table>'


def html_row(name: Any, *values: Any) -> str:
    heading = text_in_html(name)
    cells = "".join(f"<td>{value}</td>" for value in values)
    return f'<tr><th style="overflow-wrap: anywhere">{heading}</th>{cells}</tr>'
