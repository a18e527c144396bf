"""A file gives the right table, or a message that names the place and the remedy."""

import gzip

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

from pcalib import datasets
from pcalib.datasets import read_table
from pcalib.reading import read

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "name,mass,height\nZoé,1.5,1200\nBob,-2.25,31\n"
ROWS = [["name", "mass", "height"], ["Zoé", 1.5, 1200], ["Bob", -2.25, 31]]
TABLE = pd.DataFrame(ROWS[1:], columns=ROWS[0]).set_index("name").astype(float)
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def save(tmp_path):
    """Save text or bytes as a CSV file, or lists of rows as the sheets of a book."""

    def save(content, *more_sheets):
        if isinstance(content, list):
            book = Workbook(write_only=True)
            for i, rows in enumerate([content, *more_sheets]):
                sheet = book.create_sheet(f"s{i}")
                for row in rows:
                    sheet.append(row)
            book.save(tmp_path / "table.xlsx")
            return tmp_path / "table.xlsx"
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("00\n", "00,\n").replace("31", "31,"),
        "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n,\n  \n"),
        ";;\n" + SEMICOLONS + ";;\n" * 60,
        CLEAN.replace("-", "−").replace("1200", '"1.2E+3"'),
        ROWS,
        [[], *([None, *row] for row in ROWS[:2]), [], [None, "Bob ", "-2.25", 31]],
        "Survey of ponds\n\n" + CLEAN,
        "Survey, May\nBy Zoé, Bob, and Al\n\n" + SEMICOLONS,
        "Survey,,\n" + CLEAN,
        "Survey,May\n" + CLEAN,
        'Exported:,2024-05-01\n"Notes,\non two lines"\n\n' + CLEAN,
        ",size,size\n" + CLEAN,
        CLEAN.replace("é", "e\u0301"),
        "sep=;\n" + SEMICOLONS,
        CLEAN + "Source: us\n",
        CLEAN.replace("t\n", "t\n:--,--:,---\n").replace(",", " | "),
        CLEAN.replace("t\n", "t\n,-,-\n"),
        CLEAN + "\n* twice,,\nThe end,,\n",
        CLEAN + "Note: weighed wet, then dry\n",
        CLEAN.replace("Bob", "# a second day\nname,mass,height\nBob"),
        [*ROWS, ["Source: us"]],
        "Scans,32\nGain,4\n\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        [["Survey"], *ROWS],
        [["Survey", "May"], [], *ROWS],
        SEMICOLONS.replace(".", ","),
        SEMICOLONS.replace(".", ",").replace("1200", "1\xa0200,0"),
        CLEAN.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"'),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "   "),
        "name  mass height \n Zoé   1.5   1200 \n Bob -2.25     31 \n",
        CLEAN.replace("1.5", "150%").replace("-2.25", "-225 %"),
        CLEAN.replace("1200", "£1200").replace("31", "£31"),
    ],
)
@pytest.mark.parametrize("labels", ["name", "NAME", ()])
def test_ordinary_forms_give_the_clean_table(content, labels, save):
    assert_frame_equal(read_table(save(content), labels), TABLE, check_exact=True)


def test_what_was_skipped_or_inferred_is_recorded(save):
    assert read_table(save(CLEAN), "name").attrs["notes"] == []
    table = read_table(save("Ponds\n\npond;depth;weed\nA;5,6;12,5%\nB;2,1;7%\n"))
    assert table.to_dict("list") == {"depth": [5.6, 2.1], "weed": [0.125, 0.07]}
    notes = table.attrs["notes"]
    for subject in "'Ponds'", "'pond'", "commas", "'weed'":
        assert sum(subject in note for note in notes) == 1
    assert len(notes) == 4


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Survey\n\n" + SEMICOLONS, {"skiprows": 2}),
        ("Survey\n\n" + CLEAN, {"header": 1}),
        ([["Survey"], [], *ROWS], {"header": 2}),
        ([["Survey"], *ROWS], {"skiprows": 1, "sheet_name": 0}),
        ([[*row, "x"] for row in ROWS], {"usecols": "A:C"}),
        ([*ROWS[:2], ["Bob", "-2,25", 31]], {"decimal": ","}),
        (SEMICOLONS.replace(".", ","), {"decimal": ",", "delimiter": ";"}),
        (CLEAN.replace(",", " \t "), {"sep": r"\s+"}),
        (CLEAN.replace(",", "::"), {"sep": "::", "engine": "python"}),
        ("# a, b, c, d\n" + CLEAN.replace("31", "31 # or 32"), {"comment": "#"}),
        (CLEAN.replace("Bob", "'Bob'"), {"quotechar": "'", "dtype": float}),
        (CLEAN + "\nSource: us\n", {"skipfooter": 2}),
        (CLEAN + "Al,1\n", {"nrows": 2}),
        (CLEAN + "Al,1\n", {"skiprows": lambda i: i == 3}),
        (CLEAN, {"index_col": 0}),
        (CLEAN.replace("mass", "x"), {"header": 0, "names": ROWS[0]}),
    ],
)
def test_options_mean_what_they_do_in_pandas(content, options, save):
    assert_frame_equal(read_table(save(content), ["name"], **options), TABLE)


