"""The stored pages suit a fine screen and a phone."""

import base64
import io
import re

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image, PngImagePlugin

from publish.site.reading.sizing import LEAST_LETTERING
from publish.source.pages import ROOT, figure_of, read_pages, tags_of

PHONE = 390


def plots(notebook):
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                yield cell, Image.open(io.BytesIO(base64.b64decode(png)))


def sharp(notebook):
    for cell, image in plots(notebook):
        if image.info.get("dpi", [0])[0] < 219 or "Lettering" not in image.info:
            yield f"{figure_of(cell).get('name')}: call use_style(), and store it again"


def lettering(notebook):
    for cell, image in plots(notebook):
        size = float(image.info.get("Lettering", "inf")) * min(PHONE / image.width, 0.5)
        if size < LEAST_LETTERING and "wide" not in tags_of(cell):
            yield (
                f"{figure_of(cell).get('name')}: {size:.1f} px on a phone. Narrow the "
                "figure or enlarge its smallest text, or tag it `wide` to let it scroll"
            )


def try_it(notebook):
    for index, cell in enumerate(notebook.cells):
        if "data-figure=" in str(cell.get("outputs")):
            texts = [x.source for x in notebook.cells[max(index - 2, 0) : index + 2]]
            if not re.search(r"(?m)^\*\*Try it\.\*\*", "\n".join(texts)):
                yield f"{figure_of(cell).get('name')} has no **Try it.** beside it"


RULES = [sharp, lettering, try_it]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("page", read_pages(), ids=lambda page: page.name)
def test_page_keeps_the_rule(page, rule):
    assert list(rule(page.notebook)) == []


def test_the_notebooks_stay_small():
    assert sum(path.stat().st_size for path in ROOT.glob("book/*.ipynb")) < 14e6


@pytest.mark.parametrize("page", read_pages(), ids=lambda page: page.name)
def test_the_style_of_derivations_is_not_stored_with_each(page):
    assert str(page.notebook).count(".derivation .step") <= 1, "Run `make outputs`."


def showing(data):
    return new_code_cell(outputs=[new_output("display_data", data)])


def plot(dpi, smallest):
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Lettering", str(smallest))
    Image.new("L", (1400, 9)).save(file, "png", dpi=(dpi, dpi), pnginfo=notes)
    return showing({"image/png": base64.b64encode(file.getvalue()).decode()})


@pytest.mark.parametrize(
    ("cell", "broken"),
    [
        (plot(220, 34), []),
        (plot(110, 34), [sharp]),
        (plot(220, 28), [lettering]),
        (showing({"text/html": '<div data-figure="a">'}), [try_it]),
    ],
)
def test_each_rule_can_fail(cell, broken):
    assert [rule for rule in RULES if list(rule(new_notebook(cells=[cell])))] == broken
