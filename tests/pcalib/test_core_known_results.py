"""pca reproduces what others have published, and agrees with scikit-learn."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from pcalib import datasets, pca
from tests.paths import DATA

METHODS = ["auto", "svd", "covariance", "gram", "randomized"]
PUBLISHED = json.loads((DATA / "published.json").read_text())


def signs_between(axes, others):
    return np.sign(np.sum(axes * others, axis=0))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["id"])
def test_published_results(case, method):
    source = case["input"]
    if "file" in source:
        X = pd.read_csv(datasets.path(source["file"]))[source["columns"]].dropna()
    else:
        X = source["rows"]
    fit = pca(X, scale=case["convention"]["scaled"], method=method)
    slope = fit.axes[1, 0] / fit.axes[0, 0]
    ours = {
        "sdev": np.sqrt(fit.variances),
        "mean": fit.mean,
        "slope": slope,
        "intercept": fit.mean[1] - slope * fit.mean[0],
    }
    if "components" in case["printed"]:
        printed = np.transpose(case["printed"]["components"])
        axes = fit.axes[:, : printed.shape[1]]
        ours["components"] = (axes * signs_between(axes, printed)).T
    for name, printed in case["printed"].items():
        assert_allclose(ours[name], printed, rtol=0, atol=case["atol"][name])


@pytest.mark.parametrize("method", METHODS[:4])
@pytest.mark.parametrize(
    "X",
    [
        datasets.elnino(),
        datasets.penguins(),
        datasets.fashion()[0][:60].reshape(60, -1),
    ],
    ids=["elnino", "penguins", "wide"],
)
def test_agrees_with_scikit_learn(X, method):
    fit = pca(X, 3, method=method)
    theirs = PCA(3, svd_solver="full").fit(X)
    white = PCA(3, svd_solver="full", whiten=True).fit(X)
    assert_allclose(fit.mean, theirs.mean_)
    assert_allclose(fit.axes, theirs.components_.T, atol=1e-8)
    assert_allclose(fit.variances, theirs.explained_variance_)
    assert_allclose(fit.explained, theirs.explained_variance_ratio_)
    Z = theirs.transform(X)
    assert_allclose(fit.project(X), Z, atol=1e-6)
    assert_allclose(fit.whiten(X), white.transform(X), atol=1e-7)
    assert_allclose(fit.reconstruct(Z), theirs.inverse_transform(Z), atol=1e-6)


def test_randomized_is_close_and_repeatable():
    X = datasets.fashion()[0][:300].reshape(300, -1)
    fit, exact = pca(X, 10, method="randomized"), pca(X, 10, method="svd")
    assert_allclose(fit.variances, exact.variances, rtol=1e-4)
    assert_allclose(fit.explained, exact.explained, rtol=1e-4)
    assert_allclose(fit.axes, exact.axes, atol=1e-2)
    assert np.array_equal(fit.axes, pca(X, 10, method="randomized").axes)


@pytest.mark.parametrize("ddof", [0, 1])
def test_the_divisor(ddof):
    X = datasets.wine()
    assert_allclose(pca(X, ddof=ddof).variances.sum(), X.var(ddof=ddof).sum())
    scaled = pca(X, scale=True, ddof=ddof)
    assert_allclose(scaled.scale, X.std(ddof=ddof))
    assert_allclose(scaled.variances, np.linalg.eigvalsh(X.corr())[::-1])
