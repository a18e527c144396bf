"""Sort the columns of the source into numbers and labels, as the settings say."""

import math
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pcalib.tables import spelling
from pcalib.tables.settings import Settings, find, select, select_present
from pcalib.tables.source import Source
from pcalib.tables.words import counted, folded, listed, quoted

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
    steps: list[str]  # What was done to the cells, as sentences for the methods.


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

    translator = _Translator(source, settings)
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
    _require_finite(numbers, source.keys)

    rest = cells.columns[~is_number]
    order = dict.fromkeys([*named, *rest])
    labels = pd.DataFrame({x: _label(x, source) for x in order}, cells.index)
    return Sheet(numbers, labels, undecided, translator.steps())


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


class _Translator:
    """Applies `recode`, `below_limit` and `convert`, and remembers what they did."""

    def __init__(self, source: Source, settings: Settings) -> None:
        self.number, self.share = source.number, settings.below_limit
        self.convert = select(settings.convert, source.cells, "convert")
        self.everywhere: dict[Any, Any] = {}
        self.by_column: dict[Hashable, Mapping] = {}
        for key, new in settings.recode.items():
            if isinstance(new, Mapping):
                self.by_column[find(key, source.cells, "recode")] = new
            else:
                self.everywhere[key] = new
        self.changes: dict[str, None] = {}
        self.converted: list[Hashable] = []
        self.below = 0

    def codes(self, name: Hashable) -> dict[str | float, float]:
        """Return a column's codes, by folded word and by number."""
        given = {**self.everywhere, **self.by_column.get(name, {})}
        return {self._key(old): _or_gap(new) for old, new in given.items()}

    def _key(self, old: object) -> str | float:
        is_number = isinstance(old, int | float) and not isinstance(old, bool)
        value = float(str(old)) if is_number else self.number(str(old))
        return folded(old) if math.isnan(value) else value

    def values_in(self, name: Hashable, text: pd.Series) -> dict[str, float | None]:
        codes, cells = self.codes(name), text.dropna().unique()
        is_converted = name in self.convert
        if is_converted:
            self._require_one_unit(
                name, [x for x in cells if self._key(x) not in codes]
            )
        return {cell: self._value(cell, codes, is_converted) for cell in cells}

    def _require_one_unit(self, name: Hashable, cells: list[str]) -> None:
        found = (spelling.spelt(cell, self.number) for cell in cells)
        if units := spelling.clashes(filter(None, found)):
            raise ValueError(f"Column {name!r} mixes {quoted(units)}: use one unit.")

    def _value(self, cell: str, codes: dict, is_converted: bool) -> float | None:
        key = self._key(cell)
        if key in codes:
            return codes[key]
        if isinstance(key, float):
            return key
        limit = spelling.limit_in(cell, self.number)
        if self.share is not None and not math.isnan(limit):
            return self.share * limit
        found = spelling.spelt(cell, self.number) if is_converted else None
        if found and not math.isnan(found.value):
            return codes.get(found.value, found.value)
        return None

    def record(self, name: Hashable, text: pd.Series) -> None:
        """Note what was done to a column of text that is now all numbers."""
        codes = self.codes(name)
        for cell, count in text.value_counts(sort=False).items():
            if (key := self._key(cell)) in codes:
                self._note(str(cell), codes[key], name)
            elif not math.isnan(spelling.limit_in(str(cell), self.number)):
                self.below += count
        if name in self.convert:
            self.converted.append(name)

    def recoded(self, numbers: pd.DataFrame) -> pd.DataFrame:
        if not self.everywhere and not self.by_column:
            return numbers
        before = numbers.to_numpy(float)
        after, common = before.copy(), self.codes(None)
        for j, name in enumerate(numbers):
            codes = self.codes(name) if name in self.by_column else common
            for old, new in codes.items():
                if isinstance(old, float) and (places := before[:, j] == old).any():
                    after[places, j] = new
                    self._note(f"{old:g}", new, name)
        return pd.DataFrame(after, numbers.index, numbers.columns)

    def _note(self, old: str, new: float, name: Hashable) -> None:
        if self._key(old) == new:
            return
        is_local = self._key(old) in map(self._key, self.by_column.get(name, {}))
        place = f" in {name}" if is_local else ""
        meaning = "missing" if math.isnan(new) else f"{new:g}"
        self.changes[f"“{old}”{place} as {meaning}"] = None

    def steps(self) -> list[str]:
        steps = []
        if self.changes:
            changes = sorted(self.changes, key=lambda x: x.rpartition(" as ")[2])
            steps.append(f"We coded {listed(changes, 20)}.")
        if self.below:
            steps.append(
                f"We replaced {counted(self.below, 'value')} below a limit of "
                f"detection by {self.share:g} times that limit."
            )
        if self.converted:
            steps.append(
                f"We read {listed(self.converted)} as plain numbers, without any unit "
                "or flag, and with any duration in seconds."
            )
        return steps


def _or_gap(value: float | None) -> float:
    return math.nan if value is None else float(value)
