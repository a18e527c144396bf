"""Numbers and text, on their way to TeX and HTML."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from course.problems import as_html, as_latex, equals, tex
from course.problems.catalogue import book_families
from tests.course.problems.reading import evaluated


@pytest.mark.parametrize(
    "value, written",
    [
        (0.1 + 0.2, "0.3"),
        (-1e-17, "0"),
        (1200.0, "1200"),
        (-2 / 3, r"-\tfrac{2}{3}"),
        (np.sqrt(20), r"2\sqrt{5}"),
        (-3 / np.sqrt(10), r"-\tfrac{3}{\sqrt{10}}"),
        (np.pi, "3.142"),
    ],
)
def test_a_number_is_written_as_one_would_by_hand(value, written):
    assert tex(value) == written


def test_the_last_bits_of_a_float_never_show_and_what_is_written_is_its_value():
    for top in range(-30, 30):
        for value in top / 7, top / 16, top / np.sqrt(13), top * np.sqrt(5):
            assert equals(value) == equals(value * (1 + 4e-16)) == equals(value - 1e-14)
            assert evaluated(tex(value)) == pytest.approx(value, abs=1e-12)


def test_a_rounded_number_is_never_called_equal():
    assert equals([1, np.pi]) == r"\approx (1, 3.142)"


def test_text_stays_text_beside_mathematics():
    text = r"Is <b> & \(x\) 5% of \$2, if $a < b$? $$c$$ `a_b` **Yes**"
    root = ElementTree.fromstring(f"<div>{as_html.blocks(text)}</div>")
    assert [element.tag for element in root.iter() if element.tag != "span"] == [
        *("div", "p", "p", "p", "code", "strong")
    ]
    # MathJax looks for its delimiters within one run of text.
    typeset = [
        tex for run in root.itertext() for tex in re.findall(r"\\\((.*?)\\\)", run)
    ]
    assert typeset == ["a < b", r"\displaystyle c"]
    written = as_latex.blocks(text)
    for piece in r"\&", r"5\%", r"\$2", "$a < b$", r"\[ c \]", r"\texttt{a\_b}":
        assert piece in written


@pytest.mark.parametrize("family", book_families(), ids=lambda family: family.name)
def test_a_problem_travels_as_json_with_html_that_is_well_formed(family):
    data = as_html.as_data(family.draw(0))
    assert json.loads(json.dumps(data)) == data
    texts = [data["statement"], data["hint"]]
    texts += [part[key] for part in data["parts"] for key in ("prompt", "working")]
    whole = "".join(ElementTree.fromstring(f"<div>{''.join(texts)}</div>").itertext())
    assert "$" not in whole and whole.count(r"\(") == whole.count(r"\)")


def test_the_bars_of_a_scree_plot_reach_the_lines_of_their_heights():
    (family,) = [family for family in book_families() if family.name == "scree_plot"]
    problem = family.draw(0)
    page = as_html.statement(problem)
    lines = re.findall(r"top:(\d+)px;border-top:1px", page)
    bars = re.findall(r"top:(\d+)px;border-top:(\d\d+)px", page)
    assert [lines.index(top) for top, _ in bars] == problem.exhibit.variances
    assert {int(top) + int(height) for top, height in bars} == {int(lines[0])}
