"""Filled gaps are close to values that were hidden, and nothing else is touched."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcalib import datasets, gaps

pytestmark = pytest.mark.filterwarnings("error")

FERTILITY = datasets.fertility()
WINE = datasets.wine()


def hide(table, share, seed=0):
    return table.mask(np.random.default_rng(seed).random(table.shape) < share)


@pytest.mark.parametrize("seed", range(3))
def test_hidden_births_are_recovered_though_no_row_is_complete(seed):
    truth = FERTILITY.dropna()
    holed = hide(truth, 0.2, seed)
    is_gap = holed.isna().to_numpy()
    assert is_gap.any(axis=1).all()
    filled = gaps.fill(holed, 5, scale=False)
    assert_array_equal(filled.to_numpy()[~is_gap], truth.to_numpy()[~is_gap])
    assert filled.index.equals(truth.index) and filled.columns.equals(truth.columns)
    assert holed.isna().to_numpy().sum() == is_gap.sum()
    # Five axes of the whole table are the best that any five could do on it.
    dropped = np.linalg.svd(truth - truth.mean(), compute_uv=False)[5:]
    floor = np.sqrt((dropped**2).sum() / truth.size)
    assert np.sqrt(np.mean((filled - truth).to_numpy()[is_gap] ** 2)) < 1.5 * floor


def test_countries_with_three_known_years_settle_on_possible_values():
    filled = gaps.fill(FERTILITY.dropna(how="all"), 3)
    assert 0.5 < filled.min(axis=None) < filled.max(axis=None) < 10


@pytest.mark.parametrize("scale", [False, True])
def test_the_result_is_a_fixed_point_of_the_shrunken_svd(scale):
    filled = gaps.fill(hide(WINE, 0.1).to_numpy(), 3, scale=scale)
    mean, spread = filled.mean(axis=0), filled.std(axis=0) if scale else 1
    U, sigma, Vt = np.linalg.svd((filled - mean) / spread, full_matrices=False)
    shrunken = sigma[:3] - np.mean(sigma[3:] ** 2) / sigma[:3]
    rebuilt = mean + spread * (U[:, :3] * shrunken @ Vt[:3])
    is_gap = hide(WINE, 0.1).isna()
    assert_allclose(filled[is_gap], rebuilt[is_gap], rtol=1e-4)


def test_scaling_makes_units_irrelevant():
    holed, units = hide(WINE, 0.1), np.logspace(-6, 6, 13)
    filled = gaps.fill(holed.astype("Float64"), 3, scale=True)
    assert_allclose(gaps.fill(holed * units, 3, scale=True), filled * units, rtol=1e-5)


@pytest.mark.parametrize("scale", [False, True])
def test_an_exact_pattern_and_a_constant_column(scale):
    truth = np.outer(np.arange(9.0), [1, 2, -1, 0]) + 0.1
    holed = truth.copy()
    holed[[2, 5, 6], [0, 1, 3]] = np.nan
    assert_allclose(gaps.fill(holed, 1, scale=scale), truth, atol=1e-4)


def test_by_default_the_wines_are_filled_better_than_by_their_means():
    holed = hide(WINE, 0.1)
    ours, means = (
        (((filled - WINE) / WINE.std()) ** 2).sum().sum()
        for filled in (gaps.fill(holed, 3), holed.fillna(holed.mean()))
    )
    assert ours < 0.7 * means


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("width", [1, 1e6, 1e7, 1e8])
def test_one_wide_column_does_not_spoil_an_exact_pattern(width, scale):
    rng = np.random.default_rng(0)
    truth = rng.normal(size=(30, 2)) @ rng.normal(size=(2, 5)) * [width, 1, 1, 1, 1]
    holed = truth.copy()
    holed[[3, 8], [2, 4]] = np.nan
    assert_allclose(gaps.fill(holed, 2, scale=scale), truth, atol=1e-3)


def test_a_fill_that_has_not_settled_says_so(monkeypatch):
    monkeypatch.setattr(gaps, "MOST_ROUNDS", 2)
    with pytest.warns(UserWarning, match="not settled"):
        gaps.fill(hide(WINE, 0.3), 3)


@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        (FERTILITY, 2, "row that has no number.*'Monaco'"),
        (WINE.assign(blank=np.nan), 2, "column that has no number.*'blank'"),
        (WINE.assign(word="a"), 2, "'word'.*text"),
        (WINE.assign(far=np.inf), 2, "'far' holds infinity"),
        (WINE, 13, "fewer than 13"),
        (WINE, 0, "out of range"),
        (pd.DataFrame({"a": [1.0, np.nan]}), 1, r"row.*\[1\]"),
    ],
)
def test_bad_input_is_refused(X, k, message):
    with pytest.raises((ValueError, TypeError), match=message):
        gaps.fill(X, k)


@pytest.mark.parametrize("seed", [9, 18, 24])
def test_rows_with_fewer_cells_than_axes_in_a_table_that_fits_exactly(seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(6, 5))
    values[rng.random(values.shape) < 0.4] = np.nan
    filled, _ = gaps.settle(values, 3, True, 1e-3, 200)
    assert np.isfinite(filled).all()
    assert_array_equal(filled[~np.isnan(values)], values[~np.isnan(values)])
