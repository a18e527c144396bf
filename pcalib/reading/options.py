"""The caller's options, which have the names and meanings of `pandas.read_csv`."""

import csv
import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import pandas as pd

DIALECT = "quotechar", "quoting", "escapechar", "doublequote"


@dataclass(frozen=True)
class Options:
    encoding: str = "utf-8"
    encoding_errors: str = "strict"
    sep: str | None = None
    lineterminator: str | None = None
    comment: str | None = None
    quotechar: str = '"'
    quoting: int = csv.QUOTE_MINIMAL
    escapechar: str | None = None
    doublequote: bool = True
    sheet_name: str | int | None = None
    skiprows: int | Iterable[int] | Callable[[int], bool] | None = None
    skipfooter: int | None = None
    nrows: int | None = None
    header: int | Sequence[int] | str | None = "infer"
    names: Sequence[Hashable] | None = None
    usecols: Any = None
    index_col: Any = None
    decimal: str | None = None
    thousands: str | None = None
    na_values: Any = ()
    converters: Mapping[Hashable, Callable[[str], Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Options":
        """Check the options. Any other of pandas's is accepted, and has no effect."""
        ours = [option.name for option in fields(cls)]
        known = {*ours, *inspect.signature(pd.read_csv).parameters}
        if unknown := sorted(given.keys() - known):
            raise TypeError(f"{unknown[0]}= is not an option: choose from {ours}.")
        if "dialect" in given:
            dialect = csv.reader([], given["dialect"]).dialect
            given = given | {x: getattr(dialect, x) for x in ("delimiter", *DIALECT)}
        chosen = {name: given[name] for name in ours if given.get(name) is not None}
        chosen["sep"] = given.get("delimiter") or given.get("sep")
        chosen["header"] = given.get("header", "infer")
        if chosen["header"] == "infer" and "names" in chosen:
            chosen["header"] = None
        if "decimal" in chosen and chosen["decimal"] == chosen.get("thousands"):
            mark = chosen["decimal"]
            raise ValueError(f"{mark!r} cannot be both decimal= and thousands=.")
        return cls(**chosen)

    @property
    def point(self) -> str:
        """The decimal mark that the options imply, or else a full stop."""
        return self.decimal or ("," if self.thousands == "." else ".")

    def row_skipper(self) -> Callable[[int], bool]:
        """Return a test of whether `skiprows` holds a row, counted from 0."""
        if callable(self.skiprows):
            return self.skiprows
        if isinstance(self.skiprows, Iterable):
            return set(self.skiprows).__contains__
        return range(self.skiprows or 0).__contains__


def as_list(option: Any) -> list:
    """Return an option that may hold nothing, one thing or several, as a list."""
    if option is None or option is False:
        return []
    is_several = isinstance(option, Iterable) and not isinstance(option, str)
    return list(option) if is_several else [option]
