"""Time pca beside scikit-learn, and read_table beside pandas."""

import os
import platform
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
from sklearn.decomposition import PCA

import pcalib
from pcalib.datasets import read_table

# On a busy machine, pass --cpu and set OMP_NUM_THREADS=1.
CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter

# Rows, columns, k, pcalib's method, rounds, and the time ratio to aim for.
CASES = [
    (150, 4, 2, "auto", 200, 0.5),
    (1_000_000, 50, 10, "auto", 7, 1.0),
    (60_000, 784, 50, "auto", 7, 1.0),
    (200, 50_000, 10, "auto", 5, 0.5),
    (2_000, 2_000, 20, "randomized", 9, 1.0),
]


# Columns, decimal places, the options of to_csv, and any lines above the header.
FILES = {
    "20 columns": (20, 3, {}, ""),
    "3 columns": (3, 3, {}, ""),
    "2,000 columns": (2000, 3, {}, ""),
    "All digits, quoted names": (20, 17, {"quoting": 2}, ""),
    "Title, semicolons, decimal commas": (20, 3, {"sep": ";", "decimal": ","}, "A\n\n"),
}


def make_data(n: int, d: int) -> np.ndarray:
    """Return correlated columns near 10, with variances that fall off like 1 / j."""
    rng = np.random.default_rng(0)
    rank = min(n, d)
    axes = np.linalg.qr(rng.standard_normal((d, rank))).Q
    scores = rng.standard_normal((n, rank)) / np.sqrt(np.arange(1, rank + 1))
    return scores @ axes.T + 10


def reference_variances(X: np.ndarray, k: int) -> np.ndarray:
    """Return the k largest variances, from an SVD of the twice-centred data."""
    Xc = X - X.mean(axis=0)
    Xc -= Xc.mean(axis=0)
    return np.linalg.svd(Xc, compute_uv=False)[:k] ** 2 / (len(X) - 1)


def best_times(jobs: list[Callable[[], object]], rounds: int) -> np.ndarray:
    """Run the jobs in turn, again and again; return each one's least milliseconds."""
    times = np.empty((rounds, len(jobs)))
    for i, j in np.ndindex(times.shape):
        start = CLOCK()
        jobs[j]()
        times[i, j] = CLOCK() - start
    return 1000 * times.min(axis=0)


def compare(n: int, d: int, k: int, method: str, rounds: int, aim: float) -> None:
    """Print one row of the table."""
    X = make_data(n, d)
    exact = reference_variances(X, k)

    def ours() -> np.ndarray:
        return pcalib.pca(X, k, method=method).variances

    def theirs() -> np.ndarray:
        return PCA(k, random_state=0).fit(X).explained_variance_

    our_error, their_error = (np.abs(job() / exact - 1).max() for job in (ours, theirs))
    our_time, their_time = best_times([ours, theirs], rounds)
    print(
        f"| {n:,} × {d:,}, `{method}` | {k} | {our_time:.2f} | {our_error:.0e} "
        f"| {their_time:.2f} | {their_error:.0e} | {our_time / their_time:.2f} "
        f"| {aim} |",
        flush=True,
    )


def extra_memory(X: np.ndarray, k: int | None) -> float:
    """Return the peak of memory during a fit, as a share of X."""
    tracemalloc.start()
    pcalib.pca(X, k)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / X.nbytes


def report_growth() -> None:
    """Print what ten times the rows cost, and the memory that tall data needs."""
    X = make_data(1_000_000, 50)
    tenth, whole = best_times(
        [lambda: pcalib.pca(X[:100_000], 10), lambda: pcalib.pca(X, 10)], rounds=9
    )
    print(f"\n1,000,000 × 50 takes {whole / tenth:.1f} times as long as 100,000 × 50.")
    print(f"Its extra memory peaks at {extra_memory(X, 10):.1%} of X.")


def report_useless_columns(n: int, d: int) -> None:
    """Print what one constant or redundant column adds to a fit of all the axes."""
    X = make_data(n, d)
    for kind, column in ("constant", 1.0), ("redundant", X[:, 0] + X[:, 1]):
        spoilt = X.copy()
        spoilt[:, -1] = column
        plain, slow = best_times([partial(pcalib.pca, x) for x in (X, spoilt)], 3)
        print(
            f"| {n:,} × {d}, one {kind} | {plain:.0f} | {slow:.0f} "
            f"| {slow / plain:.1f} | {extra_memory(spoilt, None):.1%} |",
            flush=True,
        )


def report_reading(kind: str, megabytes: int, path: Path) -> None:
    """Print how long read_table takes, and pandas when it is told the layout."""
    d, decimals, saving, title = FILES[kind]
    cell_bytes = min(decimals + 4, 19)
    n = megabytes * 10**6 // (d * cell_bytes + 10)
    table = pd.DataFrame(make_data(n, d).round(decimals)).add_prefix("x")
    table = table.mask(np.random.default_rng(1).random(table.shape) < 0.001)
    table.index = pd.Index([f"row {i}" for i in range(n)], name="name")
    path.write_text(title + table.to_csv(**saving))
    layout = saving | {"skiprows": title.count("\n"), "quoting": 0}
    assert np.allclose(read_table(path), table, equal_nan=True)
    jobs = [partial(read_table, path), partial(pd.read_csv, path, **layout)]
    ours, theirs = best_times(jobs, rounds=5 if megabytes < 50 else 3)
    size = path.stat().st_size / 1e6
    print(f"| {kind} | {size:.0f} | {ours:.0f} | {theirs:.0f} | {ours / theirs:.1f} |")


if __name__ == "__main__":
    print(
        f"{os.cpu_count()} cores, Python {platform.python_version()}, "
        f"NumPy {np.__version__}, pandas {pd.__version__}, "
        f"scikit-learn {sklearn.__version__}\n"
    )
    print("| Data | k | pcalib, ms | Error | scikit-learn, ms | Error | Ratio | Aim |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for case in CASES:
        compare(*case)
    report_growth()

    print("\n| Data | Without, ms | With, ms | Ratio | Extra memory |")
    print("|---|--:|--:|--:|--:|")
    report_useless_columns(1_000_000, 50)
    report_useless_columns(60_000, 784)

    print("\n| File | MB | `read_table`, ms | `read_csv`, ms | Ratio |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in FILES:
            report_reading(kind, 10, Path(folder) / "table.csv")
        report_reading("20 columns", 100, Path(folder) / "table.csv")
