"""Find the label that says whom a row measures, where each has several rows."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from pcalib.rivals import standardised
from pcalib.solvers import product
from pcalib.tables.likeness import codes_of, group_means
from pcalib.tables.sheet import as_text
from pcalib.tables.table import MOST_GROUPS, as_numbers
from pcalib.tables.times import times_in

SUBJECT = re.compile(
    r"(?i)(subject|patient|participant|animal|donor|individual|mouse|rat|"
    r"judge|assessor|panell?ist|rater)s?(.?id)?"
)
ENDING = re.compile(r"[ _.-]+[^ _.-]+$|(?<=\d)[A-Za-z]$")
SURELY = MOST_GROUPS + 1  # A label with fewer values may as well name groups,
PERHAPS = 5  # and one with fewer than these is taken to.


def subjects_in(label: pd.Series) -> pd.Series:
    """Where each row has its own name, such as Oil3_rep1, the ending is the repeat."""
    return label.str.replace(ENDING, "", regex=True) if has_endings(label) else label


def has_endings(label: pd.Series) -> bool:
    return label.dtype.kind == "O" and label.nunique() > len(label) / 2


def find_subject(Z: np.ndarray, labels: pd.DataFrame, least: int) -> Hashable | None:
    """Find a label with this many values, whose rows are more alike than others."""
    likeness, times = {}, times_in(labels)
    for name, label in labels.items():
        if label.dtype == np.float64 or name in times and has_endings(label):
            continue
        subjects = subjects_in(label)
        count = subjects.nunique(dropna=False)
        if (3 if SUBJECT.fullmatch(str(name)) else least) <= count <= len(Z) / 2:
            likeness[name] = _likeness(Z, subjects)
    best = max(likeness, key=lambda name: likeness[name], default=None)
    return best if best is not None and likeness[best] > 0.15 else None


def _likeness(Z: np.ndarray, subjects: pd.Series) -> float:
    """The share of the variance that lies between subjects, beyond what luck gives."""
    if (numbers := as_numbers(as_text(subjects).str.replace(",", "."))) is not None:
        # Rows with the same mark or age are alike too, but along a straight line.
        line = standardised(numbers.to_numpy()[:, None])
        Z = Z - product(line, product(line.T, Z))
    n, codes = len(Z), codes_of(subjects)
    unexplained = ((Z - group_means(Z, codes)) ** 2).sum() / ((Z**2).sum() or 1)
    return float(1 - unexplained * (n - 1) / (n - codes.max() - 1))
