"""The problem families on the page, and the page of progress that follows them."""

import json
import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from course.problems.catalogue import book_families
from publish.site.practice.families import VARIANTS
from tests.publish.site.slow.places import NOTEBOOKS, places
from tests.publish.site.slow.test_pages import TEX_ERRORS
from tests.publish.site.slow.visits import (
    CHAPTER,
    ONE_TRIAL_BOOK,
    PHONE,
    SIDEWAYS,
    answer,
    assert_suits_everyone,
    begin,
    enter,
    press,
    visiting,
)

FAMILIES = {family.name: family for family in book_families()}
ANSWER = """(place, trials) => trials.map(parts => {
    place.querySelectorAll("fieldset").forEach((part, at) => {
        const boxes = part.querySelectorAll("input");
        if (boxes[0].type === "radio") boxes[parts[at][0]].checked = true;
        else boxes.forEach((box, entry) => { box.value = parts[at][entry]; });
    });
    place.querySelector(".practice-main").click();
    const status = place.querySelector("[role=status]");
    return [...status.querySelectorAll(":scope > div")].map(part => part.textContent);
})"""


def drawn(name, count=1):
    return list(islice(FAMILIES[name].draws("site", "practice"), count))


def give(place, parts):
    """Returns what is said of each part, which is nothing if all are right."""
    return place.evaluate(ANSWER, [parts])[0]


def right(problem):
    return [part.value for part in problem.parts]


def open_family(page, at=0):
    place = page.locator("[data-family]").nth(at)
    name = json.loads(place.get_attribute("data-family"))["id"]
    place.get_by_role("button").click()
    expect(place.locator(".practice-title")).to_be_focused()
    return place, name


def test_each_family_is_offered_in_its_chapter_with_problems_for_practice(site):
    for name, page in NOTEBOOKS.items():
        offered = [x["id"] for x in places(site, name, "family")]
        assert offered == [x.name for x in book_families() if x.chapter == page.chapter]
    for name in FAMILIES:
        script = (site / f"problems/{name}.js").read_text("utf-8")
        problems = json.loads(script.partition("] = ")[2].rstrip(";\n"))
        assert len({x["id"] for x in problems}) == len(problems) >= VARIANTS / 2
        assert problems[0]["id"] == drawn(name)[0].fingerprint


def trials_for(part):
    yield from (part.value, *(slip.value for slip in part.slips))
    if not part.options:
        yield tuple(-x for x in part.value)
        yield tuple(round(x, 2) for x in part.value)
        for margin in 0.99 * part.tolerance, 1.01 * part.tolerance:
            yield (*part.value[:-1], part.value[-1] + margin)


def test_every_family_is_marked_as_on_paper_and_fits_a_phone(browser, site, tmp_path):
    """From a file, in a copy of a short page that offers them all."""
    offers = "".join(
        re.findall(
            r'<div class="practice" [^>]* data-family=.*?</div>',
            "".join(x.read_text("utf-8") for x in site.glob("book/*.html")),
        )
    )
    short = site / "progress.html"
    text = short.read_text("utf-8").replace(
        "_static/progress.js", "_static/practice.js"
    )
    text = text.replace("<head>", f'<head><base href="{short.as_uri()}">')
    (tmp_path / "all.html").write_text(text.replace("</h1>", f"</h1>{offers}"), "utf-8")
    with browser.new_page(viewport={"width": PHONE, "height": 800}) as page:
        page.goto((tmp_path / "all.html").as_uri())
        assert page.locator("[data-family]").count() == len(FAMILIES)
        for at in range(len(FAMILIES)):
            place, name = open_family(page, at)
            (problem,) = drawn(name)
            for number, part in enumerate(problem.parts):
                assert_marked_as_on_paper(place, problem, number, part)
            place.locator(".practice-help").last.evaluate("x => { x.hidden = false }")
            assert page.evaluate(TEX_ERRORS) == [], name
            assert page.evaluate(SIDEWAYS) <= 1, name
            assert "\\(" not in place.locator("form > :not([role])").first.inner_text()
            place.get_by_role("button", name="Close").dispatch_event("click")


def assert_marked_as_on_paper(place, problem, number, part):
    trials = list(trials_for(part))
    others = right(problem)
    answers = [[*others[:number], x, *others[number + 1 :]] for x in trials]
    for trial, said in zip(trials, place.evaluate(ANSWER, answers), strict=True):
        assert (said == []) == part.accepts(trial), (problem.family, trial)
        is_slip = any(
            part.distance(trial, x.value) <= part.tolerance for x in part.slips
        )
        assert ("known slip" in "".join(said)) == is_slip, (problem.family, trial)


