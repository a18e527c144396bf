"""Settings do what they say, and a wrong one is refused with its cause."""

import dataclasses
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcalib import datasets, tables
from pcalib.tables.reports import REPORTS
from tests.paths import ROOT

TOWNS = pd.DataFrame({"town": ["Ayr", "Ely", "Rye"], "a": [1, 2, 4], "b": [3, 0, 1]})


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"gaps": "impute"}, "gaps='impute'"),
        ({"observations": "cols"}, "observations='cols'"),
        ({"labels": "city"}, "labels holds 'city'.*'town'"),
        ({"columns": ["a", "town"]}, "'town' holds 'Ayr'"),
        ({"supplementary": "town"}, "'town', which is not all numbers"),
        ({"colour": "city"}, "colour holds 'city'.*'town'"),
        ({"leave_out": "Bath"}, "leave_out holds 'Bath'"),
        ({"log": True}, "'b' has 0 for Ely"),
        ({"axes": (1, 3)}, "only 2 axes"),
        ({"axes": 1}, "two axes"),
        ({"k": 3}, "lower k"),
        ({"k": 0.9}, "k=0.9"),
        ({"recode": {"Ayr": "one"}}, "a number or None"),
        ({"below_limit": 2}, "below_limit=2"),
        ({"skiprows": 1}, "skiprows"),
        ({"label_file": datasets.path("eyes_and_hair.csv")}, "no name like 'Ayr'"),
        ({"label_file": datasets.path("wine.csv")}, "label_file repeats"),
    ],
)
def test_a_wrong_setting_says_why(settings, cause):
    with pytest.raises(ValueError, match=cause):
        tables.analyse(TOWNS, **settings)


def test_a_misspelt_setting_is_told_its_name():
    with pytest.raises(TypeError, match="colour"):
        tables.analyse(TOWNS, color="town")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": [1, None, 3], "b": [None, 2, 4]}, "Fewer than 2 rows"),
        ({"a": [1, 1, 1], "b": [2, 2, 2]}, "No measurement varies"),
        ({"a": [1, np.inf, 1], "b": [2, 3, 2]}, "'a' is infinite"),
        ({"town": ["Ayr", "Ely"]}, "no measurements"),
        ({"a": []}, "no measurements"),
    ],
)
def test_a_table_without_an_answer_says_why(columns, cause):
    with pytest.raises(ValueError, match=cause):
        tables.analyse(pd.DataFrame(columns), gaps="drop")


@pytest.mark.parametrize(
    "columns",
    [
        {"a": [1, 2, 4]},
        {"a": [1, 2], "b": [5, 3], "c": [0, 7]},
        {"a": [1, 2, 4, 9], "b": [2, 4, 8, 18]},
    ],
)
def test_a_table_with_a_single_axis_has_every_report(columns):
    analysis = tables.analyse(pd.DataFrame(columns))
    assert analysis.fit.explained == pytest.approx([1])
    assert all(isinstance(analysis.report(name), pd.DataFrame) for name in REPORTS)


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ("bill*", ["bill_length_mm", "bill_depth_mm"]),
        ("bill_depth_mm:flipper_length_mm", ["bill_depth_mm", "flipper_length_mm"]),
        (["BODY_MASS_G", "year"], ["body_mass_g", "year"]),
    ],
)
def test_columns_are_chosen_by_name_pattern_or_range(columns, chosen):
    file = datasets.path("penguins.csv")
    assert list(tables.analyse(file, columns=columns, independent=True).data) == chosen


def test_labels_from_a_second_file_are_matched_by_name(tmp_path):
    events = datasets.decathlon().iloc[:, :10].set_axis([f"A-{i}" for i in range(41)])
    events.T.to_csv(tmp_path / "turned.csv")
    more = pd.DataFrame({"team": np.resize(list("xyz"), 41), "age": range(41)})
    more.set_axis(events.index).rename_axis("who")[:0:-1].to_excel(
        tmp_path / "more.xlsx"
    )
    analysis = tables.analyse(
        tmp_path / "turned.csv",
        observations="columns",
        label_file=tmp_path / "more.xlsx",
        supplementary="age",
    )
    assert_allclose(analysis.data, events)
    assert list(analysis.labels["team"].fillna("")) == ["", *more["team"][1:]]
    assert "A-0" in " ".join(analysis.notes)
    assert "age (supplementary)" in analysis.report("correlations").index


def test_the_chapters_cell_has_every_setting_and_its_default():
    cells = nbformat.read(ROOT / "book" / "14_your_data.ipynb", 4).cells
    (cell,) = (x for x in cells if "settings" in x.metadata.get("tags", []))
    names = {"datasets": datasets}
    exec(cell.source, names)
    defaults = tables.Settings()
    for setting in dataclasses.fields(defaults):
        value, default = names[setting.name.upper()], getattr(defaults, setting.name)
        if setting.name not in ("labels", "save_in"):
            assert value == default or (value, default) == ([], ())
        passed = rf"\b{setting.name}={setting.name.upper()}\b"
        assert any(re.search(passed, x.source) for x in cells)
