"""Turn one sheet of a workbook (xlsx, xls, xlsb or ods) into rows of cells."""

import datetime
import io
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from pcalib.reading import limits, markup
from pcalib.reading.cells import Row, column_letters
from pcalib.reading.options import Options
from pcalib.reading.record import Record, listed
from pcalib.reading.source import Source


class Sheet(NamedTuple):
    cells: calamine.CalamineSheet
    markup: markup.Markup


def open_rows(data: bytes, options: Options, record: Record) -> Source:
    try:
        sheet = _choose_sheet(data, options, record)
    except (calamine.CalamineError, BadZipFile, ParseError) as error:
        raise ValueError(
            f"The workbook cannot be opened ({error}). It may be damaged, locked with "
            "a password, or too large: save its table again, as xlsx or CSV."
        ) from None
    if sheet.cells.end is None:
        return Source(iter([]))
    height, width = sheet.cells.end[0] + 1, sheet.cells.end[1] + 1
    limits.require_size(height * width, width)
    _report_hidden(sheet.markup, height, width, options, record)
    _report_unsaved(sheet.markup, options, record)

    above: dict[int, list[int]] = defaultdict(list)
    merged: dict[int, list[range]] = defaultdict(list)
    for (top, left), (bottom, right) in sheet.markup.merged:
        if left < width:
            merged[top + 1].append(range(left, min(right + 1, width)))
            for row in range(top + 1, min(bottom + 1, height)):
                above[row + 1].append(left)
    if above:
        record.notes.append("Repeated each merged cell in all of its rows.")
    return Source(_rows(sheet.cells, above, options.point), merged=merged)


def _choose_sheet(data: bytes, options: Options, record: Record) -> Sheet:
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive:
        limits.require_bytes(sum(part.file_size for part in archive.infolist()))
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    if options.sheet_name is not None:
        return _load(book, archive, _sheet_named(book.sheet_names, options.sheet_name))

    shown: list[str] = []
    hidden: list[str] = []
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            is_shown = about.visible == calamine.SheetVisibleEnum.Visible
            (shown if is_shown else hidden).append(about.name)
    sheets = [_load(book, archive, name) for name in shown]
    if not any(sheet.cells.width > 1 for sheet in sheets):
        sheets += [_load(book, archive, name) for name in hidden]
    if not sheets:
        raise ValueError("The workbook is empty: it has no sheet of cells.")
    # A sheet of notes has one column.
    least = min(2, max(sheet.cells.width for sheet in sheets))
    tables = [sheet for sheet in sheets if sheet.cells.width >= least]
    if len(tables) > 1 and least > 0:
        names = [sheet.cells.name for sheet in tables]
        raise ValueError(f"There are sheets {names}: pick one with sheet_name=.")
    if len(book.sheet_names) > 1:
        record.notes.append(f"Read the sheet {tables[0].cells.name!r}.")
    return tables[0]


def _sheet_named(names: list[str], asked: str | int) -> str:
    if isinstance(asked, int) and -len(names) <= asked < len(names):
        return names[asked]
    if asked not in names:
        raise ValueError(f"sheet_name={asked!r} is not among the sheets {names}.")
    return str(asked)


def _load(book: calamine.CalamineWorkbook, archive: ZipFile | None, name: str) -> Sheet:
    marks = markup.of_sheet(archive, name)
    is_ods = archive is not None and "content.xml" in archive.namelist()
    cells = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    if not is_ods:
        marks.merged = cells.merged_cell_ranges
    return Sheet(cells, marks)


def _report_hidden(
    marks: markup.Markup, height: int, width: int, options: Options, record: Record
) -> None:
    if marks.is_unread:
        record.notes.append(
            "Read every row, even if it is hidden or filtered. Only in xlsx or ods can "
            "such rows be named."
        )
    is_skipped = options.row_skipper()
    rows = [i for i in _below(marks.hidden_rows, height) if not is_skipped(i)]
    if rows:
        record.notes.append(
            f"Read the hidden or filtered rows too: {listed([i + 1 for i in rows])}. "
            "skiprows=, which counts from 0, leaves rows out."
        )
    if columns := list(map(column_letters, _below(marks.hidden_columns, width))):
        record.notes.append(f"The sheet has hidden columns too: {listed(columns)}.")


def _below(runs: list[range], end: int) -> list[int]:
    return [i for run in runs for i in range(run.start, min(run.stop, end))]


def _report_unsaved(marks: markup.Markup, options: Options, record: Record) -> None:
    is_skipped = options.row_skipper()
    places = [(i, j) for i, j in marks.unsaved if not is_skipped(i)]
    if cells := [f"{column_letters(j)}{i + 1}" for i, j in places]:
        record.faults.append(
            f"No value is saved for the formula in {listed(cells)}: open the workbook "
            "in a spreadsheet program, recalculate it, and save it."
        )


def _rows(
    sheet: calamine.CalamineSheet, above: dict[int, list[int]], point: str
) -> Iterator[Row]:
    """Yield the rows. In those that `above` lists, some cells repeat the one above."""
    margin = [""] * (sheet.start or (0, 0))[1]  # calamine leaves these columns out.
    previous: list[str] = []
    rows: Iterator[list] = sheet.iter_rows(preserve_errors=True)
    for number, values in enumerate(rows, 1):
        cells = margin + [_spelt(value, point) for value in values]
        for j in above.get(number, []):
            cells[j] = previous[j]
        yield number, cells
        previous = cells


def _spelt(value: object, point: str) -> str:
    """Write a cell so that, with this decimal mark, it is read as the same value."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", point)
    if isinstance(value, str):
        return normalize("NFC", value).replace("\0", "\ufffd")
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
