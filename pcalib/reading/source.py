"""What a file of any kind gives to the later steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pcalib.reading.blocks import Part
from pcalib.reading.cells import Row

TOP_ROWS = 300  # The header is among these.


@dataclass
class Source:
    parts: Iterator[Part]
    sep: str | None = None  # A workbook has none.
    quotes_its_last_row: bool = False
    # For a row's number, the runs of columns that are merged into one cell there.
    merged: dict[int, list[range]] = field(default_factory=dict)

    def spread(self, row: Row) -> list[str]:
        """Return a row's cells, with each merged one repeated over its columns."""
        number, cells = row[0], list(row[1])
        for run in self.merged.get(number, []):
            cells[run.start : run.stop] = [cells[run.start]] * len(run)
        return cells
