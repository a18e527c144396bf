"""Choose the rows and columns that can be fitted, and take their logarithms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pcalib.tables.settings import Settings
from pcalib.tables.table import Table

FEW_ROWS = 0.1  # The share of the rows that may be dropped without a question,
FEW_CELLS = 0.02  # and the share of the cells that may be filled.
MOSTLY = 0.5  # A row or a column that lacks more than this share is never filled.


@dataclass(frozen=True)
class Prepared:
    raw: pd.DataFrame  # The rows and columns to fit, with their gaps.
    transform: Callable[[np.ndarray], np.ndarray]
    known: np.ndarray  # The raw values, transformed.
    lost_rows: dict[str, list]  # By the reason, which follows "observations".
    lost_columns: dict[str, list]


def prepare(table: Table, settings: Settings) -> Prepared:
    numbers = table.numbers
    _require_logarithms(pd.concat([numbers, table.projected]), table, settings)
    lost_rows: dict[str, list] = {}
    lost_columns: dict[str, list] = {}

    def drop_rows(is_lost: Any, reason: str) -> pd.DataFrame:
        lost_rows[reason] = list(numbers.index[is_lost])
        return numbers.loc[~is_lost]

    def drop_columns(is_lost: Any, reason: str) -> pd.DataFrame:
        lost_columns[reason] = list(numbers.columns[is_lost])
        return numbers.loc[:, ~is_lost]

    numbers = drop_columns(gaps_in(numbers).all(axis=0), "with no values")
    way, reason = settings.gaps or way_with_gaps(table), "with missing values"
    if way == "fill":
        reason = "with more than half of the values missing"
        numbers = drop_columns(gaps_in(numbers).mean(axis=0) > MOSTLY, reason)
        _require_enough(numbers)
    numbers = drop_rows(~numbers.index.isin(rows_kept(table.numbers, way)), reason)
    if settings.log == "counts":
        numbers = drop_rows(np.nansum(numbers, axis=1) == 0, "with no counts")
    _require_enough(numbers)
    values = numbers.to_numpy()
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    numbers = drop_columns(~varies, "that did not vary")
    _require_enough(numbers)

    transform = _transformation(numbers.to_numpy(), settings.log)
    known = transform(numbers.to_numpy())
    return Prepared(numbers, transform, known, lost_rows, lost_columns)


def gaps_in(numbers: pd.DataFrame) -> np.ndarray:
    return np.isnan(numbers.to_numpy(float))


def rows_kept(numbers: pd.DataFrame, way: str | None) -> pd.Index:
    """Return the rows that are left, once the gaps are filled or else dropped."""
    is_gap = gaps_in(numbers.dropna(axis="columns", how="all"))
    if way != "fill":
        return numbers.index[is_gap.sum(axis=1) == 0]
    is_gap = is_gap[:, is_gap.mean(axis=0) <= MOSTLY]
    if is_gap.size == 0:
        return numbers.index[:0]
    return numbers.index[is_gap.mean(axis=1) <= MOSTLY]


def way_with_gaps(table: Table) -> str | None:
    """Return "drop" or "fill" if that is harmless, or None if the reader must say."""
    numbers = table.numbers.dropna(axis="columns", how="all").dropna(how="all")
    is_gap = gaps_in(numbers)
    if not is_gap.any():
        return "drop"
    if lacking_group(table):
        return None
    if is_gap.any(axis=1).mean() <= FEW_ROWS:
        return "drop"
    return "fill" if is_gap.mean() <= FEW_CELLS else None


def lacking_group(table: Table) -> tuple[object, list] | None:
    """Find a group that mostly lacks some columns, and return it with those columns."""
    is_gap = table.numbers.dropna(axis="columns", how="all").dropna(how="all").isna()
    is_gap = is_gap.loc[:, is_gap.any()]
    for _, label in table.groupings(is_gap.index).items():
        for group, rows in is_gap.groupby(label):
            # Of many columns, one may lack a small group by luck.
            luck = is_gap.mean() ** len(rows) * table.numbers.shape[1]
            is_lacking = (rows.mean() >= 0.8) & ((luck < 0.01) | (len(rows) >= 5))
            if len(rows) >= 2 and is_lacking.any():
                return group, list(rows.columns[is_lacking])
    return None


def lost_groups(table: Table, kept: pd.Index) -> list[str]:
    """Name each group that has several rows to fit, but none among those kept."""
    rows = table.numbers.dropna(how="all").index
    lost = []
    for name, label in table.groupings(rows).items():
        sizes, left = label.value_counts(), set(label[label.index.isin(kept)].dropna())
        lost += [f"{name} {x}" for x in sizes.index[sizes > 1] if x not in left]
    return lost


def _require_enough(numbers: pd.DataFrame) -> None:
    if len(numbers) < 2:
        raise ValueError(
            'Fewer than 2 rows can be used. Add rows, try gaps="fill", or list the '
            "columns with the most gaps in labels."
        )
    if numbers.empty:
        raise ValueError("No measurement varies between the rows that can be used.")


def _require_logarithms(
    numbers: pd.DataFrame, table: Table, settings: Settings
) -> None:
    if not settings.log:
        return
    values = numbers.to_numpy()
    rows, columns = np.nonzero(values < 0 if settings.log == "counts" else values <= 0)
    if len(rows):
        i, j = rows[0], columns[0]
        raise ValueError(
            f"Column {numbers.columns[j]!r} has {values[i, j]:g} for "
            f"{table.names[numbers.index[i]]}, which has no logarithm. Use log=False, "
            'or log="counts" for counts, or recode={0: None} if 0 stands for a gap.'
        )


def _transformation(values: np.ndarray, log: object) -> Callable:
    if log != "counts":
        return np.log if log else np.asarray
    profile = _profile(values)
    target = float(np.median(_totals(values, profile)))
    return partial(_log_counts, profile=profile, target=target)


def _profile(counts: np.ndarray) -> np.ndarray:
    """Return each column's share of the counts, as if no cell were missing."""
    is_known = ~np.isnan(counts)
    sums = np.nansum(counts, axis=0)
    profile = sums / sums.sum()
    for _ in range(0 if is_known.all() else 20):
        profile = sums / (is_known * _totals(counts, profile)).sum(axis=0)
        profile /= profile.sum()
    return profile


def _totals(counts: np.ndarray, profile: np.ndarray) -> np.ndarray:
    """Return each row's total, with each gap at its column's usual share."""
    is_gap = np.isnan(counts)
    if not is_gap.any():
        return counts.sum(axis=1, keepdims=True)
    seen = (~is_gap * profile).sum(axis=1, keepdims=True)
    return np.nansum(counts, axis=1, keepdims=True) / seen


def _log_counts(counts: np.ndarray, profile: np.ndarray, target: float) -> np.ndarray:
    totals = _totals(counts, profile)
    return np.log1p(counts * (target / np.where(totals > 0, totals, np.nan)))
