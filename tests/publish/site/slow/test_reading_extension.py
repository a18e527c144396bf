"""What the site's extension does to a trial book, build after build."""

import json

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from tests.publish.site.slow.test_rebuilding import build
from tests.publish.trial_book import ONE, write_notebook, write_trial_book

SET_UP = """\
import matplotlib.pyplot as plt
from pcalib import figures
figures.use_style()"""
PLOT = "plt.plot([1, 2])\nplt.title('Small print', size=5)\nplt.show()"
FIGURE = {"image": {"alt": "A line."}, "figure": {"caption": "So.", "name": "fig-line"}}


def built(root, name):
    assert (result := build(root)).returncode == 0, result.stderr
    return read(root, name)


def read(root, name):
    text = (root / f"_build/html/book/{name}.html").read_text("utf-8")
    return BeautifulSoup(text, "html.parser")


def test_links_plots_and_downloads_follow_the_source(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    root = write_trial_book(tmp_path)
    (root / "book/index.md").write_text("# Trial\n\nSee {place}`wombat <ch-one>`.")
    write_notebook(root / "book/01_one.ipynb", ONE + "\n\nA **wombat**.", "1")
    write_notebook(three := root / "book/03_three.ipynb", "# Three\n\nLook:", SET_UP)
    notebook = nbformat.read(three, 4)
    notebook.cells += [
        new_code_cell(PLOT, metadata={"mystnb": FIGURE, "tags": ["hide-input"]}),
        new_markdown_cell("It rises.\n\n(why-so)=\n## Why"),
    ]
    nbformat.write(notebook, three)

    welcome = built(root, "index")
    assert welcome.find("a", href="01_one.html#on-wombat").text == "Section 1.2"
    assert welcome.select("a[href^=http]") == []

    page = read(root, "03_three").article
    places = [
        page.text.index(x) for x in ("Look:", "So.", "It rises", "use_style", "Why")
    ]
    assert places == sorted(places)
    assert [x.parent["id"] for x in page.find_all(id="why-so")] == ["why"]
    sizes = dict(x.split(": ") for x in page.find(class_="plot")["style"].split("; "))
    width, least = (float(sizes[x].removesuffix("px")) for x in ("--width", "--least"))
    assert Image.open(root / "_build/html/book" / page.img["src"]).width // 2 == width
    assert round(5 / 72 * 110 * least / width, 1) == 9

    # The term moves, and GitHub builds the site.
    moved = ONE.replace("## Statements", "## Statements\n\nA **Wombat** digs.")
    write_notebook(root / "book/01_one.ipynb", moved, "1")
    assert built(root, "index").find("a", string="Section 1.1")
    offered = json.loads((root / "_build/html/workbook/01_one.ipynb").read_bytes())
    assert "digs" in str(offered)
    index = (root / "_build/html/_static/search-index.js").read_text()
    assert "digs" in index and "It rises" in index

    monkeypatch.setenv("GITHUB_REPOSITORY", "someone/pca")
    monkeypatch.delenv("GITHUB_SERVER_URL", raising=False)
    write_notebook(root / "book/01_one.ipynb", ONE, "1")
    result = build(root)
    assert result.returncode and "'wombat' neither in bold" in result.stderr
    assert read(root, "03_three").find("a", href="https://github.com/someone/pca")
