"""Find whom each row measures, where a subject has several rows."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from pcalib.rivals import standardised
from pcalib.solvers import product
from pcalib.tables.likeness import codes_of, group_means
from pcalib.tables.settings import find
from pcalib.tables.sheet import as_text
from pcalib.tables.table import MOST_GROUPS, as_numbers
from pcalib.tables.times import times_in
from pcalib.tables.words import listed

SUBJECT = re.compile(
    r"(?i)(subject|patient|participant|animal|donor|individual|mouse|rat|"
    r"judge|assessor|panell?ist|rater)s?(.?id)?"
)
# What is left of a name without its last part, without its first, and without both.
TRIMMINGS = (
    r"[ _.-]+[^ _.-]+$|(?<=\d)[A-Za-z]$",
    r"^[^ _.-]+[ _.-]+",
    r"^[^ _.-]+[ _.-]+|[ _.-]+[^ _.-]+$",
)
ALIKE = 0.15


class Subjects(NamedTuple):
    """One way to read the labels."""

    labels: tuple[Hashable, ...]
    described: str  # It follows "with the same".
    codes: np.ndarray
    likeness: float  # The share of the variance between subjects, beyond luck.

    @property
    def how_many(self) -> int:
        return int(self.codes.max()) + 1


def as_named(Z: np.ndarray, labels: pd.DataFrame, setting: object) -> Subjects:
    asked = setting if isinstance(setting, list | tuple) else [setting]
    names = [find(name, labels, "subject") for name in asked]
    found = _most_alike(_readings(Z, labels, names), -np.inf)
    if found is None:
        raise ValueError(
            f"subject={setting!r} is different in every row, and so is each part of it."
        )
    return found


def evident(Z: np.ndarray, labels: pd.DataFrame) -> Subjects | None:
    """Find a label that is named like subjects, or has too many values for groups."""
    found = []
    for one in _from_one_label(Z, labels):
        is_named = SUBJECT.fullmatch(str(one.labels[0]))
        if one.how_many >= (3 if is_named else MOST_GROUPS + 1):
            found.append(one)
    return _most_alike(found, ALIKE)


def possible(Z: np.ndarray, labels: pd.DataFrame) -> Subjects | None:
    """Find what may as well be groups: five to ten values, or two labels together."""
    labels = labels.drop(columns=times_in(labels))
    found = list(_from_one_label(Z, labels))
    few = [x for x in labels.columns[:8] if labels[x].nunique() <= len(Z) / 4]
    best = max([x.likeness for x in found], default=0)
    for pair in combinations(few, 2):
        found += [x for x in _readings(Z, labels, pair) if x.likeness > best + 0.1]
    return _most_alike((x for x in found if x.how_many >= 5), ALIKE)


def _from_one_label(Z: np.ndarray, labels: pd.DataFrame) -> Iterator[Subjects]:
    times = times_in(labels)
    for name, label in labels.items():
        is_moment = name in times and label.nunique() > len(Z) / 2
        if label.dtype != np.float64 and not is_moment:
            readings = _readings(Z, labels, [name])
            yield from (x for x in readings if x.how_many <= len(Z) / 2)


def _readings(
    Z: np.ndarray, labels: pd.DataFrame, names: Sequence[Hashable]
) -> Iterator[Subjects]:
    """Where each row has its own name, such as Oil3_rep1, try the parts of that."""
    label = labels[names[0]]
    if len(names) > 1:
        label = labels.groupby(list(names), dropna=False).ngroup().map("#{}".format)
    ways = {listed(names): label}
    if label.dtype.kind == "O" and label.nunique() > len(Z) / 2:
        for trimming in TRIMMINGS:
            part = as_text(label).str.replace(trimming, "", regex=True)
            ways[f"part of {names[0]}, such as {part.dropna().iloc[0]}"] = part
    for described, subjects in ways.items():
        if 1 < subjects.nunique(dropna=False) < len(Z):
            codes = codes_of(subjects)
            yield Subjects(tuple(names), described, codes, _likeness(Z, subjects))


def _most_alike(readings: Iterable[Subjects], least: float) -> Subjects | None:
    alike = (x for x in readings if x.likeness > least)
    return max(alike, key=lambda x: x.likeness, default=None)


def _likeness(Z: np.ndarray, subjects: pd.Series) -> float:
    numbers = as_numbers(as_text(subjects).str.replace(",", "."))
    if numbers is not None and numbers.notna().any():
        # Rows with the same mark or age are alike too, but along a straight line.
        line = standardised(numbers.to_numpy()[:, None])
        Z = Z - product(line, product(line.T, Z))
    n, codes = len(Z), codes_of(subjects)
    unexplained = ((Z - group_means(Z, codes)) ** 2).sum() / ((Z**2).sum() or 1)
    return float(1 - unexplained * (n - 1) / (n - codes.max() - 1))
