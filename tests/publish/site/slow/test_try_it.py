"""Do what each figure's "Try it" says, and see what the text says will happen."""

import numpy as np
import pytest

from pcalib import figures, pca
from tests.publish.site.slow.test_interactive import open_figure, unit  # noqa: F401

# ruff: noqa: F811

RESIDUALS = f'polyline[stroke="{figures.RESIDUAL}" i]'


def sweep(figure, slider, presses, *readings):
    """From the slider's left end, by the arrow key."""
    figure.slider(slider).press("Home")
    for _ in range(presses):
        yield [figure.text(name) for name in (slider, *readings)]
        figure.page.keyboard.press("ArrowRight")


def test_keeping_most_and_losing_least_end_at_one_line(open_figure):
    figure = open_figure(1, "turning_line")
    _, kept, lost, total = np.transpose(
        list(sweep(figure, "angle", 60, "kept", "lost", "total"))
    )
    kept, lost = kept.astype(float), lost.astype(float)
    assert 0 < kept.argmax() == lost.argmin() < 59
    assert set(total) == {"2.000"}


def test_a_scroll_that_starts_on_the_cloud_leaves_the_line_alone(open_figure):
    figure = open_figure(1, "turning_line")
    before = figure.text("angle")
    figure.drag("touch", figure.position(figure.picture, 0.8, 0.8), (4, -60))
    assert figure.text("angle") == before
    figure.drag("touch", figure.position(figure.picture, 0.8, 0.8), (-90, 4))
    assert figure.text("angle") != before


def test_only_the_covariances_change_and_their_sign_does_not_matter(open_figure):
    figure = open_figure(2, "redundancy")
    seen = []
    for label in "Low", "Medium", "High":
        figure.press(label)
        seen.append([figure.text(name) for name in ("s11", "s22", "s12")])
    assert [len(set(entry)) for entry in np.transpose(seen)] == [1, 1, 3]
    figure.slider("correlation").fill("0.98")
    redundancy = figure.text("predicted")
    figure.slider("correlation").fill("-0.98")
    assert figure.text("predicted") == redundancy
    cells = figure.root.locator(".matrix > span")
    assert cells.evaluate_all("all => all.every(x => x.scrollWidth <= x.clientWidth)")


def test_u_can_be_moved_to_the_four_places_where_the_curves_touch(open_figure):
    figure = open_figure(4, "level_curves")
    run, rise = np.linalg.eigh(figure.data["S"]).eigenvectors[:, 1]
    places = np.degrees(np.arctan2(rise, run)) % 90 + [0, 90, 180, 270]
    for place in places:
        figure.slider("angle").fill(str(round(place) - 3))
        meetings = []
        for _ in range(5):
            figure.slider("angle").press("ArrowRight")
            meetings.append(figure.text("meeting"))
        assert meetings == ["cross", "cross", "touch", "cross", "cross"]

    # A finger is a degree or so out. The circle's centre is at (192, 148) of 344 × 334.
    for place in places:
        knob = figure.position(figure.knobs)
        box = figure.picture.bounding_box()
        origin = np.array([192, 148]) * box["width"] / 344 + [box["x"], box["y"]]
        figure.drag("touch", knob, origin + 100 * unit(-place - 1) - knob)
        assert figure.text("meeting") == "touch"
        gradient = figure.text("gradient").strip("()").replace("−", "-").split(",")
        gradient = np.array(gradient, dtype=float)
        assert gradient / np.linalg.norm(gradient) == pytest.approx(
            unit(place), abs=0.02
        )


def slopes(figure):
    return [figure.number(way) for way in ("vertical", "perpendicular", "horizontal")]


def test_the_scissors_open_and_the_principal_line_stays_between(open_figure):
    figure = open_figure(10, "three_lines")

    def opening():
        """The angle between the regressions, with the third line inside it."""
        flat, principal, steep = np.degrees(np.arctan(slopes(figure)))
        assert min(flat, steep) <= principal <= max(flat, steep)
        return abs(steep - flat)

    openings = [opening()]
    for _ in range(3):
        figure.drag("mouse", figure.position(figure.knobs.first), (0, 45))
        openings.append(opening())
    assert openings[0] < 2 and openings[-1] > 20
    assert np.all(np.diff(openings) > 0)

    # Without a tilt, one regression is level and the other upright.
    figure.drag("mouse", figure.position(figure.knobs.first), (0, 250))
    figure.knobs.last.focus()
    for _ in range(7):
        figure.page.keyboard.press("ArrowUp")
    assert opening() > 80


