"""A long file is read in blocks, and gives just what it would give row by row."""

import random

import numpy as np
import pytest

from pcalib.reading import blocks, bulk, read, read_table, text

ODD_CELLS = [
    *["", " ", "NA", "nan", "None", "-", "e", "1e", "1e+-2", "1e999", "inf", "True"],
    *["1_2", " 7", "7 ", "007", "+.5", "5.", "1,5", "12%", "2024-05-01", "é", "−3"],
    *['"4"', '""', '"a,b;c d"', '"a""b"', '"a\nb"', '"open', 'in"ch', '"a"b', "`"],
]
ODD_ROWS = [
    *["", ",,", "-,-,-", "name,a,b", "# a remark,,", "lonely,,", "x,1", "x,1,2,3"],
    *["x,1,2,", "Total,1,2", "Note: wet, then dry", ",5,", "x,1\ny,2,3,4"],
]
OPTIONS = [
    *[{}, {}, {}, {"skipfooter": 3}, {"nrows": 330}, {"skiprows": [320, 340]}],
    *[{"quoting": 3}, {"header": None, "skiprows": 310}, {"na_values": [7]}],
    *[{"labels": "a"}, {"converters": {"a": str.upper}}, {"escapechar": "`"}],
]


def untidy_file(rng):
    """Return some text, with oddities below the rows that are always read singly."""
    sep, mark = rng.choice([",.", ";,", "\t.", " ."])
    name = rng.choice(["r{}", '"r {}"', "é{}"])
    rows = [
        [name.format(i), f"{rng.gauss(0, 9):.2f}".replace(".", mark), str(i % 9)]
        for i in range(370)
    ]
    for _ in range(rng.randrange(3)):
        rng.choice(rows[300:])[rng.randrange(3)] = rng.choice(ODD_CELLS)
    for _ in range(rng.randrange(2)):
        place = rng.choice([rng.randrange(300, 370), 370])
        rows.insert(place, rng.choice(ODD_ROWS).split(","))
    return "\n".join(map(sep.join, [["name", "a", "b"], *rows])) + rng.choice(
        ["", "\n"]
    )


def outcome(path, options):
    try:
        contents = read(path, **options)
    except ValueError as refusal:
        return str(refusal)
    typed = [contents.as_typed(name) for name in contents.table]
    return contents.table.to_csv(), typed, contents.notes


@pytest.mark.parametrize("seed", range(100))
def test_blocks_and_bulk_change_nothing(seed, tmp_path, monkeypatch):
    rng, path = random.Random(seed), tmp_path / "a.csv"
    path.write_text(untidy_file(rng), "utf-8")
    options = rng.choice(OPTIONS)
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", rng.choice([1, 5, 9999]))
    quick = outcome(path, options)
    monkeypatch.setattr(blocks, "cut", lambda *_: None)
    monkeypatch.setattr(bulk, "bare_numbers", lambda *_: {})
    assert quick == outcome(path, options)


def test_ordinary_lines_take_the_quick_way():
    block = blocks.cut('"Zoé, Jr",1.5,\nNA,007,"2"\n', 7, ",", '"')
    assert list(block.rows()) == [(7, ["Zoé, Jr", "1.5", ""]), (8, ["NA", "007", "2"])]
    found = bulk.bare_numbers({"a": "1,5\0", "b": "NA\x002", "c": "True\0True"}, 2, ",")
    assert list(found) == ["a", "b"]
    np.testing.assert_array_equal([*found.values()], [[1.5, np.nan], [np.nan, 2]])


def test_every_digit_is_kept(tmp_path):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=2000) * 10.0 ** rng.integers(-300, 300, 2000)).tolist()
    rows = "".join(f"r{i},{x!r}\n" for i, x in enumerate(values))
    (tmp_path / "a.csv").write_text("name,a\n" + rows)
    assert read_table(tmp_path / "a.csv")["a"].tolist() == values
