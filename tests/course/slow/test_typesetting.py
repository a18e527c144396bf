"""Papers as PDFs."""

import re
import subprocess

import pytest

from course.errors import CourseError
from course.papers.build import Request, write_latex, write_pdfs
from course.problems.catalogue import book_families
from toolbox import tex

TITLE = r"Q&A: 100% of $x_1^2$ {#3} \input ~ [a] -- <b> Łódź Экзамен"


def text_of(pdf):
    return " ".join(subprocess.check_output(["pdftotext", pdf, "-"], text=True).split())


def test_every_family_fits_the_page_and_the_marks_add_up(course, tmp_path):
    request = Request("all", "All", book_families(), has_hints=True)
    total = sum(family.draw(0).marks for family in book_families())
    paper, solutions, scheme = write_latex(course, request)
    for source in paper, solutions, scheme:
        assert tex.typeset(source, tmp_path)
        log = (tmp_path / f"{source.stem}.log").read_text("utf-8")
        assert not re.findall("Overfull.*|.*undefined.*", log)
        text = text_of(tmp_path / f"{source.stem}.pdf")
        assert sum(map(int, re.findall(r"Marks: (\d+)", text))) == total
        assert source == solutions or f"add up to {total}." in text


def test_a_title_stays_text_an_edit_is_typeset_and_the_pdf_says_no_more(course):
    paper = write_latex(course, Request("é 1", TITLE, book_families()[:1]))[0]
    paper.write_text(
        paper.read_text("utf-8").replace(r"\points{3}", r"\points{40}"), "utf-8"
    )
    write_pdfs([paper])
    pdf = paper.with_suffix(".pdf")
    assert TITLE in text_of(pdf) and "add up to 42." in text_of(pdf)
    assert set(paper.parent.iterdir()) == {paper, pdf}
    details = subprocess.check_output(["pdfinfo", "-custom", pdf], text=True)
    assert set(re.findall(r"(?m)^\w+", details)) <= {
        "Creator",
        "Producer",
        "CreationDate",
    }


def test_a_letter_that_no_font_has_stops_the_pdf_and_leaves_no_old_one(course):
    paper = write_latex(course, Request("one", "主成分", book_families()[:1]))[0]
    paper.with_suffix(".pdf").touch()
    with pytest.raises(CourseError, match="(?s)主.*font"):
        write_pdfs([paper])
    assert not paper.with_suffix(".pdf").exists()
