"""What is left on disk when the PDF or the published site is built, or cannot be."""

import re
import shutil
import subprocess

import pytest

from publish.pdf import build as printer
from publish.site.assemble import DOWNLOADS, PLACE, assemble
from tests.publish.trial_book import write_trial_book


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_without_tex_it_says_what_to_install(tmp_path, monkeypatch):
    stale = write(tmp_path / "_build/latex/pca.pdf")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="apt-get install .*texlive-xetex"):
        printer.build(tmp_path)
    assert not stale.exists()


def test_a_tex_error_leaves_no_pdf(tmp_path, monkeypatch):
    stale = write(tmp_path / "_build/latex/pca.pdf")
    stale_solutions = write(stale.with_name("pca-solutions.pdf"))
    broken = r"\documentclass{book}\begin{document}One\newpage\nosuch\end{document}"
    monkeypatch.setattr(
        printer, "write_tex", lambda root, work: write(work / "pca.tex", broken)
    )
    with pytest.raises(SystemExit, match="No PDF was written"):
        printer.build(tmp_path)
    assert not stale.exists() and not stale_solutions.exists()


@pytest.fixture
def built(tmp_path):
    for name in ["html/index.html", *DOWNLOADS]:
        write(tmp_path / name)
    write(tmp_path / "html/book/index.html", PLACE)
    return tmp_path


def test_only_the_published_site_links_to_the_downloads(built):
    page = assemble(built) / "book/index.html"
    links = re.findall('href="(.*?)"', page.read_text())
    assert links == ["../pca.pdf", "../pca-solutions.pdf", "../handouts.zip"]
    assert all((page.parent / link).exists() for link in links)
    assert "href" not in (built / "html/book/index.html").read_text()


@pytest.mark.parametrize("folder", ["html", "latex", "course"])
def test_no_site_is_left_without_its_files(built, folder):
    site = assemble(built)
    shutil.rmtree(built / folder)
    with pytest.raises(SystemExit, match=f"{folder}.* is missing"):
        assemble(built)
    assert not site.exists()


def test_a_page_with_no_place_for_the_links_is_refused(built):
    write(built / "html/book/index.html", "<nav></nav>")
    with pytest.raises(SystemExit, match="no downloads"):
        assemble(built)


def test_all_that_is_allowed_can_be_printed(tmp_path):
    text, solutions = (
        subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
        for pdf in printer.build(write_trial_book(tmp_path))
    )
    assert "Because." in solutions and "Because." not in text
    assert "p. S1" in text and "??" not in text + solutions
    for words in (
        "Remark 1.1",
        "Proof",
        "By inspection",
        "Folded.",
        "A square.",
        "Halko",
    ):
        assert words in text
