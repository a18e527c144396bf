"""A Sphinx extension that fits the pages for reading, and for finding things in."""

from pathlib import Path

from sphinx.application import Sphinx

PARTS = "assets", "sizing", "search", "downloads", "own_pages", "roles"


def setup(app: Sphinx) -> None:
    app.config.templates_path.append(str(Path(__file__).with_name("templates")))
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
