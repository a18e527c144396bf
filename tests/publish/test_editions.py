"""Every edition can be made from the book as it is stored, and from a trial book."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from publish.slides.decks import OUTLINES, deck
from publish.source.labels import find_labels
from publish.source.myst import formulas
from publish.source.pages import ROOT, read_pages, texts_of
from publish.workbook.notebooks import Edition, plain_notebook
from tests.publish.trial_book import write_trial_book

PAGES = read_pages()
TEX_COMMANDS = Path(__file__).with_name("tex_commands.txt")


def test_sphinx_reads_all_that_is_allowed_without_a_warning(tmp_path):
    """As far as the PDF goes without TeX. A build of the book itself fails on any."""
    code = "import sys, pathlib, publish.pdf.build as printer\n"
    code += "printer.write_tex(*map(pathlib.Path, sys.argv[1:]))"
    root = write_trial_book(tmp_path)
    command = [sys.executable, "-c", code, root, root / "_build/print"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_formulas_use_commands_that_every_edition_knows(page):
    tex = " ".join(tex for text in texts_of(page) for tex in formulas(text))
    used = set(re.findall(r"\\begin\{\w+\}|\\[a-zA-Z]+|\\.", tex))
    unknown = {x for x in used if x[1].isalpha()} - set(
        TEX_COMMANDS.read_text().split()
    )
    assert not unknown, f"If `make pdf` takes these, add them to {TEX_COMMANDS.name}"


@pytest.mark.parametrize("outline", OUTLINES, ids=lambda path: path.stem)
def test_each_deck_can_be_made(outline, labels):
    assert len(deck(outline, PAGES, labels).cells) > 20


def test_all_that_is_allowed_has_a_plain_form(tmp_path):
    pages = read_pages(write_trial_book(tmp_path))
    notebooks = [
        plain_notebook(x, find_labels(pages), "", Edition.OWN_COPY) for x in pages[1:3]
    ]
    one, two = ("\n".join(cell.source for cell in x.cells) for x in notebooks)
    for text in [
        "Halko et al. (2011) and others (Tipping and Bishop, 1999; Shlens, 2014)",
        "**Remark 1.1: A remark**",
        "**Proof**",
        "<summary><b>A detour</b>",
        'alt="A grey square." src="data:image/png',
        "**Figure 1.1.** A square.",
        "Solution to Exercise 1.1",
        "## Works cited",
        "SIAM Review",
    ]:
        assert text in one
    assert "[Remark 1.1](01_one.ipynb#cell-id=the-remark)" in two
