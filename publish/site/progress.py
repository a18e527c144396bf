"""A Sphinx extension that counts each page once it has run, and once it is written."""

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from toolbox.progress import progress_bar


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", count_pages)


def count_pages(app: Sphinx, env: BuildEnvironment, names: list[str]) -> None:
    bar = progress_bar("Running, then writing, each page", 2 * len(names))

    def count_read(app: Sphinx, page: object) -> None:
        bar.update()

    def count_written(app: Sphinx, name: str, *_: object) -> None:
        bar.update(name in names)

    app.connect("doctree-read", count_read)
    app.connect("html-page-context", count_written)
    app.connect("build-finished", lambda *_: bar.close())
