"""The role {duration}`chapter`, which says how long the chapter takes."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from publish.source.duration import duration_of
from publish.source.pages import read_page


class Duration(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        page = read_page(Path(self.env.srcdir, self.env.docname))
        return [nodes.Text(duration_of(page))], []


def setup(app: Sphinx) -> None:
    app.add_role("duration", Duration())
