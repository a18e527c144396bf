"""Name and choose the columns, and read each as numbers if it is one of numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np

from pcalib.reading import cells as look
from pcalib.reading.body import Body
from pcalib.reading.cells import BETWEEN, GAPS, SIGNS, column_position, folded
from pcalib.reading.numbers import GAPS_AMONG_NUMBERS, Marks
from pcalib.reading.options import Options, as_list
from pcalib.reading.record import Record, listed, quoted

COUNTERS = "index", "level_0", "id", "unnamed: 0"
GAPS_IN_ANY_CASE = {
    "".join(letters)
    for gap in GAPS
    for letters in product(*zip(gap, gap.upper(), strict=True))
}


@dataclass
class Column:
    position: int
    heading: Hashable  # As pandas would give it: a text, a number or a tuple.
    name: str
    text: str
    is_named: bool
    bare_numbers: np.ndarray | None = None  # Its values, if they were read in bulk.
    kept_cells: list[str] | None = None  # Once it is known to be of text.

    def cells(self) -> list[str]:
        return self.kept_cells or list(map(str.strip, self.text.split(BETWEEN)))

    def rewrite(self, cells: Iterable[str]) -> None:
        self.text = BETWEEN.join(cells)
        self.bare_numbers = self.kept_cells = None

    def setting(self, by_column: Any) -> Any:
        """Look this column up in an option, by its name or else by its position."""
        keys = self.heading, self.name, self.position
        return next((by_column[key] for key in keys if key in by_column), None)


def choose(headings: list[Hashable], body: Body, options: Options) -> list[Column]:
    """Return the columns that are wanted, each with a name of its own."""
    names = options.names
    has_all_names = names is not None and len(names) == len(headings)
    columns = _named(list(names or []) if has_all_names else headings, body.columns)
    if options.usecols is not None:
        columns = _used(columns, options.usecols)
        if names is not None and not has_all_names:
            columns = _named(list(names), [column.text for column in columns])
    return [x for x in columns if x.is_named or x.text.replace(BETWEEN, "").strip()]


def _named(headings: list[Hashable], texts: list[str]) -> list[Column]:
    if len(headings) != len(texts):
        raise ValueError(
            f"names= holds {len(headings)} names for {len(texts)} columns."
        )
    columns, seen = [], Counter[str]()
    for j, (heading, text) in enumerate(zip(headings, texts, strict=True)):
        parts = heading if isinstance(heading, tuple) else (heading,)
        name = given = " ".join(dict.fromkeys(filter(None, map(str, parts))))
        if not given:
            heading = name = f"Unnamed: {j}"
        while seen[name]:
            heading = name = f"{given}.{seen[given]}"
            seen[given] += 1
        seen[name] += 1
        columns.append(Column(j, heading, name, text, bool(given)))
    return columns


def _used(columns: list[Column], usecols: Any) -> list[Column]:
    if callable(usecols):
        return [column for column in columns if usecols(column.heading)]
    asked = _lettered(usecols) if isinstance(usecols, str) else list(usecols)
    by_key: dict[Any, Column] = {column.name: column for column in columns}
    by_key |= {column.position: column for column in columns}
    unknown = [key for key in asked if key not in by_key]
    if unknown and not isinstance(usecols, str):
        raise ValueError(_not_among("usecols", unknown, columns))
    wanted = {by_key[key].position for key in asked if key in by_key}
    return [column for column in columns if column.position in wanted]


def _lettered(ranges: str) -> list[int]:
    """Return the positions of a spreadsheet's columns, given as in "A,C:F"."""
    if not re.fullmatch(r"(?i)[A-Z]{1,3}( ?[:,] ?[A-Z]{1,3})*", ranges):
        raise ValueError(f"usecols={ranges!r} must be a list, or letters like 'A,C:F'.")
    ends = [list(map(column_position, run.split(":"))) for run in ranges.split(",")]
    return [j for run in ends for j in range(run[0], run[-1] + 1)]


def _not_among(option: str, unknown: list, columns: list[Column]) -> str:
    names = listed([quoted(column.name) for column in columns])
    return f"{option}={unknown} is not among the columns: {names}."


def find_labels(
    columns: list[Column], asked: list, options: Options, record: Record
) -> list[str]:
    """Return the names of the labels asked for, and then of any that count the rows."""
    spelling = {folded(column.name): column.name for column in reversed(columns)}
    spelling |= {column.name: column.name for column in columns}
    for column in columns:
        if isinstance(column.heading, tuple):
            for key in column.heading, *column.heading:
                spelling.setdefault(folded(key), column.name)
    by_position = {column.position: column.name for column in columns}
    if options.usecols is not None:  # As in pandas, count only the columns in use.
        by_position = dict(enumerate(by_position.values()))

    labels = []
    for option, keys in ("index_col", as_list(options.index_col)), ("labels", asked):
        for key in keys:
            name = spelling.get(str(key)) or spelling.get(folded(key))
            if option == "index_col" and isinstance(key, Integral):
                name = by_position.get(int(key))
            if name is None:
                record.faults.append(_not_among(option, [key], columns))
            else:
                labels.append(name)
    for column in columns if options.header == "infer" else columns[:1]:
        if column.name not in labels and _counts_rows(column, columns[0], options):
            note_label(column, record)
            labels.append(column.name)
    return list(dict.fromkeys(labels))


