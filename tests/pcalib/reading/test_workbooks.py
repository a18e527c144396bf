"""A workbook is read as it is seen, and what cannot be seen in it is told."""

from zipfile import ZipFile

import pandas as pd
import pytest
from openpyxl import Workbook

from pcalib.reading import read_table
from tests.paths import DATA

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [["name", "mass", "height"], ["Zoé", 1.5, 1200], ["Bob", -2.25, 31]]
EXPECTED = {"Zoé": {"mass": 1.5, "height": 1200}, "Bob": {"mass": -2.25, "height": 31}}
ODF = "urn:oasis:names:tc:opendocument:xmlns"


@pytest.fixture
def book():
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


@pytest.fixture
def save(tmp_path):
    def save(book, replacements=None):
        """Save a workbook, and then replace some bytes of its XML."""
        book.save(tmp_path / "first.xlsx")
        with (
            ZipFile(tmp_path / "first.xlsx") as first,
            ZipFile(tmp_path / "table.xlsx", "w") as second,
        ):
            for name in first.namelist():
                xml = first.read(name)
                for old, new in (replacements or {}).items():
                    xml = xml.replace(old, new)
                second.writestr(name, xml)
        return tmp_path / "table.xlsx"

    return save


def test_xls():
    table = read_table(DATA / "ponds.xls")
    assert table.to_dict("index") == EXPECTED
    assert "hidden or filtered" in " ".join(table.attrs["notes"])


def test_strict_xlsx(book, save):
    usual, strict = (
        b"http://schemas.openxmlformats.org/",
        b"http://purl.oclc.org/ooxml/",
    )
    spaces = [b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"]
    path = save(book, {usual + x: strict + x.replace(b"2006/", b"") for x in spaces})
    assert read_table(path).to_dict("index") == EXPECTED


def test_ods_with_a_merged_group_and_a_filtered_row(tmp_path):
    def word(text, more=""):
        cell = f'table:table-cell office:value-type="string" {more}'
        return f"<{cell}><text:p>{text}</text:p></table:table-cell>"

    number = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = [
        ("", word("site") + word("mass")),
        ("", word("North", 'table:number-rows-spanned="2"') + number(1.5)),
        ('table:visibility="filter"', "<table:covered-table-cell/>" + number(2)),
    ]
    xml = "".join(
        f"<table:table-row {x}>{cells}</table:table-row>" for x, cells in rows
    )
    spaces = " ".join(f'xmlns:{x}="{ODF}:{x}:1.0"' for x in ("office", "table", "text"))
    with ZipFile(tmp_path / "a.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="s">{xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    table = read_table(tmp_path / "a.ods")
    assert list(table["mass"].items()) == [("North", 1.5), ("North", 2)]
    assert any("filtered rows too: 3." in note for note in table.attrs["notes"])


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_if_no_other_has_a_table(state, book, save):
    table, other = book.active, book.create_sheet("other")
    other.append(["Notes"])
    table.sheet_state = state
    assert read_table(save(book)).to_dict("index") == EXPECTED
    other.append(["a", "b"])
    table.sheet_state, other.sheet_state = "visible", state
    book.active = 0
    assert read_table(save(book)).to_dict("index") == EXPECTED


def test_hidden_rows_and_columns_are_told(book, save):
    book.active.row_dimensions[3].hidden = True
    book.active.column_dimensions["C"].hidden = True
    table = read_table(save(book), "name")
    rows, columns = table.attrs["notes"]
    assert table.to_dict("index") == EXPECTED
    assert ": 3." in rows and ": C." in columns


def test_a_formula_is_read_by_its_saved_value_and_named_if_it_has_none(book, save):
    book.active["C3"] = "=30+1"
    with pytest.raises(ValueError, match="formula in C3"):
        read_table(save(book))
    saved = {b"</f><v />": b"</f><v>31</v>", b"</f><v></v>": b"</f><v>31</v>"}
    assert read_table(save(book, saved)).to_dict("index") == EXPECTED


def test_the_zero_that_pandas_saves_for_a_formula_is_no_value(tmp_path):
    table = pd.DataFrame({"a": [1, 2], "b": [3, "=A3*2"]})
    table.to_excel(tmp_path / "a.xlsx", index=False, engine="xlsxwriter")
    with pytest.raises(ValueError, match="formula in B3"):
        read_table(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    "marks", [{}, {"thousands": "."}, {"thousands": ","}, {"decimal": ","}]
)
def test_a_stored_number_needs_no_marks(marks, book, save):
    book.active["B2"], book.active["B3"] = 1.234, 1.5e-20
    assert read_table(save(book), **marks)["mass"].tolist() == [1.234, 1.5e-20]


def test_a_merged_title_is_no_header(book, save):
    book.active.insert_rows(1)
    book.active["A1"] = "Ponds"
    book.active.merge_cells("A1:C1")
    assert read_table(save(book)).to_dict("index") == EXPECTED


@pytest.mark.parametrize(("column", "row"), [("XFD", 1048576), ("CZ", 900000)])
def test_a_stray_cell_far_away_is_named(column, row, book, save):
    book.active[f"{column}{row}"] = " "
    with pytest.raises(ValueError, match=f"row {row} and column {column}"):
        read_table(save(book))


def test_formatting_far_away_is_harmless(book, save):
    book.active["CZ900000"].number_format = "0.00"
    assert read_table(save(book)).to_dict("index") == EXPECTED