def test_a_header_of_two_rows_can_be_kept(save):
    table = read_table(save("a,a\nx,y\n1,2\n3,5\n"), header=[0, 1])
    assert table.to_dict("list") == {("a", "x"): [1, 3], ("a", "y"): [2, 5]}


@pytest.mark.parametrize(
    ("content", "message", "options"),
    [
        (CLEAN.replace("1200", '"1,200"'), "'height'.*thousands=", {"thousands": ","}),
        (
            SEMICOLONS.replace(".", ",").replace("1200", "1.200"),
            "decimal=",
            {"decimal": ",", "thousands": "."},
        ),
        (CLEAN.encode("cp1252"), "position.*encoding=", {"encoding": "cp1252"}),
        (CLEAN.encode("utf-16"), "encoding=.*utf-16", {"encoding": "utf-16"}),
        (
            "name;mass;height\nZoé;1,5;1.200\nBob;-2,25;31\n",
            "'1.200' in row 2.*thousands=",
            {"thousands": "."},
        ),
        (CLEAN.split("\n", 1)[1], "number 1.5.*header=None", {"names": ROWS[0]}),
        (CLEAN.replace("t\n", "t\n,kg,cm\n"), r"'kg'.*rows=\[1]", {"skiprows": [1]}),
        (CLEAN.replace("t\n", "t\n-,kg,-\n"), r"skiprows=\[1]", {"skiprows": [1]}),
        (CLEAN + "Al,1\n", r"Row 4.*skiprows=\[3]", {"skiprows": [3]}),
        (CLEAN.encode("utf-16-le"), "encoding=.*utf-16", {"encoding": "utf-16-le"}),
    ],
)
def test_the_message_names_the_option_that_works(content, message, options, save):
    with pytest.raises(ValueError, match=message):
        read_table(save(content), ["name"])
    assert_frame_equal(read_table(save(content), ["name"], **options), TABLE)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b\n1,2\n3,12 kg\n", {}, "'b' holds '12 kg' in row 3"),
        ("a,b\n1,2\n3,1\x005\n", {}, "Line 3 holds a NUL"),
        ("n,a\nŁukasz,1\n".encode("utf-16-le"), {}, "NUL.*utf-16-le"),
        ("a,b\n1,1_2\n3,4\n", {}, "'1_2' in row 2"),
        ("a,b\n1,2\n3,4\n5,7\n\nc,d,e,f,g\n1,2,3,4,5\n", {}, "another table"),
        ("a,b\n1,2\n3,inf\n", {}, "'inf' in row 3"),
        ("a,b\n1,2\n3,-\n", {}, r"na_values=\['-'\]"),
        ("a,b\n1,2 kg\n3,4 kg\n", {}, "'b' holds '2 kg' in row 2, '4 kg' in row 3"),
        ("a,b\n1,x\n3,y\n4,5\n", {}, "'b' holds 'x'.*labels="),
        ("a,b\n1,5%\n3,7\n", {}, "'b' mixes"),
        ("a,b\n1,$5\n3,£7\n", {}, "'b' mixes"),
        ("a;b\n21,5;2\n", {"decimal": ",", "thousands": ","}, "cannot be both"),
        ("a;b\n1.5;2\n2,5;3\n3.5;4\n", {}, "'2,5' in row 3"),
        ("a,b,c\n1,2,3\n4,6\n", {}, "Row 3 has 2 cells under 3"),
        ("a,b\n1,234,2\n", {"usecols": ["a", "b"]}, "Row 2 has 3 cells under 2"),
        ("a,b\n1,2\n", {"names": ["x"]}, "2 cells under 1"),
        ("n,a\nx,1,2\ny,3,4\n", {"labels": "n"}, "Row 2 has 3 cells"),
        ("a,,c\n1,2,3\n", {}, "Column 2 has no name"),
        (",a,b\n1.5,2,1\n2.5,3,1\n", {}, "Column 1 has no name"),
        ([[None, 1, 2], [None, 3, 4]], {}, "header=None"),
        ([["a", "b"], [1, "#DIV/0!"], [2, 3]], {}, "'#DIV/0!' in row 2.*formula"),
        ([["a", "b"], [1, 3], [2, "#REF!"]], {"sheet_name": 0}, "'#REF!' in row 3"),
        ('n,a\n"x,1\ny",2\nz,3\n', {}, "Row 2 opens a quotation"),
        ('n,a\n"x,1\ny",2\nz,3\n', {"usecols": ["a"]}, "Row 2 opens a quotation"),
        ('a,b\n1,2\n3,"4\n', {}, "Row 3 opens a quotation"),
        pytest.param('a,b\n"1' + ",2\n1" * 50_000, {}, "open quotation", id="long"),
        ("a;b\n1,5;2\n", {"thousands": ","}, "holds '1,5'"),
        ("a;b\n1,5;1.200\n", {"decimal": ","}, "holds '1.200'"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", {}, "Row 2 has 4 cells"),
        ("a,b\n1,2\n3,4,5\n", {}, "Row 3 has 3 cells"),
        ("a,b\n1,2\n3,4,5\n6,7\n", {"skipfooter": 0}, "Row 3 has 3 cells"),
        ('a,b\n1,"2\n3,4\n', {}, "Row 2 opens a quotation"),
        ('n,a\n"x,1\ny,2\n"z",3\n', {"labels": "n"}, "Row 2 opens a quotation"),
        ("a,b,a\n1,2,3\n", {}, r"repeats \['a'\]"),
        ("a,b\n", {}, "no measurements"),
        ("", {}, "empty"),
        ([], {}, "empty"),
    ],
)
def test_what_cannot_be_read_is_refused(content, options, message, save):
    with pytest.raises(ValueError, match=message):
        read_table(save(content), **options)


