"""The workbook's numbers are the site's."""

import re

import pytest
from bs4 import BeautifulSoup

from publish.source.pages import ROOT, read_pages


@pytest.mark.parametrize("page", read_pages(), ids=lambda page: page.name)
def test_numbers_are_those_of_the_built_book(page, labels):
    path = ROOT / "_build/html/book" / f"{page.name}.html"
    if not path.exists():
        pytest.skip("`make book` has not been run")
    built = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    for name, label in labels.items():
        if label.page.name != page.name:
            continue
        if label.kind in ("Chapter", "Section") and not page.chapter:
            continue
        element = built.find(id=name) or built.find(id=f"equation-{name}")
        element = element if element.text else element.parent
        if element.name == "p":
            element = element.find_parent("section")
        if element.select_one(":scope > h3"):  # it goes by its section's number
            element = element.parent
        shown = element.select_one(".caption-number, .eqno, .section-number").text
        assert re.search(r"\d+(\.\d+)?", shown)[0] == label.number, name
