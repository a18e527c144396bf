"""A reader works through derivations in Chromium, with the real checker.

The page is a trial one, so that no edit to a chapter can outdate the lines typed here.
"""

import gzip
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from threading import Thread

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from publish.site.serve import server_for
from tests.publish.site.slow.places import NOTEBOOKS, places
from tests.publish.trial_book import write_trial_book
from toolbox import ROOT

pytestmark = pytest.mark.xdist_group("one trial book")
expect.set_options(timeout=60_000)

PHONE, DESKTOP = 390, 1280
BUILD = "import pathlib, sys, publish.site.build as site\n"
BUILD += "site.build(pathlib.Path(sys.argv[1]))"
LENGTH = """\
from pcalib.algebra import Exercise, Given, at_least, k, norm2, scalar, vector
from pcalib.algebra.settings import U, orthonormal_U

z, t = vector("z", k), scalar("t")
(
    Given(orthonormal_U)
    .start(norm2(U @ z))
    .equals(z.T @ U.T @ U @ z, why="a length is an inner product")
    .equals(z.T @ z, by=orthonormal_U)
)"""
BOUND = """\
mine = ...
bound = Exercise(Given(), at_least(t**2 + 2, 2 * t), stops=[2 * t + 1])
bound"""
SOLVED = """\
mine = (
    Given()
    .start(t**2 + 2)
    .at_least(2 * t + 1, gap=(t - 1) ** 2, why="drop a square")
    .at_least(2 * t, gap=1)
)
mine"""
CELLS = [
    new_code_cell(LENGTH, metadata={"tags": ["derivation", "hide-input"]}),
    new_markdown_cell(":::{exercise} Derive it\n:label: ex-bound\nShow this.\n:::"),
    new_code_cell(BOUND, metadata={"tags": ["starter", "algebra", "hide-input"]}),
    new_markdown_cell(":::{solution-start} ex-bound\n:class: dropdown\n:::"),
    new_code_cell(SOLVED, metadata={"tags": ["algebra"]}),
    new_code_cell("bound.mark(mine)", metadata={"tags": ["check", "hide-input"]}),
    new_markdown_cell(":::{solution-end}\n:::"),
]
SIDEWAYS = """() => Math.max(...[...document.querySelectorAll(
    "html, .bd-article-container, article, .practice-panel")]
    .map(box => box.scrollWidth - box.clientWidth))"""


@pytest.fixture(scope="module")
def runtime(site):
    if not (site / "practice/runtime").exists():
        pytest.fail("The checker has not been built. Run `make checker` first.")
    return site / "practice/runtime"


@pytest.fixture(scope="module")
def trial(runtime, tmp_path_factory):
    root = write_trial_book(tmp_path_factory.mktemp("trial"))
    notebook = nbformat.read(root / "book/03_three.ipynb", as_version=4)
    notebook.cells += CELLS
    nbformat.write(notebook, root / "book/03_three.ipynb")
    subprocess.run([sys.executable, "-c", BUILD, root], cwd=ROOT, check=True)
    shutil.copytree(runtime, root / "_build/html/practice/runtime")
    return root / "_build/html"


