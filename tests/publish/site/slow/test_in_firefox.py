"""A short run of the practice tests in Firefox, by keyboard alone."""

import json

import pytest

from tests.publish.site.slow.firefox import ENTER, firefox
from tests.publish.site.slow.places import places
from tests.publish.site.slow.test_another_one import drawn
from tests.publish.site.slow.test_keeping import RELEASED, STORE
from tests.publish.site.slow.visits import CHAPTER, ONE_TRIAL_BOOK, served

pytestmark = ONE_TRIAL_BOOK
TAB = "\ue004"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("firefox")


@pytest.fixture(scope="module")
def reader(home):
    with firefox(home) as reader:
        yield reader


def test_a_derivation_is_checked_and_kept_from_a_second_tab(reader, trial):
    with served(trial) as site:
        first, second = reader.tab, reader.new_tab()
        for tab in second, first:
            reader.turn_to(tab)
            reader.go(f"{site}{CHAPTER}.html")
        reader.press("[data-panel]", "Try it yourself")
        reader.type("textarea", f"z'U'Uz{ENTER}")
        reader.see("[role=status]", "It follows.")
        reader.type("textarea", f"2z'z{ENTER}")
        reader.see("[role=status]", "This is false.")
        reader.until("(document.querySelector('textarea').select(), true)")
        reader.type("textarea", f"z'z{ENTER}")
        reader.see("[role=status]", "You have finished")

        reader.turn_to(second)
        reader.see("[data-panel]", "Finished")
        reader.press("[data-panel]", "Try it yourself")
        reader.see("[role=status]", "You have finished")
        reader.go(f"{site}progress.html")
        reader.see("#progress-totals", "1 of 2 finished (1 without help)")


def test_the_scratchpad_checks_notes_and_makes_a_link(reader, trial):
    with served(trial) as site:
        reader.go(f"{site}scratchpad.html")
        reader.press("article", "Hidden lines")
        reader.see("[role=status]", "Checked")
        link = reader.until(f"{reader.find('textarea', '#question=')}?.value")["value"]
        reader.go(f"{site}accessibility.html")
        reader.go(link)
        reader.see("article label", "Hidden line 2")


def test_old_work_is_saved_to_a_file_and_loaded(reader, trial, home):
    with served(trial) as site, served(trial) as elsewhere:
        reader.go(f"{site}accessibility.html")
        reader.until(f"(({STORE})({json.dumps(RELEASED)}), true)")
        reader.go(f"{site}progress.html")
        reader.press("#progress-file", "Save to a file")
        reader.go(f"{elsewhere}progress.html")
        reader.see("#progress-totals", "Exercises: 0 of 1")
        reader.choose_file(reader.download(home, "pca-work-*.json"))
        reader.see("#progress-totals", "Exercises: 1 of 1")
        reader.go(f"{elsewhere}{CHAPTER}.html")
        reader.see("textarea", "≥ 2t +")


def test_from_a_file_boxes_and_problems_are_marked(reader, trial):
    address = (trial / f"{CHAPTER}.html").as_uri()
    reader.go(address)
    reader.type("[data-boxes] input", f"1/2{TAB}2 1/2{ENTER}")
    reader.see("[data-boxes] [role=status]", "Correct.")
    family = places(trial, "03_three", "family")[0]
    reader.press("[data-family]", family["title"])
    values = [x for part in drawn(family["id"])[0].parts for x in part.value]
    reader.type("[data-family] input", TAB.join(map(str, values)) + ENTER)
    reader.see("[data-family] [role=status]", "Correct.")
    reader.go(address)
    reader.see("[data-boxes] [role=status]", "Correct.")
    reader.press("[data-family]", "Another one")
    reader.see(".practice-title", "(2 of")
