"""The chapter "Your own data", run on other tables by replacing its settings cell."""

import contextlib
import html
import io
import json
import re
import tempfile
import warnings
from types import SimpleNamespace

import matplotlib as mpl
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from PIL import Image

from pcalib import datasets
from tests.paths import DATA, ROOT

CHAPTER = ROOT / "book" / "14_your_data.ipynb"
CELLS = nbformat.read(CHAPTER, as_version=4).cells


def position(tag):
    return next(i for i, c in enumerate(CELLS) if tag in c.metadata.get("tags", []))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the chapter's cells; return its variables and all that it showed."""
    shown, drawn = [], []

    def draw_text(renderer, gc, x, y, text, prop, angle, ismath=False, mtext=None):
        drawn.append(f"formula {text}" if ismath else text)

    def show_figure():
        plt.gcf().canvas.draw()
        plt.close()

    def save_small(figure, path, dpi, save=Figure.savefig):
        """Only the default run pays for real files."""
        save(figure, path, dpi=dpi) if "penguins" in path.name else path.touch()

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", show_figure)
    monkeypatch.setattr(RendererAgg, "draw_text", draw_text)
    monkeypatch.setattr("IPython.display.display", lambda x, raw: shown.append(x))
    monkeypatch.setattr(Figure, "savefig", save_small)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def run_chapter(file=None, until="## Exercises", **settings):
        names, printed = {}, io.StringIO()
        # The opening figure does not depend on the settings, so it is skipped.
        cells = [CELLS[position("imports")], *CELLS[position("settings") :]]
        with (
            mpl.rc_context(),
            warnings.catch_warnings(action="error"),
            contextlib.redirect_stdout(printed),
        ):
            for cell in cells:
                if until and until in cell.source:
                    break
                if "check" in cell.metadata.get("tags", []):
                    *setup, verdict = re.split(r"(?m)^(?=check\()", cell.source)
                    exec("".join(setup), names)
                    assert eval(verdict, names)
                elif cell.cell_type == "code":
                    exec(cell.source, names)
                if cell is cells[1] and file is not None:
                    names.update({"FILE": file, "LABELS": []} | settings)
        pages = [bundle["text/html"] for bundle in shown]
        tables = [page for page in pages if "<table" in page]
        output = {"printed": printed.getvalue(), "tables": tables, "drawn": drawn}
        output["said"] = "".join(page for page in pages if page not in tables)
        return SimpleNamespace(**names | output)

    return run_chapter


@pytest.fixture
def csv(tmp_path):
    def write(frame):
        pd.DataFrame(frame).to_csv(tmp_path / "mine.csv", index=False)
        return tmp_path / "mine.csv"

    return write


def sheet(result, title):
    return list(openpyxl.load_workbook(result.saved)[title].values)


def body_of(table):
    """The text of each cell of a displayed table, row by row, without the header."""
    rows = re.findall(r"(?s)<tr>(.*?)</tr>", table)
    return [re.findall(r"<t[hd]>(.*?)</t[hd]>", row) for row in rows]


def assert_saved_is_pca_of(result, values, k, scale=True):
    """Compare the saved workbook with an eigendecomposition of these values."""
    values = np.asarray(values, dtype=float)
    is_complete = ~np.isnan(values).any(axis=1)
    centred = values[is_complete] - values[is_complete].mean(axis=0)
    centred /= centred.std(axis=0, ddof=1) if scale else 1
    variances, axes = np.linalg.eigh(centred.T @ centred / (len(centred) - 1))
    every = variances[::-1][: len(centred) - 1]
    variances, axes = every[:k], axes[:, ::-1][:, :k]

    loadings = np.array([row[1:] for row in sheet(result, "loadings")[1:]])
    assert loadings.shape == axes.shape
    axes = axes * np.sign((axes * loadings).sum(axis=0))
    assert_allclose(loadings, axes * np.sqrt(variances), atol=1e-8)

    scores = np.array([row[-k:] for row in sheet(result, "scores")[1:]], dtype=float)
    assert_allclose(scores[is_complete], centred @ axes, atol=1e-7)
    assert np.isnan(scores[~is_complete]).all()

    shares = [row[1:4] for row in sheet(result, "variances")[1:]]
    expected = np.transpose([every, every / every.sum(), every.cumsum() / every.sum()])
    assert_allclose(shares, expected, atol=1e-9)


