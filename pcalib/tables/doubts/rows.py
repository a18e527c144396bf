"""Doubts about the rows: those with gaps, and those that depend on each other."""

import numpy as np

from pcalib.rivals import standardised
from pcalib.tables import subjects
from pcalib.tables.draft import Draft
from pcalib.tables.likeness import drifts_in_rank
from pcalib.tables.order import Order
from pcalib.tables.preparing import (
    gaps_in,
    lacking_group,
    lost_groups,
    rows_kept,
    way_with_gaps,
)
from pcalib.tables.questions import Answer, Question
from pcalib.tables.words import counted, quoted
from pcalib.tables.yardstick import judge_axes

QUICK_CELLS = 500_000  # A larger table that drifts is taken for a series, unasked.
TOO_FEW = Answer(
    "If they were not measured, complete those rows, or name them in leave_out.", {}
)


def loss_of_rows(draft: Draft) -> Question | None:
    if draft.settings.gaps or way_with_gaps(draft.table):
        return None
    numbers = draft.table.numbers.dropna(axis="columns", how="all")
    is_gap = gaps_in(numbers)
    lost = f"{is_gap.any(axis=1).sum():,} of the {counted(len(numbers), 'row')}"
    answers = _ways_with_gaps(draft) or [TOO_FEW]
    worst = list(numbers.columns[is_gap.mean(axis=0) > 0.1])
    seen = f"{is_gap.mean():.1%} of the cells are empty."
    lacking = lacking_group(draft.table)
    if lacking:
        group, worst = lacking
        seen = f"The group {str(group)!r} lacks {quoted(worst)}."
    if 0 < len(worst) <= numbers.shape[1] / 3:
        without = draft.adding("supplementary", worst)
        answer = Answer(f"To fit without {quoted(worst)}", without)
        answers.insert(0 if lacking else 1, answer)
    values = numbers.to_numpy()
    if np.nanmin(values) > 0 and not draft.settings.log:
        # Lists of species or of sales leave a cell empty where others would put 0.
        absent = Answer("If empty means that there was none", draft.recoding({"": 0}))
        reaches_zero = np.nanquantile(values, 0.05) < 0.2 * np.nanmean(values)
        is_likeliest = reaches_zero and is_gap.mean() > 0.3
        answers.insert(0 if is_likeliest else len(answers), absent)
    return Question(
        f"What should be done about the gaps? {seen} To leave out each row with a gap "
        f"would lose {lost}, and the rest may not be a fair sample.",
        answers,
    )


def _ways_with_gaps(draft: Draft) -> list[Answer]:
    """Offer to fill and to drop, unless that would lose a group or leave no table."""
    ways = {"fill": "To estimate the gaps", "drop": "To leave those rows out"}
    answers = []
    for way, case in ways.items():
        kept = rows_kept(draft.table.numbers, way)
        if len(kept) > 1 and not lost_groups(draft.table, kept):
            answers.append(Answer(case, {"gaps": way}))
    return answers


def subjects_or_groups(draft: Draft) -> Question | None:
    settings, prepared = draft.settings, draft.prepared
    if settings.subject is not None:
        return None
    if draft.order.subject is not None or draft.order.is_spatial:
        return None
    labels = draft.table.labels.loc[prepared.raw.index]
    found = subjects.possible(standardised(prepared.known), labels)
    if found is None:
        return None
    names = list(found.labels) if len(found.labels) > 1 else found.labels[0]
    repeats = Answer("If each is a subject, measured again", {"subject": names})
    groups = Answer("If they are groups of separate individuals", {"subject": False})
    if not _decides(draft.after(repeats), Order()):
        return None
    return Question(
        f"Do the rows with the same {found.described} measure one subject? They are "
        "alike. Between a few subjects, unrelated columns agree by luck, and that "
        "alone could explain these axes.",
        [repeats, groups],
    )


def series_or_sorted(draft: Draft) -> Question | None:
    settings, prepared = draft.settings, draft.prepared
    if settings.independent is not None or prepared.known.size > QUICK_CELLS:
        return None
    if not draft.order.is_series:
        return None
    sequence = draft.order.sequence
    ordered = prepared.known if sequence is None else prepared.known[sequence]
    only_sorted = Answer("If they are separate, and only sorted", {"independent": True})
    if not drifts_in_rank(ordered):
        return None
    if not _decides(draft, draft.after(only_sorted).order):
        return None
    return Question(
        "Are the rows a series, in time or along a path? They drift, in the order of "
        "the table or of a label. Unrelated series drift together by luck, and that "
        "alone could explain these axes. Between separate individuals it could not.",
        [Answer("If they are a series", {"independent": False}), only_sorted],
    )


def _decides(draft: Draft, freer: Order) -> bool:
    """Say whether an axis beats chance only if the rows are related as in `freer`."""
    if draft.verdict.count:
        return False
    return bool(judge_axes(draft.prepared, freer, draft.settings, rounds=19).count)
