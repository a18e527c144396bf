"""The tables of results, under the names of the reader's own rows and columns."""

from collections.abc import Callable
from dataclasses import fields
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import numpy as np
import pandas as pd

from pcalib import diagnostics
from pcalib.tables import methods
from pcalib.tables.results import Results, axis_names


def by_row(frame: pd.DataFrame, results: Results) -> pd.DataFrame:
    """Give a table of rows its labels, and the rows that it lacks, in their order."""
    table = results.table
    labels = table.labels.drop(columns=table.keys.names, errors="ignore")
    whole = pd.concat([labels, frame.reindex(labels.index)], axis="columns")
    return whole.set_axis(table.keys)


def by_column(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.rename_axis("column")


def scores(results: Results) -> pd.DataFrame:
    frame = results.scores
    if len(results.table.projected):
        is_projected = frame.index.isin(results.table.projected.index)
        frame = frame.assign(role=np.where(is_projected, "projected", "fitted"))
    return by_row(frame, results)


def loadings(results: Results) -> pd.DataFrame:
    columns, axes = results.data.columns, results.scores.columns
    return by_column(pd.DataFrame(results.fit.loadings, columns, axes))


def variances(results: Results) -> pd.DataFrame:
    full, comparison = results.full, results.verdict.comparison
    columns = {
        "variance": full.variances,
        "share": full.explained,
        "running share": full.explained.cumsum(),
    }
    if comparison and results.filled:
        columns["share before filling"] = comparison.shares
    if comparison:
        columns["share to beat"] = comparison.levels
    return pd.DataFrame(columns, pd.Index(axis_names(len(full.variances)), name="axis"))


def correlations(results: Results) -> pd.DataFrame:
    found = diagnostics.correlations(results.fit, results.data)
    if (other := results.supplementary) is not None:
        more = diagnostics.correlations(results.fit, results.data, other)
        found = pd.concat([found, more.rename("{} (supplementary)".format)])
    return by_column(found)


def column_contributions(results: Results) -> pd.DataFrame:
    return by_column(diagnostics.contributions(results.fit, results.data))


def column_cos2(results: Results) -> pd.DataFrame:
    return by_column(diagnostics.cos2(results.fit, results.data))


def row_contributions(results: Results) -> pd.DataFrame:
    return by_row(diagnostics.contributions(results.fit, results.data, "rows"), results)


def row_cos2(results: Results) -> pd.DataFrame:
    return by_row(diagnostics.cos2(results.fit, results.data, "rows"), results)


def distances(results: Results) -> pd.DataFrame:
    frame = results.outliers.distances[["T2", "Q"]].copy()
    if results.outliers.limits:
        is_flagged = frame.index.isin(results.outliers.flagged)
        frame["flagged"] = np.where(is_flagged, "yes", "no")
    frame["filled cells"] = np.isnan(results.prepared.known).sum(axis=1)
    return by_row(frame.astype({"filled cells": "Int64"}), results)


def flagged(results: Results) -> pd.DataFrame:
    rows = results.outliers.flagged
    return results.outliers.distances.loc[rows].set_axis(results.table.keys[rows])


def group_centres(results: Results) -> pd.DataFrame:
    """Each group's size and mean scores, for each label with a few groups."""
    Z, lines = results.fitted_scores, []
    for name, label in results.table.groupings(Z.index).items():
        for group, members in Z.groupby(label):
            lines.append([name, group, len(members), *members.mean()])
    return pd.DataFrame(lines, columns=["label", "group", "rows", *Z]).set_index(
        "label"
    )


def groups_explain(results: Results) -> pd.DataFrame:
    """The share of each axis's variance that lies between the groups of each label."""
    lines = []
    for name, label in results.table.groupings(results.data.index).items():
        Z = results.fitted_scores[label.notna()]
        between = Z.groupby(label).transform("mean").var() / Z.var()
        by_chance = (label.nunique() - 1) / (len(Z) - 1)
        lines.append([name, *between, by_chance])
    columns = ["label", *results.scores, "by chance"]
    return pd.DataFrame(lines, columns=columns).set_index("label")


def symptoms(results: Results) -> pd.DataFrame:
    squares, variances = results.fitted_scores**2, results.fit.variances
    following = np.append(results.full.variances, 0)[1 : len(variances) + 1]
    ratios = following / variances
    # North's rule, asking for three standard errors. It needs independent rows.
    is_apart = ratios < 1 - 3 * np.sqrt(2 / len(squares))
    apart = np.where(is_apart, "yes", "no")
    columns = {
        "top row": results.table.names[squares.idxmax()].to_numpy(),
        "its share": (squares.max() / squares.sum()).to_numpy(),
        "next axis": ratios,
        "apart": apart if results.order.is_independent else "not tested",
    }
    return pd.DataFrame(columns, pd.Index(squares.columns, name="axis"))


def left_out(results: Results) -> pd.DataFrame:
    prepared, names = results.prepared, results.table.names
    rows = {"by choice": list(results.ignored_rows), **prepared.lost_rows}
    lines = [[names[row], "row", why] for why in rows for row in rows[why]]
    for why, columns in prepared.lost_columns.items():
        lines += [[name, "column", why] for name in columns]
    return pd.DataFrame(lines, columns=["name", "kind", "left out"]).set_index("name")


def settings(results: Results) -> pd.DataFrame:
    record: dict[str, object] = {"file": results.file.name if results.file else "none"}
    for setting in fields(results.settings):
        if setting.name != "save_in":
            record[setting.name] = _as_record(getattr(results.settings, setting.name))
    if isinstance(second := results.settings.label_file, str | Path):
        record["label_file"] = Path(
            second
        ).name  # Its folder is the reader's own affair.
    for name, limit in results.outliers.limits.items():
        record[f"limit of {name}"] = f"{limit:.6g}"
    record["notes"] = " ".join(results.table.notes) or "none"
    record["methods"] = methods.paragraph(results)
    record["pcalib"] = _version()
    return pd.Series(record, name="value").rename_axis("setting").to_frame()


def _as_record(value: object) -> str:
    return "a DataFrame" if isinstance(value, pd.DataFrame) else repr(value)


def _version() -> str:
    try:
        return version("pcalib")
    except PackageNotFoundError:
        return "not installed"


REPORTS: dict[str, Callable[[Results], pd.DataFrame]] = {
    "scores": scores,
    "loadings": loadings,
    "variances": variances,
    "correlations": correlations,
    "column contributions": column_contributions,
    "column cos2": column_cos2,
    "row contributions": row_contributions,
    "row cos2": row_cos2,
    "distances": distances,
    "flagged": flagged,
    "group centres": group_centres,
    "groups explain": groups_explain,
    "symptoms": symptoms,
    "left out": left_out,
    "settings": settings,
}