@contextmanager
def visiting(browser, folder, name="03_three", width=PHONE):
    """As on GitHub Pages, the book is served from below the root."""
    with server_for(folder.parent, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        size = {"width": width, "height": 800}
        try:
            with browser.new_context(viewport=size, reduced_motion="reduce") as context:
                page, requests, errors = context.new_page(), [], []
                context.on("request", lambda request: requests.append(request))
                page.on("pageerror", lambda error: errors.append(error.stack))
                page.goto(f"{home}book/{name}.html")
                yield page, requests
                assert not [x for x in errors if "practice.js" in x]
                assert all(
                    x.url.startswith((home, "blob:", "data:")) or "favicon" in x.url
                    for x in requests
                )
                assert all(x.method == "GET" for x in requests)
        finally:
            server.shutdown()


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


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_reader_slips_recovers_and_finishes(browser, trial, width):
    with visiting(browser, trial, width=width) as (page, requests):
        printed = page.get_by_text("a length is an inner product").locator(
            "visible=true"
        )
        expect(printed).to_have_count(1)
        assert not [x for x in requests if "/practice/" in x.url]
        place = begin(page)
        line, status = place.get_by_label("Your next line"), place.get_by_role("status")
        expect(place.get_by_role("progressbar")).to_be_visible()
        expect(line).to_be_focused()
        expect(printed).to_have_count(0)

        for key in "z", "transpose", "U", "transpose":
            press(place, key)
        expect(line).to_have_value("z' U' ")
        expect(place.locator(".practice-preview mjx-msup")).to_have_count(2)

        enter(place, "z'z", "show the steps")
        enter(place, "2 z’z", "This is false.")
        assert "The line above is" in status.inner_text()
        assert status.locator("mjx-container").count() >= 5
        assert page.evaluate(SIDEWAYS) <= 1
        enter(place, "(U z <img src=x>", "This cannot be read.")
        assert status.locator("mark").inner_text() == "<"
        assert status.locator("pre").text_content() == "(U z <img src=x>"
        enter(place, "tr(U z z^T U^T)", "It follows.")  # not the book's line
        press(place, "Take back a line")
        expect(line).to_have_value("tr(U z z^T U^T)")
        press(place, "Hint")
        expect(status).to_contain_text("a length is an inner product")
        enter(place, "= z' U' U z", "It follows.")

        line.fill("z’")
        page.reload()
        expect(place.get_by_role("listitem")).to_have_count(2)
        expect(line).to_have_value("z’")
        enter(place, "z’z", "You have finished")
        expect(place.get_by_role("listitem").last).to_contain_text("since")
        assert place.locator("mjx-merror").count() == 0
        press(place, "Close")
        expect(printed).to_have_count(1)


def test_an_inequality_takes_a_gap_and_keeps_to_its_stops(browser, trial):
    with visiting(browser, trial) as (page, _):
        place = begin(page, 1)
        enter(place, "<= 2t + 1", "This is false.")
        enter(place, ">= 3/4 t^2 + t + 1", "could not be proved")
        place.get_by_label("The gap").fill("(t/2 - 1)^2")
        press(place, "Check")
        expect(place.get_by_role("status")).to_contain_text("It follows.")
        press(place, "Take back a line")
        place.get_by_label("The gap").fill("")
        enter(place, "(t - 1)^2 + 2t + 1", "It follows.")
        enter(place, "≥ 2t", "missed a stop")
        press(place, "The book's line")
        expect(place.get_by_label("Your next line")).to_have_value("≥ 2 t + 1")
        page.keyboard.press("Enter")
        expect(place.locator(".practice-passed")).to_have_count(1)
        enter(place, "2t", "You have finished")


def test_a_failed_download_and_a_runaway_line_can_be_tried_again(browser, trial):
    with visiting(browser, trial) as (page, _):
        page.clock.install()
        packed = trial / "practice/runtime/python.zip"
        whole = packed.read_bytes()
        packed.write_bytes(whole[:1000])
        try:
            place = begin(page)
            status = place.get_by_role("status")
            expect(status).to_contain_text("could not be downloaded")
            enter(place, "z'U'Uz", "could not be downloaded")
        finally:
            packed.write_bytes(whole)
        press(place, "Try again")
        expect(status).to_contain_text("It follows.")

        runaway = "(z'z + d + k + 1)^12/(z'z + d + k + 1)^11 - d - k - 1"
        enter(place, runaway, "Checking")
        page.clock.fast_forward(16_000)
        expect(status).to_contain_text("took too long")
        enter(place, "z'z", "You have finished")


def test_a_copy_without_the_checker_says_so_and_uncovers(browser, trial, tmp_path):
    bare = shutil.ignore_patterns("runtime")
    copy = shutil.copytree(trial, tmp_path / "copy", ignore=bare)
    with visiting(browser, copy) as (page, _):
        place = begin(page)
        expect(place.get_by_role("status")).to_contain_text("make serve")
        press(place, "Uncover the lines instead")
        press(place, "Show the next line")
        expect(place.get_by_role("listitem")).to_have_count(2)


@pytest.mark.parametrize("at", [0, 1], ids=["derivation", "exercise"])
def test_from_a_file_the_lines_are_uncovered_by_keyboard(browser, trial, at):
    with browser.new_page() as page:
        page.goto((trial / "book/03_three.html").as_uri())
        place = begin(page, at)
        for count in 1, 2:
            expect(place.get_by_role("listitem")).to_have_count(count)
            expect(place.get_by_role("button", name="next line")).to_be_focused()
            page.keyboard.press("Enter")
        expect(place.get_by_role("listitem")).to_have_count(3)
        page.keyboard.press("Enter")
        expect(place.get_by_role("button", name="Try it yourself")).to_be_focused()


def test_the_books_longest_exercise_can_be_finished(browser, site, runtime):
    _, name, at = max(
        (len(panel["steps"]), name, at)
        for name in NOTEBOOKS
        for at, panel in enumerate(places(site, name, "panel"))
        if panel["isExercise"]
    )
    with visiting(browser, site, name) as (page, _):
        place = begin(page, at)
        for step in places(site, name, "panel")[at]["steps"]:
            rows = place.get_by_role("listitem")
            expect(place.get_by_label("Your next line")).to_be_empty()
            count = rows.count()
            enter(place, step["typed"], "It follows.")
            expect(rows).to_have_count(count + 1)
        expect(place.get_by_role("status")).to_contain_text("You have finished")
        assert page.evaluate(SIDEWAYS) <= 1


def test_the_downloads_are_within_their_budgets(site, runtime):
    def packed(data):
        return len(gzip.compress(data))

    pages = max(x.stat().st_size for x in site.glob("practice/pages/*"))
    assert sum(x.stat().st_size for x in runtime.iterdir()) + pages <= 16e6
    assets = sum(packed(x.read_bytes()) for x in site.glob("_static/practice.*"))
    for name in NOTEBOOKS:
        inline = places(site, name, "panel") + places(site, name, "boxes")
        assert assets + packed(json.dumps(inline).encode()) <= 25_000, name


def test_without_npm_the_build_says_so(tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "html/index.html").touch()
    code = "import pathlib, sys, publish.site.practice.runtime.__main__ as checker\n"
    code += "checker.install(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-c", code, tmp_path]
    result = subprocess.run(command, cwd=ROOT, env={"PATH": ""}, capture_output=True)
    assert result.returncode and b"needs Node.js" in result.stderr
