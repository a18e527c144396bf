"""Hand the columns that hold nothing but bare numbers to pandas's C parser."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pcalib.reading.cells import BETWEEN
from pcalib.reading.numbers import USUAL_GAPS

# A call of pandas costs as much as thousands of cells, so short columns share one.
BATCH_CELLS = 100_000
# With no others, pandas cannot take True for 1, or inf for a number.
CHARACTERS = "0123456789+-eE" + "".join(USUAL_GAPS)
PARSING: dict[str, Any] = {
    "sep": "\t",
    "header": None,
    "names": ["cells"],
    "dtype": float,
    "na_values": list(USUAL_GAPS),
    "keep_default_na": False,
    "skip_blank_lines": False,
}
if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
    PARSING["float_precision"] = "round_trip"  # Or it drops a number's last digits.


def bare_numbers(
    texts: dict[str, str], height: int, decimal: str
) -> dict[str, np.ndarray]:
    """Return the values of such columns. The others are left to be read with care."""
    found: dict[str, np.ndarray] = {}
    for batch in _batches(texts, 1 + BATCH_CELLS // height, decimal):
        file = io.BytesIO(b"\n".join([*batch.values(), b""]))
        try:
            values = pd.read_csv(file, **PARSING)["cells"].to_numpy(copy=True)
        except ValueError:  # A date, say, has the same characters.
            continue
        if not np.isinf(values).any():
            found.update(zip(batch, values.reshape(len(batch), height), strict=True))
    return found


def _batches(
    texts: dict[str, str], size: int, decimal: str
) -> Iterator[dict[str, bytes]]:
    """Yield the likely columns, with a cell on each line and a stop for the mark."""
    if not decimal.isascii() or len(decimal) > 1:
        return
    spelling = bytearray(b"?" * 256)  # Any other character becomes a question mark.
    for character in CHARACTERS:
        spelling[ord(character)] = ord(character)
    spelling[ord(BETWEEN)] = ord("\n")
    if decimal:
        spelling[ord(decimal)] = ord(".")
    batch = {}
    for name, text in texts.items():
        if text.isascii() and b"?" not in (data := text.encode().translate(spelling)):
            batch[name] = data
        if len(batch) == size:
            yield batch
            batch = {}
    if batch:
        yield batch