def segments(figure, selector):
    """The step from one end to the other of each line of two points, in pixels."""
    lines = figure.picture.locator(selector).evaluate_all(
        "all => all.map(line => Array.from(line.points, p => [p.x, p.y]))"
    )
    return np.array([np.subtract(*ends) for ends in lines if len(ends) == 2])


def test_the_buttons_choose_which_way_the_residuals_run(open_figure):
    figure = open_figure(10, "three_lines")
    run, rise = pca(figure.data["points"]).axes[:, 0]
    # On the screen, the second coordinate grows downwards.
    ways = {"Vertical": (1, 0), "Horizontal": (0, 1), "Perpendicular": (run, -rise)}
    for label, across in ways.items():
        figure.press(label)
        residuals = segments(figure, RESIDUALS)
        assert len(residuals) == 10 and np.abs(residuals).max() > 5
        assert residuals @ across == pytest.approx(0, abs=0.01)


def test_residuals_are_whole_edge_on_and_vanish_face_on(open_figure):
    figure = open_figure(10, "turning_cloud")
    scores = pca(figure.data["points"]).project(figure.data["points"])

    figure.press("Face on")
    assert segments(figure, RESIDUALS) == pytest.approx(0, abs=0.01)
    dots = np.array(
        figure.picture.locator("circle").evaluate_all(
            "dots => dots.map(d => [d.cx.baseVal.value, d.cy.baseVal.value])"
        )
    )
    # The dots are drawn in order of depth, so compare sorted distances.
    on_screen = np.sort(np.linalg.norm(dots - dots.mean(axis=0), axis=1))
    in_plane = np.sort(np.linalg.norm(scores[:, :2], axis=1))
    zoom = on_screen[-1] / in_plane[-1]
    assert on_screen == pytest.approx(zoom * in_plane, abs=0.05)

    figure.press("Edge on")
    lengths = np.sort(np.linalg.norm(segments(figure, RESIDUALS), axis=1))
    assert lengths == pytest.approx(zoom * np.sort(np.abs(scores[:, 2])), abs=0.05)

    figure.operate("keyboard", "turn")
    figure.operate("keyboard", "tilt")
    assert np.linalg.norm(segments(figure, RESIDUALS), axis=1).max() < lengths.max()


def test_the_outline_comes_before_the_lettering(open_figure):
    figure = open_figure(12, "reconstructions")
    boot, pullover, shirt = 0, 1, 3

    def row(name):
        """The canvases of one row, as red, green, blue and opacity for each pixel."""
        images = figure.root.get_by_role("img", name=name).locator("canvas")
        pixels = images.evaluate_all(
            """all => all.map(c =>
                 [...c.getContext('2d').getImageData(0, 0, 28, 28).data])"""
        )
        return np.reshape(pixels, (-1, 28, 28, 4))

    originals = row("Originals")[..., 0]
    chest = np.s_[pullover, 6:13, 8:21]
    missing, lettering = [], []
    for k in 2, 10, figure.slider("k").get_attribute("max"):
        figure.slider("k").fill(str(k))
        rebuilt = row("Reconstructions")[..., 0]
        for garment in boot, pullover, shirt:
            distances = np.linalg.norm(originals - rebuilt[garment], axis=(1, 2))
            assert distances.argmin() == garment
        missing.append(np.mean(255 - row("Residuals")))
        lettering.append(np.corrcoef(originals[chest].flat, rebuilt[chest].flat)[0, 1])
    assert missing[0] > missing[1] > missing[2] > 0
    assert lettering[1] < 0.6 and lettering[2] > 0.8


def test_points_along_the_bottom_edge_leave_one_slope_undefined(open_figure):
    figure = open_figure(10, "three_lines")
    for knob in figure.knobs.all():
        knob.focus()
        for _ in range(50):
            figure.page.keyboard.press("ArrowDown")
    assert figure.number("vertical") == figure.number("perpendicular") == 0
    assert figure.text("horizontal") == "undefined"
    figure.press("Horizontal")
    assert figure.text("squares") == "undefined"
