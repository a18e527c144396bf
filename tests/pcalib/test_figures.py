"""The plots, and the outputs of the interactive figures, without a browser."""

import base64
import io
import json
import re
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from numpy.testing import assert_allclose
from PIL import Image
from sklearn.datasets import load_breast_cancer

from pcalib import datasets, figures, pca
from pcalib.figures.raster import as_png

pytestmark = pytest.mark.filterwarnings("error")

AWKWARD_NAMES = ["cost $ or $", "<b>größe</b>", "_hidden", r"$\nonsense^$"]
PENGUINS = datasets.penguins()
STANDARDISED = ((PENGUINS - PENGUINS.mean()) / PENGUINS.std()).to_numpy()
FIT = pca(PENGUINS, 2)
DIGITS = datasets.digits()[0]

# Each takes a function that disturbs its data.
INTERACTIVE = {
    "turning_line": lambda f: figures.turning_line(f(STANDARDISED[:, 2:])),
    "redundancy": lambda f: figures.redundancy(f(0.0)),
    "level_curves": lambda f: figures.level_curves(f(np.diag([3.0, 1.0]))),
    "three_lines": lambda f: figures.three_lines(f(datasets.pearson().to_numpy())),
    "turning_cloud": lambda f: figures.turning_cloud(f(STANDARDISED[::4, 1:])),
    "reconstructions": lambda f: figures.reconstructions(f(DIGITS)),
    "neighbours": lambda f: figures.neighbours(
        f(random_table(50, 5)), np.ones((1, 5)), {"columns": np.eye(5)}
    ),
}


@pytest.fixture(autouse=True)
def book_style():
    plt.switch_backend("agg")
    with plt.rc_context():
        figures.use_style()
        yield
    plt.close("all")


def random_table(n, d):
    return np.random.default_rng(0).standard_normal((n, d))


def visible_texts():
    """Draw the figure, and return the plain text that a reader sees on it."""
    figure = plt.gcf()
    figure.canvas.draw()
    texts = [text.get_text() for text in figure.findobj(Text)]
    plain = [text for text in texts if not re.search(r"(?<!\\)\$", text)]
    return {text.replace(r"\$", "$") for text in plain}


def legend_names():
    return [text.get_text() for text in plt.gca().get_legend().get_texts()]


def embedded_data(figure):
    pattern = r'<script type="application/json">(.*?)</script>'
    return json.loads(re.search(pattern, figure._repr_html_())[1])


def test_the_style_is_opaque():
    figures.cloud(random_table(5, 2))
    plt.gcf().canvas.draw()
    assert np.asarray(plt.gcf().canvas.buffer_rgba())[..., 3].min() == 255


def test_groups_differ_in_colour_and_marker_and_hold_their_own_rows():
    X, groups = random_table(30, 2), np.arange(30) % 10 + 5
    figures.cloud(X, groups)
    drawn = plt.gca().collections
    assert legend_names() == [str(number) for number in range(5, 15)]
    assert len({dots.get_facecolor().tobytes() for dots in drawn}) == 10
    assert len({dots.get_paths()[0].vertices.tobytes() for dots in drawn}) == 10
    for number, dots in enumerate(drawn, start=5):
        assert_allclose(dots.get_offsets(), X[groups == number])


def test_too_many_groups_are_all_drawn_and_the_legend_says_so():
    figures.cloud(random_table(40, 2), map(str, range(40)))
    assert len(plt.gca().collections[0].get_offsets()) == 40
    assert legend_names()[0].startswith("40 groups")


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (["b", np.nan, "a", np.nan], ["a", "b", "nan"]),
        (pd.MultiIndex.from_arrays([list("aabb"), [1, 1, 2, 2]]), ["a, 1", "b, 2"]),
    ],
)
def test_groups_may_have_gaps_or_several_levels(groups, names):
    figures.cloud(random_table(4, 2), groups)
    assert legend_names() == names


