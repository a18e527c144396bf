"""Cut a text file into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from pcalib.reading import limits
from pcalib.reading.cells import Row
from pcalib.reading.options import DIALECT, Options
from pcalib.reading.record import Record
from pcalib.reading.source import Source


def open_rows(data: bytes, options: Options, record: Record) -> Source:
    text = _without_comments(_decode(data, options), options)
    sep = options.sep or find_separator(_top_lines(text))
    if sep == r"\s+":
        text, sep = text.replace("\t", " "), " "
    elif len(sep) > 1:  # A pattern, as in pandas.
        text, sep = re.sub(sep, "\t", text), "\t"
    _require_size(text, sep, options)
    lines = text.split("\n")
    if sep == " ":
        lines = [line.strip(" ") for line in lines]
    last = next((line for line in reversed(lines) if line), "")
    return Source(_parse(lines, sep, options, record), sep, last.startswith('"'))


def _decode(data: bytes, options: Options) -> str:
    file = io.TextIOWrapper(io.BytesIO(data), options.encoding, options.encoding_errors)
    try:
        text = file.read().removeprefix("\ufeff")
    except UnicodeError as error:
        raise ValueError(
            f"The file is not {options.encoding} text ({error}). If it is text, pass "
            "encoding='cp1252' for Excel's CSV, or 'utf-16' for its Unicode text."
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"Line {line} holds a NUL character, so the file is damaged, or is not "
            f"{options.encoding} text: try encoding='utf-16-le' or 'utf-16-be'."
        )
    if options.lineterminator:
        text = text.replace(options.lineterminator, "\n")
    return normalize("NFC", text)


def _without_comments(text: str, options: Options) -> str:
    if not options.comment:
        return text
    quote, comment = re.escape(options.quotechar), re.escape(options.comment)
    return re.sub(f"({quote}.*?{quote})|{comment}.*", r"\1", text)


def _top_lines(text: str) -> list[str]:
    """Return the first lines, with whatever is quoted left out."""
    lines = text[:4_000_000].split("\n", 300)[:300]
    return [re.sub('"[^"]*"', "x", line) for line in lines if line.strip()]


def _width(line: str, sep: str) -> int:
    return len(line.split()) if sep == " " else line.count(sep) + 1


def find_separator(lines: list[str]) -> str:
    """Return the separator that cuts the most lines into one number of cells."""
    agreeing, width = {}, {}
    for sep in "\t;|, ":
        counts = Counter(_width(line, sep) for line in lines)
        del counts[1]
        width[sep], agreeing[sep] = (counts.most_common(1) or [(1, 0)])[0]
    # Commas and spaces lose a tie, because they also stand inside numbers and names.
    best = max("\t;|,", key=agreeing.__getitem__)
    are_spaces_better = agreeing[" "] > max(agreeing[best], len(lines) / 2)
    return " " if are_spaces_better and width[" "] >= width[best] else best


def _require_size(text: str, sep: str, options: Options) -> None:
    columns = max((_width(line, sep) for line in _top_lines(text)), default=0)
    lines = text.count("\n") + 1
    # The first count is too high for ragged lines, and the second for padded ones.
    cells = min((options.nrows or lines) * columns, lines + text.count(sep))
    limits.require_size(max(cells, lines), columns)


def _parse(
    lines: list[str], sep: str, options: Options, record: Record
) -> Iterator[Row]:
    dialect: dict[str, Any] = {name: getattr(options, name) for name in DIALECT}
    if options.quoting != csv.QUOTE_NONE:  # The others would turn cells into floats.
        dialect["quoting"] = csv.QUOTE_MINIMAL
    lines.append("")  # Only an open quotation mark takes this into a row of cells.
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=sep, skipinitialspace=True, **dialect)
    number = lines_read = 0
    try:
        for number, cells in enumerate(reader, 1):
            is_multiline = reader.line_num > lines_read + 1
            lines_read = reader.line_num
            if is_multiline and (lines_read == len(lines) or _swallows(cells, sep)):
                record.faults.append(
                    f"Row {number} opens a quotation mark that swallows what follows: "
                    "close it, or pass quoting=3 if such marks are ordinary text."
                )
            elif lines_read < len(lines) - 1 or lines[lines_read - 1]:
                yield number, cells
    except csv.Error:
        raise ValueError(
            f"Row {number + 1} has a cell of over {csv.field_size_limit():,} "
            "characters: look for an open quotation mark, or pass sep=."
        ) from None


def _swallows(cells: list[str], sep: str) -> bool:
    """Say whether a cell's lines look like the rest of its row, and then other rows."""
    for j, cell in enumerate(cells):
        first, is_broken, _ = cell.partition("\n")
        ends_its_row = first.count(sep) == len(cells) - 1 - j
        if is_broken and ends_its_row and cell.count(sep) >= max(1, len(cells) - 1):
            return True
    return False
