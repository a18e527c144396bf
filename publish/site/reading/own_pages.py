"""The pages that only the website has. Each is written from a template of its name."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.config import Config


class OwnPage(NamedTuple):
    name: str
    title: str
    summary: str  # what a search reads, and shows


OWN_PAGES = [
    OwnPage(
        "progress",
        "Your progress",
        "What you have finished and solved, what to do next, and a mixed set of "
        "problems for revision. Save your work to a file, and load it elsewhere.",
    ),
    OwnPage(
        "scratchpad",
        "Scratchpad",
        "Type a derivation of your own, and have it checked. Copy its LaTeX, or a link "
        "that sets it as a question with hidden lines.",
    ),
    OwnPage(
        "accessibility",
        "Accessibility",
        "What has been tried with a keyboard, a phone, dark mode and screen readers.",
    ),
]


def setup(app: Sphinx) -> None:
    app.connect("config-inited", tell_templates)
    app.connect("html-collect-pages", collect)
    app.connect("html-page-context", load_mathjax)


def tell_templates(app: Sphinx, config: Config) -> None:
    config.html_context["own_pages"] = [(x.name, x.title) for x in OWN_PAGES]


def collect(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    for page in OWN_PAGES:
        yield page.name, {"title": page.title}, f"{page.name}.html"


def load_mathjax(
    app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object
) -> None:
    """Sphinx loads it only where the source has a formula. These make their own."""
    if name in ("progress", "scratchpad", "search"):
        settings = json.dumps(app.config.mathjax3_config)
        app.add_js_file(None, body=f"window.MathJax = {settings}")
        app.add_js_file(app.config.mathjax_path, loading_method="defer")
