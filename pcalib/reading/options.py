"""The caller's options, which have the names and meanings of `pandas.read_csv`."""

import csv
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from pcalib.reading.refusals import refuse_unsupported

DIALECT = "quotechar", "quoting", "escapechar", "doublequote"
FOR_TEXT = "encoding", "encoding_errors", "sep", "lineterminator", "comment", *DIALECT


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
        ours = [option.name for option in fields(cls)]
        refuse_unsupported(given, ours)
        if given.get("dialect") is not None:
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

    def require_fit_for_text(self) -> None:
        if self.sheet_name is not None:
            raise ValueError("The file is text, with no sheets: leave out sheet_name=.")

    def require_fit_for_workbook(self) -> None:
        unset = Options()
        if given := [x for x in FOR_TEXT if getattr(self, x) != getattr(unset, x)]:
            cure = ", and skip any comments with skiprows=" if self.comment else ""
            raise ValueError(
                f"The file is a workbook: leave out {given}, for text only{cure}."
            )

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
