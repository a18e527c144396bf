"""What `make course` gives to students holds no answers."""

import shutil
import zipfile

import nbformat
import pytest

from publish.assignments import SOURCES
from publish.teaching import write_material

# One worker builds the course, once.
pytestmark = pytest.mark.xdist_group("assignments")

ASSIGNMENTS = [path.stem for path in SOURCES]


def read(course, step, name):
    return nbformat.read(course / step / name / f"{name}.ipynb", as_version=4)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def hidden_lines(notebook):
    """The lines of solutions and hidden tests that stand nowhere else."""
    hidden, shown = set(), set()
    for cell in notebook.cells:
        side = shown
        for line in cell.source.splitlines():
            side = hidden if "# BEGIN " in line else side
            side.add(line.strip())
            side = shown if "# END " in line else side
    return hidden - shown


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_release_holds_no_solution_and_no_hidden_test(name, built):
    course = built / "assignments"
    hidden = hidden_lines(read(course, "source", name))
    assert len(hidden) > 20
    for cell in read(course, "release", name).cells:
        assert not hidden & {line.strip() for line in cell.source.splitlines()}
        assert not cell.get("outputs")
        if cell.metadata.nbgrader.solution:
            assert "...  # your answer" in cell.source
    files = sorted(path.suffix for path in (course / "release" / name).iterdir())
    assert files == [".ipynb", ".whl"]


def test_the_zip_holds_the_handouts_and_the_wheel_that_they_name(built, tmp_path):
    zipfile.ZipFile(built / "handouts.zip").extractall(tmp_path)
    (wheel,) = (tmp_path / "handouts").glob("*.whl")
    assert "pcalib/data/penguins.csv" in zipfile.ZipFile(wheel).namelist()
    handouts = list((built / "handouts").glob("*.ipynb"))
    assert len(handouts) >= 22
    for path in handouts:
        assert (tmp_path / "handouts" / path.name).read_bytes() == path.read_bytes()
        assert f"./{wheel.name}[book]" in path.read_text(encoding="utf-8")


def test_building_again_keeps_marks_and_submissions(built, tmp_path):
    marked = shutil.copytree(built / "assignments", tmp_path / "assignments")
    (marked / "grades.csv").write_text("student_id,score")
    edited = marked / "source/1_variance/1_variance.ipynb"
    edited.write_text("my own problems")
    write_material(marked.parent)
    assert (marked / "grades.csv").read_text() == "student_id,score"
    assert edited.read_text() == "my own problems"
