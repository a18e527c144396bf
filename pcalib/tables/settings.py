"""What the reader may decide about an analysis, and how a setting names columns."""

import difflib
import inspect
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import pandas as pd

from pcalib.tables.words import folded, quoted

LISTS = "labels", "columns", "supplementary", "convert", "leave_out", "project"
DICTIONARIES = "options", "label_options", "recode"
CHOICES: dict[str, tuple] = {
    "observations": (None, "rows", "columns"),
    "log": (None, False, True, "counts"),
    "gaps": (None, "drop", "fill"),
    "scale": (None, False, True),
    "independent": (None, False, True),
    "ellipses": (False, True),
    "names": (None, False, True),
}


@dataclass(frozen=True)
class Settings:
    """The keywords of `analyse`. Names match in any letter case.

    Attributes
    ----------
    labels : list
        The columns that are not measurements: names, groups, dates.
    options : dict
        How to read the file, as for `pcalib.datasets.read_table`.
    observations : {None, "rows", "columns"}
        Where the observations are. None is rows, but asks if in doubt.
    label_file, label_options
        A second file or DataFrame of labels, whose first column names the
        observations, and how to read it.
    columns : list
        The measurements, if not every column of numbers is one. The rest become
        labels. "Q*" stands for each name that starts with Q, and "a:f" for the
        columns from a to f. These are the file's columns, even if it is on its side.
    supplementary : list
        Numbers to compare with the axes, but keep out of the fit.
    recode : dict
        What a word or a code stands for, with None for a gap, as in
        ``{"never": 0, -999: None}``. For one column, ``{"age": {99: None}}``. An empty
        cell's code is ``""``.
    convert : list
        Columns whose numbers come with a unit, a currency or a flag, or are
        durations such as 4:41.00, which become seconds.
    below_limit : float
        The share of its limit that stands for a cell such as ``<0.7``.
    leave_out, project : list
        Rows to ignore, and rows to place on the axes without fitting them. Give a
        row's name or number, or a group's name.
    log : {None, False, True, "counts"}
        True takes natural logarithms. "counts" rescales each row to the median
        total, and takes log(1 + x). None is False, but asks about counts.
    gaps : {None, "drop", "fill"}
        Whether to leave out the rows with gaps, or to estimate the gaps. None drops
        up to a tenth of the rows, or else fills up to 2% of the cells, or else asks.
    scale : bool
        Whether to standardise the columns. None does, unless ``log="counts"``.
    independent : bool
        True if the order and the places of the rows mean nothing, and False if they
        are a series. None looks for drift, and for neighbouring places that are alike.
    subject : str, list or False
        The label that says whom a row measures, if each was measured several times,
        or two that say it together. Of names such as Oil3_rep1, the part whose rows
        are most alike is used. None looks for such a label, and False does not.
    k : int
        How many axes to keep. None keeps those above chance, up to ten, and enough
        to draw `axes`.
    axes : pair of int
        The axes to draw, counted from 1.
    colour : str
        A label or a column to colour by. None takes the first label with a few groups.
    ellipses, names : bool
        Whether to outline each group, and to name the points. None names up to 250.
    save_in : str or Path
        Where `Analysis.save` writes, if it is given no folder. None is "results".
    """

    labels: Sequence[Hashable] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    observations: str | None = None
    label_file: str | Path | pd.DataFrame | None = None
    label_options: Mapping[str, Any] = field(default_factory=dict)
    columns: Sequence[Hashable] = ()
    supplementary: Sequence[Hashable] = ()
    recode: Mapping[Any, Any] = field(default_factory=dict)
    convert: Sequence[Hashable] = ()
    below_limit: float | None = None
    leave_out: Sequence[Hashable] = ()
    project: Sequence[Hashable] = ()
    log: bool | str | None = None
    gaps: str | None = None
    scale: bool | None = None
    independent: bool | None = None
    subject: Hashable | Sequence[Hashable] | None = None
    k: int | None = None
    axes: Sequence[int] = (1, 2)
    colour: Hashable | None = None
    ellipses: bool = True
    names: bool | None = None
    save_in: str | Path | None = None

    @property
    def is_scaled(self) -> bool:
        return self.log != "counts" if self.scale is None else self.scale

    @property
    def is_turned(self) -> bool:
        return self.observations == "columns"


