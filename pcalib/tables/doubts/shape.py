"""Doubts about what a row of the table is."""

import re
from collections.abc import Hashable
from itertools import permutations

import numpy as np
import pandas as pd

from pcalib.reading.summaries import find_summaries
from pcalib.tables.doubts.columns import is_evenly_spaced
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Answer, Question
from pcalib.tables.table import title_of
from pcalib.tables.words import quoted

MEASURED = re.compile(
    r"(?i)(gene|probe|feature|variable|otu|asv|taxon|metabolite|protein|peptide|"
    r"transcript|analyte|assay|parameter|indicator|measure(ment)?)s?"
    r"([ _.]?(ids?|names?|symbol))?"
)
SPECTRAL = re.compile(
    r"(?i)(wave.?(number|length)s?|(raman|chemical).?shift|m/z|2.?theta|nm|cm-1)\b.*"
)
OBSERVED = re.compile(r"(?i)(sample|cell|patient|subject|gsm|srr)[ _.-]?\d+")
AS_IT_IS = Answer("If each row is one observation", {"observations": "rows"})


def long_format(draft: Draft) -> Question | None:
    numbers, labels = draft.sheet.numbers, draft.sheet.labels.iloc[:, :8]
    if draft.settings.observations or not 1 <= numbers.shape[1] <= 12:
        return None
    whole = numbers.loc[:, (numbers % 1 == 0).all().to_numpy(bool)]
    candidates = pd.concat([labels, whole], axis="columns")
    for who, what in permutations(candidates, 2):
        values = numbers.drop(columns=[who], errors="ignore")
        if what in labels and _is_long(candidates[who], labels[what], values):
            if MEASURED.fullmatch(str(who)):
                who, what = what, who
            return _ask_long(who, what, values, labels, candidates[who])
    return None


def _is_long(who: pd.Series, what: pd.Series, values: pd.DataFrame) -> bool:
    """Say whether two labels are crossed, with one row for each pair of values."""
    is_named = any(MEASURED.fullmatch(str(x.name)) for x in (who, what))
    if values.empty or values.shape[1] > (12 if is_named else 3):
        return False
    subjects, kinds = who.nunique(), what.nunique()
    if min(subjects, kinds) < 3 or len(who) < 0.6 * subjects * kinds:
        return False
    return not pd.concat([who, what], axis="columns").duplicated().any()


def _ask_long(
    who: Hashable,
    what: Hashable,
    values: pd.DataFrame,
    labels: pd.DataFrame,
    subjects: pd.Series,
) -> Question:
    steady = labels.groupby(subjects).nunique().max() <= 1
    index = list(dict.fromkeys([who, *steady.index[steady]]))
    value = values.nunique().idxmax()
    pivot = f"table.pivot(index={index!r}, columns={what!r}, values={value!r})"
    return Question(
        f"Is the table in long format? It has one row for each {who!r} and {what!r}, "
        "but PCA needs each kind of measurement in a column of its own.",
        [Answer(f"If so, read it with pandas, and analyse {pivot}", {}), AS_IT_IS],
    )


def square_of_pairs(draft: Draft) -> Question | None:
    values = draft.sheet.numbers.to_numpy()
    n, d = values.shape
    if draft.settings.observations or n != d or n < 3 or np.ptp(values) == 0:
        return None
    if not np.allclose(values, values.T, atol=0, equal_nan=True):
        return None
    return Question(
        "Is this a table of correlations, covariances or distances? It is symmetric. "
        "Its rows are then no observations, and their PCA is not that of the data.",
        [Answer("If so, analyse the table that it was computed from.", {}), AS_IT_IS],
    )


def on_its_side(draft: Draft) -> Question | None:
    numbers = draft.sheet.numbers
    if draft.settings.observations or numbers.shape[1] < 3 or len(numbers) < 2:
        return None
    turn: dict = {"observations": "columns"}
    if _holds_spectra(numbers):
        sign = f"{numbers.columns[0]!r} looks like the axis of a spectrum"
        turn |= draft.adding("labels", numbers.columns[:1])
    else:
        sign = _sign_in_words(draft) or _sign_in_sizes(numbers.to_numpy())
    if not sign:
        return None
    return Question(
        f"Are the observations in the columns? I ask because {sign}. PCA of a table "
        "on its side answers a different question.",
        [Answer("If each column is one observation", turn), AS_IT_IS],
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
    if all(OBSERVED.fullmatch(str(name)) for name in numbers):
        return f"the columns have names such as {numbers.columns[0]!r}"
    for _, cells in draft.source.annotations.iterrows():
        sizes, title = cells[numbers.columns].value_counts(), title_of(cells, labels)
        # A row of units has no title of its own, or says what it is.
        are_units = "unit" in title.lower() or not title and not labels.empty
        if not are_units and len(sizes) > 1 and sizes.min() > 1:
            return f"a row sorts the columns into the groups {quoted(sizes.index)}"
    return ""


def _sign_in_sizes(values: np.ndarray) -> str:
    """Measurements differ in size by their units, and observations seldom do."""
    sizes = np.nan_to_num(abs(values))
    if values.shape[1] < 4 or not sizes.any():
        return ""
    by_row, by_column = (_range_of(sizes.mean(axis=axis)) for axis in (1, 0))
    # Counts are often taken to very unequal depths.
    least = 100 if (sizes % 1 == 0).all() else 10
    # In a row of one measurement the values are close, however large they are.
    rows = sizes[sizes.any(axis=1)]
    are_even = np.median(rows.std(axis=1) / rows.mean(axis=1)) < 0.6
    if by_row > max(least, 8 * by_column) and (are_even or values.shape[1] > 20):
        return "the rows differ in size far more than the columns do"
    return ""


def _range_of(sizes: np.ndarray) -> float:
    low, high = np.quantile(sizes[sizes > 0], [0.1, 0.9])
    return float(high / low)


def rows_of_summaries(draft: Draft) -> Question | None:
    """Ask of a DataFrame what the reader of files has already asked of a file."""
    if draft.source.file or draft.settings.observations:
        return None
    table = draft.table
    rows = table.numbers.index
    labels = table.labels.loc[rows].select_dtypes(object)
    words = [column.fillna("").tolist() for _, column in labels.items()]
    found = rows[find_summaries(table.numbers.to_numpy()[:, :8], words)]
    if found.empty:
        return None
    without = draft.adding("leave_out", table.keys[found].tolist())
    return Question(
        f"Do {quoted(table.names[found])} only sum up the other rows? A total or a "
        "spread could make an axis by itself.",
        [Answer("If so", without), AS_IT_IS],
    )
