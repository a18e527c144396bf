"""The licences that the website carries."""

from publish.site.licensing import gathered


def test_a_record_that_pip_left_in_the_clone_hides_no_licence(tmp_path, monkeypatch):
    (tmp_path / "contents.txt").write_text("Preface")
    (tmp_path / "pcalib.egg-info").mkdir()
    (tmp_path / "pcalib.egg-info/PKG-INFO").write_text("Name: pcalib\nVersion: 0\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "Permission is hereby granted" in gathered(tmp_path, ["pcalib"])