def _counts_rows(column: Column, first: Column, options: Options) -> bool:
    is_corner = column is first and not column.is_named
    is_counter = options.header == "infer" and folded(column.name) in COUNTERS
    if not is_corner and not is_counter:
        return False
    first_cells = column.text.split(BETWEEN, 20)[:20]
    is_fraction = re.fullmatch(r"[-+]?\d*[.,]\d+", first_cells[0])
    return not is_fraction or is_corner and look.steps_evenly(first_cells)


def note_label(column: Column, record: Record) -> None:
    first = column.text.lstrip(BETWEEN)[:2000].split(BETWEEN)
    example = next((cell.strip() for cell in first if not look.is_gap(cell)), "")
    record.notes.append(f"Took {column.name!r} for labels, such as {quoted(example)}.")


def values_of(
    column: Column, rows: np.ndarray, marks: Marks, options: Options, record: Record
) -> np.ndarray:
    """Return a column as floats or, if any cell is neither number nor gap, as text."""
    codes = options.na_values
    codes = column.setting(codes) if isinstance(codes, dict) else codes
    codes = {str(code).strip() for code in as_list(codes)}
    if converter := column.setting(options.converters):
        converted = [converter(cell) for cell in column.text.split(BETWEEN)]
        try:
            return np.array(converted, float)
        except (TypeError, ValueError):
            column.rewrite("" if x is None else str(x) for x in converted)
    values = column.bare_numbers
    if values is None:
        values = marks.plain_numbers(column.text)
    if values is None:
        values = _careful_numbers(column, rows, codes, marks, record)
    if values is None:
        return _texts(column, codes)
    for code in codes:  # A code such as -999 is a gap however it is spelt.
        number = marks.number(code)
        if np.isnan(number):
            number = Marks(".").number(code)
        values[values == number] = np.nan
    return values


def _texts(column: Column, codes: set[str]) -> np.ndarray:
    """Return the cells as typed, with NaN for a gap."""
    cells = column.cells()
    texts = np.array(cells, object)
    if gaps := (codes | GAPS_IN_ANY_CASE).intersection(cells):
        texts[np.fromiter(map(gaps.__contains__, cells), bool, len(cells))] = np.nan
    return texts


def _careful_numbers(
    column: Column, rows: np.ndarray, codes: set[str], marks: Marks, record: Record
) -> np.ndarray | None:
    """Read signs and grouped digits. Return None for a column with other text in it."""
    cells = column.cells()
    known, wrong = {}, []
    for cell in cells:
        if cell in known:
            continue
        is_gap = cell in codes or cell.lower() in GAPS_AMONG_NUMBERS
        known[cell] = np.nan if is_gap else marks.number(cell)
        if np.isnan(known[cell]) and not is_gap:
            if not look.is_number(cell) and not look.is_error(cell):
                column.kept_cells = cells
                return None
            wrong.append(cell)
    if wrong:
        cure = "say what its marks mean, with decimal= and thousands="
        if errors := list(filter(look.is_error, wrong)):
            cure = f"mend the formula, or pass na_values={errors} for gaps"
        report_cells(column, errors or wrong, rows, cure, record)
    _report_signs(column.name, known, record)
    return np.array([known[cell] for cell in cells])


def report_cells(
    column: Column, wrong: list[str], rows: np.ndarray, cure: str, record: Record
) -> None:
    cells = column.cells()
    places = [f"{quoted(cell)} in row {rows[cells.index(cell)]}" for cell in wrong[:3]]
    record.faults.append(f"Column {column.name!r} holds {', '.join(places)}: {cure}.")


def _report_signs(name: str, known: dict[str, float], record: Record) -> None:
    numbers = [cell for cell, value in known.items() if abs(value) > 0]
    signs = {re.sub(f"[^{SIGNS}]", "", cell) for cell in numbers}
    if len(signs) > 1:
        record.faults.append(
            f"Column {name!r} mixes the signs {sorted(signs)}: use one."
        )
    elif sign := "".join(signs):
        one = 0.01 if "%" in sign else 1
        typed = f"1{sign}" if "%" in sign else f"{sign}1"
        record.notes.append(f"Read {typed} in {name!r} as {one}.")