def test_default_run_names_the_rows_left_out_and_prints_no_path(run, tmp_path):
    result = run()
    penguins = pd.read_csv(datasets.path("penguins.csv"))
    assert_saved_is_pca_of(result, penguins.loc[:, "bill_length_mm":"body_mass_g"], 2)
    assert "rows used: 342 of 344" in result.printed
    assert [row[:3] for row in body_of(result.tables[2])] == [
        ["4", "4", "Adelie"],
        ["272", "4", "Gentoo"],
    ]
    assert {"Adelie", "Chinstrap", "Gentoo", "body_mass_g"} <= set(result.drawn)
    assert tmp_path in result.saved.parents
    assert result.saved.parent.name not in result.printed + "".join(result.tables)
    assert [row[0] for row in body_of(result.tables[1])][3:] == [
        str(row) for row in (4, 341, 342, 343, 344)
    ]
    for name in "scree", "scores", "biplot", "circle", "distances":
        pdf = result.saved.with_name(f"penguins_pca_{name}.pdf")
        assert b"/FontFile2" in pdf.read_bytes() and b"/Type3" not in pdf.read_bytes()
        with Image.open(pdf.with_suffix(".png")) as image:
            assert round(image.info["dpi"][0]) == 300
            assert image.width >= 5.8 * 300 and np.std(image) > 0


def test_the_exercises_work_whatever_the_settings(run):
    result = run(datasets.path("elnino.csv"), until=None, LABELS="year", LOG=True)
    assert_saved_is_pca_of(result, np.log(datasets.elnino()), 2)
    assert "natural logarithms" in result.methods


def test_the_decathlons_workbook_agrees_with_factominer(run):
    file = datasets.path("decathlon.csv")
    result = run(file, SUPPLEMENTARY=["Points"], COLOUR="points", AXES=(1, 3))
    R = json.loads((DATA / "r_results.json").read_text())
    for title, rows, name, unit in [
        ("correlations", slice(10), "column_correlations", 1),
        ("correlations", 10, "points_correlations", 1),
        ("column contributions", slice(10), "column_contributions_percent", 100),
        ("column cos2", slice(10), "column_cos2", 1),
        ("row contributions", slice(5), "first_five_row_contributions_percent", 100),
        ("row cos2", slice(5), "first_five_row_cos2", 1),
    ]:
        saved = np.array([row[-3:] for row in sheet(result, title)[1:]])[rows]
        assert_allclose(unit * abs(saved), np.abs(R["decathlon"][name]), atol=1e-6)
    assert {"Casarsa", "points", "score on axis 3 (14.0%)"} <= set(result.drawn)
    assert "Took &#x27;athlete&#x27; for labels" in result.said
    settings = dict(sheet(result, "settings"))
    assert settings["AXES"] == "(1, 3)" and settings["methods"] == result.methods
    assert set(re.findall(r"(?m)^(\w+) =", CELLS[position("settings")].source)) - set(
        settings
    ) == {"SAVE_IN"}
    assert "41 observations of 10 variables" in result.methods
    assert "not used in the fit: points" in result.methods


def test_fertility_with_its_gaps_filled(run):
    file = datasets.path("fertility.csv")
    result = run(file, LABELS=["country", "code"], GAPS="fill", SCALE=False)
    table = datasets.fertility()
    kept = table[table.count(axis=1) >= 26]
    assert_allclose(result.data.to_numpy()[kept.notna()], kept.stack().dropna())
    assert f"imputed {kept.isna().sum().sum()} missing values" in result.methods
    assert f"left out {219 - len(kept)} observations with more than" in result.methods
    kosovo = result.data[result.labels["country"].loc[result.data.index] == "Kosovo"]
    assert kosovo["1960"].item() > kosovo["1981"].item(), "a long gap was filled wildly"
    assert "but not scaled" in result.methods and "Niger" in result.drawn


def test_filling_finds_no_axis_in_noise(run, csv):
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(60, 5)), columns=list("abcde"))
    file = csv(noise.mask(rng.random(noise.shape) < 0.2))
    assert run(file, "## The scores", GAPS="fill").above_chance == 0


def test_counts_with_genes_as_rows_and_labels_in_a_second_file(run, tmp_path):
    cells = datasets.blood_cells().iloc[:60, :200]
    names = [f"AAC-{i}" for i in range(60)]
    file, second = tmp_path / "counts.csv", tmp_path / "types.xlsx"
    cells.set_axis(names).T.to_csv(file)
    types = cells.index.to_frame().set_axis(names).rename_axis("barcode")
    types[:0:-1].to_excel(second)
    with pytest.raises(ValueError, match="Are the observations in the columns"):
        run(file)
    with pytest.raises(ValueError, match="Are these raw counts"):
        run(file, OBSERVATIONS="columns")
    settings = {"OBSERVATIONS": "columns", "LOG": "counts", "SCALE": False, "K": 3}
    result = run(file, LABEL_FILE=second, SUPPLEMENTARY=["total"], **settings)

    counts = cells.loc[:, cells.any()].to_numpy()
    totals = counts.sum(axis=1, keepdims=True)
    logs = np.log(1 + counts / totals * np.median(totals))
    assert_saved_is_pca_of(result, logs, 3, scale=False)
    saved = [row[1:3] for row in sheet(result, "scores")[1:]]
    assert saved == list(zip(names, [None, *types["cell_type"][1:]], strict=True))
    assert "not in the second file: 1, such as [&#x27;AAC-0" in result.said
    assert "median total" in result.methods


