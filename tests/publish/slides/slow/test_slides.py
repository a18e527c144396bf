"""Each deck is a whole lecture, comes from its chapters, and can be run live."""

import re
import shutil
import tomllib
from copy import deepcopy

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from publish.slides.decks import HERE, OUTLINES, deck
from publish.slides.live import KEEP_PLACE
from publish.source.pages import read_pages
from tests.book.test_notebooks import markdown_faults, plain_text_of
from toolbox import kernels

PAGES = read_pages()
every_outline = pytest.mark.parametrize("path", OUTLINES, ids=lambda path: path.stem)


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def shown_code(notebook):
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in code if slide_type(cell) != "skip"]


def assert_stepwise(notebook):
    outputs = [out for cell in shown_code(notebook) for out in cell.outputs]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    derivations = [html for html in pages if 'class="derivation' in html]
    assert len(derivations) >= 3
    for html in derivations:
        box = BeautifulSoup(html, "html.parser")
        first, *rest = box.select(".step, .verdict")
        assert not first.find_parent(class_="fragment")
        assert rest and all(part.find_parent(class_="fragment") for part in rest)
        # The audience has seen no setting, so nothing may be left to one.
        assert box.select(".premise") and not box.details


def solutions():
    """The code and the longer paragraphs that the book has only in its solutions."""
    inside, outside, in_solution = set(), [], False
    for cell in (cell for page in PAGES for cell in page.notebook.cells):
        is_code = cell.cell_type == "code"
        for piece in [cell.source] if is_code else cell.source.split("\n\n"):
            if "{solution-" in piece:
                in_solution = "{solution-start}" in piece
            elif not in_solution:
                outside.append(piece)
            elif len(piece) > 30:
                inside.add(piece)
    rest = "\n\n".join(outside)
    return {piece for piece in inside if piece not in rest}


def leaks(notebook):
    text = "\n\n".join(cell.source for cell in notebook.cells)
    return [piece for piece in solutions() if piece in text]


def results(cells):
    return [[plain_text_of(output) for output in cell.outputs] for cell in cells]


def outline_showing(tmp_path, *names, chapter="03_maximum_variance", minutes=1):
    path = tmp_path / "trial.toml"
    slide = f"title = 'A'\nminutes = 1\nnotes = 'B'\nshow = {list(names)}"
    path.write_text(
        f"chapters = ['{chapter}']\nminutes = {minutes}\n[[slide]]\n{slide}"
    )
    return path


@every_outline
def test_deck_is_a_lecture(path, labels):
    slides = tomllib.loads(path.read_text(encoding="utf-8"))["slide"]
    assert 1.5 <= sum(slide["minutes"] for slide in slides) / len(slides) <= 2.3
    assert any("ask" in slide for slide in slides)

    notebook = deck(path, PAGES, labels)
    nbformat.validate(notebook)
    notes = [cell for cell in notebook.cells if slide_type(cell) == "notes"]
    assert len(notes) == len(slides)
    assert all(len(cell.source.split()) >= 20 for cell in notes)
    assert_stepwise(notebook)
    assert leaks(notebook) == []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            assert list(markdown_faults(cell.source)) == []


@every_outline
def test_deck_runs_and_any_cell_can_run_again(path, labels, tmp_path):
    shutil.copy(HERE / "live.py", tmp_path)
    notebook = deck(path, PAGES, labels)
    stored = results(shown_code(notebook))
    client = NotebookClient(notebook, kernel_manager_class=kernels.PrivateKernel)

    def run(cell):
        client.kc.session.metadata = {"cellId": cell.id}  # as JupyterLab sends it
        client.execute_cell(cell, notebook.cells.index(cell))
        assert not any(output.output_type == "error" for output in cell.outputs)

    client.coalesce_streams = True
    with client.setup_kernel(cwd=tmp_path):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                run(cell)
        assert results(shown_code(notebook)) == stored
        for cell in reversed(shown_code(notebook)):
            run(cell)
    assert results(shown_code(notebook)) == stored
    assert_stepwise(notebook)
    # An unseen derivation would make the space bar seem dead.
    _, live, *rest = [cell for cell in notebook.cells if slide_type(cell) == "skip"]
    assert [output.data["text/html"] for output in live.outputs] == [KEEP_PLACE]
    assert not any(cell.outputs for cell in rest)


def run_deck(notebook, folder):
    shutil.copy(HERE / "live.py", folder)
    kernels.run(notebook, folder)
    return notebook


def test_a_changed_number_shows_its_new_result(labels, tmp_path):
    notebook = deck(outline_showing(tmp_path, "slide-search"), PAGES, labels)
    (cell,) = shown_code(notebook)
    cell.source = cell.source.replace("180, 0.1)", "180, 10)")
    (cell,) = shown_code(run_deck(notebook, tmp_path))
    assert "at 20.0°" in cell.outputs[0].text


@every_outline
def test_no_assertion_can_stop_a_lecture(path, labels):
    code = [
        cell for cell in deck(path, PAGES, labels).cells if cell.cell_type == "code"
    ]
    assert not any(re.search(r"(?m)^ *assert ", cell.source) for cell in code)


def test_a_deck_runs_after_prefer_latex(labels, tmp_path):
    notebook = deck(outline_showing(tmp_path, "slide-budget"), PAGES, labels)
    switch = new_code_cell("import pcalib.algebra\npcalib.algebra.prefer_latex()")
    notebook.cells.insert(2, switch)
    (output,) = shown_code(run_deck(notebook, tmp_path))[-1].outputs
    assert set(output.data) == {"text/latex", "text/plain"}


@pytest.mark.parametrize(
    "change, complaint",
    [({"chapter": "03_gone"}, "no file '03_gone'"), ({"minutes": 9}, "take 1 of 9")],
)
def test_an_outline_must_fit_the_book_and_its_time(change, complaint, labels, tmp_path):
    with pytest.raises(ValueError, match=complaint):
        deck(outline_showing(tmp_path, **change), PAGES, labels)


def test_a_leak_is_noticed():
    assert leaks(PAGES[3].notebook)


@pytest.mark.parametrize(
    "names",
    [
        ["slide-missing"],
        ["derivation"],
        ["fig-variance-ties", "fig-variance-three-lines"],
        ["fig-look-pairs"],
    ],
    ids=["missing", "ambiguous", "out of order", "from another chapter"],
)
def test_a_bad_name_is_refused(names, labels, tmp_path):
    with pytest.raises(ValueError, match=f"trial.toml, slide 1: .*'{names[-1]}'"):
        deck(outline_showing(tmp_path, *names), PAGES, labels)


def test_a_solution_cannot_be_shown(labels, tmp_path):
    pages = deepcopy(PAGES)
    cells = pages[3].notebook.cells
    answers = solutions()
    answer = next(c for c in cells if c.cell_type == "code" and c.source in answers)
    answer.metadata.tags = ["slide-answer"]
    with pytest.raises(ValueError, match="before its chapter's exercises"):
        deck(outline_showing(tmp_path, "slide-answer"), pages, labels)
