"""A reader's work outlasts a second tab, a reload, a new edition and a new browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.paths import DATA
from tests.publish.site.slow.visits import (
    CHAPTER,
    ONE_TRIAL_BOOK,
    answer,
    begin,
    enter,
    press,
    visiting,
)

pytestmark = ONE_TRIAL_BOOK

# All of localStorage, after a visit to the trial chapter as commit 9a71d0a built it.
RELEASED = json.loads((DATA / "stored_by_0.2.json").read_text("utf-8"))
STORE = "items => Object.entries(items).forEach(x => localStorage.setItem(...x))"
STORED = "() => ({...localStorage})"
# As a page that is frozen in the background may be.
DEAF = "addEventListener('storage', event => event.stopImmediatePropagation())"


def second_tab(page, script=""):
    tab = page.context.new_page()
    tab.add_init_script(script)
    tab.goto(page.url)
    return tab


def save(page, folder):
    page.goto("progress.html")
    with page.expect_download() as download:
        press(page, "Save to a file")
    download.value.save_as(folder / download.value.suggested_filename)
    return Path(folder, download.value.suggested_filename).read_bytes()


def load(page, data, outcome):
    status = page.locator("#progress-file [role=status]")
    status.evaluate("status => status.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        press(page, "Load a file")
    chooser.value.set_files({"name": "work.json", "mimeType": "", "buffer": data})
    expect(status).to_contain_text(outcome)


def test_a_second_tab_shows_the_work_and_never_erases_it(browser, trial):
    with visiting(browser, trial) as (page, _):
        awake, asleep = second_tab(page), second_tab(page, DEAF)
        place = begin(page)
        enter(place, "z'U'Uz", "It follows.")
        enter(place, "z'z", "You have finished")
        answer(page, "1/2", "5/2", "Correct.")

        expect(awake.locator("[data-boxes] [role=status]")).to_contain_text("Correct.")
        for tab in awake, asleep:
            expect(begin(tab).get_by_role("listitem")).to_have_count(3)
        asleep.get_by_label("entry 1").fill("7")
        page.reload()
        expect(place.get_by_role("status")).to_contain_text("You have finished")
        boxes = page.locator("[data-boxes]")
        expect(boxes.get_by_label("entry 1")).to_have_value("7")
        press(boxes, "Show another attempt")
        expect(boxes.get_by_label("entry 2")).to_have_value("5/2")
        expect(boxes.get_by_role("status")).to_contain_text("Correct.")

        press(place, "Start again")
        expect(place.get_by_role("listitem")).to_have_count(1)
        press(place, "Show another attempt")
        expect(place.get_by_role("listitem")).to_have_count(3)


def test_a_right_answer_is_still_marked_after_a_reload(browser, trial):
    with visiting(browser, trial) as (page, _):
        boxes = answer(page, "(0.5, 2.5)", "", "Correct.")
        page.reload()
        expect(boxes.get_by_role("status")).to_contain_text("Correct.")
        boxes.get_by_label("entry 1").fill("0.6")
        page.reload()
        expect(boxes.get_by_label("entry 2")).to_have_value("2.5")
        expect(boxes.get_by_role("status")).to_be_empty()


@pytest.mark.parametrize("ending", [".html", ""], ids=["page.html", "page"])
def test_what_version_0_2_stored_opens_whole(browser, trial, ending):
    stored = {key.replace(".html", ending): x for key, x in RELEASED.items()}
    with visiting(browser, trial, "accessibility") as (page, _):
        page.evaluate(STORE, stored)
        if ending:
            page.goto("progress.html")
            totals = page.locator("#progress-totals")
            expect(totals).to_contain_text(
                "Derivations: 1 of 2 finished (1 from before)"
            )
            expect(totals).to_contain_text("Exercises: 1 of 1 solved")
        page.goto(f"{CHAPTER}.html")
        expect(page.get_by_label("entry 1")).to_have_value("1/2")
        expect(page.get_by_label("entry 2")).to_have_value("2,5")
        expect(page.locator("[data-boxes] [role=status]")).to_contain_text("Correct.")
        expect(begin(page).get_by_role("listitem")).to_have_count(3)
        begun = page.locator("[data-panel]").nth(1)
        expect(begun.get_by_label("Your next line")).to_have_value("≥ 2t +")
        if ending:
            press(begun, "Take back a line")
            expect(begun.get_by_label("The gap")).to_have_value("(t/2 - 1)^2")
            press(begun, "Check")
            expect(begun.get_by_role("status")).to_contain_text("It follows.")


def test_lines_that_a_new_edition_rejects_or_has_no_place_for_are_kept(browser, trial):
    key, text = next(x for x in RELEASED.items() if "t/2" in x[1])
    stored = {key: text.replace(">= 3/4", ">= 5/4"), f"{key}0": text}
    with visiting(browser, trial, "accessibility") as (page, _):
        page.evaluate(STORE, stored)
        page.goto(f"{CHAPTER}.html")
        place = page.locator("[data-panel]").nth(1)
        place.get_by_label("Your next line").focus()
        expect(place.get_by_role("status")).to_contain_text("The book has changed.")
        expect(place.get_by_role("button", name="another attempt")).to_be_visible()
        assert "≥ 2t +" in str(page.evaluate(STORED))
        page.goto("progress.html")
        expect(page.locator("#progress-stray")).to_contain_text(">= 3/4 t^2 + t + 1")


def test_a_file_merges_with_another_browsers_work(browser, trial, tmp_path):
    with visiting(browser, trial, "accessibility") as (home, _):
        home.evaluate(STORE, RELEASED)
        saved = save(home, tmp_path)
    with visiting(browser, trial) as (page, _):
        boxes = answer(page, "1", "2", "Add them up")
        page.goto("progress.html")
        load(page, saved, "3 items")
        expect(page.locator("#progress-totals")).to_contain_text("1 of 2 finished")
        # As Notepad saves it, and as an editor tidies it.
        tidied = json.dumps(json.loads(saved), indent=2, sort_keys=True)
        load(page, tidied.replace("\n", "\r\n").encode("utf-8-sig"), "nothing new")

        page.goto(f"{CHAPTER}.html")
        expect(page.get_by_label("Your next line")).to_have_value("≥ 2t +")
        expect(boxes.get_by_label("entry 1")).to_have_value("1/2")
        press(boxes, "Show another attempt")
        expect(boxes.get_by_label("entry 1")).to_have_value("1")


def test_a_file_that_cannot_be_loaded_changes_nothing(browser, trial, tmp_path):
    with visiting(browser, trial, "accessibility") as (home, _):
        home.evaluate(STORE, RELEASED)
        saved = save(home, tmp_path)
    with visiting(browser, trial) as (page, _):
        answer(page, "1", "2", "Add them up")
        page.goto("progress.html")
        before = page.evaluate(STORED)
        for data, outcome in [
            (saved[:-40], "damaged"),
            (saved.replace(b"1/2", b"1/3"), "damaged"),
            (saved.replace(b'"lines":[]', b'"lines":7'), "damaged"),
            (saved.replace(b'"version":1', b'"version":2'), "later edition"),
            (b"", "not a file of work"),
            (b'{"cells": []}', "not a file of work"),
        ]:
            assert data != saved
            load(page, data, outcome)
            assert page.evaluate(STORED) == before

        # There is room for the first of its records, and not for all.
        page.evaluate("""() => {
            for (let size = 1 << 22, n = 0; size; n++) {
                try { localStorage.setItem(n, "x".repeat(size)); } catch { size >>= 1; }
            }
            localStorage.setItem(0, localStorage[0].slice(700));
        }""")
        names = "() => Object.entries(localStorage).filter(([x]) => isNaN(x)).sort()"
        before = page.evaluate(names)
        load(page, saved, "full")
        assert page.evaluate(names) == before


def test_stored_tex_cannot_become_a_link(browser, trial):
    link = r"\\href{https://book.invalid}{z}"
    stored = {key: x.replace("U z", link) for key, x in RELEASED.items()}
    assert stored != RELEASED
    with visiting(browser, trial, "accessibility") as (page, _):
        page.evaluate(STORE, stored)
        page.goto(f"{CHAPTER}.html")
        place = begin(page)
        expect(place.get_by_role("listitem")).to_have_count(3)
        assert place.locator("[href]").count() == 0


def test_a_browser_that_keeps_nothing_says_so(browser, trial):
    blocked = "Object.defineProperty(Storage.prototype, 'setItem', {value: null})"
    with visiting(browser, trial) as (page, _):
        page.evaluate(blocked)
        boxes = answer(page, "1/2", "5/2", "Correct.")
        expect(boxes).to_contain_text("not keeping your work")
