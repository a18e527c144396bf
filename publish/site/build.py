"""Runs the notebooks that need it, and writes _build/html."""

import sys
from contextlib import closing
from pathlib import Path

from publish.source.labels import Labels
from publish.source.pages import Page
from publish.sphinx.running import run_sphinx

from .execution import Runner
from .staleness import CACHE, discard_outputs, discard_pages, record_pages

EXTENSIONS = [
    "publish.site.execution",
    "publish.site.reading",
    "publish.site.practice.extension",
    "publish.site.progress",
]


def discard_outdated(root: Path, pages: list[Page], labels: Labels) -> None:
    discard_outputs(root)
    discard_pages(root, pages, labels)


def write_pages(root: Path, pages: list[Page], labels: Labels) -> Path:
    with closing(Runner(root, pages)) as runner:
        settings = {
            "nb_execution_cache_path": str(root / CACHE),
            # Sphinx pickles its settings, but for those that are plain functions.
            "wait_for_outputs": lambda docname: runner.wait_for(docname),
        }
        if not run_sphinx(root, root / "_build/html", EXTENSIONS, settings):
            sys.exit("The book was not finished: Sphinx reported the faults above.")
    record_pages(root, pages, labels)
    return root / "_build/html/index.html"
