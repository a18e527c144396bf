"""A search, a glossary entry and a question each lead to the exact place."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.publish.site.slow.accessibility import serious_faults
from tests.publish.site.slow.test_pages import (
    DESKTOP,
    IS_IN_VIEW,
    PHONE,
    SETTLE,
    layout_faults,
    opened,
)

RESULTS = "#search-results a"


BOTH_WAYS = pytest.mark.parametrize(
    "reader",
    [("file", PHONE, "dark"), ("served", DESKTOP, "light")],
    indirect=True,
    ids=str,
)


@pytest.fixture
def reader(request, browser, addresses):
    way, width, colours = getattr(request, "param", ("file", PHONE, "dark"))
    address = f"{addresses[way]}/search.html"
    with opened(browser, address, width, colours, unfolded=False) as (page, faults):
        yield page
        assert faults == []


def search(page, words):
    """Type in the search page's box, and return where the first results lead."""
    page.locator("article input").fill(words)
    page.keyboard.press("Enter")
    page.evaluate(SETTLE)
    links = page.locator(RESULTS).evaluate_all("all => all.map(link => link.href)")
    return [re.sub(r".*/|\.html\?[^#]*", "", link) for link in links]


def follow(page, link):
    with page.expect_event("load"):
        link.click()
    page.evaluate(SETTLE)


def test_a_search_finds_the_place(reader):
    for words, places in {
        "Ky Fan": ["06_optimality#thm-ky-fan", "glossary#term-Ky-Fan"],
        "eckart-young": ["08_svd#thm-eckart-young", "glossary#term-Eckart"],
        "whitening": ["07_decorrelation#", "glossary#term-whitening"],
        "how many components": ["11_reading_results#how-many"],
        "centering": ["glossary#term-centring"],
        "El Nino": ["glossary#term-El-Ni"],
        "Theorem 3.1": ["03_maximum_variance#thm-"],
        "read_table": ["reference#pcalib.datasets.read_table"],
        "mahalan": ["glossary#term-Mahalanobis"],
        "λ": ["notation#"],
        "screeplot": ["glossary#term-scree-plot"],
        "eigen value": ["glossary#term-eigenvalue"],
        "chapter 4": ["04_lagrange#"],
        "turning line": ["01_first_look#fig-look-turning-line"],
        "PC1": ["glossary#term-"],
        "my progress": ["progress#"],
    }.items():
        found = search(reader, words)[:4]
        for place in places:
            assert any(link.startswith(place) for link in found), (words, found)


def test_spellings_agree_and_code_is_passed_over(reader):
    for american, british in [
        ("centered", "centred"),
        ("center", "centre"),
        ("standardize", "standardise"),
        ("neighbors", "neighbours"),
        ("gray", "grey"),
    ]:
        assert search(reader, american) == search(reader, british) != []
    for code in "figsize", "mathbb", "operatorname":
        assert search(reader, code) == []
        assert "Nothing found" in reader.locator("#search-summary").inner_text()


@BOTH_WAYS
def test_excerpts_are_readable(reader):
    search(reader, "covariance matrix")
    reader.get_by_role("button", name="Show more").click()
    reader.evaluate("MathJax.typesetPromise([])")
    reader.wait_for_selector("#search-results li:nth-child(n + 21) mjx-container")
    excerpts = reader.locator("#search-results p")
    assert all(len(text.split()) > 2 for text in excerpts.all_inner_texts())
    assert [*layout_faults(reader), *serious_faults(reader)] == []


@BOTH_WAYS
def test_back_returns_to_the_result_that_was_opened(reader):
    search(reader, "variance")
    for _ in range(2):
        reader.get_by_role("button", name="Show more").click()
    link = reader.locator(RESULTS).nth(45)
    follow(reader, link)
    reader.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()


def test_a_query_stays_text(reader):
    search(reader, r"<b id=typed>axis</b> \(x\)")
    summary = reader.locator("#search-summary")
    assert r"<b id=typed>axis</b> \(x\)" in summary.inner_text()
    assert summary.locator("*").count() == 0


@pytest.mark.parametrize(
    ("words", "place"),
    [("Ky Fan", "#thm-ky-fan"), ("prcomp", "questions"), ("Solution 3.2", "solution")],
)
def test_a_result_lands_with_its_words_marked_and_in_view(reader, words, place):
    search(reader, words)
    follow(reader, reader.locator(f"{RESULTS}[href*='{place}']").first)
    marks = "[...document.querySelectorAll('article mark')]"
    shown = f"{marks}.filter(mark => mark.checkVisibility())"
    reader.wait_for_function(f"() => {shown}.some({IS_IN_VIEW})", polling=200)
    assert reader.locator(":target.toggle-hidden").count() == 0
    assert list(layout_faults(reader)) == []


@BOTH_WAYS
def test_the_alphabet_and_an_entry_lead_to_the_term_in_bold(reader):
    reader.goto(reader.url.replace("search.html", "book/glossary.html"))
    reader.evaluate(SETTLE)
    reader.locator(".alphabet").get_by_role("link", name="S", exact=True).click()
    first = reader.locator("dd + dt").filter(has_text=re.compile("^s")).first
    reader.wait_for_function(IS_IN_VIEW, arg=first.element_handle())
    follow(reader, reader.locator("#term-scree-plot + dd a").last)
    assert reader.locator("strong", has_text="scree plot").first.evaluate(IS_IN_VIEW)


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser").article


@pytest.mark.parametrize(
    ("name", "entries"), [("glossary", "dd"), ("questions", "section:has(> h3)")]
)
def test_no_entry_sends_the_reader_to_the_top_of_a_page(site, name, entries):
    page = site / f"book/{name}.html"
    links = [x["href"] for x in parsed(page).select(f"{entries} a.reference")]
    assert len(links) > 20
    for link in links:
        file, _, anchor = link.partition("#")
        place = parsed(page.with_name(file or page.name)).find(id=anchor)
        assert place, link
        section = place if place.name == "section" else place.parent
        is_top = (
            section.h1 and place.name in ("section", "span") and section.name != "p"
        )
        assert not is_top, f"{link}: use {{place}}, or a statement's label"


def test_the_glossary_is_in_order(site):
    entries = parsed(site / "book/glossary.html").select("dt:first-child, dd + dt")
    initials = [entry.text[0].upper() for entry in entries]
    assert initials == sorted(initials)
