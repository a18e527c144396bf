"""Among a file's first rows, find the names, the notes above and the words below."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat, takewhile, zip_longest

from pcalib.reading import cells as look
from pcalib.reading.cells import Row, extent, filled, folded
from pcalib.reading.options import Options, as_list
from pcalib.reading.record import Record, listed, quoted
from pcalib.reading.source import Source

WIDEST_LOOK = 200  # So many of a row's cells show what kind of row it is.
# A row of these alone is an observation on which nothing was measured.
NO_READING = {
    "nd",
    "n.d.",
    "bdl",
    "lod",
    "<lod",
    "<loq",
    "missing",
    "none",
    "?",
    "-",
    ".",
}


@dataclass
class Header:
    # For each column: its name, a tuple for a header of several rows, or "" for none.
    headings: list[Hashable]
    last_row: int  # The observations come after the row with this number.
    words_above: list[Row]
    words_below: list[Row]
    # The header= that would take the words below for part of the names.
    with_words: list[int] = field(default_factory=list)


def find_header(
    top: list[Row], labels: set[str], source: Source, options: Options, record: Record
) -> Header:
    rows = [row for row in top if filled(row[1][:5]) or filled(row[1])]
    if not rows:
        raise ValueError("The file is empty, or starts with hundreds of empty rows.")
    if options.header is None:
        header = Header(list(range(len(rows[0][1]))), 0, [], [])
    elif options.header in ("infer", 0):
        header = _inferred(rows, labels, source, options, record)
    else:
        header = _as_told(top, source, options)
    if options.names is not None and options.usecols is None:
        header.headings = list(options.names)
    if options.header is not None:
        below = [row for row in rows if row[0] > header.last_row]
        header.words_below = [(x[0], source.spread(x)) for x in _annotations(below)]
        taken = {header.last_row, *(number for number, _ in header.words_below)}
        lines = [number for number, cells in top if cells]
        header.with_words = [i for i, number in enumerate(lines) if number in taken]
    return header


def _as_told(top: list[Row], source: Source, options: Options) -> Header:
    lines = [row for row in top if row[1]]  # Like pandas, count no empty line.
    wanted = as_list(options.header)
    if not all(isinstance(i, int) and 0 <= i < len(lines) for i in wanted):
        raise ValueError(f"header={options.header} is not among the file's first rows.")
    *upper, lowest = (lines[i] for i in wanted)
    if not upper:
        return Header([cell.strip() for cell in lowest[1]], lowest[0], [], [])
    levels = [*(_carried(row[1]) for row in upper), source.spread(lowest)]
    columns = zip_longest(*levels, fillvalue="")
    return Header([tuple(map(str.strip, x)) for x in columns], lowest[0], [], [])


def _inferred(
    rows: list[Row], labels: set[str], source: Source, options: Options, record: Record
) -> Header:
    position = _row_of_names([(i, x[:WIDEST_LOOK]) for i, x in rows], labels)
    above, (number, cells), below = (
        rows[:position],
        rows[position],
        rows[position + 1 :],
    )
    names = [cell.strip() for cell in cells]
    if _lacks_corner(names, below, labels, source, options):
        names = ["", *names]

    words_above = []
    if above and above[-1][0] == number - 1 and _is_over_columns(above[-1], source):
        words_above = [(number - 1, _carried(above[-1][1]))]
        if _repeated(names) or not names[0]:
            names = _under_groups(names, words_above[0][1])
        if _repeated(cells):
            record.notes.append(f"Joined rows {number - 1} and {number} into names.")
            above, words_above = above[:-1], []
    _skip_notes(above, number, record)
    if options.header == "infer":
        _report_doubtful_names(names, below, labels, record)
    return Header(list(names), number, words_above, [])


def _skip_notes(rows: list[Row], names_row: int, record: Record) -> None:
    measured = [row for row in rows if sum(map(look.is_number, row[1])) > 1]
    if len(measured) > 2:
        record.faults.append(
            f"Rows {measured[0][0]} to {measured[-1][0]} look like another table: pass "
            f"skiprows={names_row - 1} for the one below, or save each on its own."
        )
    for row in rows:
        record.skipped(*row)


def _row_of_names(rows: list[Row], labels: set[str]) -> int:
    """Find the first row that is about as wide as the data, and is no title."""
    sizes = [len(filled(cells)) for _, cells in rows]
    counts = Counter(sizes)
    usual = max(counts, key=lambda size: size * counts[size])
    wide = [i for i, size in enumerate(sizes) if size >= max(min(2, usual), usual - 1)]
    start = _end_of_settings(rows, labels)
    wide = [i for i in wide if i >= start] or wide
    first = next(
        (i for i, j in pairwise(wide) if not _is_title(rows[i], rows[j], labels)),
        wide[-1],
    )
    if first == 0 or not _is_data(rows[first], labels):
        return first
    # The row above may hold the names after all, with some of them missing.
    is_full_enough = sizes[first - 1] >= max(2, usual / 2)
    is_adjacent = rows[first - 1][0] == rows[first][0] - 1
    is_header = is_full_enough and is_adjacent and not _is_data(rows[first - 1], labels)
    return first - 1 if is_header else first


def _end_of_settings(rows: list[Row], labels: set[str]) -> int:
    """Count the first rows, if they are like "Scans,32" and stand apart from names."""
    count = len(list(takewhile(lambda row: extent(row[1]) <= 2, rows)))
    if not 0 < count < len(rows) - 1 or _is_data(rows[count], labels):
        return 0
    return count if rows[count][0] > rows[count - 1][0] + 1 else 0


def _names_a_label(row: Row, labels: set[str]) -> bool:
    return not labels.isdisjoint(map(folded, row[1]))


def _is_data(row: Row, labels: set[str]) -> bool:
    values = [x for x in filled(row[1]) if look.holds_number(x) or look.is_gap(x)]
    is_measured = any(look.is_number(x) or look.is_gap(x) for x in values)
    is_measured |= len(values) >= max(1, len(filled(row[1])) - 1)
    return is_measured and not _names_a_label(row, labels)


def _is_title(row: Row, below: Row, labels: set[str]) -> bool:
    """A title has fewer different cells than the names under it, or stands apart."""
    is_apart = below[0] > row[0] + 1
    if is_apart and extent(row[1]) < extent(below[1]):
        return True
    if _is_data(below, labels):
        return False
    if _names_a_label(row, labels):
        return bool(_repeated(below[1])) and len(filled(row[1])) < extent(row[1])
    ours, theirs = (len(set(filled(cells))) for _, cells in (row, below))
    if _is_data(row, labels):  # Such as "Scans,32".
        return theirs > ours or _names_a_label(below, labels)
    return theirs + is_apart > ours


def _lacks_corner(
    names: list[str], below: list[Row], labels: set[str], source: Source, given: Options
) -> bool:
    """Say whether the rows start with names that have no heading, as R writes them."""
    rows = [cells for _, cells in below[:3]]
    if not rows or any(len(x) != len(names) + 1 or not x[-1] for x in rows[:2]):
        return False
    is_count = [cells[0] for cells in rows] in (list("012"), list("123"))
    is_word = not look.is_number(rows[0][0]) and folded(names[0]) not in labels
    is_index = bool(as_list(given.index_col))
    return is_count or is_word or is_index or source.quotes_its_last_row


def _is_over_columns(row: Row, source: Source) -> bool:
    """Say whether a row above the names speaks of columns, and not of the table."""
    is_merged_inside = any(run.start > 0 for run in source.merged.get(row[0], []))
    return len(filled(row[1][1:])) > 1 or is_merged_inside


def _carried(cells: list[str]) -> list[str]:
    """Carry each heading to the right, over the empty cells that it spans."""
    carried, last = [], ""
    for cell in cells:
        last = cell.strip() or last
        carried.append(last)
    return carried


def _under_groups(names: list[str], groups: list[str]) -> list[str]:
    """Complete the names: N under Leaf is "Leaf N", and none under Plot is "Plot"."""
    must_join, joined, previous = bool(_repeated(names)), [], ""
    for name, group in zip(names, chain(groups, repeat(groups[-1])), strict=False):
        if not name and group != previous:
            name = group
        elif name and group != name and must_join:
            name = f"{group} {name}".strip()
        joined.append(name)
        previous = group
    return joined


def _repeated(names: list[str]) -> list[str]:
    return [name for name, count in Counter(filled(names)).items() if count > 1]


def _report_doubtful_names(
    names: list[str], below: list[Row], labels: set[str], record: Record
) -> None:
    numbers = [name for name in names if look.is_number(name)]
    is_sure = not labels.isdisjoint(map(folded, names))
    is_sure |= bool(below) and not names[0] and bool(below[0][1][0].strip())
    is_sure |= (
        bool(below) and look.steps_evenly(names) and not look.steps_evenly(below[0][1])
    )
    if numbers and not is_sure:
        record.faults.append(
            f"The header holds the number {numbers[0]}: pass header=None if that row "
            "is data, or header=0 if it holds names."
        )
    elif twice := _repeated(names):
        record.faults.append(
            f"The header repeats [{listed(list(map(quoted, twice)))}]: rename them, or "
            "pass header=0 to have them numbered, or header=[0, 1] if it has two rows."
        )


def _annotations(rows: list[Row]) -> list[Row]:
    """Return the first rows, if they have words in the columns that hold numbers."""
    sample = [cells[:WIDEST_LOOK] for _, cells in rows[:40]]
    columns = [filled(list(x)) for x in zip_longest(*sample, fillvalue="")]
    numeric = [j for j, column in enumerate(columns) if _ends_in_numbers(column)]

    def annotates(row: Row) -> bool:
        cells = [(j, row[1][j]) for j in numeric if j < len(row[1])]
        cells = [(j, cell) for j, cell in cells if not look.is_gap(cell)]
        # A word that comes again further down, such as "absent", is a reading.
        words = [x for j, x in cells if _is_word(x) and x not in columns[j][5:]]
        has_number = any(look.is_number(cell) for _, cell in cells)
        readings = [cell for _, cell in cells if look.holds_number(cell)]
        return not has_number and len(words) >= max(1, len(readings))

    return list(takewhile(annotates, rows[:-1]))


def _ends_in_numbers(column: list[str]) -> bool:
    lower_half = column[len(column) // 2 :]
    return 2 * sum(map(look.is_number, lower_half)) > len(lower_half)


def _is_word(cell: str) -> bool:
    is_reading = look.holds_number(cell) or look.is_error(cell)
    is_dashes = not cell.strip(" -:")
    return not is_reading and not is_dashes and folded(cell) not in NO_READING
