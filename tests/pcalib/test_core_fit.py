"""Using a fit: new rows, immutability, and its table in a notebook."""

import copy
import pickle
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcalib import datasets, pca
from tests.paths import DATA

PENGUINS = datasets.penguins()
FIT = pca(PENGUINS, 2, scale=True)
SCORES = ((PENGUINS - PENGUINS.mean()) / PENGUINS.std()).to_numpy() @ FIT.axes


def test_columns_are_matched_by_name():
    backwards = PENGUINS.iloc[:, ::-1]
    assert FIT.columns == tuple(PENGUINS.columns)
    assert_allclose(FIT.project(backwards), SCORES)
    assert_allclose(FIT.project(backwards.iloc[5]), SCORES[5])
    assert_allclose(FIT.whiten(backwards), SCORES / SCORES.std(axis=0, ddof=1))


def test_one_row_gives_one_row():
    row = PENGUINS.iloc[5].tolist()
    assert FIT.project(row).shape == (2,)
    assert FIT.project([row]).shape == (1, 2)
    assert_allclose(FIT.project(row), SCORES[5])
    assert FIT.reconstruct([0, 0]).tolist() == FIT.mean.tolist()


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (PENGUINS.iloc[:, :3], "'body_mass_g' is missing"),
        (PENGUINS.iloc[0, :3], "'body_mass_g' is missing"),
        (PENGUINS.assign(year=2007), "'year' is new"),
        (PENGUINS.iloc[:, [0, 1, 2, 3, 3]], "Duplicate"),
        (PENGUINS.assign(body_mass_g=np.nan), "'body_mass_g' holds NaN"),
        (np.ones((5, 1)), "needs 4 columns here, not 1"),
        (np.ma.masked_equal([1, 2, 3, 4], 3), "Column 2 is masked"),
        (3.0, "rows and columns"),
    ],
)
def test_rows_that_do_not_fit_are_refused(X, message):
    with pytest.raises(ValueError, match=message):
        FIT.project(X)


def test_a_fit_with_duplicate_names_needs_the_same_order():
    X = PENGUINS.set_axis(list("aabc"), axis=1)
    fit = pca(X, 2, scale=True)
    assert_allclose(fit.project(X), SCORES)
    with pytest.raises(ValueError, match="Duplicate"):
        fit.project(X.iloc[:, ::-1])


def test_reconstruct_checks_its_scores():
    with pytest.raises(ValueError, match="needs 2 columns here, not 4"):
        FIT.reconstruct(PENGUINS)
    with pytest.raises(ValueError, match="infinity"):
        FIT.reconstruct([0, np.inf])


def test_loadings_are_the_correlations_with_the_scores():
    assert_allclose(FIT.loadings, np.corrcoef(PENGUINS.T, SCORES.T)[:4, 4:])


def stored_fit():
    """The same fit as FIT, pickled by release 0.1.0."""
    return pickle.loads((DATA / "fit_0.1.0.pickle").read_bytes())


@pytest.mark.parametrize("name", ["mean", "scale", "axes", "variances", "explained"])
@pytest.mark.parametrize(
    "fit", [FIT, pickle.loads(pickle.dumps(FIT)), copy.deepcopy(FIT), stored_fit()]
)
def test_a_fit_cannot_be_changed(fit, name):
    assert_allclose(getattr(fit, name), getattr(FIT, name))
    with pytest.raises(AttributeError):
        setattr(fit, name, None)
    with pytest.raises(ValueError, match="read-only"):
        getattr(fit, name)[0] = 0


def test_a_fit_pickled_by_the_first_release_works():
    fit = stored_fit()
    assert_allclose(fit.project(PENGUINS.iloc[:, ::-1]), SCORES)
    assert_allclose(fit.loadings, FIT.loadings)
    assert fit._repr_html_() == FIT._repr_html_()


def test_the_table_shows_the_fit():
    assert repr(FIT) == "PCA fit: d = 4, k = 2, 88.2% of the variance kept"
    text = " ".join(re.sub("<[^>]*>", " ", FIT._repr_html_()).split())
    assert "variance 2.75 0.773 share 68.8% 19.3% bill_length_mm 0.46 0.60" in text


def test_names_stay_text():
    names = ["<b>é</b>", "$x$", r"\(y\)", 7]
    page = pca(PENGUINS.set_axis(names, axis=1))._repr_html_()
    assert "&lt;b&gt;é&lt;/b&gt;" in page
    assert "<span>$</span>x<span>$</span>" in page
    assert r"<span>\</span>(y<span>\</span>)" in page


def test_the_table_of_a_large_fit_is_small_and_says_so():
    page = pca(datasets.digits()[0].reshape(-1, 64))._repr_html_()
    assert page.count("<td>") == (3 + 8) * 4
    assert "first 4 axes and 8 columns" in page
    assert "-0.00" not in page


def test_the_table_holds_no_rounding_noise():
    X = PENGUINS.to_numpy()[:, [0, 1, 0, 1]]
    assert pca(X)._repr_html_() == pca(X[::-1], method="gram")._repr_html_()
