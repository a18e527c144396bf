"""Do what chapter 8's "Try it" says, and compare the figure with NumPy's SVD."""

import numpy as np
import pytest

from tests.publish.site.slow.test_interactive import (
    DEVICES,
    assert_rounds_to,
    open_figure,  # noqa: F401
    unit,
)


@pytest.fixture
def figure(open_figure):  # noqa: F811
    return open_figure(8, "stretching")


def test_only_the_middle_step_changes_lengths(figure):
    singular = np.linalg.svd(figure.data["A"]).S
    pictures = set()
    for label, (first, second) in {
        "Start": (1, 1),
        "1. Rotate": (1, 1),
        "2. Stretch": singular,
        "3. Rotate": singular,
    }.items():
        figure.press(label)
        figure.assert_shows("first", first)
        figure.assert_shows("second", second)
        pictures.add(figure.picture.inner_html())
    assert len(pictures) == 4


def test_the_three_steps_multiply_by_the_matrix(figure):
    for device in DEVICES:
        figure.press("Start")
        figure.operate(device, "steps")
        figure.press("3. Rotate")
        figure.slider("angle").fill("20")
        figure.operate(device, "angle")
        image = figure.data["A"] @ unit(figure.number("angle"))
        for text, entry in zip(figure.text("tip").split(","), image, strict=True):
            assert_rounds_to(text, entry)


def test_x_ends_longest_from_v1_and_shortest_from_v2(figure):
    _, singular, right = np.linalg.svd(figure.data["A"])
    figure.press("3. Rotate")
    lengths = figure.slider("angle").evaluate(
        """input => Array.from({length: 181}, (_, degrees) => {
             input.value = degrees;
             input.dispatchEvent(new Event("input"));
             const panel = input.closest(".panel");
             return Number(panel.querySelector('[data-reading="x"]').textContent);
           })"""
    )
    for extreme, value, (x, y) in zip([max, min], singular, right, strict=True):
        figure.slider("angle").fill(str(round(np.degrees(np.arctan2(y, x))) % 180))
        figure.assert_shows("x", value)
        assert figure.number("x") == extreme(lengths)
