"""Do what chapter 18's "Try it" says, and compare what the figure shows with NumPy."""

import numpy as np
import pytest

from pcalib import pca
from pcalib.figures.wide import REACH, _table
from tests.publish.site.slow.test_interactive import (  # noqa: F401
    DEVICES,
    assert_rounds_to,
    open_figure,
)


@pytest.fixture
def figure(open_figure):  # noqa: F811
    return open_figure(18, "wide_data")


def checked(figure):
    """Compare the readings and the points with a fit, and return what was found."""
    ell, columns = figure.number("variance"), int(figure.number("columns"))
    fitted, new = _table(ell, columns)
    fit, ratio = pca(fitted, 1), columns / len(fitted)
    scores = np.sign(fit.axes[0, 0]) * np.hstack([*map(fit.project, (fitted, new))])
    assert abs(scores).max() < REACH, "a point is outside the picture"
    found = {
        "eigenvalue": fit.variances[0],
        "angle": np.degrees(np.arccos(abs(fit.axes[0, 0]))),
        "shrinkage": scores[:, 1].std() / scores[:, 0].std(),
    }
    # At the threshold, the formulas for a stronger axis meet those for a weaker one.
    seen = max(ell, 1 + np.sqrt(ratio))
    eigenvalue = seen * (1 + ratio / (seen - 1))
    cos2 = max(0, ((seen - 1) ** 2 - ratio) / ((seen - 1) * (seen - 1 + ratio)))
    shrinkage = np.sqrt((1 + (seen - 1) * cos2) / eigenvalue)
    predicted = eigenvalue, np.degrees(np.arccos(np.sqrt(cos2))), shrinkage
    figure.assert_shows("threshold", 1 + np.sqrt(ratio))
    for name, prediction in zip(found, predicted, strict=True):
        left, right = figure.text(name).split()
        assert_rounds_to(left, found[name])
        assert_rounds_to(right, prediction)

    dots = figure.picture.locator("circle[opacity]").evaluate_all(
        "dots => dots.map(d => [d.cx.baseVal.value, -d.cy.baseVal.value])"
    )
    triangles = figure.picture.locator('polyline[stroke="none"]').evaluate_all(
        "all => all.map(t => [t.points[2].x, -t.points[2].y]).slice(0, -1)"
    )
    for drawn, rows, along in zip(
        (dots, triangles), (fitted, new), scores.T, strict=True
    ):
        for pixels, values in zip(
            np.transpose(drawn), (rows[:, 0], along), strict=True
        ):
            assert np.corrcoef(pixels, values)[0, 1] > 0.9999

    clouds = list(zip((fitted[:, 0], new[:, 0]), scores.T, strict=True))
    return found | {
        "slopes": [np.polyfit(*cloud, 1)[0] for cloud in clouds],
        "spread": scores[:, 0].std(),
        "agreement": np.corrcoef(*clouds[0])[0, 1],
    }


def test_try_it(figure):
    strong = checked(figure)
    assert (figure.number("variance"), figure.number("columns")) == (20, 1000)
    assert strong["shrinkage"] < 0.75
    assert strong["slopes"][0] > 1.1 and strong["slopes"][1] < 0.9

    figure.slider("variance").fill("3")
    weak = checked(figure)
    assert figure.number("threshold") > 3
    assert strong["angle"] < 45 and weak["angle"] > 75
    assert weak["spread"] > 2 * np.sqrt(3)
    assert strong["agreement"] > 0.95 and abs(weak["agreement"]) < 0.2

    figure.slider("columns").fill("50")
    narrow = checked(figure)
    assert figure.number("threshold") < 3
    assert narrow["angle"] < 45 and narrow["agreement"] > 0.85


def test_each_device_moves_each_slider(figure):
    for device in DEVICES:
        for name, start in [("variance", "2"), ("columns", "100")]:
            figure.slider(name).fill(start)
            figure.operate(device, name)
        checked(figure)


def test_the_ends_of_the_sliders(figure):
    for variance in ("1", "30"):
        for columns in ("2000", "50"):
            figure.slider("variance").fill(variance)
            figure.slider("columns").fill(columns)
            checked(figure)
