"""A table under some settings, worked out only as far as anyone asks."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pcalib.tables.order import Order, find_order
from pcalib.tables.preparing import Prepared, prepare
from pcalib.tables.questions import Answer
from pcalib.tables.settings import Settings
from pcalib.tables.sheet import Sheet, sort_columns
from pcalib.tables.source import Source
from pcalib.tables.table import Table, arrange
from pcalib.tables.yardstick import Verdict, judge_axes


@dataclass(frozen=True)
class Draft:
    source: Source
    settings: Settings

    @cached_property
    def sheet(self) -> Sheet:
        return sort_columns(self.source, self.settings)

    @cached_property
    def table(self) -> Table:
        return arrange(self.source, self.sheet, self.settings)

    @cached_property
    def prepared(self) -> Prepared:
        return prepare(self.table, self.settings)

    @cached_property
    def order(self) -> Order:
        known, rows = self.prepared.known, self.prepared.raw.index
        return find_order(known, rows, self.table, self.settings)

    @cached_property
    def verdict(self) -> Verdict:
        return judge_axes(self.prepared, self.order, self.settings)

    def after(self, answer: Answer) -> "Draft":
        return Draft(self.source, replace(self.settings, **answer.settings))

    def adding(self, setting: str, names: Iterable[Hashable]) -> dict[str, Any]:
        """Return a setting that is a list, with these names added to it."""
        return {setting: [*getattr(self.settings, setting), *names]}

    def recoding(self, codes: Mapping[Any, Any]) -> dict[str, Any]:
        """Return the setting `recode`, with these codes added to it."""
        merged = dict(self.settings.recode)
        for key, new in codes.items():
            old = merged.get(key)
            merged[key] = {**old, **new} if isinstance(old, Mapping) else new
        return {"recode": merged}
