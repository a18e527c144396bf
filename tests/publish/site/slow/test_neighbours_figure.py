"""Do what chapter 24's "Try it" says, and compare the figure with scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from pcalib import datasets
from tests.publish.site.slow.test_interactive import DEVICES, open_figure  # noqa: F401

NAMED = datasets.definitions().droplevel(["topic", "text"])
LIBRARY, QUERIES = NAMED.iloc[:2000], NAMED.iloc[2000:]


@pytest.fixture
def figure(open_figure):  # noqa: F811
    return open_figure(24, "neighbours")


def search(word, compress=np.asarray):
    index = NearestNeighbors(n_neighbors=10).fit(compress(LIBRARY))
    return index.kneighbors(compress(QUERIES.loc[[word]]))[1][0]


def assert_lists(figure, word, compress):
    found, truth = search(word, compress), search(word)
    listed = figure.root.get_by_role("listitem").all_inner_texts()
    assert listed == [LIBRARY.index[row] + " ✓" * (row in truth) for row in found]
    assert figure.number("hits") == len(set(found) & set(truth))


def test_try_it(figure):
    fit = PCA(svd_solver="full").fit(LIBRARY)
    assert figure.number("k") == 2
    assert_lists(figure, "bagel", lambda rows: fit.transform(rows)[:, :2])
    assert figure.number("hits") <= 1

    figure.slider("k").fill("5")
    assert figure.number("k") == 64
    assert_lists(figure, "bagel", lambda rows: fit.transform(rows)[:, :64])
    by_pca = figure.number("hits")
    figure.press("random")
    assert 1 < figure.number("hits") < by_pca

    figure.press("truncation")
    for word in ["hyena", "helium", "tulip"]:
        figure.press(word)
        assert_lists(figure, word, lambda rows: np.asarray(rows)[:, :64])
    pressed = figure.root.get_by_role("button", pressed=True).all_inner_texts()
    assert pressed == ["tulip", "truncation"]


def test_with_every_number_each_dot_is_in_a_ring_at_its_place_on_the_map(figure):
    figure.press("random")
    figure.slider("k").press("End")
    assert (figure.number("k"), figure.number("hits")) == (384, 10)
    rings, dots = (
        figure.picture.locator(f"circle.{kind}").evaluate_all(
            "all => all.map(c => [c.cx.baseVal.value, c.cy.baseVal.value])"
        )
        for kind in ("true", "found")
    )
    assert rings == dots
    scores = PCA(2, svd_solver="full").fit_transform(LIBRARY)[search("bagel")]
    for pixels, values in zip(np.transpose(rings), scores.T, strict=True):
        assert abs(np.corrcoef(pixels, values)[0, 1]) > 0.9999


def test_each_device_moves_the_slider(figure):
    for device in DEVICES:
        figure.slider("k").fill("0")
        figure.operate(device, "k")
