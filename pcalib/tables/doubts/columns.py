"""The doubt about columns of numbers that should stay out of the fit."""

import re
from collections import Counter
from collections.abc import Hashable

import numpy as np
import pandas as pd

from pcalib.tables import sums
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Answer, Question
from pcalib.tables.settings import select
from pcalib.tables.words import quoted

NAMING = re.compile(
    r"(?i)(.*[ _.-])?(id|nr|code|zip|postcode|batch|group|class|cluster|label|type)|"
    r".+[ _.-](no|number)\.?|.*(?-i:[a-z]ID)|"
    r"sample|subject|patient|participant|site|plot|block|plate|run|rep(licate)?|"
    r"visit|treatment|condition|species|sex|gender|region|category|target"
)
DATED = re.compile(r"(?i)(.*[ _.-])?(date|timestamp|datetime)([ _.-].*)?")
SERIAL_DAYS = 36526, 51136  # From 2000 to 2040, as a spreadsheet counts days.


def not_measurements(draft: Draft) -> Question | None:
    settings, numbers = draft.settings, draft.sheet.numbers
    if settings.columns or len(numbers) < 4:
        return None
    if settings.supplementary and not settings.is_turned:
        everything = [*numbers, *draft.table.labels]
        extra = select(settings.supplementary, everything, "supplementary")
        numbers = numbers.drop(columns=extra, errors="ignore")
    values = numbers.to_numpy()
    numbers = numbers.loc[:, np.fmax.reduce(values) > np.fmin.reduce(values)]

    reasons = _naming_columns(numbers)
    numbers = numbers.drop(columns=list(reasons))
    for j in sums.computed_columns(numbers.to_numpy()):
        reasons[numbers.columns[j]] = "Computed from other columns"
    for name in _outside_the_family(numbers):
        reasons.setdefault(name, "Unlike most columns")
    if not reasons or len(reasons) == draft.sheet.numbers.shape[1]:
        return None
    return _ask(reasons, draft)


def _ask(reasons: dict[Hashable, str], draft: Draft) -> Question:
    seen = [
        f"{reason}: {quoted(name for name in reasons if reasons[name] == reason)}."
        for reason in dict.fromkeys(reasons.values())
    ]
    answers = [Answer("If not", draft.adding("labels", reasons))]
    if not draft.settings.is_turned:
        extra = draft.adding("supplementary", reasons)
        answers.append(Answer("To compare with the axes, but not to fit", extra))
    answers.append(Answer("To fit every column of numbers", {"columns": ["*"]}))
    return Question(
        f"Should the fit use {quoted(reasons)}? Each column in it helps to choose the "
        f"axes. {' '.join(seen)}",
        answers,
    )


def is_evenly_spaced(values: np.ndarray) -> np.ndarray:
    steps = np.diff(values, axis=0)
    return (abs(steps - steps[0]) < 0.01 * abs(steps[0])).all(axis=0)


def _naming_columns(numbers: pd.DataFrame) -> dict[Hashable, str]:
    values = numbers.to_numpy()
    n, d = values.shape
    is_whole = ~(values % 1 > 0).any(axis=0)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    is_dated = (low >= SERIAL_DAYS[0]) & (high <= SERIAL_DAYS[1])
    steps = np.diff(values, axis=0)
    is_sorted = (steps >= 0).all(axis=0)
    # Among hundreds of short columns, some would be in order by luck.
    is_long = n >= 6 + 2 * np.log10(max(d, 1))
    is_few = is_whole & (high - low < 10) & ((steps != 0).sum(axis=0) <= n / 5)
    has_no_stray = np.minimum((values == low).sum(0), (values == high).sum(0)) >= 3
    signs = {
        "Like a spreadsheet's dates": is_dated & is_whole & (high - low < 1500),
        "Evenly spaced": is_evenly_spaced(values) & is_long,
        "Like serial numbers": _numbers_the_rows(values, is_whole, high - low)
        & is_long,
        "Like numbered groups": is_few & is_sorted & has_no_stray & (d <= 100),
    }
    reasons: dict[Hashable, str] = {}
    for j, name in enumerate(numbers):
        if DATED.fullmatch(str(name)):
            reasons[name] = "Called a date"
        elif is_whole[j] and NAMING.fullmatch(str(name)):
            reasons[name] = "Like a name or a code"
    for reason, is_so in signs.items():
        if is_so.sum() <= max(1, d / 3):  # What most columns do is no oddity.
            reasons = dict.fromkeys(numbers.columns[is_so], reason) | reasons
    return reasons


def _numbers_the_rows(
    values: np.ndarray, is_whole: np.ndarray, ranges: np.ndarray
) -> np.ndarray:
    """Mark the columns of distinct whole numbers that leave few numbers out."""
    found = is_whole & (ranges < 1.2 * len(values)) & (len(values) >= 10)
    for j in np.flatnonzero(found):
        found[j] = len(np.unique(values[:, j])) == len(values)
    return found


def _outside_the_family(numbers: pd.DataFrame) -> list:
    """Find the few odd columns of a table that is mostly Q1, Q2, Q3… or one scale."""
    stems = [_stem(str(name)) for name in numbers]
    sizes = Counter(stems)
    is_serial = np.array([sizes[stem] >= 3 for stem in stems], bool)
    values = numbers.to_numpy()
    is_rating = (np.isin(values, range(8)) | np.isnan(values)).all(axis=0)
    is_rating &= np.fmax.reduce(values) >= 3
    for is_member in is_serial, is_rating:
        others = np.count_nonzero(~is_member)
        if is_member.sum() >= max(5, 1.5 * others) and 0 < others <= 12:
            return list(numbers.columns[~is_member])
    return []


def _stem(name: str) -> str:
    """Q1_7 → Q#_#, Statement B → Statement #, liver.bam → .bam."""
    if ending := re.search(r"\.(bam|sam|cel|raw|mzml|fastq|txt|csv)$", name.lower()):
        return ending[0]
    return re.sub(r"\d+(\.\d+)?|(?<=[ _])[A-Z]$", "#", name)
