"""Sort the columns of the source into numbers and labels, as the settings say."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pcalib.tables.recoding import Translator
from pcalib.tables.settings import Settings, find, select, select_present
from pcalib.tables.source import Source
from pcalib.tables.words import folded

SERIAL_NAME = re.compile(
    r"(?i)(.*[ _.-])?(id|no|nr|index|rownames)\.?|.*(?-i:[a-z]ID)|#"
)
CALENDAR = {"year": (1000, 2200), "month": (1, 12), "day": (1, 366)}


@dataclass(frozen=True)
class Sheet:
    """The columns by their use, before any turning."""

    numbers: pd.DataFrame
    labels: pd.DataFrame
    # The labels that nobody asked for, each with its distinct cells and their
    # values. A cell that is still no number has None.
    undecided: dict[Hashable, dict[str, float | None]]
    translator: Translator  # It knows what was done to the cells.


def sort_columns(source: Source, settings: Settings) -> Sheet:
    cells = source.cells
    named = [find(name, cells, "labels") for name in settings.labels]
    free = cells.drop(columns=[*named, *source.labels])
    if settings.columns:
        chosen = set(select(settings.columns, cells, "columns"))
        if not settings.is_turned:
            chosen.update(select_present(settings.supplementary, cells))
        free = free.loc[:, [name in chosen for name in free]]
    is_float = np.array([kind == np.float64 for kind in free.dtypes], bool)
    numbers = free.loc[:, is_float]
    if not settings.columns:
        numbers = numbers.drop(columns=_plain_labels(numbers))

    translator = Translator(source, settings)
    undecided: dict[Hashable, dict[str, float | None]] = {}
    read = {}
    for name in free.columns[~is_float]:
        text = as_text(free[name])
        values = translator.values_in(name, text)
        if None in values.values() or _is_category(free[name], settings):
            undecided[name] = values
        else:
            read[name] = text.map(values).astype(float)
            translator.record(name, text)
    numbers = pd.concat([translator.recoded(numbers), pd.DataFrame(read)], axis=1)
    is_number = cells.columns.isin(numbers.columns)
    numbers = numbers.reindex(index=cells.index, columns=cells.columns[is_number])
    numbers = translator.without_blanks(numbers, cells)
    _require_finite(numbers, source.keys)

    rest = cells.columns[~is_number]
    order = dict.fromkeys([*named, *rest])
    labels = pd.DataFrame({x: _label(x, source) for x in order}, cells.index)
    return Sheet(numbers, labels, undecided, translator)


def _label(name: Hashable, source: Source) -> pd.Series:
    """Return a column as a label. Codes such as 007 keep the spelling of the file."""
    column = source.cells[name]
    if source.as_typed and column.dtype == np.float64:
        typed = pd.Series(source.as_typed(str(name)), dtype=object).where(
            column.notna()
        )
        if all(cell.isdecimal() for cell in typed.dropna()):
            column = typed
    return as_label(column)


def _is_category(column: pd.Series, settings: Settings) -> bool:
    """Say whether pandas was told that these numbers only name groups."""
    kind = column.dtype
    if isinstance(kind, pd.CategoricalDtype):
        return kind.categories.dtype.kind in "fiu" and not settings.columns
    return kind.kind in "iu"  # Whole numbers too long for a float.


def _plain_labels(numbers: pd.DataFrame) -> list:
    """Find the numbers whose heading and values both say that they are labels."""
    found = []
    for name in numbers:
        span = CALENDAR.get(folded(name))
        if not span and not SERIAL_NAME.fullmatch(str(name)):
            continue
        values = numbers[name].dropna()
        if values.empty or (values % 1).any():
            continue
        counts_rows = values.is_unique and np.ptp(values) == len(values) - 1
        if values.between(*span).all() if span else counts_rows:
            found.append(name)
    return found


def _require_finite(numbers: pd.DataFrame, keys: pd.Index) -> None:
    rows, columns = np.nonzero(np.isinf(numbers.to_numpy(float)))
    if len(rows):
        name, row = numbers.columns[columns[0]], keys[rows[0]]
        raise ValueError(
            f"Column {name!r} is infinite in row {row}: correct it, or list the column "
            "in labels."
        )


def as_text(column: pd.Series) -> pd.Series:
    """Return each cell as stripped text, with NaN for an empty one."""
    if column.dtype.kind == "m":
        column = column.dt.total_seconds()
    if column.dtype.kind == "M":  # This leaves off the time, if it is always midnight.
        column = column.astype(str).where(column.notna())
    text = column.astype(object).map(lambda cell: str(cell).strip()).astype(object)
    return text.where(column.notna() & (text != ""))


def as_label(column: pd.Series) -> pd.Series:
    """Return a label as whole numbers, unless that would respell one like 007."""
    if column.dtype == np.float64:
        known = column.dropna()
        is_whole = (known % 1 == 0).all() and (known.abs() < 1e15).all()
        return column.astype("Int64") if is_whole else column
    if column.dtype.kind == "M":
        return column
    text = as_text(column)
    if all(re.fullmatch(r"0|-?[1-9]\d{0,14}", x) for x in text.dropna().unique()):
        return text.astype(float).astype("Int64")
    return text
