"""Find how the rows depend on each other: as a series, or as repeats of a subject."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from pcalib import rivals
from pcalib.rivals import MILD, standardised
from pcalib.solvers import product
from pcalib.tables.settings import Settings, find
from pcalib.tables.table import MOST_GROUPS, Table

SUBJECT = re.compile(
    r"(?i)(subject|patient|participant|animal|donor|individual)s?(.?id)?"
)
TIME = re.compile(r"(?i)(.*[ _.-])?(date|time|timestamp|year|month|week|day)s?\b.*")


@dataclass(frozen=True)
class Order:
    """With no label and no drift, the rows are independent."""

    drifts: bool = False
    subject: Hashable | None = None  # A label, each of whose values was measured often.
    group: Hashable | None = None  # A label within whose groups the rows drift.
    codes: np.ndarray | None = None  # That label's values, as 0, 1, 2 and so on.
    is_mild: bool = False  # Whether any drift is too slight to give rivals strong axes.
    sequence: np.ndarray | None = None  # The rows in the order in which they drift.

    @property
    def is_independent(self) -> bool:
        return not self.drifts and self.subject is None

    @property
    def is_series(self) -> bool:
        return self.drifts and self.group is None

    def mix(self, values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Part the columns from each other, but keep how the rows are related."""
        mix: rivals.Mix = rivals.flipped if self.drifts else rivals.shuffled
        if self.codes is not None:
            outer = rivals.by_group if self.subject is None else rivals.by_subject
            mix = partial(outer, codes=self.codes, within=mix)
        if self.sequence is None:
            return mix(values, rng)
        return mix(values[self.sequence], rng)[np.argsort(self.sequence)]


def find_order(
    values: np.ndarray, rows: pd.Index, table: Table, settings: Settings
) -> Order:
    Z = standardised(values)
    sequence = None
    if not settings.independent and not _persists(Z):
        sequence = _hidden_sequence(Z, table.labels.loc[rows])
    if sequence is None:
        return _in_this_sequence(Z, rows, table, settings)
    order = _in_this_sequence(Z[sequence], rows[sequence], table, settings)
    return replace(order, sequence=sequence)


def times_in(labels: pd.DataFrame) -> list:
    """Return the names of the labels that say when a row was measured."""
    return [x for x in labels if labels[x].dtype.kind == "M" or TIME.fullmatch(str(x))]


def _hidden_sequence(Z: np.ndarray, labels: pd.DataFrame) -> np.ndarray | None:
    """Find series whose rows are out of order, or take turns with each other."""
    labels = labels.iloc[:, :12].reset_index(drop=True)
    times = times_in(labels)
    others = labels.drop(columns=times)
    series = [x for x in others if 2 <= others[x].nunique() <= len(Z) / 4]
    keys = [times] * bool(times) + [[name, *times] for name in series]
    best, most = None, max(rivals.persistence(Z).mean(), 0) + 0.15
    for key in keys:
        sequence = labels.sort_values(key, kind="stable").index.to_numpy()
        # Rows of one group, or of one year, are alike without any drift.
        has_ties = labels[key[0]].nunique() <= len(Z) / 4
        offsets = (_within(Z, _codes(labels[key[0]])) if has_ties else Z)[sequence]
        persistence = rivals.persistence(offsets).mean()
        if persistence > most and _persists(offsets):
            best, most = sequence, persistence
        elif key == times and not has_ties and _trends(offsets):
            best = sequence
    return best


def _in_this_sequence(
    Z: np.ndarray, rows: pd.Index, table: Table, settings: Settings
) -> Order:
    labels, subject = table.labels.loc[rows], None
    if settings.subject is not None:
        subject = find(settings.subject, labels, "subject")
    elif settings.independent is None:
        subject = _find_subject(Z, labels)
    if subject is not None:
        codes = _codes(labels[subject])
        drifts = settings.independent is False or _drifts(_within(Z, codes))
        return Order(drifts, subject=subject, codes=codes)
    if settings.independent is not None:
        is_mild = rivals.persistence(Z).mean() < MILD
        return Order(drifts=not settings.independent, is_mild=is_mild)
    return _explain_drift(Z, table.groupings(rows)) if _drifts(Z) else Order()


