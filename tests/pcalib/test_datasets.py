"""The bundled data is whole, and credited."""

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_digits, load_wine

from pcalib import datasets


def test_penguins():
    penguins = datasets.penguins()
    counts = penguins.index.value_counts().to_dict()
    assert counts == {"Adelie": 151, "Gentoo": 123, "Chinstrap": 68}
    assert penguins.iloc[0].tolist() == [39.1, 18.7, 181, 3750]


def test_wine_and_digits_match_scikit_learn():
    assert np.array_equal(datasets.wine(), load_wine().data)
    assert np.array_equal(datasets.wine().index, load_wine().target + 1)
    images, labels = datasets.digits()
    assert np.array_equal(images, load_digits().images)
    assert np.array_equal(labels, load_digits().target)


def test_elnino():
    assert list(datasets.elnino().index) == list(range(1950, 2011))
    assert datasets.elnino().shape == (61, 12)


def test_pearson_has_the_published_mean():
    assert datasets.pearson().mean().to_dict() == pytest.approx({"x": 3.82, "y": 3.7})


def test_fashion():
    images, labels = datasets.fashion()
    assert images.shape == (1000, 28, 28)
    assert np.bincount(labels).tolist() == [100] * 10


def test_camera_has_the_pixels_of_the_file():
    with Image.open(datasets.path("camera.png")) as photograph:
        np.testing.assert_array_equal(datasets.camera(), photograph, strict=True)


def test_decathlon():
    decathlon = datasets.decathlon()
    assert decathlon.shape == (41, 11) and decathlon.index.is_unique
    assert decathlon.loc[("Sebrle", "Decastar 2004"), "points"] == 8217


def test_fertility_keeps_its_gaps():
    fertility = datasets.fertility()
    assert list(fertility) == list(range(1960, 2012))
    is_gap = fertility.isna()
    assert len(fertility) == 219
    assert (is_gap.any(axis=1).sum(), is_gap.all(axis=1).sum()) == (27, 9)


def test_blood_cells():
    counts = datasets.blood_cells()
    assert counts.shape == (700, 765) and counts.columns.is_unique
    assert counts.index.get_level_values("cell_type").nunique() == 10
    assert (counts.sum(axis=1) < counts.index.get_level_values("total")).all()
    assert (counts - 1).min(axis=None) == -1, "unsigned counts would wrap round"


def test_meats():
    assert datasets.meats().shape == (215, 103)
    assert list(datasets.meats())[100:] == ["water", "fat", "protein"]


def test_mental_tests_are_correlations():
    R = datasets.mental_tests()
    assert R.shape == (24, 24) and np.array_equal(R, R.T)
    assert (np.diag(R) == 1).all() and np.linalg.eigvalsh(R)[0] > 0


def test_eyes_and_hair():
    assert datasets.eyes_and_hair().shape == (4, 5)
    assert datasets.eyes_and_hair().to_numpy().sum() == 5387


def test_definitions():
    plain, bannered = datasets.definitions(), datasets.definitions(banner=True)
    assert plain.shape == (2400, 384) and plain.index.is_unique
    assert plain.groupby("topic").size().tolist() == [300] * 8
    assert bannered.index.equals(plain.index[:1000])
    np.testing.assert_allclose(np.linalg.norm(np.vstack([plain, bannered]), axis=1), 1)
    assert datasets.path("definitions.npz").stat().st_size < 1.5e6


def test_a_definition_with_a_banner_is_still_nearest_to_itself():
    cosines = datasets.definitions(banner=True) @ datasets.definitions().T
    assert (cosines.to_numpy().argmax(axis=1) == range(1000)).mean() > 0.9


def test_every_file_is_credited():
    credits = datasets.path("CREDITS.txt")
    files = {file.name for file in credits.parent.iterdir()} - {credits.name}
    assert {name for name in files if name in credits.read_text()} == files


def test_an_unknown_file_lists_the_known_ones():
    with pytest.raises(ValueError, match="'iris.csv' is not bundled.*penguins.csv"):
        datasets.path("iris.csv")
