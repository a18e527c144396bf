"""Measure `tables.analyse`: its false claims, power, questions and speed."""

import argparse
import shutil
import subprocess
import tempfile
import time
import tracemalloc
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.invented_tables import KINDS, named
from pcalib import datasets, tables
from pcalib.chance import parallel_analysis

BOOK_FILES = "penguins wine elnino decathlon fertility meats eyes_and_hair"
R_TABLES = """iris USArrests mtcars swiss state.x77 attitude USJudgeRatings trees rock
    LifeCycleSavings longley airquality quakes stackloss faithful EuStockMarkets
    freeny Seatbelts randu cars"""


def answered(table: Any, **settings: Any) -> tuple[tables.Analysis, list]:
    """Give each question its first answer. Return the analysis, and the questions."""
    try:
        return tables.analyse(table, **settings), []
    except tables.Unanswered as error:
        questions = error.questions
    for question in questions:
        settings |= question.answers[0].settings
    return tables.analyse(table, **settings), questions


def claims(seeds: int) -> None:
    print("| Kind | Plain shuffles | Claimed | No count | Rows flagged | Found |")
    for kind in KINDS:
        empty = [kind(np.random.default_rng([0, i]), 0) for i in range(seeds)]
        planted = [kind(np.random.default_rng([1, i]), 1) for i in range(seeds)]
        analyses = [answered(table)[0] for table in empty]
        shuffles = [
            parallel_analysis(table.select_dtypes("number"), scale=True, rounds=19)
            for table in empty
        ]
        rates = [
            [bool(comparison.count) for comparison in shuffles],
            [bool(analysis.above_chance) for analysis in analyses],
            [analysis.above_chance is None for analysis in analyses],
            [len(analysis.flagged) / len(analysis.data) for analysis in analyses],
            [bool(answered(table)[0].above_chance) for table in planted],
        ]
        cells = " | ".join(f"{np.mean(rate):.0%}" for rate in rates)
        print(f"| {kind.__name__.replace('_', ' ')} | {cells} |", flush=True)


def questions(folder: Path) -> None:
    files = [datasets.path(f"{name}.csv") for name in BOOK_FILES.split()]
    if shutil.which("Rscript"):
        names = R_TABLES.split()
        script = ";".join(f"write.csv({name}, '{name}.csv')" for name in names)
        subprocess.run(["Rscript", "-e", script], cwd=folder, check=True)
        files += [folder / f"{name}.csv" for name in names]
    else:
        print("R is not installed, so its tables are left out.")
    print("| Table | Axes above chance | Questions |")
    for file in files:
        analysis, asked = answered(file)
        texts = " ".join(question.text.split("?")[0] + "?" for question in asked)
        print(f"| {file.stem} | {analysis.above_chance} | {texts} |", flush=True)


def write_large(file: Path, n: int, share_of_gaps: float) -> None:
    rng = np.random.default_rng(0)
    values = rng.normal(size=(n, 5)) @ rng.normal(size=(5, 200))
    values = (values + 2 * rng.normal(size=values.shape)).round(3)
    table = named(np.where(rng.random(values.shape) < share_of_gaps, np.nan, values))
    table.insert(0, "group", rng.choice(["a", "b", "c"], n))
    table.to_csv(file, index=False)


def bare_scores(file: Path) -> None:
    """The least that a script could do: no questions, test, figures or reports."""
    table = pd.read_csv(file, index_col=0)
    scaled = StandardScaler().fit_transform(table.fillna(table.mean()))
    pd.DataFrame(PCA(5).fit_transform(scaled)).to_excel(file.with_name("bare.xlsx"))


def speed(folder: Path) -> None:
    print("| Rows | Gaps | Seconds of CPU | Bare script | Peak MB |")
    file = folder / "large.csv"
    for n, share in (2_000, 0), (20_000, 0), (2_000, 0.05), (20_000, 0.05):
        write_large(file, n, share)
        start = time.process_time()
        tables.analyse(file, gaps="fill").save(folder)
        middle = time.process_time()
        bare_scores(file)
        end = time.process_time()
        tracemalloc.start()
        tables.analyse(file, gaps="fill")
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        times = f"{middle - start:.1f} | {end - middle:.1f}"
        print(f"| {n:,} | {share:.0%} | {times} | {peak:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["claims", "questions", "speed"])
    parser.add_argument("--seeds", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.part == "claims":
            claims(arguments.seeds)
        elif arguments.part == "questions":
            questions(Path(folder))
        else:
            speed(Path(folder))


if __name__ == "__main__":
    main()
