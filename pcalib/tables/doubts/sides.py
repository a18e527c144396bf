"""The doubt about which way round the table is."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from pcalib.rivals import standardised
from pcalib.tables.doubts.columns import is_evenly_spaced
from pcalib.tables.doubts.shape import AS_IT_IS, MEASURED
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Answer, Question
from pcalib.tables.table import title_of
from pcalib.tables.words import quoted

SPECTRAL = re.compile(
    r"(?i)(wave.?(number|length)s?|(raman|chemical).?shift|m/z|2.?theta|nm|cm-1)\b.*"
)
OBSERVED = re.compile(r"(?i)(sample|cell|patient|subject|gsm|srr)[ _.-]?\d+")
# gene_12 or OTU7, and the codes of Ensembl and of Affymetrix.
MEASURED_CODE = re.compile(rf"{MEASURED.pattern}[ _.-]?\d+|ENS[A-Z]*[GTP]\d+.*|\w+_at")
REPLICATE = re.compile(r"(.*[^\W\d_].*?)[ _.-]?\d{1,2}")


def on_its_side(draft: Draft) -> Question | None:
    numbers = draft.sheet.numbers
    if draft.settings.observations or numbers.shape[1] < 3 or len(numbers) < 2:
        return None
    turn: dict = {"observations": "columns"}
    if _holds_spectra(numbers):
        sign = f"{numbers.columns[0]!r} looks like the axis of a spectrum"
        turn |= draft.adding("labels", numbers.columns[:1])
    else:
        sign = _sign_in_words(draft) or _sign_in_numbers(numbers)
    answers = [Answer("If each column is one observation", turn), AS_IT_IS]
    if not sign and _counts_differ_by_row(numbers.to_numpy()):
        # Unequal depths do this too, so only the names can say which is likelier.
        sign = "the rows' counts differ in size more than the columns' do"
        if not _are_replicates(numbers.columns):
            answers.reverse()
    if not sign:
        return None
    return Question(
        f"Are the observations in the columns? I ask because {sign}. PCA of a table "
        "on its side answers a different question.",
        answers,
    )


def _holds_spectra(numbers: pd.DataFrame) -> bool:
    """Look for an ordered first column, beside curves that are nearly the same."""
    first, curves = numbers.iloc[:, 0], numbers.iloc[:, 1:20]
    if not (first.is_monotonic_increasing or first.is_monotonic_decreasing):
        return False
    if SPECTRAL.fullmatch(str(first.name)):
        return True
    if len(first) < 50 or not is_evenly_spaced(first.to_numpy()[:, None])[0]:
        return False
    are_smooth = (curves.diff().var() < 0.3 * curves.var()).all()
    are_alike = (curves.var(axis="columns").mean() < 0.1 * curves.var()).all()
    return bool(are_smooth and are_alike)


def _sign_in_words(draft: Draft) -> str:
    numbers, labels = draft.sheet.numbers, draft.sheet.labels
    for name in labels.columns[:2]:
        if MEASURED.fullmatch(str(name)) and labels[name].nunique() > len(labels) / 2:
            return f"the rows are named by {name!r}"
        first = labels[name].head(20).astype(str).fillna("")
        if first.is_unique and all(map(MEASURED_CODE.fullmatch, first)):
            return f"the rows have names such as {first.iloc[0]!r}"
    if all(OBSERVED.fullmatch(str(name)) for name in numbers):
        return f"the columns have names such as {numbers.columns[0]!r}"
    for _, cells in draft.source.annotations.iterrows():
        sizes, title = cells[numbers.columns].value_counts(), title_of(cells, labels)
        # A row of units has no title of its own, or says what it is.
        are_units = "unit" in title.lower() or not title and not labels.empty
        if not are_units and len(sizes) > 1 and sizes.min() > 1:
            return f"a row sorts the columns into the groups {quoted(sizes.index)}"
    return ""


def _sign_in_numbers(numbers: pd.DataFrame) -> str:
    values = numbers.to_numpy()
    if _rows_differ_in_size(values):
        return "the rows differ in size far more than the columns do"
    if _columns_are_copies(values):
        return "the columns are nearly copies of each other, as samples of one kind are"
    return ""


def _rows_differ_in_size(values: np.ndarray) -> bool:
    """Measurements differ in size by their units, and observations seldom do."""
    sizes = np.nan_to_num(abs(values))
    if values.shape[1] < 4 or not sizes.any():
        return False
    by_row, by_column = _ranges(sizes)
    # Counts are often taken to very unequal depths.
    least = 100 if (sizes % 1 == 0).all() else 10
    # In a row of one measurement the values are close, however large they are.
    rows = sizes[sizes.any(axis=1)]
    are_even = np.median(rows.std(axis=1) / rows.mean(axis=1)) < 0.6
    return by_row > max(least, 8 * by_column) and (are_even or values.shape[1] > 20)


def _columns_are_copies(values: np.ndarray) -> bool:
    """In a tall table, look for columns that agree in level, and are in no order."""
    n, d = values.shape
    values = values[:2000, :50]
    if d < 4 or n < max(100, 8 * d) or np.isnan(values).mean(axis=0).max() > 0.5:
        return False
    if len(np.unique(values)) <= 12:  # Ratings on one scale.
        return False
    if np.nanmin(values) >= 0 and np.nanmax(values) > 3 * np.nanmedian(values):
        values = np.log(values + np.nanmean(values) / 100)
    if np.nanmean(values, axis=0).std() >= 0.5 * np.nanstd(values, axis=0).min():
        return False
    Z = standardised(values)
    unlikeness = 1 - Z.T @ Z
    # Along a spectrum or a series, a column is most like its neighbours.
    near, far = (np.quantile(unlikeness.diagonal(step), 0.25) for step in (1, 2))
    typical = np.median(unlikeness[np.triu_indices_from(unlikeness, 1)])
    return bool(typical < 0.25 and far < 1.3 * near)


def _counts_differ_by_row(values: np.ndarray) -> bool:
    n, d = values.shape
    sizes = np.nan_to_num(values)
    if d < 4 or n < 8 * d or sizes.min() < 0 or (sizes % 1).any() or sizes.max() <= 10:
        return False
    by_row, by_column = _ranges(sizes)
    return by_row > 4 * by_column


def _are_replicates(names: pd.Index) -> bool:
    """Look for names such as wt1, wt2, ko1, ko2."""
    found = [REPLICATE.fullmatch(str(name)) for name in names]
    sizes = Counter(match and match[1] for match in found)
    return None not in sizes and len(sizes) > 1 and min(sizes.values()) > 1


def _ranges(sizes: np.ndarray) -> tuple[float, float]:
    """Return by what factor the rows differ in size, and the columns."""
    return _range_of(sizes.mean(axis=1)), _range_of(sizes.mean(axis=0))


def _range_of(sizes: np.ndarray) -> float:
    low, high = np.quantile(sizes[sizes > 0], [0.1, 0.9])
    return float(high / low)
