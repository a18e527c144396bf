"""What must hold for any data, with every solver."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose

from pcalib import pca

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
methods = st.sampled_from(["auto", "svd", "covariance", "gram", "randomized"])
seeds = st.integers(0, 2**32)
shapes = array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=9)
# Small integers give many ties, repeated rows and constant columns.
tables = arrays(float, shapes, elements=st.integers(-5, 5)).filter(
    lambda X: (X[0] != X).any()
)


def orthonormal(rng, rows, columns):
    return np.linalg.qr(rng.standard_normal((rows, columns))).Q


def with_deviations(rng, n, d, deviations):
    """Return centred n × d data with these standard deviations along its axes."""
    scores = rng.standard_normal((n, len(deviations)))
    scores = np.linalg.qr(scores - scores.mean(axis=0)).Q * np.sqrt(n - 1)
    return (scores * deviations) @ orthonormal(rng, d, len(deviations)).T


@seeded
@given(tables, methods)
def test_axes_are_orthonormal_eigenvectors_in_order(X, method):
    fit = pca(X, method=method)
    k = min(len(X) - 1, X.shape[1])
    assert fit.axes.dtype == fit.variances.dtype == float
    assert_allclose(fit.axes.T @ fit.axes, np.eye(k), atol=1e-12)
    assert_allclose(np.cov(X.T) @ fit.axes, fit.axes * fit.variances, atol=1e-10)
    assert np.all(np.diff(fit.variances) <= 0)
    assert np.all(fit.variances >= 0)
    assert np.count_nonzero(fit.variances) == np.linalg.matrix_rank(X - X[0])


@seeded
@given(tables, methods, st.data())
def test_kept_plus_lost_is_the_total(X, method, data):
    k = data.draw(st.integers(1, min(len(X) - 1, X.shape[1])))
    fit = pca(X, k, method=method)
    lost = np.sum((X - fit.reconstruct(fit.project(X))) ** 2) / (len(X) - 1)
    total = X.var(axis=0, ddof=1).sum()
    assert_allclose(fit.variances.sum() + lost, total)
    assert_allclose(fit.explained, fit.variances / total)


@seeded
@given(tables, methods, st.integers(-(10**15), 10**15))
def test_a_shift_changes_no_variance(X, method, shift):
    shifted = pca(X + shift, method=method)
    assert_allclose(shifted.variances, pca(X).variances, atol=1e-11)


@seeded
@given(shapes, methods, seeds)
def test_rotation_turns_the_axes_and_row_order_changes_nothing(shape, method, seed):
    (n, d), rng = shape, np.random.default_rng(seed)
    deviations = 0.7 ** np.arange(min(n - 1, d))
    X, R = with_deviations(rng, n, d, deviations), orthonormal(rng, d, d)
    axes = pca(X, method="svd").axes
    assert_allclose(pca(rng.permutation(X), method=method).axes, axes, atol=1e-9)
    turned = pca(X @ R.T, method=method)
    assert_allclose(turned.variances, deviations**2)
    assert_allclose(np.abs(turned.axes), np.abs(R @ axes), atol=1e-9)


@seeded
@given(
    st.sampled_from([(5000, 6), (7, 300), (12, 12)]),
    st.integers(0, 16),
    st.integers(-130, 130),
    st.integers(1, 6),
    seeds,
)
def test_auto_finds_variances_that_span_many_orders(shape, orders, unit, k, seed):
    deviations = np.logspace(unit, unit - orders / 2, 6)
    X = with_deviations(np.random.default_rng(seed), *shape, deviations)
    assert_allclose(pca(X, k).variances, deviations[:k] ** 2, rtol=1e-6)


@seeded
@given(seeds, methods)
def test_whitened_scores_have_unit_covariance_and_scaling_is_undone(seed, method):
    X = np.random.default_rng(seed).standard_normal((20, 4)) * [1, 10, 100, 1e4] + 7
    fit = pca(X, scale=True, method=method)
    assert_allclose(np.cov(fit.whiten(X).T), np.eye(4), atol=1e-10)
    assert_allclose(fit.reconstruct(fit.project(X)), X, atol=1e-9)
