"""What is saved and shown: the right numbers, and the reader's text as it was typed."""

import html
import json
import re

import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from pcalib import datasets, tables
from pcalib.tables import drawing
from tests.paths import DATA

plt.switch_backend("agg")


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr(drawing, "suitable", lambda results: [])


def sheet(path, title):
    return list(openpyxl.load_workbook(path)[title].values)


def test_the_penguins_from_file_to_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved = tables.analyse(datasets.path("penguins.csv")).save()
    assert saved.resolve() == tmp_path.resolve() / "results" / "penguins_pca.xlsx"

    values = pd.read_csv(datasets.path("penguins.csv")).iloc[:, 2:6]
    standard = (values - values.mean()) / values.std()
    variances, axes = np.linalg.eigh(values.corr())
    scores = np.array([row[-2:] for row in sheet(saved, "scores")[1:]], float)
    assert_allclose(abs(scores), abs(standard @ axes[:, :1:-1]), atol=1e-9)
    assert_allclose([row[1] for row in sheet(saved, "variances")[1:]], variances[::-1])
    assert [row[0] for row in sheet(saved, "left out")[1:]] == ["row 5", "row 273"]

    book = openpyxl.load_workbook(saved)
    assert book["variances"]["C2"].number_format == "0.0%"
    assert book["loadings"]["B2"].number_format.endswith("0.000")
    for name in "scree", "scores", "biplot", "circle", "distances":
        pdf = saved.with_name(f"penguins_pca_{name}.pdf")
        assert b"/FontFile2" in pdf.read_bytes() and b"/Type3" not in pdf.read_bytes()
        with Image.open(pdf.with_suffix(".png")) as image:
            assert round(image.info["dpi"][0]) == 300 and np.std(image) > 0
    assert not plt.get_fignums()


def test_the_decathlons_workbook_agrees_with_factominer(tmp_path, no_figures):
    analysis = tables.analyse(
        datasets.path("decathlon.csv"), supplementary="Points", k=3
    )
    book = openpyxl.load_workbook(analysis.save(tmp_path))
    R = json.loads((DATA / "r_results.json").read_text())["decathlon"]
    for title, rows, name, unit in [
        ("correlations", slice(10), "column_correlations", 1),
        ("correlations", 10, "points_correlations", 1),
        ("column contributions", slice(10), "column_contributions_percent", 100),
        ("column cos2", slice(10), "column_cos2", 1),
        ("row contributions", slice(5), "first_five_row_contributions_percent", 100),
        ("row cos2", slice(5), "first_five_row_cos2", 1),
    ]:
        saved = np.array([row[-3:] for row in list(book[title].values)[1:]])[rows]
        assert_allclose(unit * abs(saved), np.abs(R[name]), atol=1e-6)
    assert dict(book["settings"].values)["methods"] == analysis.methods


def test_nothing_is_overwritten(tmp_path, no_figures):
    earlier = tmp_path / "table_pca.xlsx"
    earlier.write_text("earlier work")
    analysis = tables.analyse(datasets.decathlon().iloc[:, :10], save_in=tmp_path)
    assert [analysis.save().name for _ in "ab"] == [
        "table_pca_2.xlsx",
        "table_pca_3.xlsx",
    ]
    assert earlier.read_text() == "earlier work"


COLUMNS = ["cost $ in $US", "<b>bold</b>", "größe é", r"$\alpha \oops$", "=1+1"]
GROUPS = [
    "=SUM(A1:A2)",
    "{=A1}",
    "<r>&</r>",
    "http://a.b",
    "@x",
    "007",
    "$5 to $9",
    "_é",
]


@pytest.fixture(scope="module")
def awkward():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(16, 5)), columns=COLUMNS)
    table["=$kind$"] = GROUPS * 2
    table["row"] = range(10**17, 10**17 + 16)
    table["axis 1"] = pd.date_range("2024-03-01", periods=16, tz="UTC")
    return tables.analyse(table, "=$kind$", observations="rows")


def test_text_stays_text_in_the_workbook(awkward, tmp_path, no_figures):
    saved = awkward.save(tmp_path)
    rows = sheet(saved, "scores")[1:]
    assert [row[1] for row in rows] == GROUPS * 2
    assert [row[2] for row in rows] == [str(10**17 + i) for i in range(16)]
    assert [row[0] for row in sheet(saved, "loadings")[1:]] == COLUMNS
    cells = [x for page in openpyxl.load_workbook(saved) for row in page for x in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink for cell in cells)


def test_text_stays_text_on_the_page_and_in_the_figures(awkward, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda x, raw: shown.append(x))
    tables.show(awkward.report("loadings"), "<i>")
    tables.show(awkward.labels)
    tables.show(awkward.methods)
    page = "".join(bundle["text/html"] for bundle in shown)
    assert not re.search(r"<b>|<i>|<r>|(?<!<span>)[$\\]", page)
    text = html.unescape(re.sub(r"<[^>]*>", "", page))
    assert all(name in text for name in COLUMNS + GROUPS)
    figure = awkward.draw("biplot")
    figure.canvas.draw()  # As a formula, \oops would raise.
    plt.close(figure)


def test_spectra_and_series_have_curves_and_other_tables_do_not():
    spectra = tables.analyse(DATA / "tables" / "spectra_under_notes.csv")
    figure = spectra.draw("curves")
    curves = [line for line in figure.axes[0].lines if len(line.get_xdata()) == 171]
    expected = zip(map(float, spectra.data), spectra.fit.loadings[:, 0], strict=True)
    assert dict(curves[0].get_xydata()) == dict(expected)
    plt.close(figure)
    assert "curves" in tables.analyse(datasets.elnino()).figures
    assert "curves" not in tables.analyse(datasets.wine()).figures


def test_a_small_table_is_coloured_by_its_group_and_not_by_its_names():
    table = datasets.decathlon().iloc[:8, :10].reset_index(drop=True)
    table = table.assign(who=list("ABCDEFGH"), team=["red", "blue"] * 4)
    figure = tables.analyse(table, ["who", "team"]).draw("scores")
    legends = [*figure.legends, figure.axes[0].get_legend()]
    entries = {text.get_text() for x in legends if x for text in x.get_texts()}
    plt.close(figure)
    assert {"red", "blue"} <= entries and "A" not in entries