@ONE_TRIAL_BOOK
def test_offline_a_slip_is_named_and_a_hint_comes_before_the_solution(browser, trial):
    with browser.new_page(reduced_motion="reduce") as page:
        page.goto((trial / f"{CHAPTER}.html").as_uri())
        place, name = open_family(page)
        first, second = drawn(name, 2)
        slip = first.parts[0].slips[0]
        said = give(place, [slip.value, *right(first)[1:]])
        assert slip.name.partition("$")[0] in said[0]
        solution = place.get_by_text("Worked solution").locator("visible=true")
        expect(solution).to_have_count(0)
        press(place, "Hint")
        press(place, "Worked solution")
        expect(place.locator(".practice-help:visible")).to_have_count(2)
        assert_suits_everyone(page)

        before = place.locator("form").inner_html()
        press(place, "Another one")
        expect(place.locator(".practice-title")).to_contain_text("(2 of")
        assert place.locator("form").inner_html() != before
        assert give(place, right(second)) == []
        page.reload()
        expect(place.get_by_role("status")).to_contain_text("Correct.")


@ONE_TRIAL_BOOK
def test_a_percentage_may_have_its_sign(browser, trial):
    with visiting(browser, trial) as (page, _):
        names = [x["id"] for x in places(trial, "03_three", "family")]
        at = next(at for at, x in enumerate(names) if "%" in str(drawn(x)[0].parts))
        place, name = open_family(page, at)
        parts = drawn(name)[0].parts
        typed = [[f"{x.value[0]} %"] if "%" in x.label else x.value for x in parts]
        assert give(place, typed) == []


@ONE_TRIAL_BOOK
def test_progress_counts_help_and_offers_what_is_due(browser, trial):
    with visiting(browser, trial, "progress") as (page, _):
        totals, onward = (
            page.locator("#progress-totals"),
            page.locator("#progress-next"),
        )
        expect(totals).to_contain_text("Derivations: 0 of 2")
        expect(onward).to_contain_text("Chapter 1")

        page.goto(f"{CHAPTER}.html")
        titles = []
        for at in range(3):  # the second is got wrong
            place, name = open_family(page, at)
            (problem,) = drawn(name)
            parts = [x.slips[0].value if at == 1 else x.value for x in problem.parts]
            give(place, parts)
            titles.append(problem.title)
        answer(page, "1", "2", "Add them up")
        place = begin(page)
        press(place, "Hint")
        enter(place, "z'U'Uz", "It follows.")
        enter(place, "z'z", "You have finished")

        page.get_by_role("article").get_by_role("link", name="Your progress").click()
        expect(totals).to_contain_text("Derivations: 1 of 2 finished (1 with help)")
        expect(totals).to_contain_text("Exercises: 0 of 1")
        expect(totals).to_contain_text("2 solved (2 without help)")
        expect(page.locator("#progress-wrong")).to_contain_text("Exercise 3.2")
        offered = page.locator("#progress-set button").all_inner_texts()
        assert len(offered) == 5 and offered[0] == titles[1]
        assert offered.index(titles[0]) < offered.index(titles[2])

        due = page.locator("#progress-set .practice").filter(has_text=titles[0])
        due.get_by_role("button").click()
        expect(due.locator(".practice-title")).to_be_focused()
        give(due, right(drawn(places(trial, "03_three", "family")[0]["id"], 2)[1]))
        expect(totals).to_contain_text("3 solved")
        assert_suits_everyone(page)
        press(page, "Another set")
        assert page.locator("#progress-set button").first.inner_text() not in offered
        onward.get_by_role("link").click()
        expect(page.locator(":target")).to_contain_text(titles[1])


@pytest.mark.parametrize("name", [x for x, page in NOTEBOOKS.items() if page.chapter])
def test_the_page_of_progress_leads_to_every_place(site, name):
    script = (site / "_static/contents.js").read_text("utf-8")
    pages = json.loads(script.partition("=")[2].rstrip(";\n"))
    (items,) = [x["items"] for x in pages if x["address"] == f"book/{name}.html"]
    text = (site / f"book/{name}.html").read_text("utf-8")
    assert len({x["record"] for x in items}) == text.count('<div class="practice"')
    assert all(f'id="{x["anchor"]}"' in text for x in items)
