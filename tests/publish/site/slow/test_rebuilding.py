"""After any edit, a build that reuses the last one gives what a fresh build gives."""

import re
import shutil
import subprocess
import sys

from tests.publish.trial_book import ONE, write_notebook, write_trial_book
from toolbox import ROOT

# As on macOS and Windows, whatever this system's own way of starting a process.
BUILD = """
import multiprocessing, pathlib, sys, publish.commands
multiprocessing.set_start_method("spawn")
publish.commands.build_book(pathlib.Path(sys.argv[1]))
"""
EARLIER = ":::{prf:theorem} New\n:label: thm-new\nSo.\n:::\n\n(sec-stated)="
READS_LIBRARY = "print(open('../pcalib/answer.txt').read())"


def build(root):
    command = [sys.executable, "-c", BUILD, root]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def pages(root):
    assert (result := build(root)).returncode == 0, result.stderr
    assert result.stderr == ""
    found = (root / "_build/html/book").glob("*.html")
    # Sphinx marks a style sheet's version only if the file is there already.
    return {x.stem: re.sub(r"\?v=\w+", "", x.read_text("utf-8")) for x in found}


def test_no_edit_leaves_a_stale_page(tmp_path):
    root = write_trial_book(tmp_path)
    (root / "pcalib").mkdir()
    (root / "pcalib/answer.txt").write_text("first answer")
    write_notebook(root / "book/03_three.ipynb", "# Three", READS_LIBRARY)
    assert "first answer" in pages(root)["03_three"]

    (root / "pcalib/answer.txt").write_text("second answer")
    assert "second answer" in pages(root)["03_three"]

    # A fault is reported each time, also in a page that was not itself edited.
    write_notebook(root / "book/01_one.ipynb", ONE.replace("the-remark", "renamed"))
    for _ in range(2):
        result = build(root)
        assert result.returncode and "the-remark" in result.stderr

    untouched = (root / "_build/html/book/03_three.html").stat().st_mtime_ns
    edited = ONE.replace("(sec-stated)=", EARLIER).replace("halko2011", "jolliffe2016")
    write_notebook(root / "book/01_one.ipynb", edited, "print(6 * 9)")
    reused = pages(root)
    assert "Theorem 1.2" in reused["02_two"]
    assert (root / "_build/html/book/03_three.html").stat().st_mtime_ns == untouched
    shutil.rmtree(root / "_build")
    fresh = pages(root)
    for name in fresh:
        assert reused[name].splitlines() == fresh[name].splitlines(), name


def test_a_notebook_that_fails_stops_the_build_and_is_named(tmp_path):
    root = write_trial_book(tmp_path)
    write_notebook(root / "book/03_three.ipynb", "# Three", "1 / 0")
    result = build(root)
    assert result.returncode and "03_three.ipynb did not run" in result.stderr
    assert "ZeroDivisionError" in result.stderr
