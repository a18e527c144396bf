"""Gather the rows of observations into columns, and leave out what is none."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import cast

import numpy as np

from pcalib.reading.blocks import Block, Part, as_rows
from pcalib.reading.cells import BETWEEN, Row, extent, filled, is_gap, is_number
from pcalib.reading.header import Header
from pcalib.reading.options import Options
from pcalib.reading.record import Record

RULE = " -:"
NOTE = re.compile(r"[*†‡§#¹²³]|[^\W\d][\w ]{2,20}:( |$)|(\S+ ){5}")


@dataclass
class Body:
    row_numbers: np.ndarray
    columns: list[str]


def gather(
    parts: Iterable[Part], header: Header, options: Options, record: Record
) -> Body:
    names = [
        "".join(map(str, x)) if isinstance(x, tuple) else str(x)
        for x in header.headings
    ]
    if options.skipfooter:
        parts = _without_last(parts, options.skipfooter)
    parts = _without_notes(_with_odd_blocks_as_rows(parts, names), names, record)
    if options.nrows is not None:
        parts = islice(as_rows(parts), options.nrows)
    row_numbers = [np.empty(0, int)]
    pieces: list[list[str]] = [[] for _ in names]
    for numbers, columns in _as_columns(_of_full_width(parts, names, record), names):
        row_numbers.append(numbers)
        for piece, column in zip(pieces, columns, strict=True):
            piece.append(column)
    return Body(np.concatenate(row_numbers), [BETWEEN.join(x) for x in pieces])


def _as_columns(
    parts: Iterable[Part], names: list[str]
) -> Iterator[tuple[np.ndarray, list[str]]]:
    """Yield the numbers and the columns of some rows at a time."""
    for kind, run in groupby(parts, type):
        if kind is Block:
            for block in cast(Iterator[Block], run):
                yield np.arange(block.numbers.start, block.numbers.stop), block.columns
        else:
            while rows := list(islice(run, 20 + 5000 // len(names))):
                numbers, cells = zip(*rows, strict=True)
                columns = zip(*cells, strict=True)
                yield np.array(numbers), list(map(BETWEEN.join, columns))


def _without_last(parts: Iterable[Part], count: int) -> Iterator[Part]:
    held: deque[Part] = deque()
    for part in parts:
        held.append(part)
        if len(held) > count:
            yield held.popleft()
    for _ in range(count):
        if held and isinstance(held[-1], Block):
            held.extend(as_rows([held.pop()]))
        if held:
            held.pop()
    yield from held


def _with_odd_blocks_as_rows(parts: Iterable[Part], names: list[str]) -> Iterator[Part]:
    """Open any block that is of the wrong width, or may repeat the header."""
    for part in parts:
        if not isinstance(part, Block):
            yield part
        elif len(part.columns) != len(names) or part.may_hold(names):
            yield from part.rows()
        else:
            yield part


def _without_notes(
    parts: Iterable[Part], names: list[str], record: Record
) -> Iterator[Part]:
    """Leave out empty rows, repeats of the header, comments and footnotes."""
    lonely: list[Row] = []  # Rows of one cell. What they are depends on what follows.
    last = 0
    for row in parts:
        if isinstance(row, Block):
            yield from _without_comments(lonely, record)
            yield row
            lonely, last = [], row.numbers[-1]
            continue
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
    parts: Iterable[Part], names: list[str], record: Record
) -> Iterator[Part]:
    width, least = len(names), extent(names)
    for part in parts:
        if isinstance(part, Block) or len(part[1]) == width:
            yield part
            continue
        number, cells = part
        if len(cells) >= least and extent(cells) <= width:
            yield number, (cells + [""] * width)[:width]
        elif not any(map(is_number, cells)) and NOTE.match(cells[0][:500]):
            record.skipped(number, cells)  # A note with commas in it.
        else:
            record.faults.append(
                f"Row {number} has {len(cells)} cells under {least} names: mend its "
                f"separators, or if it is no observation pass skiprows=[{number - 1}]."
            )
