"""Files as programs export them end at the right table, directly or by a question."""

import re

import numpy as np
import pandas as pd
import pytest

import pcalib
from benchmarks.own_table import answered
from pcalib import tables
from tests.paths import DATA

FILES = DATA / "tables"
PLOTS = (24, 6), [41.2, 37.2]
SURVEY = (60, 8), [44.3, 29.7]
SPECTRA = (12, 171), [27.6, 18.9]
# The shape, the first two shares of the standardised table, and the questions asked.
RIGHT = {
    "below_detection.csv": ((40, 6), [86.5, 6.8], 1),
    "class_row.csv": ((10, 30), [51.1, 29.1], 1),
    "durations.csv": (*PLOTS, 1),
    "footnotes.xlsx": (*PLOTS, 0),
    "gene_counts.txt": ((6, 300), [40.2, 18.0], 3),
    "merged_groups.xlsx": (*PLOTS, 0),
    "merged_header.xlsx": (*PLOTS, 0),
    "money.csv": ((30, 5), [47.1, 32.3], 0),
    "spectra_in_columns.csv": (*SPECTRA, 1),
    "spectra_under_notes.csv": (*SPECTRA, 0),
    "survey_in_words.csv": (*SURVEY, 1),
    "survey_only_words.csv": (*SURVEY, 1),
    "survey_three_headers.csv": (*SURVEY, 1),
}


def assert_right(analysis, shape, shares):
    assert analysis.data.shape == shape
    found = 100 * pcalib.pca(analysis.data, 2, scale=True).explained
    assert found == pytest.approx(shares, abs=0.05)
    assert "row" not in set(analysis.report("left out")["kind"])


@pytest.mark.parametrize("name", RIGHT)
def test_the_first_answers_lead_to_the_right_table(name):
    shape, shares, count = RIGHT[name]
    analysis, questions = answered(FILES / name)
    assert_right(analysis, shape, shares)
    assert len(questions) == count


@pytest.mark.parametrize(
    "name", ["below_detection.csv", "class_row.csv", "money.csv", "survey_in_words.csv"]
)
def test_so_do_those_about_the_same_file_as_a_dataframe(name):
    assert_right(answered(pd.read_csv(FILES / name))[0], *RIGHT[name][:2])


@pytest.mark.parametrize("name", [name for name in RIGHT if RIGHT[name][2]])
def test_each_answer_settles_its_question(name):
    with pytest.raises(tables.Unanswered) as caught:
        tables.analyse(FILES / name)
    first = caught.value.questions[0]
    for answer in first.answers[1:]:
        try:
            tables.analyse(FILES / name, **answer.settings)
        except tables.Unanswered as error:
            assert first.text not in [question.text for question in error.questions]
        except ValueError as error:
            assert "no measurements" in str(error)


def test_a_long_table_is_given_the_line_that_makes_it_wide():
    with pytest.raises(tables.Unanswered) as caught:
        tables.analyse(FILES / "long_format.csv")
    line = re.search(r"table\.pivot\(.*\)", str(caught.value))[0]
    analysis = tables.analyse(
        eval(line, {"table": pd.read_csv(FILES / "long_format.csv")})
    )
    assert_right(analysis, (24, 8), [44.9, 37.3])
    assert list(analysis.report("group centres")["group"]) == ["case", "control"]


def test_the_readers_cure_for_rows_of_summaries_can_be_given_as_it_stands():
    with pytest.raises(ValueError, match="skiprows") as caught:
        tables.analyse(FILES / "summary_rows.csv")
    cure = eval("dict({})".format(re.search(r"skiprows=\[.*?\]", str(caught.value))[0]))
    assert_right(tables.analyse(FILES / "summary_rows.csv", **cure), *PLOTS)


def test_rows_of_summaries_are_noticed_in_a_dataframe_too():
    analysis, _ = answered(pd.read_csv(FILES / "summary_rows.csv"))
    assert 100 * analysis.fit.explained == pytest.approx(PLOTS[1], abs=0.05)


def test_a_stata_file_is_named_and_its_dataframe_analysed():
    with pytest.raises(ValueError, match="read_stata"):
        tables.analyse(FILES / "stata.dta")
    assert_right(tables.analyse(pd.read_stata(FILES / "stata.dta")), *PLOTS)


@pytest.mark.parametrize(
    ("name", "sizes"), [("class_row.csv", [5, 5]), ("merged_groups.xlsx", [8, 8, 8])]
)
def test_no_group_is_lost(name, sizes):
    assert list(answered(FILES / name)[0].report("group centres")["rows"]) == sizes


def test_a_row_of_groups_is_seen_wherever_the_names_stand(tmp_path):
    table = pd.read_csv(FILES / "class_row.csv")
    table.iloc[:, ::-1].to_csv(tmp_path / "names_last.csv", index=False)
    assert_right(answered(tmp_path / "names_last.csv")[0], *RIGHT["class_row.csv"][:2])


def test_with_its_zeros_filled_the_first_axis_follows_the_treatment():
    scores = answered(FILES / "zeros_for_gaps.tsv")[0].scores["axis 1"]
    is_treated = scores.index.str.contains(" T")
    assert abs(np.corrcoef(scores, is_treated)[0, 1]) > 0.93
