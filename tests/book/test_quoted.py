"""The Toolkit lists every quoted theorem, with the sources that its statement gives."""

import re

import pytest

from publish.source.myst import blocks, cited_keys, nested, roles
from publish.source.pages import read_pages, texts_of

MARK = re.compile(r"\*\*Quoted\s+theorem\.\*\*")
PAGES = {page.name: page for page in read_pages()}


def quoted(page):
    """The sources of each labelled statement that is marked as quoted."""
    return {
        block.label: set(cited_keys(block.body))
        for text in texts_of(page)
        for outer in blocks(text)
        for block in nested(outer)
        if block.kind.startswith("prf:") and block.label and MARK.search(block.body)
    }


def listed():
    table = "\n".join(texts_of(PAGES["toolkit"])).partition("(toolkit-quoted)=")[2]
    return {
        label: set(cited_keys(row))
        for row in re.findall(r"(?m)^\|.*", table)
        for label in roles(row, "prf:ref")
    }


@pytest.mark.parametrize(
    "name", [name for name, page in PAGES.items() if page.chapter or name == "toolkit"]
)
def test_each_quoted_theorem_is_listed_with_its_sources(name):
    page, rows = PAGES[name], listed()
    theorems = quoted(page)
    marks = sum(len(MARK.findall(text)) for text in texts_of(page))
    assert len(theorems) == marks, "give each quoted theorem its own labelled statement"
    for label, sources in theorems.items():
        assert label in rows, f"add {label} to the last table of book/toolkit.ipynb"
        assert rows[label] == sources, f"the Toolkit gives other sources for {label}"


def test_nothing_else_is_listed():
    assert set(listed()) <= {label for page in PAGES.values() for label in quoted(page)}
