"""Gives each plot its room before it loads, and a width at which it can be read."""

from pathlib import Path

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx

from publish.sphinx.tree import html, is_cell

LEAST_LETTERING = 9  # CSS pixels


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", size_plots)


def size_plots(app: Sphinx, page: nodes.document, docname: str) -> None:
    for cell in page.findall(is_cell):
        for plot in list(cell.findall(nodes.image)):
            width = plot.attributes.pop("width", None)
            plot.attributes.pop("height", None)
            plot["loading"] = "lazy"
            style = _style(Path(app.srcdir, plot["uri"]), width)
            opening = html(f'<div class="plot" style="{style}">')
            plot.parent.replace(plot, [opening, plot, html("</div>")])


def _style(path: Path, width: str | None) -> str:
    with Image.open(path) as image:
        across, down = image.size
        # pcalib.figures records the size of the smallest text, in the file's pixels.
        lettering = float(image.info.get("Lettering", "inf"))
    least = across * LEAST_LETTERING / lettering
    shape = f"--width: {width or across}px; --shape: {across / down:.4f}"
    return f"{shape}; --least: {least:.0f}px"
