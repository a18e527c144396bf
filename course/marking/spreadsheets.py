"""CSV files that have been through a spreadsheet, or will go through one."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from course.errors import CourseError
from pcalib.coursework.saved import MB

LARGEST = 50 * MB


def read_rows(path: Path) -> list[list[str]]:
    """Its rows, without the empty ones, and all as long as the longest."""
    if path.stat().st_size > LARGEST:
        raise CourseError(f"{path} is larger than {LARGEST // MB} MB.")
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"{path} must be saved as “CSV UTF-8”, and is not.") from None
    # Where decimals have commas, a spreadsheet saves with semicolons.
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    csv.field_size_limit(LARGEST)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        rows = [row for row in reader if "".join(row).strip()]
    except csv.Error as error:
        raise CourseError(f"Line {reader.line_num} of {path}: {error}.") from None
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def as_csv(rows: Iterable[Sequence[str]], encoding: str = "utf-8") -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding)


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = re.match(r"\s*[=+@-]", cell) and not re.fullmatch(r"-[\d.,]*", cell)
    return f"'{cell}" if is_formula else cell


def number_in(cell: str) -> float | None:
    is_number = re.fullmatch(r"\d+([.,]\d*)?|[.,]\d+", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def written(mark: float | None) -> str:
    return "" if mark is None else f"{round(mark, 2):g}"
