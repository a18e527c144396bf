"""Sphinx as the website and the PDF both use it. This is an extension too."""

from sphinx.application import Sphinx

PARTS = "arrangement", "numbers", "places", "duration"


def setup(app: Sphinx) -> None:
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