@pytest.mark.parametrize("name", ["penguins", "wine", "decathlon"])
def test_a_transposed_table_is_asked_about(run, tmp_path, name):
    table = getattr(datasets, name)().reset_index(drop=True)
    table.T.add_prefix("x").to_csv(tmp_path / "turned.csv")
    with pytest.raises(ValueError, match="Are the observations in the columns"):
        run(tmp_path / "turned.csv")
    result = run(tmp_path / "turned.csv", "## To scale", OBSERVATIONS="columns")
    assert_allclose(result.data, table)


@pytest.mark.parametrize("column", datasets.wine())
def test_a_tenfold_slip_in_any_column_of_the_wine_is_named(run, csv, column):
    wine = datasets.wine().astype(float).reset_index(drop=True)
    wine.loc[0, column] *= 10
    file = csv(wine.assign(bottle=[f"B{i}" for i in range(178)]))
    result = run(file, "## Before you believe", NAMES=False)
    worst = body_of(result.tables[-1])[0]
    assert (worst[1], worst[-1]) == ("B0", column) and "B0" in result.drawn


def test_the_limits_flag_normal_rows_as_rarely_as_the_chapter_says(run, csv):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(5000, 2)) @ rng.normal(size=(2, 8))
    values += rng.normal(size=values.shape)
    result = run(csv(pd.DataFrame(values).add_prefix("x")), "## Before you believe")
    rates = (result.distances > result.limits).mean()
    assert rates["T2"] == pytest.approx(0.01, abs=0.004) and 0.01 < rates["Q"] < 0.02


def test_sparse_counts_can_give_an_axis_of_totals_as_the_chapter_warns(run, csv):
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(0, 1, (200, 1)) * rng.lognormal(0, 1.5, 60))
    file = csv(pd.DataFrame(counts).add_prefix("x"))
    result = run(file, "In the plot", OBSERVATIONS="rows", LOG="counts")
    depths = np.log(counts.sum(axis=1))
    assert result.above_chance > 0
    assert abs(np.corrcoef(result.scores["axis 1"], depths)[0, 1]) > 0.5


def test_a_round_cloud_seldom_passes_for_safely_apart(run, csv):
    clouds = np.random.default_rng(0).normal(size=(1000, 100, 2))
    result = run(csv(pd.DataFrame(clouds[0], columns=["a", "b"])), "## What to write")
    lower, upper = np.linalg.eigvalsh([np.cov(cloud.T) for cloud in clouds]).T
    assert 0 < np.mean(lower / upper < result.safe_ratio) < 0.05


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"GAPS": "impute"}, "GAPS holds 'impute': choose from"),
        ({"OBSERVATIONS": "cols"}, "OBSERVATIONS holds 'cols'"),
        ({"SUPPLEMENTARY": ["town"]}, r"SUPPLEMENTARY holds 'town'.*\['a', 'b'"),
        ({"COLOUR": "city"}, "COLOUR holds 'city'.*'town'"),
        ({"LOG": True}, "Row 2 has 0 for 'b'"),
        ({"AXES": (1, 3)}, "from 1 to 2"),
        ({"LABEL_FILE": datasets.path("eyes_and_hair.csv")}, "no name like 'Ayr'"),
        ({"LABEL_FILE": datasets.path("wine.csv")}, "LABEL_FILE repeats"),
    ],
)
def test_a_wrong_setting_says_why(run, csv, settings, message):
    file = csv({"town": ["Ayr", "Ely", "Rye"], "a": [1, 2, 4], "b": [3, 0, 1]})
    with pytest.raises(ValueError, match=message):
        run(file, **settings)


def test_wine_has_three_axes_above_chance(run):
    result = run(datasets.path("wine.csv"), LABELS=["cultivar"])
    assert_saved_is_pca_of(result, datasets.wine(), 3)
    assert "axes above chance: 3\naxes for 80%: 5\naxes for 90%: 8" in result.printed


def test_sea_temperatures_unscaled_with_a_chosen_k(run):
    result = run(datasets.path("elnino.csv"), LABELS="year", SCALE=False, K=4)
    assert_saved_is_pca_of(result, datasets.elnino(), 4, scale=False)
    assert [row[1] for row in sheet(result, "scores")[1:]] == list(range(1950, 2011))


