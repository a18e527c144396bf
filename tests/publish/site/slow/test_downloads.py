"""A reader with only the site can fetch a chapter and the library, and run them."""

import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from publish.source.labels import find_labels
from publish.source.pages import read_pages
from publish.workbook.notebooks import Edition, plain_notebook
from tests.publish.site.slow.test_pages import PHONE, opened

PAGES = read_pages()


def test_each_page_with_code_offers_its_notebook_as_the_source_has_it(site):
    labels = find_labels(PAGES)
    (wheel,) = site.glob("workbook/*.whl")
    archive = zipfile.ZipFile(site / "workbook.zip")
    for page in filter(lambda page: page.is_runnable, PAGES):
        text = (site / f"book/{page.name}.html").read_text("utf-8")
        offer = BeautifulSoup(
            text.split('<p class="downloads">')[-1][:600], "html.parser"
        )
        files = {
            (site / "book" / x["href"]).resolve() for x in offer.select("[download]")
        }
        notebook = site / "workbook" / page.filename
        assert {notebook.resolve(), wheel.resolve()} <= files
        expected = plain_notebook(page, labels, wheel.name, Edition.DOWNLOAD)
        assert nbformat.read(notebook, 4).cells == expected.cells
        for file in notebook, wheel:
            assert archive.read(f"workbook/{file.name}") == file.read_bytes()


def test_the_welcome_page_installs_the_wheel_that_is_offered(site):
    (wheel,) = site.glob("workbook/*.whl")
    text = "".join(cell.source for cell in PAGES[0].notebook.cells)
    assert f'%pip install "./{wheel.name}[book]"' in text


@pytest.mark.parametrize("way", ["file", "served"])
def test_the_links_save_the_files(browser, addresses, tmp_path, way):
    chapter = f"{addresses[way]}/book/01_first_look.html"
    with opened(browser, chapter, PHONE, unfolded=False) as (page, _):
        for name in "notebook" if way == "served" else "notebooks (zip)", "library":
            with page.expect_download() as download:
                page.locator("article").get_by_role(
                    "link", name=name, exact=True
                ).click()
            download.value.save_as(tmp_path / download.value.suggested_filename)
        page.get_by_role("link", name="how to run").click()
        assert "Colab" in page.locator(":target").inner_text()
    if way == "file":
        zipfile.ZipFile(tmp_path / "workbook.zip").extractall(tmp_path / "unzipped")
    (notebook,) = tmp_path.rglob("01_first_look.ipynb")
    assert nbformat.read(notebook, 4).cells
    (wheel,) = tmp_path.glob("*.whl")
    code = "import pcalib; print(pcalib.__file__)"
    alone = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(wheel)}}
    assert wheel.name in subprocess.check_output(
        [sys.executable, "-c", code], text=True, **alone
    )
