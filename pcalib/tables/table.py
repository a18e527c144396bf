"""Put the observations in the rows, and give each row and column its part to play."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pcalib.tables.recoding import Translator
from pcalib.tables.settings import Settings, find, select
from pcalib.tables.sheet import Sheet, as_label, as_text
from pcalib.tables.source import Source, load, plain_number
from pcalib.tables.words import counted, folded, quoted

MOST_GROUPS = 10


@dataclass(frozen=True)
class Table:
    """Every frame is indexed by the observations' positions, counted from 0."""

    numbers: pd.DataFrame  # The rows and columns that may be fitted.
    projected: pd.DataFrame
    labels: pd.DataFrame  # This and the rest have every row.
    supplementary: pd.DataFrame
    keys: pd.Index  # What the results are indexed by.
    names: pd.Series  # What a sentence calls each row. No two are the same.
    given_names: pd.Series | None  # The label that names the rows, if there is one.
    notes: list[str]

    def groupings(self, rows: pd.Index) -> pd.DataFrame:
        """Return the labels that part these rows into a few groups."""
        labels = self.labels.loc[rows]
        most = min(MOST_GROUPS, 2 * len(rows) // 3)
        return labels.loc[:, labels.nunique().between(2, most).to_numpy(bool)]


def arrange(source: Source, sheet: Sheet, settings: Settings) -> Table:
    _require_numbers(sheet, settings)
    numbers, labels, keys = sheet.numbers, sheet.labels, source.keys
    notes = list(source.notes)
    # The reader of files has its own note for the labels that it chose.
    known = [*settings.labels, *(source.labels if source.file else [])]
    if unasked := [x for x in labels if folded(x) not in map(folded, known)]:
        notes.append(f"Took {quoted(unasked, 20)} for labels.")
    if settings.is_turned:
        numbers, labels = _turned(source, sheet)
        keys = pd.Index(sheet.numbers.columns, name="name")
    if settings.label_file is not None:
        labels = _with_second_file(labels, settings, notes)

    numbered, given = keys, None
    names = pd.Series([f"row {_in_words(key)}" for key in keys], dtype=object)
    if (naming := _naming_label(labels)) is not None:
        given = as_text(labels[naming]).fillna(names)
        names = given.mask(given.duplicated(keep=False), given + " in " + names)
        if source.file and given.is_unique:
            keys = pd.Index(given, name=naming)

    extra = _supplementary(numbers, labels, settings, sheet.translator)
    for name, codes in settings.recode.items():
        if isinstance(codes, Mapping):
            find(name, [*source.cells, *extra], "recode")
    numbers = numbers.drop(columns=extra.columns, errors="ignore")
    is_left_out = _named_rows(settings.leave_out, numbered, labels, "leave_out")
    is_projected = _named_rows(settings.project, numbered, labels, "project")
    fitted = numbers[~is_left_out & ~is_projected]
    projected = numbers[is_projected & ~is_left_out]
    return Table(fitted, projected, labels, extra, keys, names, given, notes)


def _in_words(key: Hashable) -> str:
    parts = key if isinstance(key, tuple) else [key]
    return " ".join(str(part).removesuffix(" 00:00:00") for part in parts)


def _require_numbers(sheet: Sheet, settings: Settings) -> None:
    asked = {folded(name) for name in [*settings.columns, *settings.convert]}
    for name, values in sheet.undecided.items():
        if folded(name) in asked:
            words = quoted(cell for cell, value in values.items() if value is None)
            raise ValueError(
                f"Column {name!r} holds {words}: say with recode which number each "
                "stands for, or list the column in labels."
            )
    if sheet.numbers.empty:
        raise ValueError(
            "The table has no measurements: it needs rows, and columns of numbers that "
            f"are not labels. Its labels are {quoted(sheet.labels) or 'none'}."
        )


def _turned(source: Source, sheet: Sheet) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the numbers and the labels of a table whose columns are observations."""
    headings = source.keys.tolist()
    if not sheet.labels.empty:
        distinct = [name for name in sheet.labels if sheet.labels[name].is_unique]
        column = sheet.labels[distinct[0] if distinct else sheet.labels.columns[0]]
        if not distinct:
            twice = quoted(column[column.duplicated()].unique())
            raise ValueError(
                f"Each measurement needs a name of its own, unlike {twice}."
            )
        headings = column.tolist()
    numbers = pd.DataFrame(sheet.numbers.to_numpy().T, columns=headings)
    labels = {"name": pd.Series(sheet.numbers.columns, dtype=object)}
    for row, cells in source.annotations.iterrows():
        title = title_of(cells, sheet.labels)
        if not title or title in labels:
            title = f"row {row}"
        labels[title] = as_label(cells[sheet.numbers.columns].reset_index(drop=True))
    return numbers, pd.DataFrame(labels)


def title_of(annotation: pd.Series, labels: pd.DataFrame) -> str:
    """Return what a row of words calls itself, in the columns of labels."""
    return next(iter(as_text(annotation[labels.columns]).dropna()), "")


def _with_second_file(
    labels: pd.DataFrame, settings: Settings, notes: list[str]
) -> pd.DataFrame:
    """Add the labels of `label_file`, matched by name."""
    options = dict(settings.label_options)
    if not isinstance(settings.label_file, pd.DataFrame):
        options.setdefault("index_col", 0)
    second = load(settings.label_file, (), options)
    notes += [f"Second file: {note}" for note in second.notes]
    more = pd.DataFrame(
        {name: as_label(column) for name, column in second.cells.items()}
    )
    theirs = as_text(more.pop(more.columns[0]))
    if not theirs.is_unique:
        raise ValueError(f"label_file repeats {quoted(theirs[theirs.duplicated()])}.")
    if labels.empty:
        raise ValueError("To use label_file, list the observations' names in labels.")
    mine = as_text(labels[theirs.name if theirs.name in labels else labels.columns[0]])
    absent = mine[~mine.isin(theirs)]
    if len(absent) == len(mine):
        raise ValueError(f"label_file's first column has no name like {mine[0]!r}.")
    if len(absent):
        lacking = counted(len(absent), "row")
        notes.append(f"The second file lacks {lacking}: {quoted(absent)}.")
    more = more.set_axis(pd.Index(theirs)).reindex(mine).set_axis(labels.index)
    more = more.rename(columns={name: f"{name} (second file)" for name in labels})
    return pd.concat([labels, more], axis="columns")


def _naming_label(labels: pd.DataFrame) -> Hashable | None:
    """Return the first label that is different for most rows, and is no measurement."""
    for name, column in labels.items():
        if column.dtype != np.float64 and column.nunique() > 2 * len(labels) / 3:
            return name
    return None


def _supplementary(
    numbers: pd.DataFrame,
    labels: pd.DataFrame,
    settings: Settings,
    translator: Translator,
) -> pd.DataFrame:
    extra = {}
    for name in select(settings.supplementary, [*numbers, *labels], "supplementary"):
        if name in numbers:
            extra[name] = numbers[name]
        elif (values := as_numbers(labels[name])) is not None:
            extra[name] = translator.recoded(values.to_frame(name))[name]
        else:
            raise ValueError(f"supplementary holds {name!r}, which is not all numbers.")
    return pd.DataFrame(extra, numbers.index)


def as_numbers(label: pd.Series) -> pd.Series | None:
    """Return a label as floats, or None if it holds a word."""
    text = as_text(label)
    values = text.map(plain_number, na_action="ignore").astype(float)
    return values if values.count() == text.count() else None


def _named_rows(
    wanted: Iterable[Hashable], keys: pd.Index, labels: pd.DataFrame, setting: str
) -> np.ndarray:
    """Mark the rows that a setting names, by their keys or else by a label."""
    marked = np.zeros(len(keys), bool)
    for item in wanted:
        found = np.array([key == item for key in keys.tolist()], bool)
        for _, column in labels.items():
            if found.any():
                break
            found = (as_text(column).map(folded) == folded(item)).to_numpy(bool)
        if not found.any():
            raise ValueError(f"{setting} holds {item!r}, which names no row or group.")
        marked |= found
    return marked


def column_named(name: Hashable, table: Table, setting: str) -> pd.Series:
    """Return the label or the measurement that a setting names."""
    frames = table.supplementary, table.labels, table.numbers
    found = find(name, [x for frame in frames for x in frame], setting)
    return next(frame[found] for frame in frames if found in frame)
