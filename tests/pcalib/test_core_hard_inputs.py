"""Inputs on which PCA tools go wrong: each gets the right value or a clear error."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcalib import core, pca

pytestmark = pytest.mark.filterwarnings("error")
every_method = pytest.mark.parametrize("method", ["auto", *core.SOLVERS])

SMALL = np.array([[0, 0], [1, 0], [2, 3]])
VARIANCES = 2 + np.array([1, -1]) * np.sqrt(13) / 2  # Of S = [[1, 1.5], [1.5, 3]].


def noise(*shape):
    return np.random.default_rng(0).standard_normal(shape)


def svd_variances(X):
    Xc = X - X.mean(axis=0, dtype=float)
    Xc -= Xc.mean(axis=0)
    return np.linalg.svd(Xc, compute_uv=False) ** 2 / (len(X) - 1)


@every_method
@pytest.mark.parametrize("offset", [1e9, -1e12, 4e15])
def test_a_large_offset(offset, method):
    assert_allclose(pca(SMALL + offset, method=method).variances, VARIANCES, 1e-13)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize(("offset", "dtype"), [(1e9, "f8"), (1e15, "f8"), (1e3, "f4")])
def test_a_large_offset_in_tall_data(offset, dtype, scale):
    X = (noise(20_000, 3) * [3, 2, 1] + offset).astype(dtype)
    near_zero = X.astype(float) - offset
    fit = pca(X, scale=scale)
    assert_allclose(fit.mean, near_zero.mean(axis=0) + offset, rtol=1e-14)
    if scale:
        near_zero /= near_zero.std(axis=0, ddof=1)
    assert_allclose(fit.variances, svd_variances(near_zero), rtol=1e-11)


@every_method
@pytest.mark.parametrize("constant", [0.1, 1e30 / 3, 1e200 / 7])
def test_a_constant_column_adds_nothing(constant, method):
    fit = pca(np.column_stack([SMALL, [constant] * 3]), method=method)
    assert_allclose(fit.variances, VARIANCES)
    assert fit.mean[2] == constant


@every_method
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("dtype", ["u1", "i1", "?", "f2", ">f8", "g", "O"])
def test_narrow_and_unusual_types_do_not_wrap(dtype, scale, method):
    X = np.random.default_rng(0).integers(0, 256, (300, 3)) * (noise(300, 3) > 0)
    X = X.astype(dtype)
    fit, exact = pca(X, scale=scale, method=method), pca(X.astype(float), scale=scale)
    assert_allclose(fit.variances, exact.variances, rtol=1e-12)
    assert_allclose(fit.project(X), exact.project(X.astype(float)), atol=1e-9)


@every_method
@pytest.mark.parametrize("unit", [1e-150, 1e-20, 1e20, 1e150])
def test_extreme_units(unit, method):
    fit = pca(SMALL * unit, method=method)
    assert_allclose(fit.variances, VARIANCES * unit**2)
    assert_allclose(fit.whiten(SMALL * unit), pca(SMALL).whiten(SMALL))


@every_method
def test_scaling_copes_with_any_units(method):
    fit = pca(SMALL * [1e-300, 1e300], scale=True, method=method)
    assert_allclose(fit.variances, [1 + 0.75**0.5, 1 - 0.75**0.5])


@every_method
@pytest.mark.parametrize(
    ("unit", "size"), [(1e-200, "small"), (1e200, "large"), (5e307, "large")]
)
def test_variances_beyond_float64_are_refused(unit, size, method):
    with pytest.raises(ValueError, match=f"too {size}.*units"):
        pca((SMALL + 0.5) * unit, method=method)


@pytest.mark.parametrize("shape", [(3000, 8), (9, 500)])
def test_variances_spanning_eighteen_orders(shape):
    n, d = shape
    axes = np.linalg.qr(noise(d, 8)).Q
    X = (noise(n, 8) * np.logspace(0, -8.5, 8)) @ axes.T + 1
    assert_allclose(pca(X).variances, svd_variances(X)[:8], rtol=1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_small_and_zero_variances_together(seed):
    rng = np.random.default_rng(seed)
    spreads = [1, *10 ** -rng.uniform(0, 8.9, 12), 1e-11, 1e-14, 0, 0]
    X = (noise(2500, 17) * spreads) @ np.linalg.qr(rng.normal(size=(17, 17))).Q
    variances = pca(X).variances
    assert_allclose(variances[:13], svd_variances(X)[:13], rtol=1e-6)
    assert variances[13] > 0 and not variances[14:].any()


@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_redundant_column_in_many_blocks(offset):
    parts = np.round(noise(20_000, 3) * [1000, 30, 1])
    X = np.column_stack([parts, parts.sum(axis=1)])
    fit = pca(X + offset)
    assert_allclose(fit.variances[:3], svd_variances(X)[:3], rtol=1e-11)
    assert fit.variances[3] == 0
    assert_allclose(fit.axes[:, 3], [0.5, 0.5, 0.5, -0.5])


@every_method
@pytest.mark.parametrize(
    ("X", "rank"),
    [
        (noise(5, 40), 4),
        (np.tile(noise(3, 40), (4, 1)), 2),
        (noise(50, 2) @ [[1, 0, 1, 2], [0, 1, 1, 0]], 2),
    ],
    ids=["wide", "repeated rows", "collinear"],
)
def test_low_rank(X, rank, method):
    fit = pca(X, method=method)
    assert_allclose(fit.axes.T @ fit.axes, np.eye(len(fit.variances)), atol=1e-13)
    assert_allclose(fit.variances[:rank], svd_variances(X)[:rank])
    assert not fit.variances[rank:].any()
    assert len(pca(X, variance=1.0, method=method).variances) == rank
    if rank < len(fit.variances):
        with pytest.raises(ValueError, match=f"Axis {rank + 1} has no var.*k={rank}"):
            fit.whiten(X)


@every_method
@pytest.mark.parametrize("slope", [2, -2, 1e-3])
def test_the_first_of_two_equal_entries_is_positive(slope, method):
    X = noise(40, 2) @ [[1, slope], [0, 1]]
    sign = np.sign(np.cov(X.T)[0, 1])
    for seed in range(10):
        shuffled = np.random.default_rng(seed).permutation(X)
        axes = pca(shuffled, scale=True, method=method).axes
        assert_allclose(axes * np.sqrt(2), [[1, 1], [sign, -sign]])


@every_method
@pytest.mark.parametrize(
    ("share", "k"), [(1e-15, 1), (0.9, 1), (0.9 + 1e-9, 2), (1, 2)]
)
def test_variance_on_a_boundary(share, k, method):
    cross = np.array([[3, 0], [-3, 0], [0, 1], [0, -1]])
    for angle in np.linspace(0, 3, 20):
        turn = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        assert pca(cross @ turn, variance=share, method=method).axes.shape == (2, k)


@every_method
@pytest.mark.parametrize("scale", [False, True])
def test_the_callers_array_is_left_alone(scale, method, tmp_path):
    X = noise(30, 3) + 5
    np.save(tmp_path / "X.npy", X)
    on_disk = np.load(tmp_path / "X.npy", mmap_mode="r")
    fit = pca(X, scale=scale, method=method)
    fit.whiten(X), fit.reconstruct(X)
    assert np.array_equal(X, on_disk)
    assert_allclose(pca(on_disk, scale=scale, method=method).axes, fit.axes)


@pytest.mark.parametrize(
    ("X", "options", "limit"),
    [
        (noise(200_000, 10), {"k": 2}, 0.1),
        (noise(200_000, 10), {"k": 2, "scale": True}, 0.1),
        (noise(200_000, 10) * np.arange(10), {"variance": 0.9}, 0.1),
        (noise(200_000, 10) * np.arange(10), {}, 0.1),
        (noise(200_000, 9)[:, [0, *range(9)]], {"scale": True}, 0.1),
        (pd.DataFrame(noise(200_000, 10)), {"k": 2}, 0.1),
        (noise(40, 5000), {"k": 2}, 2),
    ],
    ids=["tall", "scaled", "low rank", "constant", "redundant", "DataFrame", "wide"],
)
def test_no_large_matrix_is_formed(X, options, limit):
    pca(SMALL)  # NumPy imports some of its modules on first use.
    tracemalloc.start()
    pca(X, **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < limit * 8 * X.size


@pytest.mark.parametrize(
    "X",
    [
        SMALL.tolist(),
        [[Fraction(int(value)) for value in row] for row in SMALL],
        np.ma.array(SMALL, mask=False),
        pd.DataFrame(SMALL, columns=["_mask", "_data"]),
        pd.DataFrame(SMALL).astype({0: "Int64", 1: "Float64"}),
    ],
)
def test_other_containers(X):
    assert_allclose(pca(X).variances, VARIANCES)


def frame(b):
    return pd.DataFrame({"a": [1.0, 2, 4], "b": b})


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (frame([1, np.nan, 2]), "'b' holds NaN.* row 1: drop"),
        (frame([1, np.inf, -np.inf]), "'b' holds infinity in row 1: drop"),
        (frame(pd.array([1, None, 2], "Int64")), "'b' .* row 1, a missing value: drop"),
        ([[1, 2], [3, None]], "Column 1 .* row 1, a missing value"),
        (np.ma.masked_equal(SMALL, 3), "Column 1 is masked in row 2: drop"),
        (list(np.ma.masked_equal(SMALL, 3)), "Column 1 is masked in row 2"),
        (frame([1j, 2, 3]), "'b' .* complex: convert"),
        (SMALL * 1j, "complex"),
        (frame(["1", "2", "3"]), "'b' .* text: convert"),
        ([[1, 2], [3, "4 kg"]], "Column 1 holds '4 kg' in row 1, which is text"),
        (frame(pd.date_range("2020", periods=3)), "'b' .* Timestamp"),
        (SMALL.astype("M8[ns]"), "datetime64"),
        (SMALL.astype("m8[ns]"), "timedelta64"),
        ([[1, 2]], "at least 2 rows, got 1"),
        (np.empty((0, 2)), "at least 2 rows, got 0"),
        (np.empty((3, 0)), "rows and columns"),
        ([1, 2, 3], "two-dimensional"),
        (np.ones((3, 2, 2)), "two-dimensional"),
        ("table.csv", "got str"),
        ([[1, 2], [3]], "differ in length"),
        (np.full((7, 2), 0.1), "no variance"),
    ],
)
def test_bad_data_is_refused(X, message):
    with pytest.raises((ValueError, TypeError), match=message):
        pca(X)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scale": True}, "'b' is constant: drop it"),
        ({"k": 0}, "use 1 to 2"),
        ({"k": 3}, "use 1 to 2"),
        ({"k": 0.95}, "use variance="),
        ({"k": True}, "not an integer"),
        ({"k": 1, "variance": 0.5}, "not both"),
        ({"variance": 95}, "no share"),
        ({"variance": 0}, "no share"),
        ({"variance": np.nan}, "no share"),
        ({"variance": "0.9"}, "no share"),
        ({"method": "eig"}, "'eig' is unknown.*svd"),
        ({"ddof": 3}, "ddof must be"),
        ({"scale": "no"}, "scale must be"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        pca(frame([0.1, 0.1, 0.1]), **options)


@pytest.mark.parametrize("method", ["auto", "svd", "refined", "randomized"])
def test_rows_that_mislead_the_first_guess_at_the_mean(method):
    X = np.random.default_rng(0).normal(size=(102_000, 3))
    X[::100] += 1000  # The very rows that are sampled.
    fit, centred = pca(X, method=method), X - X.mean(axis=0)
    exact = np.linalg.svd(centred, compute_uv=False) ** 2 / (len(X) - 1)
    assert_allclose(fit.variances, exact, rtol=1e-8)
    assert_allclose(fit.mean, X.mean(axis=0), rtol=0, atol=1e-12 * X.std())


def test_a_product_is_judged_by_its_result_and_not_by_the_processors_flags(monkeypatch):
    def matmul_of_an_apple_m4(A, B):
        np.divide(1.0, np.zeros(1))
        return A @ B

    X = np.random.default_rng(0).normal(size=(20, 3))
    fit = pca(X)
    monkeypatch.setattr(np, "matmul", matmul_of_an_apple_m4)
    with np.errstate(all="raise"):
        assert_allclose(fit.reconstruct(fit.project(X)), X)
    with pytest.raises(ValueError, match="too large"):
        pca(np.outer(X[:, 0], [1, 1, 1]), 1).project(np.full(3, 1.7e308))
