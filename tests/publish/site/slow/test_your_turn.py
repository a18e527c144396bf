"""A reader works through derivations in Chromium, with the real checker."""

import gzip
import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.publish.site.slow.places import NOTEBOOKS, places
from tests.publish.site.slow.visits import (
    ONE_TRIAL_BOOK,
    SIDEWAYS,
    assert_suits_everyone,
    begin,
    enter,
    press,
    visiting,
)
from toolbox import ROOT

pytestmark = ONE_TRIAL_BOOK


def test_a_reader_slips_recovers_and_finishes(browser, trial):
    with visiting(browser, trial) as (page, requests):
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
        assert_suits_everyone(page)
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


def test_an_inequality_takes_a_gap_and_its_stops_are_ticked(browser, trial):
    with visiting(browser, trial) as (page, _):
        place = begin(page, 1)
        enter(place, "<= 2t + 1", "This is false.")
        enter(place, ">= -t^6 + 2t^3 + 2t", "could not be proved")
        place.get_by_label("The gap").fill("(t^3 - 1)^2 + (t - 1)^2")
        press(place, "Check")
        expect(place.get_by_role("status")).to_contain_text("It follows.")
        press(place, "Take back a line")
        place.get_by_label("The gap").fill("")
        enter(place, "(t - 1)^2 + 2t + 1", "It follows.")
        press(place, "The book's line")
        expect(place.get_by_label("Your next line")).to_have_value("≥ 2 t + 1")
        page.keyboard.press("Enter")
        expect(place.locator(".practice-passed")).to_have_count(1)
        enter(place, "2t", "Do you mean")
        enter(place, ">= 2t", "You have finished")


def test_a_failed_download_and_a_runaway_line_can_be_tried_again(browser, trial):
    with visiting(browser, trial) as (page, _):
        page.clock.install()
        packed = trial / "practice/runtime/python.zip.bin"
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
    with visiting(browser, site, f"book/{name}") as (page, _):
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
    code = "import pathlib, sys, publish.site.practice.runtime.install as checker\n"
    code += "checker.install(pathlib.Path(sys.argv[1]))"
    command = [sys.executable, "-c", code, tmp_path]
    result = subprocess.run(command, cwd=ROOT, env={"PATH": ""}, capture_output=True)
    assert result.returncode and b"needs Node.js" in result.stderr
