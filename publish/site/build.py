"""Runs the notebooks that need it, and writes _build/html."""

import sys
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn

from publish.source.labels import Labels
from publish.source.outputs import run_all
from publish.source.pages import Page
from publish.sphinx.running import run_sphinx

from .staleness import CACHE, discard_outputs, discard_pages, record_pages

EXTENSIONS = [
    "publish.site.reading",
    "publish.site.practice.extension",
    "publish.site.progress",
]


def prepare(root: Path, pages: list[Page], labels: Labels) -> None:
    """Discard what is outdated, and fill the cache of outputs that Sphinx reads."""
    discard_outputs(root)
    discard_pages(root, pages, labels)
    cache = get_cache(root / CACHE)
    waiting: list[Path] = []
    for page in pages:
        try:
            cache.match_cache_notebook(page.notebook)
        except KeyError:
            waiting += root.glob(f"book/{page.name}.ipynb")
    for path, notebook in run_all(waiting, ["publish.site.practice.recorder"]):
        bundle = CacheBundleIn(notebook, str(path))
        cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)


def write_pages(root: Path, pages: list[Page], labels: Labels) -> Path:
    settings = {"nb_execution_cache_path": str(root / CACHE)}
    if not run_sphinx(root, root / "_build/html", EXTENSIONS, settings):
        sys.exit("The book was not finished: Sphinx reported the faults above.")
    record_pages(root, pages, labels)
    return root / "_build/html/index.html"
