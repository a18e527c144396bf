"""What a cell, or a row of cells, looks like."""

import re
from itertools import pairwise
from unicodedata import normalize

# A row's number, counted from 1 as a spreadsheet does, and its cells.
Row = tuple[int, list[str]]

# A column is kept as one text, since a string for each cell takes ten times the memory.
BETWEEN = "\0"
GAPS = {"", "na", "n/a", "#n/a", "nan", "null"}
SIGNS = "%$€£¥"
LONGEST_NUMBER = 80

_DIGITS = r"[-+−]?[.,]?\d[\d\s.,'’]*(?:[eE][-+]?\d+)?"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?!\d|[.,]\d)|\d{4}-\d\d$"
_CURRENCY = r"[A-Z]{0,3}[$¢-¥₠-₿]|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|kr\.?|Rs\.?) "
_BARE = re.compile(
    rf"(?!\d\d?\.\d\d?\.\d{{2,4}}$)[-+−]?[{SIGNS}]? ?{_DIGITS}[{SIGNS}]?"
)
_DRESSED = re.compile(
    rf"(?!{_DATE})(?:{_CURRENCY})?[^\w#]*{_DIGITS}(?:\D*|(?::\d\d)+[.,]?\d*|[±(].*)"
)
_ERROR = re.compile(r"#[A-Z][A-Z/0_]+[!?]|Err:\d+")


def folded(name: object) -> str:
    """Return a name as it is compared: in lower case, with single spaces."""
    return " ".join(normalize("NFC", str(name)).casefold().split())


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAPS


def is_number(cell: str) -> bool:
    """Say whether it is a number, whatever its marks may mean: 1.5, 1,200 or $3."""
    return len(cell) <= LONGEST_NUMBER and bool(_BARE.fullmatch(cell.strip()))


def holds_number(cell: str) -> bool:
    """Say whether it is a number in any dress: <0.7, 12 kg, R$ 12, 4:41 or 21 ± 3."""
    is_short = len(cell) <= LONGEST_NUMBER
    return is_number(cell) or is_short and bool(_DRESSED.fullmatch(cell.strip()))


def is_error(cell: str) -> bool:
    """Say whether it is what a failed formula shows, such as #DIV/0!."""
    return bool(_ERROR.fullmatch(cell.strip()))


def steps_evenly(cells: list[str]) -> bool:
    """Say whether the numbers among these go up or down like years or wavelengths."""
    plain = [cell.replace(",", ".", 1).strip() for cell in cells[:200]]
    numbers = [float(x) for x in plain if x.replace(".", "", 1).isdecimal()]
    steps = [second - first for first, second in pairwise(numbers)]
    return len(steps) > 3 and all(
        abs(x - steps[0]) < 0.1 * abs(steps[0]) for x in steps
    )


def filled(cells: list[str]) -> list[str]:
    """Return the cells that hold something. A code fence is nothing."""
    return [cell for cell in cells if cell.strip().strip("`")]


def extent(cells: list[str]) -> int:
    """Return how many cells there are, up to the last that holds something."""
    return max((j for j, cell in enumerate(cells, 1) if cell.strip()), default=0)


def column_letters(j: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    return "" if j < 0 else column_letters(j // 26 - 1) + chr(ord("A") + j % 26)


def column_position(letters: str) -> int:
    """Undo `column_letters`."""
    number = 0
    for letter in letters.strip().upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
