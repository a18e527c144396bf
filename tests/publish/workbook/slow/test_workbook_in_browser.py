"""Reads and works the workbook in JupyterLab, in Chromium, as `make lab` opens it."""

import re

import pytest
from playwright.sync_api import expect

from publish.source.pages import ROOT, read_pages
from publish.workbook.notebooks import Edition, plain_notebook, write_notebooks
from tests.browsers import jupyterlab

pytestmark = pytest.mark.xdist_group("workbook-in-browser")
expect.set_options(timeout=60_000)

PAGES = [page for page in read_pages() if page.is_runnable]
# Between them these hold every kind of markup, and each takes a while to open.
KINDS = "index", "03_", "09_", "14_", "checking", "notation", "spot_"
SAMPLE = [page for page in PAGES if page.name.startswith(KINDS)]
NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"
RAW = re.compile(
    r"%s|:::|\{[a-z:]+\}|\(\S+\)=|\$|\\[a-zA-Z]{2}|\*\*|\]\(|</?[a-z]+>|@title"
)
PROSE = """notebook => {
  const copy = notebook.cloneNode(true);
  copy.querySelectorAll("mjx-container, pre, code").forEach(part => part.remove());
  return [...copy.querySelectorAll(
    ".jp-RenderedMarkdown, .jp-RenderedLatex, .jp-Placeholder-content"
  )].map(part => part.textContent).join("\\n");
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, labels):
    folder, home = map(tmp_path_factory.mktemp, ["workbook", "jupyter"])
    wheel = home / "pcalib.whl"
    wheel.touch()
    write_notebooks(folder, PAGES, labels, wheel, Edition.OWN_COPY)
    own_settings = str(ROOT / "publish/workbook/settings")
    with jupyterlab(folder, home, JUPYTER_CONFIG_PATH=own_settings) as address:
        yield address.format("lab/tree/{}") + "&reset"


def opened(page, server, filename):
    page.goto(server.format(filename))
    notebook = page.locator(NOTEBOOK)
    expect(notebook.locator("h1")).to_be_visible()
    return notebook


@pytest.mark.parametrize("source", SAMPLE, ids=lambda page: page.name)
def test_no_raw_markup_is_seen(source, labels, server, page, outside):
    notebook = opened(page, server, source.filename)
    cells = plain_notebook(source, labels, "", Edition.OWN_COPY).cells
    drawn = notebook.locator(".jp-MarkdownCell:has(.jp-RenderedMarkdown > *)")
    expect(drawn).to_have_count(sum(cell.cell_type == "markdown" for cell in cells))
    # Formulas are typeset some time after their text is shown.
    page.wait_for_function(
        f"notebook => !/[$]/.test(({PROSE})(notebook))", arg=notebook.element_handle()
    )
    text = notebook.evaluate(PROSE)
    assert len(text) > 3000
    assert [
        text[max(0, x.start() - 30) : x.end() + 30] for x in RAW.finditer(text)
    ] == []
    assert notebook.locator("mjx-merror, [data-mjx-error]").count() == 0
    assert notebook.locator(".pca-figure .fallback:visible").count() == 0
    assert outside == []


def test_numbers_captions_links_and_live_figures(server, page):
    notebook = opened(page, server, "01_first_look.ipynb")
    expect(notebook.locator("strong", has_text="Figure 1.1.")).to_be_attached()
    figure = notebook.locator(".pca-figure").first
    before = figure.inner_html()
    figure.locator("input, button").first.click()
    assert figure.inner_html() != before

    opened(page, server, "04_lagrange.ipynb")
    notebook.get_by_role("link", name="Theorem 3.3").first.click()
    theorem = page.locator("blockquote", has_text="Theorem 3.3: The direction")
    expect(theorem).to_be_in_viewport()

    notebook.get_by_role("link", name="Figure 3.1").last.click()
    expect(notebook.locator("strong", has_text="Figure 3.1.")).to_be_in_viewport()


def test_a_wrong_answer_gets_a_hint_with_the_solution_unfolded(server, page):
    notebook = opened(page, server, "03_maximum_variance.ipynb")
    expect(page.locator(".jp-StatusBar-TextItem", has_text="| Idle")).to_be_visible()
    worked = notebook.locator("p", has_text="The vectors do not all have length 1.")
    expect(worked).to_be_hidden()
    notebook.locator("summary", has_text="Solution to Exercise 3.1").click()
    expect(worked).to_be_visible()

    answer = notebook.locator(
        ".jp-CodeCell .cm-content", has_text="three_variances = ["
    )
    verdict = notebook.locator(".jp-Cell", has_text="Run this to check").first
    for typed, said in ("1, 2, 3", "counts twice"), ("5, 11/2, 6", "Correct."):
        answer.click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(f"three_variances = [{typed}]")
        for _ in range(4):  # the answer, its check, the reasoning and the solution
            page.keyboard.press("Shift+Enter")
        expect(verdict.locator(".jp-OutputArea")).to_contain_text(said)