@pytest.mark.parametrize(("sharex", "sharey"), [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_a_cloud_has_equal_scales_in_the_given_panel(sharex, sharey):
    figure, panels = plt.subplots(1, 2, sharex=bool(sharex), sharey=bool(sharey))
    for ax in panels:
        figures.cloud(random_table(20, 2) * [5, 1], ax=ax)
    figure.canvas.draw()
    origin, corner = panels[1].transData.transform([(0, 0), (1, 1)])
    assert_allclose(*(corner - origin), rtol=0.01)
    assert plt.get_fignums() == [figure.number]


def test_an_arrow_joins_the_current_plot_and_stays_in_view():
    figures.cloud(random_table(5, 2))
    figures.arrow([30, 40], "$q_1$", start=[1, 2])
    shaft = plt.gca().texts[0]
    assert (shaft.xyann, shaft.xy) == ((1, 2), (31, 42))
    assert plt.xlim()[1] > 31 and plt.ylim()[1] > 42


def test_scree_draws_the_shares_and_their_running_total():
    figures.scree(pca(STANDARDISED, 3))
    shares = np.linalg.eigvalsh(PENGUINS.corr())[:0:-1] / 4
    assert_allclose([bar.get_height() for bar in plt.gca().patches], shares)
    assert_allclose(plt.gca().lines[0].get_ydata(), np.cumsum(shares))


def test_a_scree_plot_of_wide_data_fills_its_panel():
    ax = figures.scree(pca(random_table(100, 500), 10))
    assert ax.get_ylim()[0] == 0 and ax.get_ylim()[1] < 0.25


def arrow_tips(ax):
    return np.array([note.xy for note in ax.findobj(Annotation) if note.get_text()])


def names_on(ax):
    return [text for text in ax.texts if text.get_text()]


def unbroken(text):
    return text.get_text().replace("\n", "")


def looks(ax):
    names = [text.get_text() for text in ax.get_legend().get_texts()]
    return {
        name: (dots.get_facecolor().tobytes(), dots.get_paths()[0].vertices.tobytes())
        for name, dots in zip(names, ax.collections, strict=True)
    }


@pytest.mark.parametrize(
    "groups",
    [PENGUINS.index, pd.CategoricalIndex(PENGUINS.index.str.lower())],
    ids=["the book's species", "any categories"],
)
def test_a_group_keeps_its_look_in_any_order_and_company(groups):
    X, some = STANDARDISED[:, :2], PENGUINS.index != "Adelie"
    whole = looks(figures.cloud(X, groups))
    assert looks(figures.cloud(X[::-1], groups[::-1])) == whole
    assert looks(figures.cloud(X[some], groups[some])).items() < whole.items()


def test_numbers_get_a_colour_bar_and_a_gap_is_still_drawn():
    mass = PENGUINS["body_mass_g"].where(np.arange(342) > 0)
    dots = figures.scores(pca(STANDARDISED), STANDARDISED, mass).collections[0]
    assert_allclose(dots.get_array()[1:], mass[1:])
    assert "body_mass_g" in visible_texts()
    assert dots.get_facecolors()[0, 3] > 0 and not np.ma.is_masked(dots.get_offsets())


def test_an_ellipse_holds_95_per_cent_of_a_normal_group():
    X = random_table(8000, 3) @ [[3, 1, 0], [0, 1, 1], [0, 0, 1]]
    groups = np.arange(8000) % 2
    X[groups == 1] = X[groups == 1, ::-1] + 9
    ax = figures.scores(pca(X), X, groups, axes=(3, 1), ellipses=True)
    for line, dots in zip(ax.lines, ax.collections, strict=True):
        inside = Path(line.get_xydata()).contains_points(dots.get_offsets())
        assert inside.mean() == pytest.approx(0.95, abs=0.01)
    assert "95%" in legend_names()[-1]


def test_scores_on_any_axes_and_of_one_row():
    fit = pca(PENGUINS, scale=True)
    ax = figures.scores(fit, PENGUINS, axes=(4, 2))
    assert_allclose(ax.collections[0].get_offsets(), fit.project(PENGUINS)[:, [3, 1]])
    assert ax.get_xlabel() == "score on axis 4 (2.7%)"
    for plot in figures.scores, figures.biplot:
        dots = plot(fit, PENGUINS.iloc[0]).collections[0]
        assert_allclose(dots.get_offsets(), fit.project(PENGUINS[:1])[:, :2])


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("axes", [(1, 2), (3, 1)])
def test_a_biplots_inner_products_rebuild_the_table(axes, scale):
    fit, names = pca(PENGUINS, scale=scale), list(PENGUINS)
    # Names must follow the fit, not the order of this table's columns.
    ax = figures.biplot(fit, PENGUINS.iloc[:, ::-1], axes=axes, arrows=names)
    stretch = float(ax.get_title().split("×")[1])
    products = np.asarray(ax.collections[0].get_offsets()) @ arrow_tips(ax).T
    U, sigma, Vt = np.linalg.svd(STANDARDISED if scale else PENGUINS - PENGUINS.mean())
    rebuilt = sum(sigma[j - 1] * np.outer(U[:, j - 1], Vt[j - 1]) for j in axes)
    assert_allclose(products / stretch, rebuilt, atol=1e-7)
    assert [unbroken(text) for text in names_on(ax)] == names


def test_the_default_arrows_show_both_axes_and_are_no_near_copies():
    X = load_breast_cancer(as_frame=True).data
    ax = figures.biplot(pca(X, scale=True), X)
    assert {"mean concave points", "mean fractal dimension"} <= {
        text.replace("\n", " ") for text in visible_texts()
    }
    headings = np.sort(np.degrees(np.arctan2(*arrow_tips(ax).T[::-1])))
    assert np.ptp(headings) > 120 and np.diff(headings).min() > 4


def test_the_circle_draws_correlations_even_without_scaling():
    X, other = PENGUINS.iloc[:, :3].assign(same=1.0), PENGUINS["body_mass_g"]
    fit = pca(X)
    ax = figures.correlation_circle(fit, X, axes=(2, 3), other=other)
    Z = fit.project(X)[:, 1:3]
    assert set(map(unbroken, names_on(ax))) == set(PENGUINS)
    for text, tip in zip(names_on(ax), arrow_tips(ax), strict=True):
        assert_allclose(tip, np.corrcoef(PENGUINS[unbroken(text)], Z.T)[0, 1:])


def water(names):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(70, 3)) @ rng.normal(size=(3, len(names)))
    stations = [f"Station {i}" for i in range(70)]
    return pd.DataFrame(values + rng.normal(size=values.shape), stations, names)


IONS = ["nitrate", "sulfate", "chloride", "sodium", "calcium", "iron", "zinc", "lead"]
LONG_NAMES = water([f"Concentration of dissolved {x} in water (mg/L)" for x in IONS])
ORDINARY_NAMES = water([f"Total {x} (mg/L)" for x in [*IONS, "N", "P", "C", "solids"]])


@pytest.mark.parametrize("plot", ["scores", "biplot", "correlation_circle"])
@pytest.mark.parametrize(
    "X",
    [
        datasets.decathlon().droplevel("competition"),
        datasets.fertility().dropna(),
        datasets.meats(),
        load_breast_cancer(as_frame=True).data,
        LONG_NAMES,
        ORDINARY_NAMES,
    ],
    ids=["decathlon", "fertility", "meats", "cancer", "long", "ordinary"],
)
def test_names_are_clear_of_each_other_and_of_points_that_fill_the_plot(X, plot):
    options = {"names": True} if plot == "scores" else {}
    fit = pca(X, 2, scale=True)
    ax = getattr(figures, plot)(fit, X, **options)
    ax.figure.canvas.draw()
    boxes = [Text.get_window_extent(text) for text in names_on(ax)]
    assert len(boxes) >= 8
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(ax.figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    drawn = ax.lines[0].get_xydata() if plot == "correlation_circle" else fit.project(X)
    points = ax.transData.transform(drawn)
    assert not any(box.padded(2).count_contains(points) for box in boxes)
    assert (np.ptp(points, axis=0) / ax.bbox.size).max() > 0.6


@pytest.mark.parametrize("plot", [figures.biplot, figures.correlation_circle])
def test_long_names_are_whole_in_a_key_whose_numbers_match_the_arrows(plot):
    fit = pca(LONG_NAMES, 2, scale=True)
    key, *numbers = names_on(plot(fit, LONG_NAMES))
    listed = dict(line.split(". ") for line in key.get_text().split("\n"))
    assert sorted(listed.values()) == sorted(LONG_NAMES)
    for number in numbers:
        j = fit.columns.index(listed[number.get_text()])
        assert number.get_text() == str(j + 1)
        assert (np.sign(number.xy) == np.sign(fit.axes[j])).all()
        entries = fit.axes[j] if plot is figures.biplot else fit.loadings[j]
        assert_allclose(number.xy[0] / number.xy[1], entries[0] / entries[1])


def test_an_ellipse_is_listed_only_if_one_is_drawn():
    X = random_table(4, 2)
    figures.scores(pca(X), X, list("aabb"), ellipses=True)
    assert legend_names() == ["a", "b"]


def test_a_paragraph_for_a_name_leaves_the_panel_its_room():
    X, names = random_table(20, 3), ["word " * 20_000, *"abcdefghijklmnopqrs"]
    ax = figures.scores(pca(X), X, names[:2] * 10, names=names)
    ax.figure.canvas.draw()
    assert (ax.bbox.size / ax.figure.dpi > 3.5).all()


def test_loading_curves_lie_along_the_columns_own_numbers():
    X = pd.DataFrame(random_table(9, 4), columns=["4000", "3500", "900", "600"])
    fit = pca(X)
    ax = figures.loading_curves(fit, axes=[2])
    assert_allclose(ax.lines[0].get_xdata(), [600, 900, 3500, 4000])
    assert_allclose(ax.lines[0].get_ydata(), fit.loadings[::-1, 1])
    assert ax.xaxis_inverted()
    ax = figures.loading_curves(fit, positions=[1, 2, 4, 8])
    assert_allclose(ax.lines[2].get_xydata().T, [[1, 2, 4, 8], fit.loadings[:, 2]])


def test_loading_curves_of_named_columns_keep_their_order():
    sea = datasets.elnino()
    ax = figures.loading_curves(pca(sea, 1))
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(sea)


def test_only_the_points_given_a_name_get_one():
    X = random_table(30, 3)
    ax = figures.scores(pca(X), X, names=["", "$a$", *[""] * 28])
    assert len(names_on(ax)) == 1 and "$a$" in visible_texts()
    assert_allclose(names_on(ax)[0].xy, pca(X).project(X[1])[:2])


def test_a_notebooks_picture_has_the_colours_that_were_drawn():
    figure, ax = plt.subplots(facecolor="#fafaf0")
    ax.scatter(*np.random.default_rng(0).normal(size=(2, 300)), c=range(300), alpha=0.6)
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=2 * figure.dpi, bbox_inches="tight")
    true, shown = (
        np.asarray(Image.open(file).convert("RGB"), float)
        for file in (drawn, io.BytesIO(as_png(figure)[0]))
    )
    assert (shown[0] == true[0]).all() and abs(shown - true).mean() < 0.5


def test_a_saved_pdf_embeds_truetype():
    file = io.BytesIO()
    figures.scree(pca(STANDARDISED)).figure.savefig(file, format="pdf")
    assert b"/FontFile2" in file.getvalue() and b"/Type3" not in file.getvalue()


def test_a_still_of_many_points_has_few_lines():
    still = figures.turning_line(random_table(10_000, 2)).still
    assert [len(ax.lines) for ax in still.axes] == [3, 3]


def test_a_crowded_biplot_keeps_the_leading_arrows_and_says_so():
    X = random_table(60, 500)
    X[:, [7, 300]] *= 50
    figures.biplot(pca(X), X, arrows=2)
    assert {"column 8", "column 301"} <= visible_texts()
    assert "2 of 500" in plt.gca().get_title()


@pytest.mark.parametrize(("d", "k"), [(1, 1), (2, 1), (2, 2), (500, 1), (500, None)])
def test_plots_take_tables_of_any_width_and_return_their_axes(d, k):
    X = random_table(40, d)
    fit = pca(X, k)
    for plot, data in [
        (figures.scree, []),
        (figures.scores, [X]),
        (figures.biplot, [X]),
    ]:
        assert plot(fit, *data) is plt.gca()
        assert any("axis" in text for text in visible_texts())


@pytest.mark.parametrize("k", [1, 2])
def test_names_are_shown_as_typed(k):
    table = pd.DataFrame(random_table(8, 4), columns=AWKWARD_NAMES)
    fit = pca(table, k)
    figures.biplot(fit, table)
    assert set(AWKWARD_NAMES) <= visible_texts()
    figures.scores(fit, table, AWKWARD_NAMES * 2)
    assert set(AWKWARD_NAMES) <= visible_texts()
    figures.cloud(table.iloc[:, :2])
    assert set(AWKWARD_NAMES[:2]) <= visible_texts()
    figures.image_grid(DIGITS[:4], AWKWARD_NAMES)
    assert set(AWKWARD_NAMES) <= visible_texts()


@pytest.mark.parametrize(("signed", "limits"), [(False, (-2, 9)), (True, (-9, 9))])
def test_images_share_one_scale_and_fill_rows_in_order(signed, limits):
    figures.image_grid(np.arange(-2, 10).reshape(3, 2, 2), columns=2, signed=signed)
    assert [image.get_clim() for image in plt.gca().images] == [limits] * 3
    first, second, third = (image.get_extent() for image in plt.gca().images)
    assert second[0] > first[1] and third[3] < first[2]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: figures.cloud(STANDARDISED), "rows of 2 numbers"),
        (lambda: figures.cloud([[1, np.nan]]), "Gaps"),
        (lambda: figures.cloud([[1, 1j]]), "Complex"),
        (lambda: figures.cloud([[1, 2]], ["a", "b"]), "each of the 1 rows"),
        (lambda: figures.cloud([[1, 2]], labels="xy"), "2 names"),
        (lambda: figures.scores(FIT, PENGUINS, axes=(0, 1)), "from 1 to 2"),
        (lambda: figures.scores(FIT, PENGUINS, axes=(2, 2)), "from 1 to 2"),
        (lambda: figures.biplot(FIT, PENGUINS, axes=(1, 3)), "from 1 to 2"),
        (lambda: figures.scores(FIT, PENGUINS, names="species"), "each of 342 rows"),
        (lambda: figures.biplot(FIT, PENGUINS, arrows=["bill"]), "bill_depth_mm"),
        (lambda: figures.biplot(FIT, PENGUINS, arrows=0), "at least 1"),
        (lambda: figures.correlation_circle(pca(PENGUINS, 1), PENGUINS), "two axes"),
        (lambda: figures.loading_curves(FIT, axes=[3]), "from 1 to 2"),
        (lambda: figures.loading_curves(FIT, positions=[1, 2]), "4 numbers"),
        (lambda: figures.arrow([1, 2, 3]), "2 numbers"),
        (lambda: figures.image_grid(DIGITS[0]), "Reshape"),
        (lambda: figures.image_grid(DIGITS[:2], ["a"]), "2 images but 1 titles"),
        (lambda: figures.turning_line([[0, 1], [1, 1], [2, 1]]), "constant column"),
        (lambda: figures.turning_line(STANDARDISED[:, :2], angle=np.nan), "finite"),
        (lambda: figures.redundancy(1.5), "from -1 to 1"),
        (lambda: figures.level_curves([[2, 1], [0, 2]]), "symmetric"),
        (lambda: figures.level_curves([[1, 2], [2, 1]]), "positive definite"),
        (lambda: figures.reconstructions(DIGITS, show=[5000]), "from 0 to 1796"),
        (lambda: figures.reconstructions(np.ones((3, 99, 99))), "too many"),
    ],
)
def test_bad_input_is_refused_with_its_cause(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


@pytest.mark.parametrize("name", INTERACTIVE)
def test_an_output_bundles_a_page_a_still_and_fixed_text(name):
    data, metadata = DisplayFormatter().format(INTERACTIVE[name](lambda x: x))
    assert data["text/plain"] == f"<Interactive figure: {name}>"
    assert f'data-figure="{name}"' in data["text/html"]
    assert not re.search(r"\b(id|src|href)=", data["text/html"])
    assert np.asarray(Image.open(io.BytesIO(data["image/png"]))).std() > 0
    assert len(metadata["image/png"]["alt"]) > 40
    assert plt.get_fignums() == [], "the notebook would show the still as well"


@pytest.mark.parametrize("name", INTERACTIVE)
def test_rounding_noise_does_not_change_the_html(name):
    above = INTERACTIVE[name](lambda x: x + 1e-14)._repr_html_()
    below = INTERACTIVE[name](lambda x: x - 1e-14)._repr_html_()
    assert above == below


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-7, 0), (1e6, 0), (1, 1e9)])
def test_stored_points_keep_their_covariance_in_any_units(unit, offset):
    X = STANDARDISED[:, 2:] * unit
    stored = np.array(embedded_data(figures.turning_line(X + offset))["points"])
    assert_allclose(np.cov((stored - offset).T), np.cov(X.T), rtol=1e-4)


