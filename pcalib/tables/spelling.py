"""Find the number in a cell that holds more than a number."""

import math
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

Reader = Callable[[str], float]

DIGITS = r"[.,]?\d(?:[\d.,'’\xa0\u202f]| (?=\d{3}))*(?:[eE][-+]?\d+)?"
CURRENCY = r"[A-Z]{0,3}[$€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|Rs\.?|kr\.?"
# After the number: an error, or else a unit, a flag or words with no number in them.
AFTER = rf"(?:±|\+/-|\()\s*{DIGITS}\)?(?P<unit>\D*)|(?P<words>\D*?(?:[^\W\d][23])?)"
DRESSED = re.compile(
    rf"(?:~|≈|ca?\.)?\s*(?P<sign>[-+−]?)\s*(?P<currency>{CURRENCY})?\s*"
    rf"(?P<number>[-+−]?{DIGITS})\s*(?:{AFTER})"
)
DURATION = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?")
LIMIT = re.compile(rf"(?:<=?|≤)\s*({DIGITS})")
MULTIPLIERS = {"k", "K", "M", "B", "m", "mn", "bn", "%", "thousand", "million"}
LONGEST = 80


class Spelt(NamedTuple):
    value: float  # NaN if its marks cannot be read.
    unit: str = ""
    comma: str = ""  # What a comma was taken for, if the file did not settle that.


def limit_in(cell: str, number: Reader) -> float:
    """<0.7 → 0.7. Any other kind of cell gives NaN."""
    match = LIMIT.fullmatch(cell)
    return number(match[1]) if match else math.nan


def spelt(cell: str, number: Reader) -> Spelt | None:
    """12 kg → 12, (0.5) → −0.5, 21.0 ± 0.3 → 21, 4:41.00 → 281, Plot 7 → None."""
    if len(cell) > LONGEST:
        return None
    if clock := DURATION.fullmatch(cell):
        seconds = 0
        for part in filter(None, clock.groups()[:3]):
            seconds = 60 * seconds + int(part)
        return Spelt(seconds + float(f"0.{clock[4] or 0}"), "seconds")
    is_bracketed = cell.startswith("(") and cell.endswith(")")
    match = DRESSED.fullmatch(cell[1:-1] if is_bracketed else cell)
    if not match:
        return None
    value, comma = _with_commas(match["number"], number)
    if is_bracketed or match["sign"] in ("-", "−"):
        value = -value
    unit = (match["currency"] or "") + (match["unit"] or match["words"] or "")
    return Spelt(value, unit.strip(), comma)


def _with_commas(text: str, number: Reader) -> tuple[float, str]:
    if not math.isnan(value := number(text)):
        return value, ""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        return float(text.replace(",", "")), "thousands"
    if re.fullmatch(r"[-+]?\d+,\d+", text):
        return float(text.replace(",", ".")), "decimals"
    return math.nan, ""


def clashes(cells: Iterable[Spelt]) -> list[str]:
    """Return the units that make these numbers unfit to compare, as kg and g do."""
    every = list(cells)
    if {"thousands", "decimals"} <= {cell.comma for cell in every}:
        return ["commas for thousands", "commas for decimals"]
    units = {cell.unit for cell in every}
    if len(units) < 2:
        return []
    # In 5 - Very much, the words only repeat the number.
    is_scale = all(cell.value % 1 == 0 and abs(cell.value) <= 10 for cell in every)
    named = [cell for cell in every if cell.unit]
    if is_scale and len({x.unit for x in named}) == len({x.value for x in named}):
        return []
    # A flag is a mark or a letter on only some of the numbers.
    are_flags = "" in units and all(len(unit.strip("()[]*")) <= 2 for unit in units)
    if are_flags and not units & (MULTIPLIERS | {"g", "kg", "mg", "cm", "mm", "ft"}):
        return []
    return sorted(unit or "no unit" for unit in units)