def test_one_message_names_every_cause(save):
    text = "n,a,b,c\n,m,m,g\nw,1,?,3\nx,1,2\ny,<5,2,#NUM!\nz,1,2,3\nTotal,9,9,9\n"
    with pytest.raises(ValueError) as refusal:
        read_table(save(text), ["n", "site"])
    causes = ["Row 4 has", "'site'", "Row 2 holds", "'<5'", "'?'", "'#NUM!'", "[7]"]
    lines = str(refusal.value).split("\n")
    assert len(lines) == len(causes)
    assert all(any(cause in line for line in lines) for cause in causes)


@pytest.mark.parametrize("sep", ";\t")
@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("plain_rows", [0, 20_000])
def test_a_mark_that_could_part_thousands_is_asked_about(sep, mark, plain_rows, save):
    text = "a;b\n" + "850;1\n" * plain_rows + "850;1\n16.012;2\n1.020;7\n"
    path = save(text.replace(";", sep).replace(".", mark))
    with pytest.raises(ValueError, match="16.012.*decimal= and thousands="):
        read_table(path)
    assert read_table(path, decimal=mark)["a"].tolist()[-2:] == [16.012, 1.02]
    assert read_table(path, thousands=mark)["a"].tolist()[-2:] == [16012, 1020]


@pytest.mark.parametrize("code", ["-999", -999, "-999,0"])
@pytest.mark.parametrize("cell", ["-999", "-999,0", "-999,00", "−999"])
def test_a_code_for_a_gap_matches_however_it_is_spelt(code, cell, save):
    for text in f"a;b\n1,5;2\n{cell};3\n", f"a,b\n1.5,2\n{cell.replace(',', '.')},3\n":
        spelt = code if ";" in text or code == -999 else code.replace(",", ".")
        table = read_table(save(text), na_values=[spelt])
        np.testing.assert_array_equal(table["a"], [1.5, np.nan])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"","a","b"\n"g1",1,2\n"g2",3,5\n"g3",0,4\n', ["g1", "g2", "g3"]),
        ('"a" "b"\n"g 1" 1 2\n"g 2" 3 5\n"g 3" 0 4\n', ["g 1", "g 2", "g 3"]),
        ("a\tb\ng1\t1\t2\ng2\t3\t5\ng3\t0\t4\n", ["g1", "g2", "g3"]),
        ('"a","b"\n"4",1,2\n"7",3,5\n"9",0,4\n', [4, 7, 9]),
        (",a,b\n4,1,2\n7,3,5\n9,0,4\n", [4, 7, 9]),
        ("a,b\n0,1,2\n1,3,5\n2,0,4\n", [0, 1, 2]),
        ("ID,a,b\n4,1,2\n7,3,5\n9,0,4\n", [4, 7, 9]),
    ],
)
@pytest.mark.parametrize("options", [{}, {"index_col": 0}])
def test_row_names_as_r_and_pandas_save_them(text, names, options, save):
    table = read_table(save(text), **options)
    assert table.to_dict("list") == {"a": [1, 3, 0], "b": [2, 5, 4]}
    assert list(table.index) == names


