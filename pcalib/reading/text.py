"""Cut a text file into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from pcalib.reading import blocks, limits
from pcalib.reading.blocks import Block, Part
from pcalib.reading.options import DIALECT, Options
from pcalib.reading.record import Record
from pcalib.reading.source import TOP_ROWS, Source

BLOCK_CHARACTERS = 100_000  # So few stay in the processor's cache.


class Lines:
    """A text's lines, which are taken one at a time or passed over as a block."""

    def __init__(self, text: str, sep: str) -> None:
        self.text = text if text.endswith("\n") else text + "\n"
        self.padding = " " if sep == " " else ""
        self.place = 0
        self.ran_out = False

    def __iter__(self) -> Iterator[str]:
        while (end := self.text.find("\n", self.place)) >= 0:
            line = self.text[self.place : end]
            self.place = end + 1
            yield line.strip(self.padding) + "\n"
        self.ran_out = True

    def ahead(self) -> str:
        """Return a block's worth of whole lines, which is more if they are long."""
        width = self.text.index("\n", self.place) - self.place
        size = max(BLOCK_CHARACTERS, min(40 * width, 40 * BLOCK_CHARACTERS))
        last = min(self.place + size, len(self.text) - 1)
        return self.text[self.place : self.text.index("\n", last) + 1]


def open_rows(data: bytes, options: Options, record: Record) -> Source:
    text = _without_comments(_decode(data, options), options)
    sep = options.sep or find_separator(_top_lines(text))
    if sep == r"\s+":
        text, sep = text.replace("\t", " "), " "
    elif len(sep) > 1:  # A pattern, as in pandas.
        text, sep = re.sub(sep, "\t", text), "\t"
    _require_size(text, sep, options)
    lines = Lines(text, sep)
    filled = text.rstrip("\n" + lines.padding)
    last = filled[filled.rfind("\n") + 1 :].lstrip(lines.padding)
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
    if len(text) < limits.MOST_CELLS:  # No need to count: a cell takes a character.
        limits.require_size(0, columns)
        return
    lines = text.count("\n") + 1
    # The first count is too high for ragged lines, and the second for padded ones.
    cells = min((options.nrows or lines) * columns, lines + text.count(sep))
    limits.require_size(max(cells, lines), columns)


def _parse(lines: Lines, sep: str, options: Options, record: Record) -> Iterator[Part]:
    """Yield plain lines in blocks, and the first lines and any others as rows."""
    dialect: dict[str, Any] = {name: getattr(options, name) for name in DIALECT}
    if options.quoting != csv.QUOTE_NONE:  # The others would turn cells into floats.
        dialect["quoting"] = csv.QUOTE_MINIMAL
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, **dialect)
    number, next_try = 1, 0
    while lines.place < len(lines.text):
        if number > TOP_ROWS and lines.place >= next_try:
            ahead = lines.ahead()
            next_try = lines.place + len(ahead)
            if block := _as_block(ahead, number, sep, options):
                lines.place, number = next_try, block.numbers.stop
                yield block
                continue
        lines_read = reader.line_num
        cells = _next_cells(reader, number)
        is_multiline = reader.line_num > lines_read + 1
        if lines.ran_out or is_multiline and _swallows(cells, sep):
            record.faults.append(
                f"Row {number} opens a quotation mark that swallows what follows: "
                "close it, or pass quoting=3 if such marks are ordinary text."
            )
        else:
            yield number, cells
        number += 1


def _as_block(lines: str, number: int, sep: str, options: Options) -> Block | None:
    quote = "" if options.quoting == csv.QUOTE_NONE else options.quotechar
    if options.escapechar or not (sep + quote).isascii():
        return None
    return blocks.cut(lines, number, sep, quote)


def _next_cells(reader: Iterator[list[str]], number: int) -> list[str]:
    try:
        return next(reader)
    except csv.Error:
        raise ValueError(
            f"Row {number} has a cell of over {csv.field_size_limit():,} "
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
