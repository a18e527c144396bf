"""Presents each deck with RISE, in Chromium, from a server on this machine."""

import re
from itertools import islice

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from publish.slides.decks import OUTLINES, RISE, write_slides
from publish.source.pages import read_pages
from tests.browsers import jupyterlab

pytestmark = pytest.mark.xdist_group("slides-in-browser")
expect.set_options(timeout=60_000)

SLIDES = ".slides > section > section"
PRESENT = ".slides > section.present > section"
# Hidden fragments keep their place, so one look covers the slide at its fullest.
OVERFLOW = """slide => [...slide.querySelectorAll(
    ".jp-Cell, .cm-scroller, .line, .premise > span, mjx-math, .katex-html, pre")]
  .filter(part => part.checkVisibility() && !part.closest("mjx-assistive-mml"))
  .filter(part => {
    const box = part.getBoundingClientRect();
    const is_cut = part.clientWidth > 0 && part.scrollWidth > part.clientWidth + 4;
    return is_cut || box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
  })
  .map(part => part.className || part.tagName)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, labels):
    folder = tmp_path_factory.mktemp("slides")
    write_slides(folder, read_pages(), labels)
    return folder


@pytest.fixture(scope="module")
def server(folder, tmp_path_factory):
    with jupyterlab(folder, tmp_path_factory.mktemp("jupyter")) as address:
        yield address.format("rise/{}.ipynb")


def present(page, url):
    page.goto(url)
    expect(page.locator(f"{PRESENT} h1")).to_be_visible()
    page.wait_for_function("document.querySelector('#rise-custom-css').sheet")


def slides(page):
    """Go through the deck with the space bar, stopping when each slide is complete."""
    for number in range(page.locator(SLIDES).count()):
        slide = page.locator(f"section.present > #slide-{number}-0")
        expect(slide).to_be_visible()
        expect(slide).not_to_contain_text(re.compile(r"\\\(|\$"), use_inner_text=True)
        waiting = slide.locator(".fragment:not(.visible)")
        for left in reversed(range(waiting.count())):
            page.keyboard.press("Space")
            assert waiting.count() == left
        yield slide
        page.keyboard.press("Space")


@pytest.mark.parametrize("outline", OUTLINES, ids=lambda path: path.stem)
def test_every_slide_fits_and_works(outline, server, page, outside):
    present(page, server.format(outline.stem))
    faults = {}
    for number, slide in enumerate(slides(page), start=1):
        if parts := slide.evaluate(OVERFLOW):
            faults[number] = parts
        for figure in slide.locator(".pca-figure").all():
            before = figure.inner_html()
            figure.locator("input, button").first.click()
            assert figure.inner_html() != before
            slide.locator("h2").click()
    assert faults == {}
    assert outside == []


def test_speaker_notes_and_live_code(folder, server, page, outside):
    present(page, server.format(OUTLINES[0].stem))
    cells = nbformat.read(folder / f"{OUTLINES[0].stem}.ipynb", 4).cells
    notes = next(cell.source for cell in cells if cell.cell_type == "raw")
    with page.expect_popup() as speaker:
        page.keyboard.press("s")
    expect(speaker.value.locator(".speaker-controls-notes .value")).to_have_text(notes)
    speaker.value.close()

    slide = next(s for s in slides(page) if s.locator(".cm-content:visible").count())
    slide.locator(".cm-content:visible").first.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("print(6 * 7000)")
    page.keyboard.press("Control+Enter")
    expect(slide.locator(".jp-OutputArea-output:visible").first).to_have_text("42000")
    assert outside == []


def test_opening_the_notes_keeps_the_slide(server, page):
    present(page, server.format(OUTLINES[0].stem))
    sixth = next(islice(slides(page), 5, None))
    title = sixth.locator("h2").inner_text()
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    current, upcoming = (
        speaker.frame_locator(f"#{name}-slide iframe").locator(PRESENT)
        for name in ("current", "upcoming")
    )
    expect(current).to_contain_text(title)
    expect(upcoming).to_have_id("slide-6-0")
    page.wait_for_timeout(2000)  # a preview reports a move after half a second
    expect(page.locator(PRESENT)).to_have_id("slide-5-0", timeout=1)
    speaker.keyboard.press("Space")
    expect(page.locator(PRESENT)).to_have_id("slide-6-0")


def test_overflow_is_noticed(folder, server, page):
    texts = {
        "# Fits": False,
        "Too tall\n\n" * 30: True,
        "$$" + "x + " * 60 + "x$$": True,
    }
    metadata = {"slideshow": {"slide_type": "slide"}}
    cells = [new_markdown_cell(text, metadata=metadata) for text in texts]
    kernel = read_pages()[1].notebook.metadata
    trial = new_notebook(cells=cells, metadata=kernel | {"rise": RISE})
    nbformat.write(trial, folder / "trial.ipynb")
    present(page, server.format("trial"))
    found = [bool(slide.evaluate(OVERFLOW)) for slide in slides(page)]
    assert found == list(texts.values())
