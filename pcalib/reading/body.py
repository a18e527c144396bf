"""Gather the rows of observations into columns, and leave out what is none."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from pcalib.reading.cells import Row, extent, filled, is_gap, is_number
from pcalib.reading.header import Header
from pcalib.reading.options import Options
from pcalib.reading.record import Record

# A column is kept as one text, since a string for each cell takes ten times the memory.
BETWEEN = "\0"
RULE = " -:"
NOTE = re.compile(r"[*†‡§#¹²³]|[^\W\d][\w ]{2,20}:( |$)|(\S+ ){5}")


@dataclass
class Body:
    row_numbers: list[int]
    columns: list[str]


def gather(
    rows: Iterable[Row], header: Header, options: Options, record: Record
) -> Body:
    names = [
        "".join(map(str, x)) if isinstance(x, tuple) else str(x)
        for x in header.headings
    ]
    if options.skipfooter:
        rows = _without_last(rows, options.skipfooter)
    rows = _without_notes(rows, names, record)
    rows = _of_full_width(islice(rows, options.nrows), names, record)
    row_numbers: list[int] = []
    pieces: list[list[str]] = [[] for _ in names]
    while block := list(islice(rows, 20 + 5000 // len(names))):
        numbers, cells = zip(*block, strict=True)
        row_numbers += numbers
        for piece, column in zip(pieces, zip(*cells, strict=True), strict=True):
            piece.append(BETWEEN.join(column))
    return Body(row_numbers, [BETWEEN.join(piece) for piece in pieces])


def _without_last(rows: Iterable[Row], count: int) -> Iterator[Row]:
    held: deque[Row] = deque()
    for row in rows:
        held.append(row)
        if len(held) > count:
            yield held.popleft()


def _without_notes(
    rows: Iterable[Row], names: list[str], record: Record
) -> Iterator[Row]:
    """Leave out empty rows, repeats of the header, comments and footnotes."""
    lonely: list[Row] = []  # Rows of one cell. What they are depends on what follows.
    last = 0
    for row in rows:
        number, cells = row
        has_several = len(cells) > 1 and cells[0].strip(RULE) and cells[1].strip()
        if cells == names or not has_several and _is_rule(cells):
            record.skipped(*row)
        elif has_several or _is_observation(cells, len(names)):
            if lonely:
                yield from _without_comments(lonely, record)
                lonely = []
            yield row
            last = number
        elif filled(cells):
            lonely.append(row)
    yield from _without_footnotes(lonely, last, len(names), record)


def _is_rule(cells: list[str]) -> bool:
    """Say whether a row is a line of dashes, and nothing else."""
    text = "".join(cells)
    return "-" in text and not text.strip(RULE)


def _is_observation(cells: list[str], width: int) -> bool:
    found = filled(cells)
    if len(found) != 1:
        return bool(found)
    return width == 1 or is_number(found[0]) or is_gap(found[0])


def _without_comments(rows: list[Row], record: Record) -> Iterator[Row]:
    for number, cells in rows:
        if filled(cells)[0].startswith("# "):
            record.skipped(number, cells)
        else:
            yield number, cells


def _without_footnotes(
    rows: list[Row], last: int, width: int, record: Record
) -> Iterator[Row]:
    """Of the rows of one cell that end a file, keep the unmeasured observations."""
    for number, cells in rows:
        is_apart = number > last + 1
        if is_apart or len(cells) < width or NOTE.match(filled(cells)[0][:500]):
            record.skipped(number, cells)
        else:
            yield number, cells
            last = number


def _of_full_width(
    rows: Iterable[Row], names: list[str], record: Record
) -> Iterator[Row]:
    width, least = len(names), extent(names)
    for row in rows:
        number, cells = row
        if len(cells) == width:
            yield row
        elif len(cells) >= least and extent(cells) <= width:
            yield number, (cells + [""] * width)[:width]
        elif not any(map(is_number, cells)) and NOTE.match(cells[0][:500]):
            record.skipped(number, cells)  # A note with commas in it.
        else:
            record.faults.append(
                f"Row {number} has {len(cells)} cells under {least} names: mend its "
                f"separators, or if it is no observation pass skiprows=[{number - 1}]."
            )
