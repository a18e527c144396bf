"""A reader's visit to a served book, and the things that they do there."""

import re
from contextlib import contextmanager
from threading import Thread

import pytest
from playwright.sync_api import expect

from publish.site.serve import server_for
from tests.publish.site.slow.accessibility import serious_faults

expect.set_options(timeout=60_000)

ONE_TRIAL_BOOK = pytest.mark.xdist_group("one trial book")
PHONE, DESKTOP = 390, 1280
CHAPTER = "book/03_three"
OUR_SCRIPTS = re.compile(r"(practice|progress|scratchpad)\.js")
SIDEWAYS = """() => Math.max(...[...document.querySelectorAll(
    "html, .bd-article-container, article, .practice-panel, .practice-problem")]
    .map(box => box.scrollWidth - box.clientWidth))"""
TWO_FRAMES = (
    "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
)


@contextmanager
def served(folder):
    """As on GitHub Pages, the book is served from below the root."""
    with server_for(folder.parent, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


@contextmanager
def visiting(browser, folder, name=CHAPTER, width=PHONE):
    """Yields the page, and its requests. None may leave the book, or send anything."""
    size = {"width": width, "height": 800}
    with (
        served(folder) as home,
        browser.new_context(
            viewport=size, reduced_motion="reduce", base_url=home
        ) as context,
    ):
        page, requests, errors = context.new_page(), [], []
        context.on("request", lambda request: requests.append(request))
        context.on("weberror", lambda error: errors.append(error.error.stack))
        page.goto(f"{name}.html")
        yield page, requests
        assert not [x for x in errors if OUR_SCRIPTS.search(x)]
        ours = home, "blob:", "data:"
        assert all(x.url.startswith(ours) or "favicon" in x.url for x in requests)
        assert all(x.method == "GET" for x in requests)


def begin(page, at=0):
    place = page.locator("[data-panel]").nth(at)
    place.get_by_role("button", name="Try it yourself").click()
    return place


def enter(place, typed, verdict):
    place.get_by_label("Your next line").fill(typed)
    place.get_by_label("Your next line").press("Enter")
    expect(place.get_by_role("status")).to_contain_text(verdict)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def answer(page, first, second, verdict):
    """The trial chapter's boxes."""
    place = page.locator("[data-boxes]")
    place.get_by_label("entry 1").fill(first)
    place.get_by_label("entry 2").fill(second)
    page.keyboard.press("Enter")
    expect(place.get_by_role("status")).to_contain_text(verdict)
    return place


def choose_colours(page, colours):
    page.emulate_media(color_scheme=colours)
    page.evaluate("x => { document.documentElement.dataset.theme = x }", colours)


def assert_suits_everyone(page):
    """As the page stands, in both colours and at both widths."""
    for width in DESKTOP, PHONE:
        page.set_viewport_size({"width": width, "height": 800})
        for colours in "dark", "light":
            choose_colours(page, colours)
            page.evaluate(TWO_FRAMES)
            assert serious_faults(page, "article") == [], (width, colours)
        assert page.evaluate(SIDEWAYS) <= 1
