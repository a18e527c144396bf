"""Fit a table about which no doubt is left."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pcalib.core import Fit, pca
from pcalib.tables import filling
from pcalib.tables.draft import Draft
from pcalib.tables.order import Order
from pcalib.tables.outliers import Outliers, find_outliers
from pcalib.tables.preparing import Prepared
from pcalib.tables.settings import Settings
from pcalib.tables.table import Table, column_named
from pcalib.tables.words import counted, quoted
from pcalib.tables.yardstick import Verdict

MOST_KEPT = 10


@dataclass(frozen=True)
class Results:
    """Every frame is indexed by the observations' positions in `table`."""

    file: Path | None
    settings: Settings
    steps: list[str]
    table: Table
    prepared: Prepared
    order: Order
    filled: filling.Filling | None
    data: pd.DataFrame
    full: Fit  # With every axis.
    fit: Fit
    verdict: Verdict
    scores: pd.DataFrame  # The fitted rows, and then the projected ones.
    outliers: Outliers

    @property
    def fitted_scores(self) -> pd.DataFrame:
        return self.scores.iloc[: len(self.data)]

    @property
    def supplementary(self) -> pd.DataFrame | None:
        extra = self.table.supplementary.loc[self.data.index]
        return extra if extra.shape[1] else None

    @property
    def ignored_rows(self) -> pd.Index:
        """The rows that `leave_out` named."""
        used = self.table.numbers.index.union(self.table.projected.index)
        return self.table.labels.index.difference(used)


def compute(draft: Draft) -> Results:
    settings, table, prepared = draft.settings, draft.table, draft.prepared
    if settings.colour is not None:
        column_named(settings.colour, table, "colour")
    scale, is_gap = settings.is_scaled, np.isnan(prepared.known)
    filled = filling.fill(prepared.known, scale) if is_gap.any() else None
    values = filled.values if filled else prepared.known
    data = pd.DataFrame(values, prepared.raw.index, prepared.raw.columns)

    full = pca(data, scale=scale)
    verdict = draft.verdict
    k = _axes_to_keep(full, verdict.count, settings)
    axes, variances = full.axes[:, :k].copy(), full.variances[:k]
    fit = Fit(full.mean, full.scale, axes, variances, full.explained[:k], full.columns)

    rows = np.vstack([values, _projected(table, prepared)])
    index = data.index.append(table.projected.index)
    scores = pd.DataFrame(fit.project(rows), index, axis_names(k))
    return Results(
        file=draft.source.file,
        settings=settings,
        steps=draft.sheet.translator.steps(),
        table=table,
        prepared=prepared,
        order=draft.order,
        filled=filled,
        data=data,
        full=full,
        fit=fit,
        verdict=verdict,
        scores=scores,
        outliers=find_outliers(data, is_gap, k, settings.log == "counts"),
    )


def axis_names(count: int) -> list[str]:
    return [f"axis {number}" for number in range(1, count + 1)]


def _axes_to_keep(full: Fit, above_chance: int | None, settings: Settings) -> int:
    usable = int(np.count_nonzero(full.explained > 1e-20))
    have = f"The table has only {counted(usable, 'axis', 'axes')} with any variance"
    suggested = max(min(above_chance or 0, MOST_KEPT), *settings.axes)
    k = int(settings.k or min(suggested, usable))
    if k > usable:
        raise ValueError(f"{have}: lower k.")
    if max(settings.axes) > max(k, 2):
        cause = have if k == usable else f"k={k} keeps too few"
        raise ValueError(f"{cause}, so axes={settings.axes} cannot be drawn.")
    return k


def _projected(table: Table, prepared: Prepared) -> np.ndarray:
    rows = prepared.transform(table.projected[prepared.raw.columns].to_numpy())
    if (has_gap := np.isnan(rows).any(axis=1)).any():
        names = quoted(table.names[table.projected.index[has_gap]])
        raise ValueError(f"A row with gaps cannot be projected: leave out {names}.")
    return rows
