"""Papers, as far as their LaTeX. `slow/test_typesetting.py` goes on from there."""

import re
import shutil

import pytest

from course.errors import CourseError
from course.folder import create
from course.papers import build
from course.papers.setting import Setter
from course.problems import Problem, ask, family
from course.problems.catalogue import book_families

CHOICE = "--families", "whole_pca", "scree_plot"


@pytest.fixture
def sheet(run, monkeypatch):
    monkeypatch.setattr(build, "write_pdfs", lambda sources: None)
    return lambda *words, **where: run("sheet", *words, **where)


def latex_in(folder):
    paths = folder.rglob("*.tex")
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths
    }


def numbers_in(text):
    return re.findall(r"\d+", text.partition(r"\begin{document}")[2])


def test_without_tex_it_writes_the_latex_and_says_what_to_install(
    run, course, monkeypatch
):
    monkeypatch.setenv("PATH", str(course.folder))
    with pytest.raises(CourseError, match="apt-get install .*texlive-xetex"):
        run("sheet", "summer", "--exam", *CHOICE)
    assert set(latex_in(course.folder / "papers/summer")) == {
        "students/summer.tex",
        "staff/summer-solutions.tex",
        "staff/summer-marks.tex",
        "resit/students/summer-resit.tex",
        "resit/staff/summer-resit-solutions.tex",
        "resit/staff/summer-resit-marks.tex",
    }


def test_the_seed_and_the_name_decide_the_paper(sheet, course, tmp_path):
    copy = shutil.copytree(course.folder, tmp_path / "copy")
    other = create(tmp_path / "other", "Statistics").folder
    for folder in course.folder, course.folder, copy, other:
        sheet("one", *CHOICE, folder=folder)
    assert latex_in(course.folder) == latex_in(copy) != latex_in(other)
    sheet("two", *CHOICE)
    one, two = (course.folder / f"papers/{x}/students/{x}.tex" for x in ("one", "two"))
    assert numbers_in(one.read_text()) != numbers_in(two.read_text())


def test_students_get_no_seed_no_answer_and_no_word_of_another_paper(sheet, course):
    sheet("summer", "--exam", *CHOICE)
    folder = course.folder / "papers/summer"
    (paper,) = (folder / "students").iterdir()
    text = paper.read_text()
    assert not re.search("Solution|Answer:|Slip|resit", text)
    for path in folder.rglob("*.tex"):
        assert not re.search("[0-9a-f]{12}", path.read_text() + path.name)


def test_a_resit_has_the_same_marks_and_no_answer_in_common(course):
    setter = Setter(course, "summer", avoided=set())
    exam = setter.paper(book_families(), "exam")
    for sat, again in zip(exam, setter.resit(book_families(), exam), strict=True):
        assert sat.family == again.family and sat.use == again.use == "exam"
        for old, new in zip(sat.parts, again.parts, strict=True):
            assert old.marks == new.marks and not new.accepts(old.value)


@family(title="A small family")
def small(dice):
    number = dice.whole(1, 30)
    part = ask("Double it.", label="", value=2 * number, working="", marks={"It": 1})
    return Problem(f"Take {number}.", [part], hint="")


def test_no_paper_repeats_another_and_each_stays_as_it_was(course):
    def write(name):
        return build.write_latex(course, build.Request(name, "Sheet", [small] * 2))

    count = len(list(small.draws(0, "practice"))) // 2
    sources = [write(f"week{week}")[0] for week in range(count)]
    taken = [re.findall(r"Take (\d+)", source.read_text()) for source in sources]
    assert len({number for pair in taken for number in pair}) == 2 * count > 4
    with pytest.raises(CourseError, match="too few different problems"):
        write("one more")

    before = sources[-1].read_text()
    shutil.rmtree(course.folder / "papers/week0")
    assert write(f"week{count - 1}")[0].read_text() == before


def test_an_edited_file_is_kept_while_the_others_follow_the_command(sheet, course):
    sheet("one", *CHOICE)
    paper = course.folder / "papers/one/students/one.tex"
    paper.write_text(mine := paper.read_text() + "% Checked on Monday.\n")
    sheet("one", *CHOICE, "--title", "Week one")
    assert paper.read_text() == mine
    assert "Week one" in latex_in(course.folder)["papers/one/staff/one-solutions.tex"]
    with pytest.raises(CourseError, match="edited .*one.tex"):
        sheet("one", "--chapters", "2", "--replace")
    assert paper.read_text() == mine


def test_other_problems_replace_a_paper_only_when_asked(sheet, course):
    sheet("one", "--exam", *CHOICE)
    before = latex_in(course.folder)
    for name in before:
        (course.folder / name).with_suffix(".pdf").touch()
    with pytest.raises(CourseError, match="whole_pca scree_plot"):
        sheet("one", "--chapters", "2")
    assert latex_in(course.folder) == before

    sheet("one", "--chapters", "2", "--replace")
    assert len(latex_in(course.folder)) == 3
    assert not list(course.folder.rglob("*.pdf"))


def test_an_edited_paper_is_safe_even_when_its_record_is_lost(sheet, course):
    sheet("one", *CHOICE)
    for record in (course.folder / "papers/one").glob(".*"):
        record.unlink()
    paper = course.folder / "papers/one/students/one.tex"
    paper.write_text("Mine.")
    before = latex_in(course.folder)
    with pytest.raises(CourseError, match="no record"):
        sheet("one", "--chapters", "2")
    assert latex_in(course.folder) == before
