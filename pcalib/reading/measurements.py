"""`read_table`: a file as labels and numbers, or the reasons why it is not."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pcalib.reading import cells as look
from pcalib.reading.columns import note_label, report_cells
from pcalib.reading.contents import Contents, read_on_record
from pcalib.reading.options import Options
from pcalib.reading.record import Record, quoted


def read_table(
    path: str | Path, labels: str | Iterable[Hashable] = (), **options: Any
) -> pd.DataFrame:
    """Read a text table or a workbook into a DataFrame of floats.

    An empty cell, NA, n/a, NaN or null becomes NaN. The result's ``attrs["notes"]``
    lists what was skipped or inferred. A doubtful file raises one ValueError, which
    names each cause and its cure.

    Parameters
    ----------
    path : str or Path
        Text is taken to be UTF-8, and may be gzipped. A workbook is xlsx, xls or ods.
    labels : str or list of str
        The columns that are not measurements, in any letter case. They become the
        index, followed by any row names and columns of words.
    **options
        ``sheet_name``, and the options of ``pandas.read_csv`` that describe the file
        or choose a part of it. One that cannot be obeyed, such as ``parse_dates``,
        ``dtype`` or ``on_bad_lines``, raises a ValueError that says what to do.
    """
    record, given = Record(), Options.of(options)
    contents = read_on_record(path, labels, given, record)
    _report_words_below(contents, record)
    names = list(contents.labels)
    for name in contents.table.select_dtypes(exclude=float).columns:
        if name not in names and _is_of_words(contents, name, record):
            note_label(contents.columns[name], record)
            names.append(name)
    if len(names) == contents.table.shape[1] == 1:
        record.faults.append("The file has no measurements: check its sep=.")
    record.refuse_any_faults()

    table = contents.table.drop(columns=names)
    headings = [contents.columns[name].heading for name in table.columns]
    if contents.is_workbook and "header" in options:  # As in pandas.read_excel.
        headings = [int(str(x)) if str(x).isdecimal() else x for x in headings]
    table.columns = pd.Index(headings)
    if names:
        table = table.set_index([_as_labels(contents, name) for name in names])
    else:
        table = table.reset_index(drop=True)
    table.attrs["notes"] = record.notes
    return table


def _report_words_below(contents: Contents, record: Record) -> None:
    if not (rows := contents.header.words_below):
        return
    numbers = [number for number, _ in rows]
    words = look.filled(rows[0][1][1:]) or rows[0][1]
    cure = f"pass header={contents.header.with_words} to keep them with the names"
    counts = Counter(words).values()
    may_be_groups = len(counts) > 1 and min(counts) > 1
    if not may_be_groups:
        cure += f", or skiprows={[number - 1 for number in numbers]} if they are units"
    record.faults.append(
        f"Row {numbers[0]} holds words such as {quoted(words[0])}: {cure}."
    )


def _is_of_words(contents: Contents, name: str, record: Record) -> bool:
    """Say whether a column of text is a label. If it holds numbers, record a fault."""
    cells = contents.table[name].dropna().unique().tolist()
    if not any(map(look.holds_number, cells[:1000] + cells[-1000:])):
        return True
    wrong = [cell for cell in cells if np.isnan(contents.number(cell))]
    cure = "correct it, or add the column to labels="
    if any(re.search(r"\d", cell) for cell in wrong):  # A value in disguise is no gap.
        cure = f"read it with converters={{{name!r}: your_function}}, or {cure}"
    else:
        cure = f"pass na_values={wrong[:10]} for gaps, or {cure}"
    rows = contents.table.index.to_numpy()
    report_cells(contents.columns[name], wrong, rows, cure, record)
    return False


def _as_labels(contents: Contents, name: str) -> pd.Index:
    """Keep labels as typed, 007 and NA included, unless all are plain integers."""
    cells, heading = contents.as_typed(name), contents.columns[name].heading
    is_whole = re.compile(r"0|[1-9]\d{0,17}").fullmatch
    values = list(map(int, cells)) if all(map(is_whole, cells)) else cells
    return pd.Index(values, name=name if isinstance(heading, tuple) else heading)
