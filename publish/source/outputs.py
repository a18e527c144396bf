"""Runs the book's notebooks, for a build or to store what they show."""

import os
import sys
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from pcalib.algebra.printing.as_html import STYLE_SHEET
from toolbox import ROOT, kernels
from toolbox.progress import progress_bar

MOST_AT_ONCE = 8  # each may take 400 MB


def run_all(
    paths: Sequence[Path], extensions: Sequence[str] = ()
) -> Generator[tuple[Path, NotebookNode], None, None]:
    """Each notebook as it finishes. If any fails, this exits once the rest are done."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
    jobs = {pool.submit(_run, path, extensions): path for path in paths}
    faults = []
    try:
        for job in as_completed(jobs):
            try:
                yield jobs[job], job.result()
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as fault:
                faults.append(f"{jobs[job].name} did not run to its end. {fault}")
    finally:
        pool.shutdown(cancel_futures=True)
    if faults:
        sys.exit("\n" + "\n".join(faults))  # below the progress bar


def store_outputs(patterns: Sequence[str]) -> None:
    """PowerShell passes `book/*.ipynb` on as it is, so patterns are expanded here."""
    paths: list[Path] = []
    for pattern in patterns:
        found = sorted((ROOT / pattern).parent.glob(Path(pattern).name))
        if not found:
            sys.exit(f"There is no notebook {pattern}.")
        paths += found
    with progress_bar("Running notebooks", len(paths)) as bar:
        for path, notebook in run_all(paths):
            nbformat.write(notebook, path)
            bar.update()


def _run(path: Path, extensions: Sequence[str]) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    kernels.run(notebook, path.parent, extensions)
    _leave_out_styles(notebook)
    return notebook


def _leave_out_styles(notebook: NotebookNode) -> None:
    """A derivation brings its own, to be at home anywhere. The site links one copy."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if html := output.get("data", {}).get("text/html"):
                output.data["text/html"] = html.replace(STYLE_SHEET, "")
