"""Doubts about what the measurements mean."""

import numpy as np

from pcalib.rivals import standardised
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Answer, Question
from pcalib.tables.words import listed, quoted

NINES = [99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9]
OTHER_CODES = [77, 88, 97, 98, 777, 888, 997, 998, 7777, 8888, 9998]
CODES = [-1, -7, -8, -9, 9, -32768, *NINES, *OTHER_CODES]
CODES += [-code for code in NINES + OTHER_CODES]


def codes_for_unknown(draft: Draft) -> Question | None:
    numbers = draft.table.numbers.join(draft.table.supplementary)
    values = numbers.to_numpy()
    is_code = np.isin(values, CODES)
    found: dict[float, list] = {}
    for j in np.flatnonzero(is_code.any(axis=0)).tolist():
        name = numbers.columns[j]
        for code in _codes_in(values[:, j], is_code[:, j]):
            if not _is_settled(code, name, draft):
                found.setdefault(code, []).append(name)
    # Of hundreds of skewed columns, one may well end at 99.
    least = 1 + numbers.shape[1] // 50
    found = {x: y for x, y in found.items() if abs(x) >= 999 or len(y) >= least}
    if not found:
        return None
    gaps: dict = {}
    for code, names in found.items():
        is_real_elsewhere = (values == code).any(axis=0).sum() > len(names)
        if is_real_elsewhere and not draft.settings.is_turned:
            for name in names:
                gaps.setdefault(name, {})[code] = None
        else:
            gaps[code] = None
    names = list(dict.fromkeys(name for names in found.values() for name in names))
    return Question(
        f"Does {listed(found)} stand for “unknown” in {quoted(names)}? It lies apart "
        "from the other values, and could make an axis by itself.",
        [
            Answer("If so", draft.recoding(gaps)),
            Answer("If it was measured", draft.recoding({x: x for x in found})),
        ],
    )


def _is_settled(code: float, name: object, draft: Draft) -> bool:
    recode = draft.settings.recode
    own = recode.get(name)
    return code in recode or isinstance(own, dict) and code in own


def _codes_in(column: np.ndarray, is_code: np.ndarray) -> list[float]:
    rest = column[~is_code & ~np.isnan(column)]
    if len(rest) < 3:
        return []
    codes, counts = np.unique(column[is_code], return_counts=True)
    pairs = zip(codes.tolist(), counts, strict=True)
    found = [code for code, count in pairs if _stands_apart(code, count, rest)]
    return [int(code) if code % 1 == 0 else code for code in found]


def _stands_apart(code: float, count: int, rest: np.ndarray) -> bool:
    low, high = rest.min(), rest.max()
    if code == 9:  # After a scale that starts at 1.
        return bool(low >= 1 and high <= 7 and np.mean(rest % 1) == 0 and count > 1)
    if code == -1:
        return bool(low > 0 and count > 1 or low == 0 and high >= 5 and count > 1)
    if code < 0 <= low:
        return True
    gap = max(low - code, code - high)
    reach = 2 if count > 1 else 4 if abs(code) in NINES else 10
    return bool(gap > reach * rest.std() and gap > 0.1 * abs(code))


def rows_of_zeros(draft: Draft) -> Question | None:
    table = draft.table
    is_zero = table.numbers.to_numpy() == 0
    is_blank = is_zero.all(axis=1)
    if not is_blank.any() or is_blank.all() or is_zero.shape[1] < 3:
        return None
    if is_zero[~is_blank].mean() > 0.02 or 0 in draft.settings.recode:
        return None
    if draft.settings.log == "counts" or _look_like_counts(table.numbers.to_numpy()):
        return None
    blank = table.numbers.index[is_blank]
    return Question(
        f"Was nothing measured in {listed(table.names[blank])}? Every cell there is 0, "
        "which the other rows hardly hold. That could make an axis by itself.",
        [
            Answer("If so", draft.adding("leave_out", table.keys[blank].tolist())),
            Answer("If 0 was measured", draft.recoding({0: 0})),
        ],
    )


def zeros_for_gaps(draft: Draft) -> Question | None:
    numbers = draft.table.numbers
    values = numbers.to_numpy()
    has_zero = (values == 0).any(axis=0) & ~(values < 0).any(axis=0)
    has_zero &= (values > 0).any(axis=0)
    names = [x for x in numbers.columns[has_zero] if not _is_settled(0, x, draft)]
    if not names or draft.settings.log == "counts":
        return None
    real = Answer("If 0 was measured", draft.recoding({0: 0}))
    positive = values[values > 0]
    if positive.min() >= 1000 and positive.max() > 100 * positive.min():
        cure = draft.recoding({0: None}) | {"log": True, "gaps": "fill"}
        floor = draft.recoding({0: int(positive.min() / 2)}) | {"log": True}
        return Question(
            "Does 0 stand for “not measured”? The next smallest value is "
            f"{positive.min():,.0f}, so the zeros would decide the axes.",
            [
                Answer("If so, to fill them among the logarithms", cure),
                Answer("If there was too little to detect", floor),
                real,
            ],
        )
    names = [name for name in names if _zero_stands_apart(numbers[name].to_numpy())]
    if len(names) <= numbers.shape[1] // 50:
        return None
    codes: dict = {name: {0: None} for name in names}
    if draft.settings.is_turned or len(names) == has_zero.sum():
        codes = {0: None}
    return Question(
        f"Does 0 stand for “not measured” in {quoted(names)}? No other value comes "
        "near it, and it could make an axis by itself.",
        [Answer("If so", draft.recoding(codes)), real],
    )


def _zero_stands_apart(column: np.ndarray) -> bool:
    distinct = np.unique(column[column > 0])
    if len(distinct) < 10 or np.mean(column == 0) > 0.5:
        return False
    spacing = (distinct[9] - distinct[0]) / 9
    return bool(distinct[0] > max(np.median(distinct) / 4, 8 * spacing))


def raw_counts(draft: Draft) -> Question | None:
    values = draft.table.numbers.to_numpy()
    if draft.settings.log is not None or not _look_like_counts(values):
        return None
    return Question(
        "Are these raw counts? They are whole numbers, and a row that was counted more "
        "thoroughly is larger in every column. The first axis would show only that.",
        [
            Answer("If so, to rescale the rows and take logarithms", {"log": "counts"}),
            Answer("If they are measurements, whose size matters", {"log": False}),
        ],
    )


def _look_like_counts(values: np.ndarray) -> bool:
    if len(values) < 3:
        return False
    values = values[:, np.fmax.reduce(values) > np.fmin.reduce(values)]
    known = values[~np.isnan(values)]
    if values.shape[1] < 3 or known.min() < 0 or known.max() <= 2 or (known % 1).any():
        return False
    if known.max() > 10 * known.mean():
        return True
    if known.max() <= max(10, 3 * np.quantile(known, 0.1)):  # Ratings, or marks.
        return False
    # Unequal depths make every column vary, and in step with the rest.
    if (np.nanstd(values, axis=0) < 0.08 * np.nanmean(values, axis=0)).mean() > 0.1:
        return False
    Z = standardised(values)
    others = standardised(Z.sum(axis=1, keepdims=True) - Z)
    return bool(np.median((Z * others).sum(axis=0)) > 0.2)