def test_rows_that_r_names_by_the_quarter(save):
    rows = "".join(f'"{1962.25 + i / 4}",{i * i},{i % 2}\n' for i in range(6))
    assert read_table(save('"","a","b"\n' + rows)).index[1] == "1962.5"


@pytest.mark.parametrize("title", ["", "Births\n", "Updated,May\n\n"])
def test_years_for_names(title, save):
    table = read_table(save(title + "country,2019,2020\nMali,6.1,6\n"), "country")
    assert table.to_dict("index") == {"Mali": {"2019": 6.1, "2020": 6}}


def test_a_sheet_with_its_header_given_keeps_numbers_for_names(save):
    assert list(read_table(save([[2019, 2020], [1, 2]]), header=0)) == [2019, 2020]


def test_dates_and_truth_values_are_labels(save):
    table = read_table(save("day;ok;a\n01.05.2024;TRUE;1,5\n02.05.2024;FALSE;2\n"))
    assert list(table.index) == [("01.05.2024", "TRUE"), ("02.05.2024", "FALSE")]


def test_a_table_of_labels_alone(save):
    table = read_table(save("sample;diet\n007;hay\n012;oats\n"), index_col=0)
    assert list(table.index) == [("007", "hay"), ("012", "oats")]
    with pytest.raises(ValueError, match="no measurements"):
        read_table(save("a:b\nx:1\ny:2\n"), sep=",")


