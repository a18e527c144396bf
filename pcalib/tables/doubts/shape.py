"""Doubts about what a row of the table is."""

import re
from collections.abc import Hashable
from itertools import permutations

import numpy as np
import pandas as pd

from pcalib.reading.summaries import find_summaries
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Answer, Question
from pcalib.tables.words import quoted

MEASURED = re.compile(
    r"(?i)(gene|probe.?set|feature|variable|otu|asv|taxon|metabolite|protein|peptide|"
    r"transcript|analyte|assay|parameter|indicator|measure(ment)?)s?"
    r"([ _.]?(ids?|names?|symbol))?"
)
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
