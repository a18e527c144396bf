"""`analyse`, and the results that it returns."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from pcalib.core import Fit
from pcalib.tables import drawing, methods, reports, saving
from pcalib.tables.doubts import require_no_doubt
from pcalib.tables.draft import Draft
from pcalib.tables.results import Results, compute
from pcalib.tables.settings import Settings, make_settings
from pcalib.tables.source import load


def analyse(
    table: Any, labels: str | Iterable[Hashable] = (), **settings: Any
) -> "Analysis":
    """Carry out a PCA of a file or a DataFrame, or ask what must be settled first.

    Where the table leaves a doubt that would change the conclusion, this raises
    `Unanswered`, a ValueError that lists each question and the settings that answer it.

    Parameters
    ----------
    table : str, Path or DataFrame
        A file is read as by `pcalib.datasets.read_table`. A DataFrame's index is
        taken for labels, unless it merely counts the rows. Neither is changed.
    labels : str or list
        The columns that are not measurements. Columns of words need not be listed.
    **settings
        Those of `Settings`. An option of `read_table`, such as skiprows, may stand
        here too.
    """
    chosen = make_settings({"labels": labels, **settings})
    draft = Draft(load(table, chosen.labels, chosen.options), chosen)
    require_no_doubt(draft)
    return Analysis(compute(draft))


class Analysis:
    """The result of `analyse`.

    Its tables call the rows by the DataFrame's index, or by the label that names them
    in a file. If neither is unique, they use the rows' numbers, as a spreadsheet does.
    """

    def __init__(self, results: Results) -> None:
        self._results = results

    def __repr__(self) -> str:
        (n, d), k = self._results.data.shape, len(self.fit.variances)
        return f"Analysis of {n} rows and {d} columns: k = {k}"

    def _named(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame.set_axis(self._results.table.keys[frame.index])

    @property
    def settings(self) -> Settings:
        """The settings, as they were given."""
        return self._results.settings

    @property
    def notes(self) -> list[str]:
        """What was skipped or inferred while the table was read."""
        return list(self._results.table.notes)

    @property
    def measurements(self) -> pd.DataFrame:
        """The numbers as they were read, before logarithms and with their gaps."""
        return self._named(self._results.table.numbers)

    @property
    def labels(self) -> pd.DataFrame:
        """The labels of every row, fitted or not."""
        return self._named(self._results.table.labels)

    @property
    def data(self) -> pd.DataFrame:
        """The table that was fitted, after any logarithms and filling."""
        return self._named(self._results.data)

    @property
    def fit(self) -> Fit:
        """The fit to `data`, with the axes that were kept."""
        return self._results.fit

    @property
    def above_chance(self) -> int | None:
        """How many axes beat chance, or None where no sound test applies."""
        return self._results.verdict.count

    @property
    def scores(self) -> pd.DataFrame:
        """The scores of the fitted rows, and then those of any projected ones."""
        return self._named(self._results.scores)

    @property
    def flagged(self) -> pd.Index:
        """The rows of `data` that do not fit, worst first."""
        return self._results.table.keys[self._results.outliers.flagged]

    @cached_property
    def methods(self) -> str:
        """A draft of the methods paragraph."""
        return methods.paragraph(self._results)

    def report(self, name: str) -> pd.DataFrame:
        """Return one table of results. Each is also a sheet of the saved workbook.

        Parameters
        ----------
        name : str
            "scores", "loadings", "variances", "correlations", "column contributions",
            "column cos2", "row contributions", "row cos2", "distances", "flagged",
            "group centres", "groups explain", "symptoms", "left out" or "settings".
        """
        if name not in reports.REPORTS:
            raise ValueError(
                f"{name!r} is unknown: use one of {list(reports.REPORTS)}."
            )
        return reports.REPORTS[name](self._results)

    @property
    def figures(self) -> list[str]:
        """The figures that suit this table, by the names that `draw` takes."""
        return drawing.suitable(self._results)

    def draw(self, name: str) -> Figure:
        """Draw "scree", "scores", "biplot", "curves", "circle" or "distances"."""
        if name not in self.figures:
            raise ValueError(f"This table has no {name!r}: draw one of {self.figures}.")
        return drawing.draw(name, self._results)

    def save(self, folder: str | Path | None = None) -> Path:
        """Save the workbook, whose path is returned, and each figure as PDF and PNG.

        Nothing is overwritten: if a name is taken, a number is added to it.
        """
        folder = folder or self.settings.save_in or "results"
        return saving.save(self._results, Path(folder).expanduser())
