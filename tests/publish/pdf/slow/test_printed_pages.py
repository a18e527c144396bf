"""Faults that a reader would see on paper, looked for in the PDF itself."""

import re
import subprocess
from functools import cache

import pytest

from publish.source.pages import read_pages

MARGIN = 24 / 25.4 * 72  # at the sides, in points; the running head stands above it
HEAD_AND_FOOT = 40
SLACK = 2


@cache
def read(pdf, *options):
    command = ["pdftotext", *options, pdf, "-"]
    done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
    return done.stdout


def found(pattern, pdf):
    return [
        f"page {number} of the file: {line.strip()}"
        for number, page in enumerate(read(pdf, "-layout").split("\f"), 1)
        for line in page.splitlines()
        if re.search(pattern, line)
    ]


def unresolved_references(pdf):
    return found(r"\?\?|(Chapter|Section|Figure|page) +[,.:;)]", pdf)


def raw_markup(pdf):
    command = r"\\(begin|frac|lambda|left|math[a-z]+|operatorname|sum|text[a-z]*|top)\b"
    markup = rf"{command}|\$\$|\w[_^]\{{|:::|\{{(prf:|num)?ref\}}|</\w+>"
    return [x for x in found(markup, pdf) if re.search(markup, without_typed_tex(x))]


def without_typed_tex(line):
    """The guide to the checker prints, as code, the TeX that a reader may type."""
    for typed in typed_in_the_guide():
        line = line.replace(typed, "")
    return line


@cache
def typed_in_the_guide():
    (guide,) = [page for page in read_pages() if page.name == "checking"]
    typed = []
    for cell in guide.notebook.cells:
        if cell.cell_type == "code":
            typed += [line.strip() for line in cell.source.splitlines()]
        else:
            typed += re.findall(r"(?<![}`])`([^`\n]+)`", cell.source)
    return sorted((x for x in typed if re.search(r"[\\{]", x)), key=len, reverse=True)


def missing_characters(pdf):
    # XeTeX prints the font's blank glyph, which reads back as a non-character.
    return found("[\ufffd\uffff]", pdf)


def outside_margins(pdf):
    faults = []
    for number, page in enumerate(read(pdf, "-bbox").split("<page ")[1:], 1):
        width, height = map(float, re.findall(r'"([\d.]+)"', page)[:2])
        for box, word in re.findall(r"<word (.*?)>(.*?)</word>", page):
            left, top, right, bottom = map(float, re.findall(r'"(.*?)"', box))
            is_wide = min(left, width - right) < MARGIN - SLACK
            if is_wide or min(top, height - bottom) < HEAD_AND_FOOT:
                faults.append(f"page {number} of the file: {word}")
    return faults


FAULTS = [
    (unresolved_references, r"Exercise \ref{nowhere}"),
    (unresolved_references, "See Chapter ."),
    (raw_markup, r"\verb|\frac{1}{n}|"),
    (missing_characters, "主"),
    (outside_margins, r"\mbox{" + "too wide " * 12 + "}"),
    (outside_margins, r"\vbox{" + r"\hbox{too tall}" * 63 + "}"),
]
CHECKS = list(dict(FAULTS))


@pytest.mark.parametrize("check", CHECKS)
def test_neither_volume_has_a_fault(volume, check):
    assert check(volume) == []


@pytest.mark.parametrize(("check", "source"), FAULTS, ids=range(len(FAULTS)))
def test_each_check_can_fail(tmp_path, check, source):
    (tmp_path / "page.tex").write_text(
        r"\documentclass{article}\usepackage[a4paper, margin=24mm]{geometry}"
        r"\pagestyle{empty}"
        rf"\begin{{document}}\noindent {source}\end{{document}}",
        encoding="utf-8",
    )
    command = ["xelatex", "-interaction=batchmode", "page.tex"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert [x for x in CHECKS if x(tmp_path / "page.pdf")] == [check]


def test_tex_reports_no_lost_character_or_ambiguous_label(volume, build):
    log = (build / f"print/tex/{volume.stem}.log").read_text("utf-8", errors="replace")
    assert re.findall(r".*(?:Missing character|undefined on|multiply).*", log) == []


def pages_from(opening, pdf):
    """The text of each page, numbered from the first whose heading has these words."""
    pages = read(pdf, "-layout").split("\f")
    first = next(i for i, page in enumerate(pages) if page.lstrip().startswith(opening))
    return enumerate(pages[first:], 1)


def test_each_exercise_and_its_solution_give_one_another_s_page(pdf, solutions):
    exercise = r"(?m)^ *Exercise ([\d.]+)(?: \(| {2})[\s\S]*?Solution: p\. S(\d+)"
    solution = r"(?m)^ *Solution to Exercise ([\d.]+)[\s\S]*?Book: p\. (\d+)"
    posed, solved = set(), set()
    for here, page in pages_from("Welcome", pdf):
        posed |= {(x, here, int(there)) for x, there in re.findall(exercise, page)}
    for here, page in pages_from("1. A first look", solutions):
        solved |= {(x, int(there), here) for x, there in re.findall(solution, page)}
    cells = [cell for page in read_pages() for cell in page.notebook.cells]
    count = sum(len(re.findall(r"\{solution(-start)?\}", x.source)) for x in cells)
    assert posed == solved
    assert len(solved) == count
    assert not found("Solution to Exercise", pdf)


def test_the_book_has_at_most_400_pages(pdf):
    assert read(pdf).count("\f") <= 400


def test_plots_and_stills_are_all_drawn_to_one_scale(volume):
    """They have 220 dots to the inch, and the style reduces them to three quarters."""
    listing = subprocess.check_output(["pdfimages", "-list", volume], text=True)
    dots_per_inch = {int(line.split()[12]) for line in listing.splitlines()[2:]}
    assert dots_per_inch == {round(220 / 0.75)}


def test_a_table_keeps_cells_that_hold_only_a_reference(pdf):
    assert found(r"^ *Embeddings {2,}24 {2,}\w", pdf)


def test_numbers_are_those_of_the_site(pdf, solutions, build):
    pages = list((build / "html/book").glob("*.html"))
    assert pages, "The site has not been built. Run `make book` first."
    site = "".join(page.read_text("utf-8") for page in pages)
    text = read(pdf, "-layout") + read(solutions, "-layout")
    numbered = re.findall(r'class="caption-number">(\w+ [\d.]+) *</span>(.*)', site)
    assert len(numbered) > 100
    printed = re.sub(r"[^A-Za-z0-9]", "", text)
    for name, title in numbered:
        opening = re.match(r"[A-Za-z (]*", re.sub("<[^>]*>", "", title))[0][:25]
        assert re.sub(r"[^A-Za-z0-9]", "", name + opening) in printed
