"""Refuse an option that would be ignored, and say what to do in its place."""

from typing import Any

# These choose how pandas works, and not what the table is.
TUNING = "engine", "low_memory", "memory_map", "cache_dates", "float_precision"

DATES = "dates stay as typed, so convert them afterwards with pandas.to_datetime"
GAPS = "labels stay as typed, NA is a gap among numbers, and na_values= adds other gaps"
TRUTH = "turn words into numbers with converters={'column': your_function}"
PIECES = "take a part of the file with nrows= or usecols="

# For each option, the values that ask for what is done anyway, and the cure for others.
FIXED: dict[str, tuple[tuple, str]] = {
    "parse_dates": ((False,), DATES),
    "date_format": ((), DATES),
    "dayfirst": ((False,), DATES),
    "keep_default_na": ((True,), GAPS),
    "na_filter": ((True,), GAPS),
    "true_values": ((), TRUTH),
    "false_values": ((), TRUTH),
    "dtype": (
        (float, "float", "float64"),
        "name columns of text in labels=, and convert the others with .astype",
    ),
    "dtype_backend": ((), "convert the result with .convert_dtypes"),
    "on_bad_lines": (("error",), "each bad row is then named, with its skiprows="),
    "skip_blank_lines": ((True,), "to keep an empty row, write NA in its cells"),
    "skipinitialspace": ((True,), "spaces round a cell are always dropped"),
    "delim_whitespace": ((False,), r"pass sep=r'\s+'"),
    "iterator": ((False,), PIECES),
    "chunksize": ((), PIECES),
    "compression": (("infer",), "a file named .gz is unpacked, so unpack any other"),
    "storage_options": ((), "download the file, and pass its path"),
}


def refuse_unsupported(given: dict[str, Any], supported: list[str]) -> None:
    known = {*supported, *TUNING, *FIXED, "delimiter", "dialect"}
    if unknown := sorted(given.keys() - known):
        raise TypeError(f"{unknown[0]}= is not an option: choose from {supported}.")
    faults = [
        f"{name}={given[name]!r} is not supported. Leave it out: {cure}."
        for name, (harmless, cure) in FIXED.items()
        if not _is_among(given.get(name), (None, *harmless))
    ]
    if faults:
        raise ValueError("\n".join(faults))


def _is_among(value: object, choices: tuple) -> bool:
    # An array of columns would be compared cell by cell.
    return any(isinstance(value, type(x)) and value == x for x in choices)
