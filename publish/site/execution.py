"""Fills the cache of outputs while Sphinx reads, since Sphinx uses only one core.

As an extension, this holds each page back until its notebook has run.
"""

from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from sphinx.application import Sphinx

from publish.source.outputs import run_all
from publish.source.pages import Page

from .staleness import CACHE


class Runner:
    """Runs the notebooks that the cache lacks, in the order that Sphinx reads them."""

    def __init__(self, root: Path, pages: list[Page]) -> None:
        self.root, self.cache = root, get_cache(root / CACHE)
        self.waiting: set[Path] = set()
        for page in pages:
            try:
                self.cache.match_cache_notebook(page.notebook)
            except KeyError:
                self.waiting.update(root.glob(f"book/{page.name}.ipynb"))
        recorder = "publish.site.practice.recorder"
        self.finished = run_all(sorted(self.waiting), [recorder])

    def wait_for(self, docname: str) -> None:
        while self.root / f"{docname}.ipynb" in self.waiting:
            path, notebook = next(self.finished)
            bundle = CacheBundleIn(notebook, str(path))
            self.cache.cache_notebook_bundle(
                bundle, check_validity=False, overwrite=True
            )
            self.waiting.remove(path)

    def close(self) -> None:
        """Start no further notebook."""
        self.finished.close()


def setup(app: Sphinx) -> None:
    app.add_config_value("wait_for_outputs", None, rebuild="")
    app.connect("source-read", hold_back)


def hold_back(app: Sphinx, docname: str, source: list[str]) -> None:
    app.config.wait_for_outputs(docname)