def _explain_drift(Z: np.ndarray, groupings: pd.DataFrame) -> Order:
    """A table that is sorted into groups seems to drift, but does not within them."""
    left = {}
    for name, label in groupings.items():
        codes = _codes(label)
        if np.count_nonzero(np.diff(codes)) < 3 * (codes.max() + 1):
            left[name] = rivals.persistence(_within(Z, codes)).mean()
    if not _persists(Z):
        is_sorted = any(not _trends(_within(Z, _codes(groupings[x]))) for x in left)
        return Order() if is_sorted else Order(drifts=True, is_mild=True)
    group = min(left, key=lambda name: left[name], default=None)
    overall = rivals.persistence(Z).mean()
    series = Order(drifts=True, is_mild=overall < MILD)
    if group is None or 0.6 * overall < left[group] <= MILD:
        return series
    codes = _codes(groupings[group])
    if left[group] > MILD:
        # The groups are stages of one series, or else each is a series of its own.
        steps, is_border = (np.diff(Z, axis=0) ** 2).sum(axis=1), np.diff(codes) != 0
        are_apart = steps[is_border].mean() > 3 * steps[~is_border].mean()
        return Order(drifts=True, subject=group, codes=codes) if are_apart else series
    if _drifts(_within(Z, codes)):
        return Order(drifts=True, group=group, codes=codes, is_mild=True)
    return Order()


def _find_subject(Z: np.ndarray, labels: pd.DataFrame) -> Hashable | None:
    """Find a label with many values, whose rows are more alike than others are."""
    n, likeness = len(Z), {}
    for name, label in labels.items():
        codes = _codes(label)
        count = codes.max() + 1
        least = 3 if SUBJECT.fullmatch(str(name)) else MOST_GROUPS + 1
        if least <= count <= n / 2 and label.dtype != np.float64:
            unexplained = ((Z - _means(Z, codes)) ** 2).sum() / (Z**2).sum()
            likeness[name] = 1 - unexplained * (n - 1) / (n - count)
    best = max(likeness, key=lambda name: likeness[name], default=None)
    return best if best is not None and likeness[best] > 0.15 else None


def drifts_in_rank(values: np.ndarray) -> bool:
    """Judge by ranks, so that a block of wild rows does not pass for drift."""
    return _drifts(standardised(pd.DataFrame(values).rank().to_numpy()))


def _codes(label: pd.Series) -> np.ndarray:
    return pd.factorize(label, use_na_sentinel=False)[0]


def _means(Z: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return pd.DataFrame(Z).groupby(codes).mean().to_numpy()[codes]


def _within(Z: np.ndarray, codes: np.ndarray) -> np.ndarray:
    return standardised(Z - _means(Z, codes))


def _drifts(Z: np.ndarray) -> bool:
    return _persists(Z) or _trends(Z)


def _persists(Z: np.ndarray) -> bool:
    """Say whether neighbours are too alike for luck, in all columns or in two."""
    n, d = Z.shape
    if d < 2:
        return False
    persistence = np.sort(rivals.persistence(Z))
    luck = _linkage(Z) / np.sqrt(n) / d  # The standard error of their mean.
    luckiest = (np.sqrt(2 * np.log(d)) + 1.5) / np.sqrt(n)
    in_all = persistence.mean() > max(2.5 * luck, 0.05)
    return bool(in_all or persistence[-2] > max(luckiest, 0.2))


def _trends(Z: np.ndarray) -> bool:
    """Say whether the columns follow the rows' order too closely for luck.

    Slopes too slight to make neighbours alike still add up to an axis.
    """
    n, d = Z.shape
    line = standardised(np.arange(n, dtype=float)[:, None])
    along = (product(line.T, Z) ** 2).sum()
    usual, luck = (Z**2).sum() / (n - 1), np.sqrt(2) * _linkage(Z) / (n - 1)
    return bool(d > 1 and along > usual + 3 * luck)


def _linkage(Z: np.ndarray) -> float:
    """The norm of the correlations. The larger it is, the more columns act as one."""
    n, d = Z.shape
    return float(np.linalg.norm(product(Z.T, Z) if n >= d else product(Z, Z.T)))
