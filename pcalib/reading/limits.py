"""The largest table that is read."""

MOST_BYTES = 500_000_000
MOST_CELLS = 50_000_000
MOST_COLUMNS = 100_000

CURE = "Save a part of it, or load it with pandas and pass the DataFrame on."


def require_bytes(count: int) -> None:
    if count > MOST_BYTES:
        limit = f"{MOST_BYTES / 1e6:g} MB"
        raise ValueError(f"The file's contents are over the limit of {limit}. {CURE}")


def require_size(cells: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        size = f"{columns:,} columns, and the limit is {MOST_COLUMNS:,}"
        raise ValueError(f"The table has {size}. {CURE}")
    if cells > MOST_CELLS:
        size = f"about {cells:,} cells, and the limit is {MOST_CELLS:,}"
        raise ValueError(f"The table has {size}. {CURE}")
