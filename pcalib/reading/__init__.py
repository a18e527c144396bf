"""From a file, as its owner saved it, to the table in it.

`files` gives rows of cells, from `text` or from a `workbook`. Then `header` finds the
names, `body` gathers the rows under them, and `columns` reads their `numbers`.
`contents.read` takes these steps in turn, and asks only about the form of the file.
`measurements.read_table` goes on to demand labels and numbers alone.

For speed, plain lines travel in `blocks`, and bare numbers are read in `bulk`. Both
give what the steps for a single row or cell would give, or else leave it to those.
"""

from pcalib.reading.contents import Contents, read
from pcalib.reading.measurements import read_table

__all__ = ["Contents", "read", "read_table"]
