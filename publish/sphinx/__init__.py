"""Sphinx as the website and the PDF both use it. This is an extension too."""

from pybtex.backends.plaintext import Backend
from pybtex.plugin import register_plugin
from sphinx.application import Sphinx

PARTS = "arrangement", "numbers", "places", "duration"


def setup(app: Sphinx) -> None:
    # Unregistered, it is sought among all installed packages for each citation.
    register_plugin("pybtex.backends", "plaintext", Backend, force=True)
    for part in PARTS:
        app.setup_extension(f"{__name__}.{part}")
