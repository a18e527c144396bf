"""Gives the bibliography's entries a role that their list may hold."""

from typing import Any

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", list_citations)


def list_citations(
    app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object
) -> None:
    """With the role that docutils writes, a screen reader finds the list empty."""
    if "body" in context:
        entry, item = 'role="doc-biblioentry"', 'role="listitem"'
        context["body"] = context["body"].replace(entry, item)