def test_a_file_is_read_as_what_it_is(tmp_path, save):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    (tmp_path / "text.xls").write_bytes(CLEAN.replace(",", "\t").encode())
    save(ROWS).rename(tmp_path / "book.csv")
    for name in "a.csv.gz", "text.xls", "book.csv":
        assert_frame_equal(read_table(tmp_path / name), TABLE)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xls", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(99), "damaged"),
        ("a.xlsx", b"PK\x03\x04" + bytes(99), "damaged"),
        ("a.xls", b"<html><table></table></html>", "web page"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-9], "unpacked"),
        ("a.sav", b"$FL2", "SPSS"),
    ],
    ids=["xls", "xlsx", "html", "gzip", "spss"],
)
def test_a_file_that_cannot_be_opened_says_why(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_table(tmp_path / name)


def test_numbers_in_the_first_row_are_data_or_names(save):
    path = save("400,410\n1,2\n")
    with pytest.raises(ValueError, match="header=None.*header=0"):
        read_table(path)
    assert read_table(path, header=None).to_numpy().tolist() == [[400, 410], [1, 2]]
    assert read_table(path, header=0).to_dict("list") == {"400": [1], "410": [2]}


@pytest.mark.parametrize(
    ("footer", "rows"),
    [
        ("Total,6.1,9.2", [4]),
        ("Total,6,9", [4]),
        ("TOTAL:,6.1,3.07", [4]),
        ("Grand total,,9.2", [4]),
        ("Total,6.1,9.2\nAverage,2,3", [4, 5]),
        ("\nMean (n = 3),2,3", [5]),
        ("Summe,6.1,9.2", [4]),
        (",2.03,3.07", [4]),
    ],
)
def test_rows_of_totals(footer, rows, save):
    path = save(f"name,a,b\nx,1.1,2\ny,3,5.2\nTotal phenols,2,2\n{footer}\n")
    with pytest.raises(ValueError, match="totals or averages") as refusal:
        read_table(path, "name")
    assert f"skiprows={rows}" in str(refusal.value)
    assert len(read_table(path, "name", skiprows=rows)) == 3
    assert len(read_table(path, "name", skipfooter=footer.count("\n") + 1)) == 3
    assert len(read_table(path, "name", skipfooter=0)) == 3 + len(rows)


@pytest.mark.parametrize(
    "last",
    [
        "w,2.01,3.08",
        "w,2,3",
        "Max,2.5,4.1",
        "SD,0.5,0.2",
        "Min,1.1,2.2",
        "q4,2.03,3.07",
    ],
)
def test_a_real_last_row_is_no_summary(last, save):
    assert len(read_table(save(f"name,a,b\nq1,1.1,2\nq2,3,5.2\nq3,2,2\n{last}\n"))) == 4


@pytest.mark.parametrize(
    "footer",
    [
        "SD,0.95,1.85\nMax,3,5.2",
        "Mittelwert,2.03,3.07\nStreuung,0.95,1.85",
        "Mean,2.03,3.07\nCV (%),47,60",
    ],
)
def test_every_row_of_a_summary_is_named_at_once(footer, save):
    with pytest.raises(ValueError, match=r"skiprows=\[4, 5]"):
        read_table(save(f"name,a,b\nMax,1.1,2\ny,3,5.2\nz,2,2\n{footer}\n"))


@pytest.mark.parametrize(
    "cell",
    ["<0.7", "(0.5)", "46.95 e", "5 - Very much", "4:41.00", "21.0 ± 0.3", "R$ 12"],
)
@pytest.mark.parametrize("other", [None, "3"])
def test_a_number_in_disguise_is_neither_a_label_nor_a_gap(cell, other, save):
    path = save(f"name,a,b\nx,1,{cell}\ny,2,{other or cell}\n")
    with pytest.raises(ValueError, match="'b' holds.*converters=") as refusal:
        read_table(path)
    assert "na_values" not in str(refusal.value)
    assert read(path).table["b"].tolist() == [cell, other or cell]


@pytest.mark.parametrize("row", ["ND,ND", "-,-", "<1,<2", ","])
@pytest.mark.parametrize("place", [0, 3])
def test_an_unmeasured_observation_is_kept(row, place, save):
    rows = ["x,1,2", "y,3,7", "z,4,1"]
    rows.insert(place, f"w,{row}")
    assert len(read(save("\n".join(["name,a,b", *rows]))).table) == 4


def test_groups_over_or_under_the_names_are_kept(save):
    names, groups, rows = "gene,a,b,c,d\n", "kind,u,u,v,v\n", "x,1,2,3,4\ny,5,6,7,9\n"
    for top in names + groups, groups + names, "kind,u,,v,\n" + names:
        contents = read(save(top + rows), "gene")
        assert contents.annotations.to_numpy().tolist() == [["kind", *"uuvv"]]
        assert contents.table["d"].tolist() == [4, 9]
    path = save("Title\n\n" + names + groups + rows)
    with pytest.raises(ValueError, match=r"header=\[1, 2]"):
        read_table(path)
    assert read_table(path, header=[1, 2])["d", "v"].tolist() == [4, 9]


def test_an_unknown_option_is_refused(save):
    with pytest.raises(TypeError, match="skip_rows="):
        read_table(save(CLEAN), skip_rows=1)


def test_subtotals_are_found_but_a_rating_of_average_is_none(save):
    text = "kind,a\naverage,1\ngood,2\nTotal,3\naverage,4\nTotal,4\n"
    with pytest.raises(ValueError, match=r"Rows \[4, 6] look like totals"):
        read_table(save(text))


def test_one_sheet_of_several_must_be_chosen(save):
    assert_frame_equal(read_table(save([], ROWS), "name"), TABLE)
    table = read_table(save([["Notes"]], ROWS), "name")
    assert_frame_equal(table, TABLE)
    assert table.attrs["notes"] == ["Read the sheet 's1'."]
    path = save(ROWS[:2], ROWS)
    with pytest.raises(ValueError, match=r"\['s0', 's1'\].*sheet_name="):
        read_table(path, "name")
    assert_frame_equal(read_table(path, "name", sheet_name="s1"), TABLE)


def test_gaps_are_kept_as_nan(save):
    table = read_table(save("a,b\n1,n/a\n,2\nNA,NA\n3,\n-99,4\n"), na_values=["-99"])
    nan = np.nan
    expected = [[1, nan], [nan, 2], [nan, nan], [3, nan], [nan, 4]]
    np.testing.assert_array_equal(table, expected)


def test_names_and_labels_stay_as_typed(save):
    text = "code;land;$ <b>, é;x\n007;NA;1;0.30000000000000004\n12;=1+1;3;4\n"
    table = read_table(save(text), ["code", "land"])
    assert list(table.index) == [("007", "NA"), ("12", "=1+1")]
    assert list(table.columns) == ["$ <b>, é", "x"]
    assert table.iloc[0, 1] == 0.1 + 0.2


def test_a_separator_inside_labels_or_names(save):
    tagged = read_table(save("tags,a\nx;y,1\ny;z,2\n"), "tags")
    assert tagged.to_dict() == {"a": {"x;y": 1, "y;z": 2}}
    broken = read_table(save('n,"a\n(kg)",b\n"x,\ny",1,2\n'), "n")
    assert broken.to_dict("index") == {"x,\ny": {"a\n(kg)": 1, "b": 2}}
    units = read_table(save("a, kg;b, m\n1,5;2,5\n"), decimal=",")
    assert units.to_dict("list") == {"a, kg": [1.5], "b, m": [2.5]}


def test_options_reach_pandas(save):
    path = save("a,b,c\n1,2 kg,x\n3,4 kg,y\n5,6 kg,z\n")
    options = {"usecols": [0, 1], "nrows": 2, "converters": {"b": lambda s: s[:-3]}}
    assert read_table(path, **options).to_dict("list") == {"a": [1, 3], "b": [2, 4]}


def test_the_bundled_tables():
    wine = read_table(datasets.path("wine.csv"), "cultivar")
    assert_frame_equal(wine, datasets.wine().astype(float))
    elnino = read_table(datasets.path("elnino.csv"), "year")
    assert_frame_equal(elnino, datasets.elnino())
    labels = ["species", "island", "sex", "year"]
    penguins = read_table(datasets.path("penguins.csv"), labels)
    assert len(penguins) == 344
    assert_frame_equal(penguins.dropna().droplevel(labels[1:]), datasets.penguins())


def test_dates_among_the_labels_stay_as_the_sheet_shows_them(tmp_path):
    days = pd.to_datetime(["2024-05-01 00:00", "2024-05-02 09:30"])
    sheet = pd.DataFrame({"day": days, "rain": [1.5, 4.0]})
    sheet.to_excel(tmp_path / "days.xlsx", index=False)
    table = read_table(tmp_path / "days.xlsx", ["day"])
    assert list(table.index) == ["2024-05-01", "2024-05-02 09:30:00"]


def test_a_short_row_is_not_hidden_by_its_spaces(save):
    rows = ["name mass height", "Zoé 1.5 1200", "Bob  31", "Cy 2.5 40", "Di 4.5 9"]
    with pytest.raises(ValueError, match="Row 3 has 2 cells under 3 names"):
        read_table(save("\n".join(rows)))


@pytest.mark.parametrize("options", [{}, {"usecols": ["name", "c"]}])
def test_text_far_down_a_column_of_numbers_changes_none_above_it(save, options):
    text = "name;a;b;c\n" + "Zoé;1,5;2,5;1,25\n" * 20_000 + "Bob;3,5;7,5;−1 200,5\n"
    column = read_table(save(text), **options)["c"]
    assert column.tolist() == [1.25] * 20_000 + [-1200.5]


def test_a_label_such_as_na_and_a_gap_far_down_raise_no_warning(save):
    table = read_table(save("name,a,b,c\n" + "Zoé,1,2,3\n" * 20_000 + "NA,4,,6\n"))
    assert table.index[-1] == "NA"
    assert np.array_equal(table.iloc[-1], [4, np.nan, 6], equal_nan=True)
