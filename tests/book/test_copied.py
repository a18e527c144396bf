"""The functions that readers copy from chapters work on tables unlike the book's."""

import ast
import json

import numpy as np
import pytest
from scipy import stats

import pcalib
from pcalib import diagnostics
from tests.paths import ROOT


def functions_of(chapter):
    """The chapter's functions by name, with none of its other code run."""
    names = {"np": np, "stats": stats, "pcalib": pcalib, "diagnostics": diagnostics}
    notebook = json.loads((ROOT / "book" / f"{chapter}.ipynb").read_text("utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            for statement in ast.parse("".join(cell["source"])).body:
                if isinstance(statement, ast.FunctionDef):
                    exec(ast.unparse(statement), names)
    return names


@pytest.fixture
def survey():
    """Seven related answers from 1 to 5, mostly 3, and a yes that two people gave."""
    rng = np.random.default_rng(0)
    opinions = rng.normal(size=(100, 1)) + rng.normal(size=(100, 7))
    answers = np.clip(np.round(3 + 0.4 * opinions), 1, 5)
    assert ((answers == 3).mean(axis=0) > 0.5).any()
    return np.c_[answers, np.arange(100) < 2]


def test_a_resample_or_a_fold_may_lose_a_rare_value(survey):
    chapter = functions_of("11_reading_results")
    angles = chapter["turns"](survey, chapter["bootstrap"](survey, 50), scale=True)
    assert angles[:, 0].max() < 45
    errors = chapter["cross_validate"](survey, chapter["fair_error"], scale=True)
    assert errors.argmin() == 1


def test_intervals_allow_for_a_rare_value_in_any_units(survey):
    intervals = functions_of("18_sampling")["loading_intervals"]
    low, high = intervals(survey, 1, scale=True, rounds=100)
    loadings = pcalib.pca(survey, 1, scale=True).loadings
    assert ((low < loadings) & (loadings < high)).all()
    in_other_units = survey * np.geomspace(0.001, 1000, 8)
    assert np.allclose(intervals(in_other_units, 1, True, rounds=100), [low, high])


@pytest.mark.parametrize("scale", [False, True])
def test_only_the_wrong_rows_of_a_survey_are_left_out(survey, scale):
    ordinary_rows = functions_of("19_outliers")["ordinary_rows"]
    assert ordinary_rows(survey, 2, scale).all()
    survey[90:, :2] = 9
    assert np.array_equal(ordinary_rows(survey, 2, scale), np.arange(100) < 90)
