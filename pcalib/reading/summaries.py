"""Find the rows that only sum up the others: totals, means, spreads and extremes."""

import re
import warnings
from collections import Counter
from decimal import Decimal

import numpy as np

AFTER = r"s?\.?( ?\(.*\))?\W*"
WORDS = "total", "sum", "average", "avg", "mean", "median"
SURE = re.compile(rf"(?i)\W*(grand |sub-?)?({'|'.join(WORDS)}){AFTER}")
# These may also be a person, a state or a nutrient, so the numbers must agree.
LIKELY = re.compile(
    r"(?i)\W*(s\.?[de]\.?m?|st(d|andard)?\.? ?(dev|err)?(iation|or)?|var(iance)?"
    rf"|min(imum)?|max(imum)?|range|count|n|cv|rsd|iqr|[257][05]%){AFTER}"
)
LAST_ROWS = 12
COINCIDENCE = 1e-3


def find_summaries(numbers: np.ndarray, labels: list[list[str]]) -> list[int]:
    """Return the rows' positions, given some columns of numbers and those of words."""
    found, likely = set[int](), dict[int, str]()
    for column in labels:
        found |= _surely_named(column)
    start = min(found | {max(0, len(numbers) - LAST_ROWS)})
    for column in labels:
        places = [start + i for i in _matching(LIKELY, column[start:])]
        likely |= {i: column[i] for i in places}
    ending = len(numbers)  # From here on, every row is named like a summary.
    while ending - 1 in found or ending - 1 in likely:
        ending -= 1
    uses = Counter(likely.values())
    with warnings.catch_warnings(action="ignore"):  # A column may be all gaps.
        found |= _unnamed(numbers, labels)
        for i in sorted(likely):
            follows_one = i - 1 in found and (i >= ending or uses[likely[i]] > 1)
            may_start_them = max(2, ending) <= i < ending + LAST_ROWS
            if follows_one or may_start_them and _sums_up(numbers[:i], numbers[i]):
                found.add(i)
    return sorted(found)


def _matching(pattern: re.Pattern[str], column: list[str]) -> set[int]:
    return {i for i, x in enumerate(column) if len(x) < 60 and pattern.fullmatch(x)}


def _surely_named(column: list[str]) -> set[int]:
    everything = "".join(column).lower()
    if not any(word in everything for word in WORDS):  # As is usual, and quickly seen.
        return set()
    found = _matching(SURE, column)
    if any(column[i].lower() == "grand total" for i in found):  # Excel's subtotals.
        found |= _matching(re.compile("(?i).+ total"), column)
    # Where "average" comes again and again, it is a rating.
    ratings = {i for i in found if column[i].lower() == "average"}
    return found - ratings if len(ratings) > 1 else found


def _statistics(rows: np.ndarray) -> list[np.ndarray]:
    count, spread = np.isfinite(rows).sum(axis=0), np.nanstd(rows, axis=0, ddof=1)
    plain = np.nansum, np.nanmean, np.nanmedian, np.nanstd, np.nanmin, np.nanmax
    derived = [count, spread, spread**2, spread / np.sqrt(count)]
    return [statistic(rows, axis=0) for statistic in plain] + derived


def _rounding(row: np.ndarray) -> np.ndarray:
    """Return how far each value may be from what was rounded to give it."""
    digits = [Decimal(repr(x)).normalize() for x in np.nan_to_num(row).tolist()]
    places = np.array([min(0, int(x.as_tuple().exponent)) for x in digits])
    return 0.5 * 10.0**places + 1e-9 * abs(row)


def _sums_up(above: np.ndarray, row: np.ndarray) -> bool:
    """Say whether a row holds some one statistic of each column, to its last digit."""
    is_known, rounding = np.isfinite(row), _rounding(row)
    agreements = (abs(row - values) <= rounding for values in _statistics(above))
    return is_known.any() and any(agrees[is_known].all() for agrees in agreements)


def _unnamed(numbers: np.ndarray, labels: list[list[str]]) -> set[int]:
    """Find summaries in any language, from a sum or a mean too exact for luck."""
    n = len(numbers)
    for start in range(max(3, n - LAST_ROWS), n):
        row, above = numbers[start], numbers[:start]
        if _is_sum_or_mean(row, above) and not _is_named_alike(labels, start):
            return {i for i in range(start, n) if _sums_up(above, numbers[i])}
    return set()


def _is_sum_or_mean(row: np.ndarray, above: np.ndarray) -> bool:
    known = np.flatnonzero(np.isfinite(row))
    # One column is enough to clear nearly every row.
    if len(known) < 2 or _scope(row[known[:1]], above[:, known[:1]]) is None:
        return False
    scope = _scope(row[known], above[:, known])
    if scope is None:
        return False
    return bool(np.fmin(1, 2 * _rounding(row[known]) / scope).prod() < COINCIDENCE)


def _scope(row: np.ndarray, above: np.ndarray) -> np.ndarray | None:
    """If a row holds the sums or the means, return the range of what it might hold."""
    rounding, total = _rounding(row), np.nansum(above, axis=0)
    if (abs(row - total) <= rounding).all():
        return abs(total)
    if (abs(row - total / np.isfinite(above).sum(axis=0)) <= rounding).all():
        return np.subtract(*np.nanpercentile(above, [75, 25], axis=0))
    return None


def _is_named_alike(labels: list[list[str]], i: int) -> bool:
    """Say whether a row's name follows on from the one above, as p4 does from p3."""
    pairs = [(column[i - 1], column[i]) for column in labels]
    return any(
        a != b and re.sub(r"\d+", "0", a) == re.sub(r"\d+", "0", b) for a, b in pairs
    )
