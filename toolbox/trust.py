"""JupyterLab shows a live figure only in a notebook that its user has signed."""

from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary


def trust(paths: Iterable[Path]) -> None:
    """Sign the notebooks among files that we have just written ourselves."""
    notary = NotebookNotary()
    for path in paths:
        if path.suffix == ".ipynb":
            notary.sign(nbformat.read(path, as_version=4))
