"""Take a file through the steps of reading, and keep all that its table holds."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pcalib.reading import body, bulk, columns, files
from pcalib.reading.blocks import Block, Part, as_rows
from pcalib.reading.cells import Row, folded
from pcalib.reading.columns import Column
from pcalib.reading.header import Header, find_header
from pcalib.reading.numbers import Marks, find_marks
from pcalib.reading.options import Options, as_list
from pcalib.reading.record import Record, quoted
from pcalib.reading.source import TOP_ROWS
from pcalib.reading.summaries import find_summaries


@dataclass
class Contents:
    """A file's table, with nothing in it lost or judged.

    Attributes
    ----------
    table : DataFrame
        Indexed by the file's row numbers, from 1. A column is of floats if each of its
        cells is a number or a gap. Otherwise it holds their text, with NaN for a gap.
    labels : list of str
        The columns that were asked for or that name the rows. They are text, as typed.
    annotations : DataFrame
        The rows of words next to the header, such as units or groups.
    notes : list of str
        What was skipped or inferred.
    """

    table: pd.DataFrame
    labels: list[str]
    annotations: pd.DataFrame
    notes: list[str]
    marks: Marks
    columns: dict[str, Column]
    header: Header
    is_workbook: bool

    def number(self, text: str) -> float:
        """Read some text with this file's marks. It is NaN if it is no number."""
        return self.marks.number(text)

    def as_typed(self, name: str) -> list[str]:
        """Return any column's cells as text, 007 and NA included."""
        return list(self.columns[name].cells())


def read(
    path: str | Path, labels: str | Iterable[Hashable] = (), **options: Any
) -> Contents:
    """Read a file, with the arguments of `read_table`. Refuse only faults of form."""
    record = Record()
    contents = read_on_record(path, labels, Options.of(options), record)
    for number, cells in contents.header.words_below:
        example = quoted(max(cells, key=len))
        record.notes.append(f"Took row {number} for headings, such as {example}.")
    record.refuse_any_faults()
    return contents


def read_on_record(
    path: str | Path, labels: object, options: Options, record: Record
) -> Contents:
    """Read as much as can be read, and leave the faults in the record."""
    asked, is_skipped = as_list(labels), options.row_skipper()
    source = files.open_rows(Path(path).expanduser(), options, record)
    parts = source.parts
    if options.skiprows is not None:
        parts = _without_skipped(parts, is_skipped)
    top = _first_rows(parts)
    wanted = set(map(folded, asked))
    header = find_header(top[:TOP_ROWS], wanted, source, options, record)
    start = header.words_below[-1][0] if header.words_below else header.last_row
    below = chain((row for row in top if row[0] > start), parts)
    found = body.gather(below, header, options, record)

    chosen = columns.choose(header.headings, found, options)
    if not found.row_numbers.size or not chosen:
        record.faults = record.faults or ["The file has no measurements."]
        record.refuse_any_faults()
    names = columns.find_labels(chosen, asked, options, record)
    measured = {x.name: x.text for x in chosen if x.name not in names}
    marks = find_marks(list(measured.values()), source.sep, options, record)
    bare = bulk.bare_numbers(measured, len(found.row_numbers), marks.decimal)
    for column in chosen:
        column.bare_numbers = bare.get(column.name)
    values = {
        column.name: _label_values(column, options)
        if column.name in names
        else columns.values_of(column, found.row_numbers, marks, options, record)
        for column in chosen
    }
    _report_unnamed(chosen, values, record)
    if options.skipfooter != 0:
        _report_summaries(chosen, values, found.row_numbers, record)

    return Contents(
        table=_as_frame(values, found.row_numbers),
        labels=names,
        annotations=_annotations(header.words_above + header.words_below, chosen),
        notes=record.notes,
        marks=marks,
        columns={column.name: column for column in chosen},
        header=header,
        is_workbook=source.sep is None,
    )


def _without_skipped(
    parts: Iterable[Part], is_skipped: Callable[[int], bool]
) -> Iterator[Part]:
    for part in parts:
        if not isinstance(part, Block):
            if not is_skipped(part[0] - 1):
                yield part
        elif skipped := {number for number in part.numbers if is_skipped(number - 1)}:
            yield from (row for row in part.rows() if row[0] not in skipped)
        else:
            yield part


def _first_rows(parts: Iterator[Part]) -> list[Row]:
    """Take enough rows to hold the header."""
    rows: list[Row] = []
    while len(rows) < TOP_ROWS and (part := next(parts, None)):
        rows += as_rows([part])
    return rows


def _label_values(column: Column, options: Options) -> np.ndarray:
    if converter := column.setting(options.converters):
        column.rewrite(str(converter(x)) for x in column.cells())
    column.kept_cells = column.cells()
    return np.array(column.kept_cells, object)


def _report_unnamed(
    chosen: list[Column], values: dict[str, np.ndarray], record: Record
) -> None:
    for column in chosen:
        if not column.is_named and values[column.name].dtype == float:
            record.faults.append(
                f"Column {column.position + 1} has no name: name it, or pass "
                f"index_col={column.position}."
            )


def _report_summaries(
    chosen: list[Column],
    values: dict[str, np.ndarray],
    rows: np.ndarray,
    record: Record,
) -> None:
    numbers = [x for x in values.values() if x.dtype == float][:12]  # Evidence enough.
    words = [x.cells() for x in chosen[:50] if values[x.name].dtype == object][:5]
    some = np.array(numbers).T if numbers else np.empty((len(rows), 0))
    if found := rows[find_summaries(some, words)].tolist():
        record.faults.append(
            f"Rows {found} look like totals or averages, or other summaries: pass "
            f"skiprows={[row - 1 for row in found]}, or skipfooter=0 to keep them."
        )


def _as_frame(values: dict[str, np.ndarray], rows: np.ndarray) -> pd.DataFrame:
    index = pd.Index(rows)
    return pd.DataFrame(
        {
            name: x if x.dtype == float else pd.Series(x, index, dtype=object)
            for name, x in values.items()
        },
        index,
    )


def _annotations(rows: list[Row], chosen: list[Column]) -> pd.DataFrame:
    words = np.full((len(rows), len(chosen)), "", object)
    for i, (_, cells) in enumerate(rows):
        for j, column in enumerate(chosen):
            if column.position < len(cells):
                words[i, j] = cells[column.position].strip()
    names = [column.name for column in chosen]
    return pd.DataFrame(words, [number for number, _ in rows], names, dtype=object)
