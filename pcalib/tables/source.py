"""Give a file and a DataFrame one form, in which no cell has yet been judged."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pcalib import reading


@dataclass(frozen=True)
class Source:
    """A table as it came. Its rows are counted from 0, and `keys` name them."""

    cells: pd.DataFrame  # A column is of floats, or else of anything.
    keys: pd.Index
    labels: list  # The columns that are known to be labels.
    annotations: pd.DataFrame  # Rows of words between the names and the numbers.
    notes: list[str]
    number: Callable[[str], float]  # Reads one piece of text, or gives NaN.
    file: Path | None = None
    as_typed: Callable[[str], list[str]] | None = None  # A column's cells in the file.


def load(table: Any, labels: Sequence[Hashable], options: Mapping[str, Any]) -> Source:
    if isinstance(table, str | PathLike):
        return _from_file(Path(table), labels, options)
    if not isinstance(table, pd.DataFrame) and np.ndim(table) != 2:
        kind = f"{type(table).__name__} of shape {np.shape(table)}"
        raise TypeError(f"Expected a file's name, or rows and columns, but got {kind}.")
    if options:
        raise ValueError(f"A DataFrame is read already: remove {list(options)}.")
    return _from_frame(pd.DataFrame(table))


def _from_file(
    path: Path, labels: Sequence[Hashable], options: Mapping[str, Any]
) -> Source:
    contents = reading.read(path, labels, **options)
    return Source(
        cells=contents.table.reset_index(drop=True),
        keys=contents.table.index.rename("row"),
        labels=list(contents.labels),
        annotations=contents.annotations,
        notes=list(contents.notes),
        number=contents.number,
        file=path,
        as_typed=contents.as_typed,
    )


def _from_frame(frame: pd.DataFrame) -> Source:
    if frame.columns.nlevels > 1:
        joined = [" ".join(map(str, parts)).strip() for parts in frame.columns]
        frame = frame.set_axis(joined, axis="columns")
    if frame.columns.has_duplicates:
        name = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"Two columns are called {name!r}: rename one.")
    labels = _index_as_labels(frame)
    cells = _with_floats(frame.reset_index(drop=True))
    if not labels.empty:
        cells = pd.concat([labels, cells], axis="columns")
    keys = frame.index
    if not keys.is_unique:
        keys = pd.RangeIndex(1, len(frame) + 1, name="row")
    top = _count_annotations(cells.drop(columns=labels.columns))
    notes = [f"Took the first {top} of the rows for annotations."] if top else []
    body = cells.iloc[top:].reset_index(drop=True)
    annotations = cells.iloc[:top].astype(str)
    return Source(body, keys[top:], list(labels), annotations, notes, plain_number)


def _index_as_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the levels of the index, unless it merely counts the rows."""
    if frame.index.names == [None] and frame.index.dtype.kind in "iu":
        return pd.DataFrame()
    levels = {}
    for position, name in enumerate(frame.index.names):
        if name is None:
            name = f"name {position + 1}" if position else "name"
        if name in frame.columns:
            name = f"{name} (index)"
        levels[name] = frame.index.get_level_values(position)
    return pd.DataFrame(levels)


def _with_floats(frame: pd.DataFrame) -> pd.DataFrame:
    """Make floats of the numbers, except codes too long for a float to keep."""
    is_number = np.array([kind.kind in "fiu" for kind in frame.dtypes], bool)
    values = frame.loc[:, is_number].to_numpy(float, na_value=np.nan)
    numbers = pd.DataFrame(values, columns=frame.columns[is_number])
    is_whole = np.array([kind.kind in "iu" for kind in frame.dtypes[is_number]], bool)
    numbers = numbers.loc[:, ~(is_whole & (abs(values) > 2**53).any(axis=0))]
    others = frame.drop(columns=numbers.columns)
    return pd.concat([numbers, others], axis="columns")[frame.columns]


def _count_annotations(cells: pd.DataFrame) -> int:
    """Count the first rows that hold a word in every column of numbers."""
    top = cells.head(8)
    if len(top) < 8 or top.select_dtypes("number").shape[1]:
        return 0
    is_number = top.map(lambda cell: not math.isnan(plain_number(str(cell))))
    is_number = is_number.loc[:, is_number.iloc[4:].all()]
    if is_number.shape[1] < 3:
        return 0
    is_word = top[is_number.columns].notna() & ~is_number
    return int(is_word.all(axis="columns").cumprod().sum())


def plain_number(text: str) -> float:
    """Read a number as Python writes it. Anything else is NaN."""
    try:
        value = float(text)
    except ValueError:
        return math.nan
    return value if math.isfinite(value) and "_" not in text else math.nan
