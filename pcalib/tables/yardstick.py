"""Test the axes against rivals that keep whatever is trivially there in the table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pcalib import chance, rivals
from pcalib.tables import sums
from pcalib.tables.order import Order
from pcalib.tables.preparing import Prepared
from pcalib.tables.progress import progress
from pcalib.tables.settings import Settings
from pcalib.tables.words import listed


@dataclass(frozen=True)
class Verdict:
    """The result of a test, or else the reason that there is none."""

    comparison: chance.Comparison | None = None
    rounds: int = 0
    kept: tuple[str, ...] = ()  # What the rivals shared with the table.
    obstacle: str = ""

    @property
    def count(self) -> int | None:
        return self.comparison.count if self.comparison else None


def judge_axes(
    prepared: Prepared, order: Order, settings: Settings, rounds: int | None = None
) -> Verdict:
    if order.is_spatial:
        return Verdict(obstacle="neighbouring places are alike, which can make axes")
    raw = prepared.raw.to_numpy()
    wholes = [slice(0, raw.shape[1])] if settings.log == "counts" else sums.wholes(raw)
    if obstacle := _obstacle(prepared, wholes):
        return Verdict(obstacle=obstacle)

    rounds = rounds or _rounds(raw.size)
    draw = _draw(
        prepared, wholes, rivals.shuffled if order.is_independent else order.mix
    )
    rng = np.random.default_rng(0)
    steps = progress(range(rounds), "Testing against chance", raw.size)
    tables = (draw(rng) for _ in steps)
    are_strong = bool(wholes) or not (order.is_independent or order.is_mild)
    known, scale = prepared.known, settings.is_scaled
    comparison = chance.compare(known, tables, np.asarray, scale, are_strong)
    if comparison.count is None:
        obstacle = "a later axis beat chance although an earlier one did not"
        return Verdict(obstacle=obstacle)
    return Verdict(comparison, rounds, _kept(prepared, wholes, order))


def _rounds(cells: int) -> int:
    """Each of these makes the level exactly 95%. A large table's rivals vary little."""
    return 99 if cells <= 100_000 else 39 if cells <= 1_000_000 else 19


def _obstacle(prepared: Prepared, wholes: list[slice]) -> str:
    raw = prepared.raw.to_numpy()
    n, d = raw.shape
    if n < 4 or d - len(wholes) < 2:
        return "the table is too small"
    if any(np.nanmin(raw[:, run]) < 0 for run in wholes):
        return "values of both signs add up to a constant"
    if any((np.nansum(raw[:, run], axis=1) == 0).any() for run in wholes):
        return "some rows lack every part of a constant sum"
    if totals := sums.computed_columns(raw):
        return (
            f"{listed(prepared.raw.columns[totals])} can be computed from other columns"
        )
    if _has_copies(raw):
        return "many observations are exact copies of others"
    return ""


def _has_copies(raw: np.ndarray) -> bool:
    """Say whether rows repeat far more often than their few values would explain."""
    rows = raw[:5000, :50]
    mixed = rivals.shuffled(rows, np.random.default_rng(0))
    own, by_luck = (pd.DataFrame(x).duplicated().mean() for x in (rows, mixed))
    are_fine = np.median(pd.DataFrame(rows).nunique()) > 10
    return bool(are_fine and own > by_luck + 0.2)


def _draw(prepared: Prepared, wholes: list[slice], mix: rivals.Mix) -> rivals.Draw:
    """Draw transformed rivals. Totals belong to the values before any logarithm."""
    raw = prepared.raw.to_numpy()
    parts = [rivals.of_totals(raw[:, run], mix) for run in wholes]
    is_one_whole = wholes == [slice(0, raw.shape[1])]

    def draw(rng: np.random.Generator) -> np.ndarray:
        rival = np.empty(raw.shape) if is_one_whole else mix(prepared.known, rng)
        for run, part in zip(wholes, parts, strict=True):
            rival[:, run] = prepared.transform(part(rng))
        return rival

    return draw


def _kept(prepared: Prepared, wholes: list[slice], order: Order) -> tuple[str, ...]:
    names, kept = prepared.raw.columns, []
    for run in wholes:
        is_all = len(names[run]) == len(names)
        total = f"the sum of {listed(names[run])}"
        kept.append("each observation's total" if is_all else total)
    if order.subject is not None:
        kept.append(f"the likeness of observations with the same {order.subject}")
    if order.drifts:
        place = "" if order.group is None else f" within each {order.group}"
        kept.append(f"each variable's drift from one observation to the next{place}")
    if np.isnan(prepared.known).any():
        kept.append("the places of the missing values")
    return tuple(kept)
