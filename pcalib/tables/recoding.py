"""Turn words, codes and other spellings into numbers, as the settings say."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pcalib.tables import spelling
from pcalib.tables.settings import Settings, find, select
from pcalib.tables.source import Source
from pcalib.tables.words import counted, folded, listed, quoted

EMPTY = ""  # The code of a cell with nothing in it.


class Translator:
    """Applies `recode`, `below_limit` and `convert`, and remembers what they did."""

    def __init__(self, source: Source, settings: Settings) -> None:
        self.number, self.share = source.number, settings.below_limit
        self.convert = select(settings.convert, source.cells, "convert")
        self.everywhere: dict[Any, Any] = {}
        self.by_column: dict[Hashable, Mapping] = {}
        present = set(map(folded, source.cells))
        for key, new in settings.recode.items():
            if not isinstance(new, Mapping):
                self.everywhere[key] = new
            elif folded(key) in present:
                self.by_column[find(key, source.cells, "recode")] = new
            else:  # A label from a row or a second file. `arrange` checks its name.
                self.by_column[key] = new
        self.changes: dict[str, None] = {}
        self.converted: list[Hashable] = []
        self.below = 0

    def codes(self, name: Hashable) -> dict[str | float, float]:
        """Return a column's codes, by folded word and by number."""
        given = {**self.everywhere, **self.by_column.get(name, {})}
        return {self._key(old): _or_gap(new) for old, new in given.items()}

    def _key(self, old: Any) -> str | float:
        if pd.isna(old):
            return EMPTY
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

    def without_blanks(
        self, numbers: pd.DataFrame, cells: pd.DataFrame
    ) -> pd.DataFrame:
        """Put a value in the cells that came empty, where `recode` gives one."""
        if not self.everywhere and not self.by_column:
            return numbers
        values = numbers.to_numpy(float, copy=True)
        is_empty = cells[numbers.columns].isna().to_numpy()
        for j in np.flatnonzero(is_empty.any(axis=0)).tolist():
            new = self.codes(numbers.columns[j]).get(EMPTY, math.nan)
            if not math.isnan(new):
                values[is_empty[:, j], j] = new
                self._note(EMPTY, new, numbers.columns[j])
        return pd.DataFrame(values, numbers.index, numbers.columns)

    def _note(self, old: str, new: float, name: Hashable) -> None:
        if self._key(old) == new:
            return
        is_local = self._key(old) in map(self._key, self.by_column.get(name, {}))
        place = f" in {name}" if is_local else ""
        meaning = "missing" if math.isnan(new) else f"{new:g}"
        code = f"“{old}”" if old else "an empty cell"
        self.changes[f"{code}{place} as {meaning}"] = None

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