def make_settings(given: Mapping[str, Any]) -> Settings:
    """Check the keywords of `analyse`, and give each its plain form."""
    known = [setting.name for setting in fields(Settings)]
    values = {name: given[name] for name in known if name in given}
    for name in LISTS:
        values[name] = _as_list(values.get(name))
    for name in DICTIONARIES:
        values[name] = _as_dictionary(values.get(name), name)
    for name in CHOICES.keys() & values.keys():
        values[name] = _as_choice(values[name], name)
    for name in given.keys() - set(known):
        _require_option(name, known)
        values["options"][name] = given[name]
    settings = Settings(**values)
    _check_numbers(settings)
    _check_recode(settings.recode)
    return settings


def _as_list(value: Any) -> list:
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(value)


def _as_dictionary(value: Any, name: str) -> dict:
    if value is not None and not isinstance(value, Mapping):
        raise ValueError(f"{name}={value!r} is no dictionary: write it in braces.")
    return dict(value or {})


def _as_choice(value: Any, name: str) -> Any:
    for choice in CHOICES[name]:
        if folded(choice) == folded(value):
            return choice
    raise ValueError(f"{name}={value!r} is unknown: choose from {CHOICES[name]}.")


def _require_option(name: str, known: list[str]) -> None:
    """Let through what a message of the reader may ask for, such as skiprows=."""
    if name == "sheet_name" or name in inspect.signature(pd.read_csv).parameters:
        return
    nearest = difflib.get_close_matches(name.lower(), known, 1)
    advice = f"did you mean {nearest[0]}?" if nearest else f"choose from {known}."
    raise TypeError(f"There is no setting {name!r}: {advice}")


def _is_axis_number(value: Any) -> bool:
    return isinstance(value, Integral) and value is not True and int(value) >= 1


def _check_numbers(settings: Settings) -> None:
    if settings.k is not None and not _is_axis_number(settings.k):
        raise ValueError(f"k={settings.k!r} is no number of axes: use 1, 2, 3 or more.")
    axes = _as_list(settings.axes)
    if len(axes) != 2 or axes[0] == axes[1] or not all(map(_is_axis_number, axes)):
        raise ValueError(f"axes={settings.axes!r} is not two axes, such as (1, 3).")
    share: Any = settings.below_limit
    if share is not None and not (isinstance(share, Real) and 0 <= float(share) <= 1):
        raise ValueError(f"below_limit={share!r} is no share: use 0 to 1, such as 0.5.")


def _check_recode(recode: Mapping[Any, Any]) -> None:
    for old, new in recode.items():
        if isinstance(new, Mapping):
            _check_recode(new)
        elif new is not None and not isinstance(new, Real):
            raise ValueError(
                f"recode turns {old!r} into {new!r}: use a number or None."
            )


def find(name: Hashable, choices: Iterable[Hashable], setting: str) -> Any:
    """Return the choice that a setting names."""
    every = list(choices)
    if name in every:
        return every[every.index(name)]
    for choice in every:
        if folded(choice) == folded(name):
            return choice
    among = quoted(every, 30) or "nothing"
    raise ValueError(f"{setting} holds {name!r}, but the table offers {among}.")


def select(wanted: Iterable[Hashable], names: Iterable[Hashable], setting: str) -> list:
    """Return the names that a setting lists, one by one or as "Q*" or "a:f"."""
    every = list(names)
    exact = set(every)
    chosen: list = []
    for item in wanted:
        if item in exact:
            chosen.append(item)
        else:
            chosen += _matches(str(item), every) or [find(item, every, setting)]
    return list(dict.fromkeys(chosen))


def select_present(wanted: Iterable[Hashable], names: Iterable[Hashable]) -> list:
    """Like `select`, for a setting that may also name things from elsewhere."""
    every = list(names)
    return [name for item in wanted for name in _matches(str(item), every)]


def _matches(pattern: str, names: list) -> list:
    spellings = [folded(name) for name in names]
    first, _, last = map(folded, pattern.partition(":"))
    if last and first in spellings and last in spellings:
        return names[spellings.index(first) : spellings.index(last) + 1]
    rule = re.compile(".*".join(map(re.escape, folded(pattern).split("*"))))
    pairs = zip(names, spellings, strict=True)
    return [name for name, spelling in pairs if rule.fullmatch(spelling)]


def briefly(chosen: list, names: Iterable[Hashable]) -> list:
    """Write a run of neighbouring columns as "a:f", if `select` can read that back."""
    span = f"{chosen[0]}:{chosen[-1]}"
    is_run = len(chosen) > 3 and _matches(span, list(names)) == chosen
    return [span] if is_run else chosen
