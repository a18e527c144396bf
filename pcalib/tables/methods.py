"""Draft the methods paragraph. Each sentence says what was done, and no more."""

import re

import numpy as np

from pcalib.tables.preparing import lost_groups
from pcalib.tables.results import Results
from pcalib.tables.words import counted, listed

# What row names are called when they have no heading, in a file or a DataFrame.
UNNAMED = re.compile(r"Unnamed: .*|name( \d)?")


def paragraph(results: Results) -> str:
    n, d = results.data.shape
    sentences = [
        f"We carried out a principal component analysis of {counted(n, 'observation')} "
        f"of {counted(d, 'variable')}, with pcalib.",
        *results.steps,
        *_left_out(results),
        *_not_fitted(results),
        *_preparation(results),
        _chance(results),
        _kept(results),
        *_outliers(results),
    ]
    return " ".join(sentences)


def _left_out(results: Results) -> list[str]:
    names, sentences = results.table.names, []
    lost = {"by choice": list(results.ignored_rows), **results.prepared.lost_rows}
    for reason, rows in lost.items():
        if rows:
            some = counted(len(rows), "observation")
            sentences.append(f"We left out {some} {reason} ({listed(names[rows])}).")
    if groups := lost_groups(results.table, results.data.index):
        sentences.append(f"That left no observation of {listed(groups)}.")
    for reason, columns in results.prepared.lost_columns.items():
        if columns:
            some = counted(len(columns), "variable")
            sentences.append(f"We left out {some} {reason} ({listed(columns)}).")
    return sentences


def _not_fitted(results: Results) -> list[str]:
    table, sentences = results.table, []
    labels = [name for name in table.labels if name not in table.supplementary]
    if results.settings.is_turned:
        labels = labels[1:]  # The first holds the headings.
    labels = [name for name in labels if not UNNAMED.fullmatch(str(name))]
    if labels:
        sentences.append(f"The fit did not use {listed(labels, 20)}.")
    if table.supplementary.shape[1]:
        extra = listed(table.supplementary)
        sentences.append(f"Supplementary, and not used in the fit: {extra}.")
    if len(table.projected):
        some = counted(len(table.projected), "further observation")
        names = listed(table.names[table.projected.index])
        sentences.append(f"We projected {some} onto the fitted axes ({names}).")
    return sentences


def _preparation(results: Results) -> list[str]:
    settings, sentences = results.settings, []
    if settings.log == "counts":
        sentences.append(
            "Each observation's counts were rescaled to the median total, and "
            "transformed by log(1 + x)."
        )
    elif settings.log:
        sentences.append("We took natural logarithms.")
    if filled := results.filled:
        is_gap = np.isnan(results.prepared.known)
        way = "their variables' means"
        if filled.k:
            way = (
                f"regularised iterative PCA with {counted(filled.k, 'component')}, "
                "chosen on held-out cells"
            )
        if not filled.has_settled:
            way += ", and stopped before it had converged"
        some = counted(int(is_gap.sum()), "missing value")
        sentences.append(f"We imputed {some} ({is_gap.mean():.1%}) by {way}.")
    scaling = "and scaled to unit variance" if settings.is_scaled else "but not scaled"
    return [*sentences, f"The variables were centred {scaling} (divisor n − 1)."]


def _chance(results: Results) -> str:
    verdict = results.verdict
    if verdict.count is None:
        return f"We give no count of components above chance, since {verdict.obstacle}."
    rivals = f"{verdict.rounds} permutations"
    if verdict.kept:
        rivals = f"{verdict.rounds} random tables that kept {listed(verdict.kept)}"
    if results.order.is_independent:
        rivals += ", assuming independent observations"
    found = counted(verdict.count, "component") if verdict.count else "no component"
    result = (
        f"Parallel analysis at the 95% level ({rivals}) found {found} above chance."
    )
    if results.order.is_series and not verdict.count:
        result += " This test cannot tell a shared trend or slow cycle from luck."
    return result


def _kept(results: Results) -> str:
    k, share = len(results.fit.variances), results.fit.explained.sum()
    kept = f"{counted(k, 'component')}, with {share:.1%} of the variance"
    if results.settings.k is None and k > (results.verdict.count or 0):
        return f"For the figures we kept {kept}."
    return f"We kept {kept}."


def _outliers(results: Results) -> list[str]:
    outliers = results.outliers
    if not outliers.limits:
        return []
    measures = " or ".join(outliers.limits).replace("T2", "T²")
    robust = "" if results.settings.log == "counts" else "a robust "
    limit = f"the nominal 99% limit of {robust}{measures}"
    if outliers.flagged.empty:
        return [f"No observation exceeded {limit}."]
    some = counted(len(outliers.flagged), "observation")
    names = listed(results.table.names[outliers.flagged])
    sentences = [f"We kept {some} that exceeded {limit} ({names})."]
    squares = results.fitted_scores**2
    shares = squares.loc[outliers.flagged].sum() / squares.sum()
    for axis, share in shares[shares > 0.5].items():
        number = str(axis).removeprefix("axis ")
        sentences.append(
            f"Flagged observations supply {share:.0%} of component {number}."
        )
    return sentences
