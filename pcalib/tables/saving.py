"""Save the workbook and the figures, under a name that is still free."""

import io
from itertools import count
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd

from pcalib.tables import drawing
from pcalib.tables.progress import progress
from pcalib.tables.reports import REPORTS
from pcalib.tables.results import Results

MOST_ROWS = 2**20 - 1
LONGEST_TEXT = 32_767
SHARE_SHEETS = {"column contributions", "row contributions", "groups explain"}
SHARE_SHEETS |= {"variances", "symptoms"}


def save(results: Results, folder: Path) -> Path:
    if len(results.table.labels) > MOST_ROWS:
        raise ValueError(
            f"A workbook holds at most {MOST_ROWS:,} rows: save "
            'analysis.report("scores") with its to_csv, and figures with analysis.draw.'
        )
    folder.mkdir(parents=True, exist_ok=True)
    files = {".xlsx": _workbook(results), **_pictures(results)}
    stem = f"{results.file.stem if results.file else 'table'}_pca"
    for number in count(1):
        name = stem if number == 1 else f"{stem}_{number}"
        if not any((folder / (name + ending)).exists() for ending in files):
            break
    for ending, contents in files.items():
        with open(folder / (name + ending), "xb") as file:
            file.write(contents)
    return folder / f"{name}.xlsx"


def _pictures(results: Results) -> dict[str, bytes]:
    files = {}
    for name in progress(drawing.suitable(results), "Drawing", results.data.size):
        figure = drawing.draw(name, results)
        plt.close(figure)
        for kind in "pdf", "png":
            contents = io.BytesIO()
            with drawing.book_style():
                figure.savefig(contents, format=kind, dpi=300)
            files[f"_{name}.{kind}"] = contents.getvalue()
    return files


def _workbook(results: Results) -> bytes:
    contents = io.BytesIO()
    with pd.ExcelWriter(contents, engine="xlsxwriter") as writer:
        for title in progress(REPORTS, "Writing the workbook", results.data.size):
            frame = REPORTS[title](results)
            if len(frame):
                _write_sheet(writer, title, frame)
    return contents.getvalue()


def _write_sheet(writer: pd.ExcelWriter, title: str, frame: pd.DataFrame) -> None:
    names = ["row" if name is None else name for name in frame.index.names]
    frame = frame.rename_axis(names).reset_index(allow_duplicates=True)
    book: Any = writer.book
    sheet = book.add_worksheet(title)
    sheet.add_write_handler(str, _write_text)
    sheet.freeze_panes(1, 1)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    for j, (name, column) in enumerate(frame.items()):
        style = _style(title, str(name), column)
        longest = max(len(str(cell)) for cell in [name, *column.head(100)])
        width = len(str(name)) if column.dtype.kind == "f" else longest
        sheet.set_column(j, j, min(max(width + 2, 11), 70), book.add_format(style))
        frame.isetitem(j, _as_cells(column))  # type: ignore[arg-type]
    frame.to_excel(writer, sheet_name=title, index=False)


def _style(title: str, name: str, column: pd.Series) -> dict[str, Any]:
    if title == "settings":
        return {"text_wrap": True, "valign": "top"}
    if column.dtype.kind != "f":
        return {}
    is_result = name.startswith("axis ") or not title.startswith("row ")
    if title in SHARE_SHEETS and is_result and name != "variance":
        return {"num_format": "0.0%"}
    is_readable = 0.01 <= column.abs().max() < 1e9
    return {"num_format": "#,##0.000" if is_readable else "0.00E+00"}


def _as_cells(column: pd.Series) -> pd.Series:
    """Make text of what a workbook would round or refuse: long codes, time zones."""
    is_long = column.dtype.kind in "iu" and (column.abs() >= 10**15).any()
    is_zoned = isinstance(column.dtype, pd.DatetimeTZDtype)
    if is_long or is_zoned:
        return column.astype(object).map(str, na_action="ignore")
    if column.dtype.kind == "O":
        return column.astype(object).map(_shortened)
    return column


def _shortened(cell: object) -> object:
    if isinstance(cell, str) and len(cell) > LONGEST_TEXT:
        return cell[: LONGEST_TEXT - 1] + "…"
    return cell


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> int:
    """Write text as text. XlsxWriter's options alone leave {=A1} a formula."""
    if not text:
        return 0
    if text.startswith("<r>") and text.endswith("</r>"):  # It would be taken for XML.
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text, *style)
