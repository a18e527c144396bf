"""Show a table or a paragraph in a notebook, with the reader's text as it was typed."""

import re
import textwrap
from typing import Any

import pandas as pd

from pcalib.markup import text_in_html
from pcalib.tables.words import one_line


def show(
    thing: pd.DataFrame | str,
    title: str = "",
    digits: str = ".5g",
    *,
    rows: int = 12,
    columns: int = 8,
    ends: bool = False,
) -> None:
    """Display a paragraph, or the corner of a table, in a notebook.

    Parameters
    ----------
    digits : str
        The format of the numbers, such as ".2f" or ".0%".
    rows, columns : int
        The most to show.
    ends : bool
        Whether half of the rows are to come from the table's end.
    """
    from IPython.display import display

    if isinstance(thing, str):
        page, text = f"<p>{text_in_html(thing)}</p>", textwrap.fill(thing, 80)
    elif thing.empty:
        page, text = f"<p>{text_in_html(title)}: none.</p>", f"{title}: none."
    else:
        corner, title = _corner(thing, title, rows, columns, ends)
        page, text = _render(corner, title, digits)
    display({"text/html": page, "text/plain": text}, raw=True)


def _corner(
    frame: pd.DataFrame, title: str, rows: int, columns: int, ends: bool
) -> tuple[pd.DataFrame, str]:
    if len(frame) > rows:
        title += f", {rows} of {len(frame):,} rows"
        bottom = rows // 2 if ends else 0
        frame = pd.concat([frame.head(rows - bottom), frame.tail(bottom)])
    if frame.shape[1] > columns:
        title += f", {columns} of {frame.shape[1]:,} columns"
    return frame.iloc[:, :columns], title


def _render(frame: pd.DataFrame, title: str, digits: str) -> tuple[str, str]:
    def written(cell: Any) -> str:
        if pd.isna(cell):
            return "gap"
        return format(cell, digits) if isinstance(cell, float) else one_line(cell)

    cells = frame.astype(object).map(written)
    cells.index = pd.Index([one_line(key) for key in frame.index])
    cells.columns = pd.Index(map(one_line, frame.columns), name=frame.index.name)
    # pandas escapes the HTML. The spans stop dollars from being read as maths.
    page = re.sub(r"[$\\]", r"<span>\g<0></span>", cells.to_html(border=0))
    caption = f"<caption>{text_in_html(title)}</caption>"
    return page.replace("<thead>", caption + "<thead>"), f"{title}\n{cells.to_string()}"
