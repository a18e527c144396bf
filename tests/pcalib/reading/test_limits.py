"""Memory is in proportion to the file, and a file past the limits is refused unread."""

import gzip
import tracemalloc

import pytest

from pcalib.reading import limits, read_table


@pytest.fixture
def peak_bytes():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()


def test_one_long_label_costs_only_its_own_length(tmp_path, peak_bytes):
    rows = [f"row {i},{i % 7},{i % 11}\n" for i in range(5000)]
    rows[9] = "1" * 100_000 + "x,1,2\n"
    (tmp_path / "a.csv").write_text("name,a,b\n" + "".join(rows))
    assert len(read_table(tmp_path / "a.csv").index[9]) == 100_001
    assert peak_bytes() < 20e6


def test_too_many_columns(tmp_path, peak_bytes):
    (tmp_path / "a.csv").write_text(10 * (200_000 * "1.5," + "\n"))
    with pytest.raises(ValueError, match="200,001 columns.*100,000"):
        read_table(tmp_path / "a.csv")
    assert peak_bytes() < 60e6


def test_too_many_cells_unless_nrows_takes_a_part(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CELLS", 1000)
    (tmp_path / "a.csv").write_text("a,b\n" + "1,2\n" * 600)
    with pytest.raises(ValueError, match="cells.*1,000"):
        read_table(tmp_path / "a.csv")
    assert len(read_table(tmp_path / "a.csv", nrows=50)) == 50


@pytest.mark.parametrize(("name", "pack"), [("a.csv", bytes), ("a.gz", gzip.compress)])
def test_too_many_bytes(name, pack, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 10**6)
    (tmp_path / name).write_bytes(pack(b"1,2\n" * 300_000))
    with pytest.raises(ValueError, match="1 MB"):
        read_table(tmp_path / name)
