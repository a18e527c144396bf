"""Offers the workbook on the site: each notebook, the wheel, and all of it in a zip."""

import os
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from publish.source.pages import workbook_filename
from publish.sphinx.tree import html, is_cell
from toolbox.wheel import wheel_name

HOW_TO_RUN = "how-to-run-a-chapter"  # a section of the welcome page


def setup(app: Sphinx) -> None:
    app.connect("config-inited", tell_templates)
    app.connect("doctree-resolved", offer_notebook)


def tell_templates(app: Sphinx, config: Config) -> None:
    """As settings, so that Sphinx writes every page again when one of them changes."""
    config.html_context.update(wheel=wheel_name(), repository=repository())


def repository() -> str:
    """Its address is known only when GitHub builds the site."""
    name = os.environ.get("GITHUB_REPOSITORY")
    server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
    return f"{server}/{name}" if name else ""


def offer_notebook(app: Sphinx, page: nodes.document, docname: str) -> None:
    if not page.next_node(is_cell):
        return
    root = "../" * docname.count("/")
    notebook = f"{root}workbook/{workbook_filename(Path(docname).name)}"
    library = f"{root}workbook/{app.config.html_context['wheel']}"
    if section := page.ids.get(HOW_TO_RUN):
        links = [
            _download(f"{root}workbook.zip", "the whole workbook (zip)"),
            _download(library, "the library (wheel)"),
            _download(notebook, "this page's notebook"),
        ]
    else:
        section = page.next_node(nodes.section)
        welcome = app.builder.get_relative_uri(docname, app.config.root_doc)
        links = [
            _download(notebook, "notebook"),
            _download(library, "library"),
            f'<a href="{welcome}#{HOW_TO_RUN}">how to run them</a>',
        ]
    offer = f"Download: {' · '.join(links)}. A cell of code needs those above it."
    section.insert(1, html(f'<p class="downloads">{offer}</p>'))


def _download(address: str, words: str) -> str:
    return f'<a href="{address}" download>{words}</a>'
