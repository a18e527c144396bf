"""Cut many lines into columns at once, if there is nothing in them to think about."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pcalib.reading.cells import BETWEEN, Row

NEWLINE, SPACE = ord("\n"), ord(" ")
IS_LETTER_OR_DIGIT = np.array([bytes([code]).isalnum() for code in range(256)])


@dataclass
class Block:
    """Consecutive rows of one width. None is empty, a rule or a lone remark."""

    numbers: range
    columns: list[str]

    def rows(self) -> Iterator[Row]:
        cells = zip(*(column.split(BETWEEN) for column in self.columns), strict=True)
        return zip(self.numbers, map(list, cells), strict=True)

    def may_hold(self, cells: list[str]) -> bool:
        """Say whether each of these cells is somewhere in its column."""
        return all(
            f"{BETWEEN}{cell}{BETWEEN}" in f"{BETWEEN}{column}{BETWEEN}"
            for cell, column in zip(cells, self.columns, strict=True)
        )


Part = Row | Block


def as_rows(parts: Iterable[Part]) -> Iterator[Row]:
    for part in parts:
        if isinstance(part, Block):
            yield from part.rows()
        else:
            yield part


def cut(lines: str, first_number: int, sep: str, quote: str) -> Block | None:
    """Return the cells that `csv.reader` would, or None if the lines need its care."""
    codes = np.frombuffer(bytearray(lines, "utf-8", "surrogatepass"), np.uint8)
    is_newline = codes == NEWLINE
    ends = np.flatnonzero(is_newline | (codes == ord(sep)))
    has_quotes = bool(quote) and quote in lines
    if has_quotes:
        quotes = np.flatnonzero(codes == ord(quote))
        if not _enclose_whole_cells(quotes, codes, sep):
            return None
        ends = ends[np.searchsorted(quotes, ends) % 2 == 0]
    height = int(np.count_nonzero(is_newline))
    if not _is_rectangle(is_newline[ends], height):
        return None
    starts = np.append(0, ends[:-1] + 1)
    if _are_padded(codes[starts], sep):
        return None
    if has_quotes:
        is_quoted = codes[starts] == ord(quote)
        starts, ends = starts + is_quoted, ends - is_quoted
    codes[ends] = ord(BETWEEN)
    grid = starts.reshape(height, -1), ends.reshape(height, -1)
    if not _are_observations(codes, *grid):
        return None
    numbers = range(first_number, first_number + height)
    return Block(numbers, _columns(codes, *grid))


def _enclose_whole_cells(quotes: np.ndarray, codes: np.ndarray, sep: str) -> bool:
    if len(quotes) % 2:
        return False
    # Place -1, before the first cell, holds the last line's newline.
    outside = codes[np.append(quotes[::2] - 1, quotes[1::2] + 1)]
    return bool(((outside == ord(sep)) | (outside == NEWLINE)).all())


def _is_rectangle(ends_a_line: np.ndarray, height: int) -> bool:
    width, over = divmod(len(ends_a_line), height)
    return width > 0 and not over and bool(ends_a_line[width - 1 :: width].all())


def _are_padded(first_codes: np.ndarray, sep: str) -> bool:
    ends_in_space = sep == " " and NEWLINE in first_codes
    return ends_in_space or SPACE in first_codes


def _are_observations(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> bool:
    """Say whether each row surely has two cells filled, and none that is too long."""
    is_filled = IS_LETTER_OR_DIGIT.take(codes[starts])
    is_filled |= IS_LETTER_OR_DIGIT.take(codes[ends - 1])
    is_enough = is_filled.sum(axis=1) >= min(2, starts.shape[1])
    return bool(is_enough.all() and (ends - starts).max() < csv.field_size_limit())


def _columns(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> list[str]:
    """Copy the cells column by column, each with the mark that follows it."""
    lengths = (ends + 1 - starts).T.ravel()
    new_ends = lengths.cumsum()
    places = np.repeat(ends.T.ravel() + 1 - new_ends, lengths)
    places += np.arange(len(places))
    data = codes.take(places).tobytes()
    bounds = [0, *new_ends[len(starts) - 1 :: len(starts)].tolist()]
    return [
        data[start : end - 1].decode("utf-8", "surrogatepass")
        for start, end in pairwise(bounds)
    ]
