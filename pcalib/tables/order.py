"""Find how the rows depend on each other: in time, in space, or as repeats."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from pcalib import rivals
from pcalib.rivals import MILD, standardised
from pcalib.tables import subjects
from pcalib.tables.likeness import codes_of, is_drifting, persists, trends, within
from pcalib.tables.places import neighbours_are_alike
from pcalib.tables.settings import Settings
from pcalib.tables.table import Table
from pcalib.tables.times import hidden_sequence


@dataclass(frozen=True)
class Order:
    """With no label and no drift, the rows are independent."""

    drifts: bool = False
    subject: Hashable | None = None  # What the rows of one subject have the same.
    group: Hashable | None = None  # A label within whose groups the rows drift.
    codes: np.ndarray | None = None  # The subjects or the groups, as 0, 1, 2 and so on.
    is_mild: bool = False  # Whether any drift is too slight to give rivals strong axes.
    sequence: np.ndarray | None = None  # The rows in the order in which they drift.
    is_spatial: bool = False  # No rival keeps the likeness of neighbouring places.

    @property
    def is_independent(self) -> bool:
        return not (self.drifts or self.is_spatial) and self.subject is None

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
    if not settings.independent and neighbours_are_alike(Z, table.labels.loc[rows]):
        return Order(is_spatial=True)
    sequence = None
    if not settings.independent:
        sequence = hidden_sequence(Z, table.labels.loc[rows])
    if sequence is None:
        return _in_this_sequence(Z, rows, table, settings)
    order = _in_this_sequence(Z[sequence], rows[sequence], table, settings)
    return replace(order, sequence=sequence)


def _in_this_sequence(
    Z: np.ndarray, rows: pd.Index, table: Table, settings: Settings
) -> Order:
    labels, found = table.labels.loc[rows], None
    if settings.subject is None:
        found = subjects.evident(Z, labels)
    elif settings.subject is not False:
        found = subjects.as_named(Z, labels, settings.subject)
    if found is not None:
        drifts = not settings.independent and is_drifting(within(Z, found.codes))
        drifts |= settings.independent is False
        return Order(drifts, subject=found.described, codes=found.codes)
    order = Order()
    if not settings.independent and is_drifting(Z):
        order = _explain_drift(Z, table.groupings(rows))
    if settings.independent is False and not order.drifts:
        return Order(drifts=True, is_mild=rivals.drifts_mildly(Z))
    return order


def _explain_drift(Z: np.ndarray, groupings: pd.DataFrame) -> Order:
    """A table that is sorted into groups seems to drift, but does not within them."""
    left = {}
    for name, label in groupings.items():
        codes = codes_of(label)
        if np.count_nonzero(np.diff(codes)) < 3 * (codes.max() + 1):
            left[name] = rivals.persistence(within(Z, codes)).mean()
    if not persists(Z):
        is_sorted = any(not trends(within(Z, codes_of(groupings[x]))) for x in left)
        return Order() if is_sorted else Order(drifts=True, is_mild=True)
    group = min(left, key=lambda name: left[name], default=None)
    overall = rivals.persistence(Z).mean()
    series = Order(drifts=True, is_mild=rivals.drifts_mildly(Z))
    if group is None or 0.6 * overall < left[group] <= MILD:
        return series
    codes = codes_of(groupings[group])
    if left[group] > MILD:
        # The groups are stages of one series, or else each is a series of its own.
        steps, is_border = (np.diff(Z, axis=0) ** 2).sum(axis=1), np.diff(codes) != 0
        are_apart = steps[is_border].mean() > 3 * steps[~is_border].mean()
        return Order(drifts=True, subject=group, codes=codes) if are_apart else series
    if is_drifting(within(Z, codes)):
        return Order(drifts=True, group=group, codes=codes, is_mild=True)
    return Order()
