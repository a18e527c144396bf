"""A plain notebook holds the whole page and no MyST. A handout holds no solution."""

import re
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from publish.source.pages import read_pages
from publish.workbook.cells import FOLDED
from publish.workbook.notebooks import Edition, plain_notebook

PAGES = [page for page in read_pages() if page.is_runnable]
CHAPTERS = [page for page in PAGES if page.chapter]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
every_chapter = pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.name)
MYST = re.compile(r"\{[a-z:-]+\}`|:::|```\{|^\(\S+\)=|^\W*:\w+:|\$\$ +\(", re.MULTILINE)


MADE = {}  # Several tests read each notebook, and none changes it.


def made(page, labels, edition):
    if (page.name, edition) not in MADE:
        MADE[page.name, edition] = plain_notebook(page, labels, "pcalib.whl", edition)
    return MADE[page.name, edition]


def handout(page, labels):
    return made(page, labels, Edition.HANDOUT)


def workbook(page, labels):
    return made(page, labels, Edition.OWN_COPY)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def split(page):
    """The chapter's public and secret cells, found without the converter's parser."""
    public, secret = [], []
    side = public
    for cell in page.notebook.cells:
        if cell.cell_type == "code":
            (public if tagged(cell, "check") else side).append(cell)
            continue
        for piece in re.split(r"(\{solution-(?:start|end)\})", cell.source):
            side = {"{solution-start}": secret, "{solution-end}": public}.get(
                piece, side
            )
            side.append(new_markdown_cell(piece))
    return public, secret


def fragments(cells):
    """Each run of eight words, each line of code, and each output."""
    found = set()
    for cell in cells:
        if cell.cell_type == "code":
            found |= {line.strip() for line in cell.source.splitlines()}
            for output in cell.outputs:
                found.add(output.get("text") or output.data["text/plain"])
                found.add(output.get("data", {}).get("image/png", ""))
        else:
            words = re.findall(r"\w+", cell.source)
            found |= {" ".join(words[at : at + 8]) for at in range(len(words) - 7)}
    return found


def leaks(page, notebook):
    public, secret = split(page)
    harmless = fragments(public) | {""}
    found = (fragments(secret) - harmless) & fragments(notebook.cells)
    checks = [cell for cell in notebook.cells if tagged(cell, "check")]
    return found | {cell.source for cell in checks if cell.outputs}


@every_page
def test_no_solution_leaks(page, labels):
    assert leaks(page, handout(page, labels)) == set()


@every_chapter
def test_a_leak_would_be_found(page, labels):
    clean = handout(page, labels)
    secret = split(page)[1]
    code = [cell for cell in secret if cell.cell_type == "code"]
    prose = [cell for cell in secret if cell.cell_type == "markdown"]
    checks = [cell for cell in page.notebook.cells if tagged(cell, "check")]
    planted = [
        [max(prose, key=lambda cell: len(cell.source))],
        [new_code_cell(cell.source) for cell in code[:1]],
        [new_code_cell(outputs=cell.outputs) for cell in code if cell.outputs],
        checks[:1],
    ]
    for cells in filter(None, planted):  # Solutions need have no code, and no output.
        assert leaks(page, nbformat.from_dict({"cells": clean.cells + cells}))


@every_page
def test_only_plain_markdown_is_left(page, labels):
    notebook = workbook(page, labels)
    nbformat.validate(notebook)
    assert any(MYST.search(cell.source) for cell in page.notebook.cells)
    for cell in notebook.cells:
        assert "mystnb" not in cell.metadata
        assert cell.cell_type == "code" or not MYST.search(cell.source)
        for output in cell.get("outputs", []):
            assert r"tex2jax_process" not in output.get("data", {}).get("text/html", "")


@every_page
def test_the_rest_of_the_page_is_kept(page, labels):
    cells = handout(page, labels).cells
    public = [cell for cell in split(page)[0] if cell.cell_type == "code"]
    originals = [x for x in public if not (tagged(x, "starter") or tagged(x, "check"))]
    code = [cell for cell in cells if cell.cell_type == "code"]
    _, *copies = [cell for cell in code if not cell.metadata.get("tags")]
    for original, copy in zip(originals, copies, strict=True):
        assert copy.source.endswith(original.source)
        assert len(copy.outputs) == len(original.outputs)
        is_hidden = copy.metadata.get("jupyter", {}).get("source_hidden", False)
        assert is_hidden == any(tagged(original, tag) for tag in FOLDED)
    for tag in "starter", "check":
        assert sum(tagged(x, tag) for x in code) == sum(tagged(x, tag) for x in public)

    text = "\n".join(cell.source for cell in cells)
    source = "\n".join(cell.source for cell in page.notebook.cells)
    figures = sum("caption" in str(cell.metadata) for cell in originals)
    figures += source.count("{figure}")
    assert len(re.findall(r"(?m)^\*\*Figure \d", text)) == figures
    assert text.count("### Exercise ") == source.count("{exercise}")
    assert text.count("Your reasoning goes here") == source.count("{exercise}")


@every_page
def test_the_workbook_adds_the_solutions_as_text_alone(page, labels):
    solved, blank = workbook(page, labels).cells, handout(page, labels).cells
    code = [[x.source for x in y if x.cell_type == "code"] for y in (solved, blank)]
    assert code[0] == code[1]
    folded = "\n".join(x.source for x in solved if x.source.startswith("<details>"))
    assert folded.count("Solution to") == sum("### Exercise" in x.source for x in blank)
    for cell in split(page)[1]:
        assert cell.cell_type != "code" or cell.source in folded


@pytest.mark.parametrize("edition", Edition)
def test_every_link_leads_to_an_anchor(edition, labels):
    texts = {}
    for page in PAGES:
        cells = made(page, labels, edition).cells
        texts[page.filename] = "\n".join(cell.source for cell in cells)
    links = [
        (filename or own, anchor, own)
        for own, text in texts.items()
        for filename, anchor in re.findall(
            r"\]\((\w+\.ipynb)?#(?:cell-id=)?(.*?)\)", text
        )
    ]
    assert len(links) > 100
    for filename, anchor, own in links:
        assert f'<a id="{anchor}" name="{anchor}">' in texts[filename]
        assert filename == own or edition is Edition.OWN_COPY, "Colab has one file"


@pytest.mark.parametrize("missing", ["solution-start", "solution-end"])
def test_an_unpaired_solution_is_refused(missing, labels):
    page = deepcopy(CHAPTERS[0])
    cell = next(cell for cell in page.notebook.cells if missing in cell.source)
    cell.source = cell.source.replace(missing, "note", 1)
    with pytest.raises(ValueError, match=f"{page.name}: .*(no partner|its solution)"):
        plain_notebook(page, labels, "pcalib.whl", Edition.HANDOUT)
