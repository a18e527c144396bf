"""What every chapter owes its reader: graded exercises, sources, and honest labels."""

import re

import pytest

from publish.source.duration import IN_WORDS
from publish.source.myst import Block, cited_keys, nested
from publish.source.pages import read_pages
from publish.source.parts import Problem, parts_of

CHAPTERS = [page for page in read_pages() if page.chapter]
every_chapter = pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.name)


def blocks_of(page):
    for part in parts_of(page):
        items = part.solution if isinstance(part, Problem) else [part]
        yield from (y for x in items if isinstance(x, Block) for y in nested(x))


@every_chapter
def test_exercises_are_enough_and_graded(page):
    titles = [x.statement.title for x in parts_of(page) if isinstance(x, Problem)]
    assert len(titles) >= (8 if 2 <= page.chapter <= 8 else 5)
    stars = [re.fullmatch(r"[^★]+ (★{1,3})", title) for title in titles]
    assert all(stars), titles
    assert len({match[1] for match in stars}) > 1, "Not all may have the same stars."


@every_chapter
def test_it_ends_with_its_sources(page):
    found = list(blocks_of(page))
    last = max(at for at, block in enumerate(found) if block.level == 2)
    notes = "\n\n".join(block.source for block in found[last:])
    assert cited_keys(notes), "Cite a work in the last section."


@every_chapter
def test_each_result_says_how_it_is_known(page):
    for block in blocks_of(page):
        if block.kind == "prf:proof":
            assert block.body.startswith(IN_WORDS), block.source
        if block.kind.startswith("prf:") and "**Quoted theorem" in block.body:
            assert cited_keys(block.body), f"say where {block.label} is proved"