def test_two_columns_without_labels_and_nothing_overwritten(run, csv, tmp_path):
    file = csv(datasets.pearson())
    earlier = [file, tmp_path / "mine_pca.xlsx", tmp_path / "mine_pca_2_scree.pdf"]
    for path in earlier[1:]:
        path.write_text("earlier work")
    before = [path.read_bytes() for path in earlier]

    result = run(file, SCALE=False, SAVE_IN=str(tmp_path))
    assert_saved_is_pca_of(result, datasets.pearson(), 2, scale=False)
    assert sheet(result, "scores")[0] == ("row", "axis 1", "axis 2")
    assert result.saved == tmp_path / "mine_pca_3.xlsx"
    assert "mine_pca_3.xlsx" in result.printed
    assert [path.read_bytes() for path in earlier] == before


def test_500_columns_with_three_hidden_factors(run, csv):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, 3)) @ rng.normal(size=(3, 500))
    values += rng.normal(size=values.shape)
    result = run(csv(pd.DataFrame(values).add_prefix("gene ")))
    assert_saved_is_pca_of(result, values, 3)
    assert max(len(body_of(table)) for table in result.tables) <= 12


def test_names_and_labels_stay_as_typed(run, csv):
    columns = ["cost $ in $US", "<b>bold</b>", "größe é", r"$\alpha$ \(x\)", "=1+1"]
    groups = ["=SUM(A1:A2)", "$5 to $9", "<i>&amp;", "+44", "@x", "007", "#N/A", "_é"]
    values = np.random.default_rng(0).normal(size=(16, 5))
    frame = pd.DataFrame(values, columns=columns)
    # Two of the labels clash with the headings that the chapter adds.
    labels = {"=$kind$": groups * 2, "row": range(10**17, 10**17 + 16), "axis 1": "a"}
    result = run(csv(frame.assign(**labels)), LABELS=list(labels), K=2)

    assert_saved_is_pca_of(result, values, 2)
    header, *rows = sheet(result, "scores")
    assert header == ("row", *labels, "axis 1", "axis 2")
    assert [row[1] for row in rows] == groups * 2
    assert [row[2] for row in rows] == [str(number) for number in labels["row"]]
    assert [row[0] for row in sheet(result, "loadings")[1:]] == columns
    workbook = openpyxl.load_workbook(result.saved)
    kinds = {cell.data_type for page in workbook for row in page for cell in row}
    assert kinds == {"s", "n"}

    assert {*columns, *groups, "=$kind$"} <= set(result.drawn)
    page = "".join(result.tables)
    assert not re.search(r"<b>|<i>|(?<!<span>)[$\\]", page)
    text = html.unescape(re.sub(r"<[^>]*>", "", page))
    assert all(name in text for name in [*columns, *groups[:5], "=$kind$"])


def test_long_names_leave_room_for_the_plots(run, csv):
    question = "How strongly do you agree with this statement about our service? " * 2
    values = np.random.default_rng(0).normal(size=(10, 3))
    frame = pd.DataFrame(values).add_prefix(question)
    frame["group"] = [question + letter for letter in "ab" * 5]
    result = run(csv(frame), LABELS=["group"], K=2)
    assert "How strongly d…our service? 2" in "".join(result.drawn)
    assert sheet(result, "loadings")[3][0] == question + "2"
    assert sheet(result, "scores")[2][1] == question + "b"


def test_workbook_with_gaps_and_useless_columns(run, tmp_path):
    values = np.random.default_rng(0).normal(size=(12, 3))
    values[[2, 7], [0, 2]] = np.nan
    frame = pd.DataFrame(values, columns=list("abc")).assign(blank=np.nan, same=0.1)
    frame.to_excel(tmp_path / "mine.xlsx", index=False, startrow=1)

    result = run(tmp_path / "mine.xlsx", K=1, SAVE_IN=tmp_path / "new" / "folder")
    assert_saved_is_pca_of(result, values, 1)
    assert "set aside, empty: blank\nset aside, constant: same" in result.printed
    assert body_of(result.tables[1]) == [["3", "1"], ["8", "1"]]


@pytest.mark.parametrize(
    "columns",
    [
        {"a": [1, 2, 4]},
        {"a": [1, 2], "b": [5, 3], "c": [0, 7]},
        {"a": [1, 2, 4, 9], "b": [2, 4, 8, 18]},
    ],
    ids=["one column", "two rows", "collinear"],
)
def test_table_with_a_single_axis(run, csv, columns):
    assert_saved_is_pca_of(run(csv(columns)), pd.DataFrame(columns), 1)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"a": [1, None, 3], "b": [None, 2, 4]}, "Fewer than 2 rows can be used"),
        ({"a": [1, 1, 1], "b": [2, 2, 2]}, "No measurement varies"),
        ({"a": [1, 2, 4], "town": ["Ayr", "7", "Rye"]}, "'town' holds 'Ayr'"),
    ],
)
def test_table_without_an_answer_says_why(run, csv, columns, message):
    with pytest.raises(ValueError, match=message):
        run(csv(columns))
