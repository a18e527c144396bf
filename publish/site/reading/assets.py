"""Gives the site its own scripts, and the licences of those that it borrows."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from publish.site.licensing import gathered

SITE = Path(__file__).parents[1]
ON_EVERY_PAGE = "punctuation.js", "formulas.js", "controls.js", "landing.js"
BORROWED_FROM = [
    "sphinx",
    "sphinx-book-theme",
    "pydata-sphinx-theme",
    "sphinx-copybutton",
    "sphinx-togglebutton",
    "sphinx-exercise",
    "sphinx-proof",
    "myst-nb",
    "pygments",
]


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_scripts)
    app.connect("build-finished", write_licences)


def add_scripts(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(SITE / "static"))
    for name in ON_EVERY_PAGE:
        app.add_js_file(name, priority=800)


def write_licences(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        text = gathered(SITE / "licences", BORROWED_FROM)
        Path(app.outdir, "_static/LICENCES.txt").write_text(text, "utf-8")
