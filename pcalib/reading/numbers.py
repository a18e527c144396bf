"""Read numbers, with the marks for decimals and thousands that their file uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from pcalib.reading.cells import BETWEEN, GAPS, LONGEST_NUMBER, SIGNS
from pcalib.reading.options import Options
from pcalib.reading.record import Record

# In a column of words, "None" may be an answer. Among numbers it is a gap.
GAPS_AMONG_NUMBERS = GAPS | {"none", "<na>", "#na"}
USUAL_GAPS = dict.fromkeys(["", "NA", "N/A", "#N/A", "n/a", "NULL", "null"], "nan")

# A mark is proved decimal by a number in which it cannot part the thousands.
DECIMAL_PROOF = re.compile(
    r"[^\w.,]*(?![1-9]\d?\d?[.,]\d{3}\b)[\d \xa0\u202f'’]*([.,])\d+(?:[eE].+|\W*| \D+)"
)
# And proved to part them by 1,234.5 or by 1,234,567.
THOUSANDS_PROOF = re.compile(
    r"[^\w.,]*[1-9]\d?\d?([.,])\d{3}(?:(?:\1\d{3})*(?!\1)[.,]\d+|(?:\1\d{3})+)\W*"
)
OTHER_MARK = {".": ",", ",": "."}


@dataclass(frozen=True)
class Marks:
    decimal: str  # It is "" where it is in doubt, so that no fraction is read.
    thousands: str = ""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        group = rf"[{re.escape(self.thousands)}\s'’]"
        point = re.escape(self.decimal) or "(?!)"
        whole = rf"\d*|[1-9]\d?\d?(?:{group}\d{{3}})+"
        sign = rf"[{SIGNS}]?\s?"
        digits = rf"({whole})(?:{point}(\d*))?([eE][-+]?\d{{1,3}})?"
        return re.compile(rf"(?:{sign}([-+]?)|([-+]){sign}){digits}\s?[{SIGNS}]?")

    def number(self, cell: str) -> float:
        """Return a cell's value, or NaN. Unlike pandas, never read 1,5 as 15."""
        text = cell.strip().replace("−", "-")
        parts = self.pattern.fullmatch(text) if len(text) <= LONGEST_NUMBER else None
        if not parts or not (parts[3] or parts[4]):
            return np.nan
        inner_sign, outer_sign, whole, fraction, power = parts.groups("")
        whole = re.sub(r"\D", "", whole)
        exact = Decimal(f"{inner_sign}{outer_sign}{whole}.{fraction}{power}")
        value = float(exact / 100 if "%" in text else exact)
        return np.nan if np.isinf(value) else value

    def plain_numbers(self, column: str) -> np.ndarray | None:
        """Quickly read a column that needs no care, or else return None."""
        # Python would read 1_2 as 12.
        if "_" in column or self.decimal != "." and "." in column:
            return None
        cells = column.replace(self.decimal or ".", ".").split(BETWEEN)
        try:
            numbers = map(float, map(USUAL_GAPS.get, cells, cells))
            values = np.fromiter(numbers, float, len(cells))
        except ValueError:
            return None
        return None if np.isinf(values).any() else values


def find_marks(
    columns: list[str], sep: str | None, options: Options, record: Record
) -> Marks:
    """Take the marks from the options, or from the numbers that prove them."""
    if options.thousands:
        return Marks(options.point, options.thousands)
    cells = [cell for column in columns[:300] for cell in _marked_cells(column)]
    groupings = _proofs(THOUSANDS_PROOF, cells)
    points = _proofs(DECIMAL_PROOF, cells) + [OTHER_MARK[mark] for mark in groupings]
    if options.decimal:
        decimal = options.decimal
    elif points.count(",") > points.count("."):
        record.notes.append("Read commas as decimal points.")
        decimal = ","
    else:
        decimal = "." if points or not _may_group_with_stops(columns, sep) else ""
    other = OTHER_MARK.get(decimal, "")
    return Marks(decimal, other if other in groupings else "")


def _marked_cells(column: str) -> list[str]:
    """Return some cells of a column, from the first that has a stop or a comma."""
    places = [place for place in map(column.find, ".,") if place >= 0]
    if not places:
        return []
    start = column.rfind(BETWEEN, 0, min(places)) + 1
    cells = (column[start : start + 2000] + BETWEEN).split(BETWEEN)[:-1]
    if start + 2000 < len(column):
        cells.pop()  # It may have been cut short.
    return [cell.strip() for cell in cells if len(cell) <= LONGEST_NUMBER]


def _proofs(proof: re.Pattern[str], cells: Iterable[str]) -> list[str]:
    return [found[1] for found in map(proof.fullmatch, cells) if found]


def _may_group_with_stops(columns: list[str], sep: str | None) -> bool:
    """Say whether 1.200 could be over a thousand: after semicolons, or beside 850."""
    if sep in (",", None):
        return False
    tops = (column[:2000].split(BETWEEN) for column in columns[:300])
    return sep == ";" or any(len(x) == 3 and x.isdecimal() for top in tops for x in top)
