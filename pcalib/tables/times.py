"""Find the labels that say when a row was measured, and the rows' order in time."""

import re

import numpy as np
import pandas as pd

from pcalib import rivals
from pcalib.tables.likeness import codes_of, is_drifting, persists, within
from pcalib.tables.sheet import as_text

TIME = re.compile(r"(?i)(.*[ _.-])?(date|time|timestamp|year|month|week|day)s?\b.*")
DAY = r"(\d{4}|\d\d?)[-/.](\d\d?|[a-z]{3})[-/.](\d{4}|\d\d?)([ T].*)?"
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+(19|20)\d\d"
QUARTER = r"Q([1-4])\W*(\d{4})|(\d{4})\W*Q([1-4])"
DATE = re.compile(f"{DAY}|{MONTH}|{QUARTER}", re.IGNORECASE)


def times_in(labels: pd.DataFrame) -> list:
    """Return the names of the labels that say when a row was measured."""
    return [x for x in labels if TIME.fullmatch(str(x)) or holds_dates(labels[x])]


def holds_dates(label: pd.Series) -> bool:
    first = [str(cell) for cell in label.dropna().head(20)]
    return label.dtype.kind == "M" or bool(first) and all(map(DATE.fullmatch, first))


def _sortable(label: pd.Series) -> pd.Series:
    """Read dates that are text, since 01/12/2023 sorts before 02/01/2023."""
    if label.dtype.kind != "O":
        return label
    # A quarter sorts like the month with its number.
    label = as_text(label).str.replace(QUARTER, r"\2\3-0\1\4", regex=True)
    leading = label.str.extract(r"^(\d+)")[0].astype(float).max()
    dates = pd.to_datetime(
        label, errors="coerce", dayfirst=12 < leading <= 31, utc=True, format="mixed"
    )
    return dates if dates.count() > 0.9 * label.count() else label


def hidden_sequence(Z: np.ndarray, labels: pd.DataFrame) -> np.ndarray | None:
    """Find series whose rows are out of order, or take turns with each other."""
    labels = labels.iloc[:, :12].reset_index(drop=True)
    times = times_in(labels)
    others = labels.drop(columns=times)
    for name in times:
        labels[name] = _sortable(labels[name])
    best, most = None, max(rivals.persistence(Z).mean(), 0) + 0.15
    if times and len(labels[times].drop_duplicates()) > len(Z) / 2:
        sequence = _sorted_by(times, labels)
        if _is_the_order_of(Z, sequence):
            best, most = sequence, rivals.persistence(Z[sequence]).mean() + 0.15
    if best is None and persists(Z):
        return None  # Sorting by any label would keep some of the order that they have.
    series = [x for x in others if 2 <= others[x].nunique() <= len(Z) / 4]
    for key in [times] * bool(times) + [[name, *times] for name in series]:
        sequence = _sorted_by(key, labels)
        # Rows of one group, or of one year, are alike without any drift.
        has_ties = labels[key[0]].nunique() <= len(Z) / 4
        offsets = (within(Z, codes_of(labels[key[0]])) if has_ties else Z)[sequence]
        persistence = rivals.persistence(offsets).mean()
        if persistence > most and persists(offsets):
            best, most = sequence, persistence
    return best


def _sorted_by(key: list, labels: pd.DataFrame) -> np.ndarray:
    return labels.sort_values(key, kind="stable").index.to_numpy()


def _is_the_order_of(Z: np.ndarray, sequence: np.ndarray) -> bool:
    """Say whether the rows drift in this sequence, and not more so as they stand."""
    if not persists(Z):
        return is_drifting(Z[sequence])
    return bool(rivals.persistence(Z[sequence]).mean() > rivals.persistence(Z).mean())
