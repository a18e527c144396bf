"""The diagnostics agree with FactoMineR, and with their definitions."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcalib import datasets, pca
from pcalib.diagnostics import contributions, correlations, cos2, distances
from tests.paths import DATA

pytestmark = pytest.mark.filterwarnings("error")

R = json.loads((DATA / "r_results.json").read_text())["decathlon"]
EVENTS = datasets.decathlon()
POINTS = EVENTS.pop("points")
FIT = pca(EVENTS, 3, scale=True)


@pytest.mark.parametrize("ddof", [0, 1])
def test_the_decathlon_as_factominer_reads_it(ddof):
    fit, X = pca(EVENTS, 3, scale=True, ddof=ddof), EVENTS.iloc[:, ::-1]
    signs = np.sign(fit.axes[0] * R["column_correlations"][0])
    ours = [
        ("variances", fit.variances),
        ("column_correlations", fit.loadings * signs),
        ("column_correlations", correlations(fit, X) * signs),
        ("column_contributions_percent", 100 * contributions(fit, X)),
        ("column_cos2", cos2(fit, X)),
        (
            "first_five_row_contributions_percent",
            100 * contributions(fit, X, "rows")[:5],
        ),
        ("first_five_row_cos2", cos2(fit, X, of="rows")[:5]),
        ("points_correlations", correlations(fit, X, POINTS).loc["points"] * signs),
    ]
    for name, values in ours:
        assert_allclose(values, R[name], rtol=0, atol=1e-6, err_msg=name)


def test_tables_keep_the_names_of_rows_and_columns():
    assert list(cos2(FIT, EVENTS)) == ["axis 1", "axis 2", "axis 3"]
    assert contributions(FIT, EVENTS).index.equals(EVENTS.columns)
    assert cos2(FIT, EVENTS, "rows").index.equals(EVENTS.index)
    assert distances(FIT, EVENTS).index.equals(EVENTS.index)
    assert_allclose(distances(FIT, EVENTS.iloc[7]), distances(FIT, EVENTS)[7:8])


def test_without_scaling_and_over_all_axes():
    X = EVENTS.to_numpy()
    fit = pca(X)
    direct = np.corrcoef(X.T, fit.project(X).T)[:10, 10:]
    assert_allclose(correlations(fit, X), direct, atol=1e-9)
    for of in "rows", "columns":
        assert_allclose(cos2(fit, X, of).sum(axis=1), 1)
        assert_allclose(contributions(fit, X, of).sum(), 1)
    offsets = X - X.mean(axis=0)
    mahalanobis = (offsets * np.linalg.solve(np.cov(X.T), offsets.T).T).sum(axis=1)
    with pytest.warns(UserWarning, match="smaller k"):
        found = distances(fit, X)
    assert_allclose(found["T2"], mahalanobis)
    assert (found["Q"] == 0).all()


def test_axes_that_fit_every_row_exactly_single_out_none():
    wide = EVENTS.iloc[:5]
    with pytest.warns(UserWarning, match="smaller k"):
        assert distances(pca(wide), wide).isna().all(axis=None)
    assert (distances(pca(wide), EVENTS.iloc[5:]) > 0).all(axis=None)
    shares = EVENTS.div(EVENTS.sum(axis=1), axis=0)
    with pytest.warns(UserWarning, match="smaller k"):
        assert (distances(pca(shares, 9), shares)["Q"] == 0).all()


def test_a_small_residual_beside_a_wide_column_is_kept():
    X = np.random.default_rng(0).normal(size=(50, 3)) * [1e7, 1, 1]
    assert distances(pca(X, 1), X)["Q"].mean() > 1


def test_rounding_is_never_reported_as_a_share():
    X = np.array([[0.1, 0.7], [0.2, 0.8], [0.3, 0.9]])
    assert cos2(pca(X, 1), X, "rows")["axis 1"].isna().tolist() == [0, 1, 0]
    line = np.outer([0.1, 0.25, 0.3, 0.77, 0.9], [1, 0.3]) + 1e4
    for of in "rows", "columns":
        shares = contributions(pca(line), line, of)
        assert shares["axis 2"].isna().all() and shares["axis 1"].notna().all()


def test_distances_add_up_to_the_kept_and_the_dropped_axes():
    found = distances(FIT, EVENTS)
    misses = (EVENTS - FIT.reconstruct(FIT.project(EVENTS))) / EVENTS.std()
    assert_allclose(found["Q"], (misses**2).sum(axis=1))
    assert_allclose(found.sum() / 40, [3, np.linalg.eigvalsh(EVENTS.corr())[:7].sum()])


def test_a_supplementary_column_may_have_gaps():
    other = pd.DataFrame(
        {"some": POINTS.where(POINTS > 7900), "none": np.nan, "c": 0.1}
    )
    found = correlations(FIT, EVENTS, other.astype("Float64"))
    scores = pd.DataFrame(FIT.project(EVENTS), EVENTS.index)
    assert_allclose(found.loc["some"], scores.corrwith(other["some"]))
    assert found.loc[["none", "c"]].isna().all(axis=None)


def test_what_has_no_variance_gives_nan_and_not_noise():
    X = pd.DataFrame({"a": [1, 2, 3, 6, 3], "b": [2, 4, 6, 12, 6], "c": 0.1})
    fit = pca(X)
    assert correlations(fit, X).notna().to_numpy().sum(axis=1).tolist() == [1, 1, 0]
    assert contributions(fit, X, "rows")["axis 2"].isna().all()
    assert cos2(fit, X, "rows")["axis 1"].isna().tolist() == [0, 0, 1, 0, 1]
    with pytest.raises(ValueError, match="Axis 2 has no variance"):
        distances(fit, X)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cos2(FIT, EVENTS, of="row"), "'columns' or 'rows'"),
        (lambda: correlations(FIT, EVENTS, POINTS[::-1]), "same order"),
        (lambda: correlations(FIT, EVENTS, [1, 2]), "41 rows"),
        (lambda: correlations(FIT, EVENTS, POINTS.astype(str)), "'points'.*text"),
        (lambda: contributions(FIT, EVENTS.iloc[:1], "rows"), "were fitted"),
        (lambda: contributions(FIT, EVENTS.iloc[:, 1:]), "'100m' is missing"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