@pytest.mark.parametrize(
    ("rows", "width", "bases", "message"),
    [
        (9, 4, {"columns": np.eye(4)}, "10 to 5,000 rows"),
        (50, 3, {"columns": np.eye(4)}, "rows of 4 numbers"),
        (50, 4, {"two axes": FIT.axes}, "'two axes' must be an orthogonal 4 × 4"),
        (50, 4, {"stretched": 2 * np.eye(4)}, "must be an orthogonal"),
        (50, 4, np.eye(4), "must name some matrices"),
    ],
)
def test_a_search_that_cannot_be_drawn_is_refused(rows, width, bases, message):
    with pytest.raises(ValueError, match=message):
        figures.neighbours(STANDARDISED[:rows], STANDARDISED[-1:, :width], bases)


def test_a_label_cannot_become_markup():
    labels = ['</script><img x="', "'\"><b>$é$ &amp;"]
    figure = figures.three_lines(datasets.pearson(), labels=labels)
    assert embedded_data(figure)["labels"] == labels
    assert "<img" not in figure._repr_html_()
    assert "<b>" not in figure._repr_html_()


def test_stored_images_are_small_and_reconstruct_as_pcalib_does():
    images, show = datasets.fashion()[0], [3, 141, 592, 653, 589, 793]
    figure = figures.reconstructions(images, show=show)
    assert len(figure._repr_html_()) < 130_000

    data = embedded_data(figure)
    X = images.reshape(len(images), -1)
    fit = pca(X, len(data["axes"]))
    axes = np.array([np.frombuffer(base64.b64decode(a), np.int8) for a in data["axes"]])
    axes = axes / np.linalg.norm(axes, axis=1, keepdims=True)
    centred = np.array(data["originals"]) - data["mean"]
    errors = data["mean"] + centred @ axes.T @ axes
    errors -= fit.reconstruct(fit.project(X[show]))
    assert np.sqrt(np.mean(errors**2)) < 1, "one grey level in 255"
    assert_allclose(data["explained"], fit.explained, atol=1e-6)
