"""Files as programs export them lose nothing, directly or by the cure offered."""

import pytest
from numpy.testing import assert_allclose

from pcalib import pca
from pcalib.reading import read, read_table
from tests.paths import DATA

pytestmark = pytest.mark.filterwarnings("error")

TABLES = DATA / "tables"


def shares(table):
    return 100 * pca(table, 2, scale=True).explained


@pytest.mark.parametrize(
    ("name", "options", "shape", "expected"),
    [
        ("money.csv", {}, (30, 5), [47.1, 32.3]),
        ("merged_groups.xlsx", {}, (24, 6), [41.2, 37.2]),
        ("merged_header.xlsx", {}, (24, 6), [41.2, 37.2]),
        ("merged_header.xlsx", {"header": [0, 1]}, (24, 6), [41.2, 37.2]),
        ("footnotes.xlsx", {}, (24, 6), [41.2, 37.2]),
        ("spectra_under_notes.csv", {}, (12, 171), [27.6, 18.9]),
        ("summary_rows.csv", {"skiprows": [25, 26, 27, 28]}, (24, 6), [41.2, 37.2]),
    ],
)
def test_the_right_table(name, options, shape, expected):
    table = read_table(TABLES / name, **options)
    assert table.shape == shape
    assert_allclose(shares(table), expected, atol=0.05)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("summary_rows.csv", r"skiprows=\[25, 26, 27, 28]"),
        ("survey_three_headers.csv", r"skiprows=\[1, 2]"),
        ("class_row.csv", r"header=\[0, 1](?!.*skiprows)"),
        ("durations.csv", "'1500m' holds '4:41.00'"),
        ("below_detection.csv", "'As' holds '<0.7'(?!.*na_values)"),
        ("stata.dta", "Stata.*read_stata"),
    ],
)
def test_the_question(name, message):
    with pytest.raises(ValueError, match=message):
        read_table(TABLES / name)


def test_merged_cells_name_every_row_and_column():
    sites = read_table(TABLES / "merged_groups.xlsx").index.get_level_values("Site")
    assert sites.value_counts().tolist() == [8, 8, 8]
    table = read_table(TABLES / "merged_header.xlsx", "Plot")
    assert list(table) == [f"{part} {x}" for part in ("Leaf", "Root") for x in "NPK"]


def test_a_row_of_classes_is_kept_beside_the_numbers():
    contents = read(TABLES / "class_row.csv")
    assert contents.annotations.iloc[0].tolist() == ["Label"] + 5 * ["KO"] + 5 * ["WT"]
    numbers = contents.table.drop(columns="Sample")
    assert_allclose(shares(numbers.T), [51.1, 29.1], atol=0.05)


@pytest.mark.parametrize(
    ("name", "shape", "numeric"),
    [
        ("gene_counts.txt", (300, 12), 9),
        ("long_format.csv", (192, 6), 3),
        ("spectra_in_columns.csv", (171, 13), 13),
        ("survey_in_words.csv", (60, 12), 3),
        ("survey_only_words.csv", (60, 9), 0),
        ("survey_three_headers.csv", (60, 16), 14),
        ("below_detection.csv", (40, 7), 4),
        ("zeros_for_gaps.tsv", (200, 9), 8),
    ],
)
def test_doubts_about_the_table_are_left_to_the_caller(name, shape, numeric):
    table = read(TABLES / name).table
    assert table.shape == shape
    assert table.select_dtypes(float).shape[1] == numeric
