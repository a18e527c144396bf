"""The count of axes above chance: seldom in noise, and always where one was planted."""

import numpy as np
import pandas as pd
import pytest

import pcalib
from pcalib import datasets, rivals
from pcalib.chance import parallel_analysis

SIGNS = np.resize([1, -1], 8)


def normal(rng, signal):
    return rng.normal(size=(60, 8)) + signal


def skewed(rng, signal):
    return np.exp(normal(rng, signal) / 2)


def with_gaps(rng, signal):
    return np.where(rng.random((60, 8)) < 0.2, np.nan, normal(rng, signal))


def counts(rng, signal):
    return rng.poisson(50 * rng.lognormal(size=(60, 1)) * skewed(rng, signal))


def percentages(rng, signal):
    parts = skewed(rng, signal)
    return 100 * parts / parts.sum(axis=1, keepdims=True)


def walks(rng, signal):
    return normal(rng, 0).cumsum(axis=0) + 5 * signal


def log_shares(table):
    return np.log1p(400 * table / table.sum(axis=1, keepdims=True))


KINDS = {
    normal: {},
    skewed: {"scale": True},
    with_gaps: {"scale": True},
    counts: {"keep": "totals", "prepare": log_shares},
    percentages: {"keep": "totals", "scale": True},
    walks: {"keep": "drift", "scale": True},
}


def claims(kind, strength, tables=20, **options):
    """Count the tables in which an axis is found."""
    found = 0
    for seed in range(tables):
        rng = np.random.default_rng(seed + 1)
        table = kind(rng, strength * np.outer(rng.normal(size=60), SIGNS))
        found += bool(parallel_analysis(table, rounds=19, **options).count)
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_noise_seldom_has_an_axis_and_a_planted_one_is_found(kind):
    assert claims(kind, 0, 100, **KINDS[kind]) <= 10
    assert claims(kind, 1.2, **KINDS[kind]) >= 19


@pytest.mark.parametrize("kind", [counts, walks])
def test_plain_shuffles_are_fooled_where_something_must_be_kept(kind):
    assert claims(kind, 0, scale=True) >= 19


def test_the_wines_have_three_axes_and_the_shares_are_those_of_the_fit():
    result = parallel_analysis(datasets.wine(), scale=True)
    assert result.count == 3
    assert np.allclose(result.shares, pcalib.pca(datasets.wine(), scale=True).explained)


def test_a_factor_behind_one_wide_column_is_not_reported_as_nothing():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        table = rng.normal(size=(200, 7)) + rng.normal(size=(200, 1))
        table[:, 0] = 100 * rng.normal(size=200)
        assert parallel_analysis(table, rounds=39).count != 0


def test_rivals_keep_the_totals_and_the_gaps():
    rng = np.random.default_rng(0)
    table = np.where(rng.random((60, 8)) < 0.1, np.nan, counts(rng, 0))
    for mix in rivals.shuffled, rivals.flipped:
        rival = rivals.of_totals(table, mix)(rng)
        assert np.array_equal(np.isnan(rival), np.isnan(table))
        assert np.array_equal(np.nansum(rival, axis=1), np.nansum(table, axis=1))


def test_a_nullable_frame_is_tested_like_an_array():
    table = with_gaps(np.random.default_rng(0), 0)
    nullable = pd.DataFrame(table).astype("Float64")
    assert np.allclose(*(parallel_analysis(x).levels for x in (table, nullable)))


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (np.eye(3), {"keep": "sums"}, "keep"),
        (np.eye(3), {"rounds": 5}, "rounds"),
        (-np.eye(3), {"keep": "totals"}, "negative"),
        ([[1, 2], [np.inf, 3]], {}, "infinity"),
        ([[1, 2]], {}, "2 rows"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, options, cause):
    with pytest.raises(ValueError, match=cause):
        parallel_analysis(table, **options)
