"""From `release` to `mark`, through real kernels."""

import io
import re
import shutil
import zipfile
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from course.errors import CourseError
from course.marking.release import released
from course.marking.source import BOOK_ASSIGNMENTS, read_source, role
from pcalib.coursework.saved import Saved
from publish.teaching import write_material
from tests.course.marking.classroom import Classroom
from tests.paths import ROOT
from toolbox import kernels

ASSIGNMENTS = sorted(path.stem for path in BOOK_ASSIGNMENTS.glob("*.py"))
PAGE = (ROOT / "book/teaching.md").read_text("utf-8")
EXAMPLE = re.search(r"```python\n(# %% \[markdown\].*?)```", PAGE, re.S)[1]
# One worker builds the material, once.
with_the_material = pytest.mark.xdist_group("assignments")


def read(path):
    return nbformat.read(path, as_version=4)


def said(cell):
    return " ".join(x.get("text") or x["data"]["text/plain"] for x in cell.outputs)


@pytest.fixture
def source(course):
    """The example of "Teaching with this book"."""
    path = course.folder / "assignments/own.py"
    path.parent.mkdir()
    path.write_text(EXAMPLE, "utf-8")
    return path


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_model_earns_all_and_the_release_gives_nothing_away(course, run, name):
    run("release", name)
    folder = course.folder / "release" / name
    assert sorted(x.suffix for x in folder.glob("[!.]*")) == [".ipynb", ".whl"]
    text = "\n".join(cell.source for cell in read(folder / f"{name}.ipynb").cells)
    assert course.seed not in text and course.seed_for("release", name) not in text
    assert "Property" not in text
    for cell in read_source(BOOK_ASSIGNMENTS / f"{name}.py").cells:
        if role(cell) == "answer":
            steps = re.findall(r"(?m)^(?:= |    ).{20,}", cell.source)
            assert not [x for x in steps[:-1] if f"\n{x}\n" in text]

    room = Classroom(course, name)
    room.hand_in("model", room.read(f"model/{name}.ipynb"))
    room.hand_in("blank", room.read(f"release/{name}/{name}.ipynb"))
    run("mark", name)
    assert room.scores() == {"model": "20", "blank": "0"}


def test_a_release_is_the_same_again_and_is_not_replaced_by_accident(
    course, run, source
):
    run("release", "own")
    first = released(course, "own")
    source.write_text(EXAMPLE.replace("Write", "Please write"), "utf-8")
    run("release", "own")
    assert "Please" in (course.folder / "release/own/own.ipynb").read_text("utf-8")
    assert released(course, "own") == first
    source.write_text(EXAMPLE.replace("random_table(rng)", "random_table(rng, 9)"))
    with pytest.raises(CourseError, match="--replace"):
        run("release", "own")
    run("release", "own", "--replace")
    assert released(course, "own").release != first.release


@pytest.mark.parametrize("old, new", [("ddof=1", "ddof=0"), ("= 4 u^T u", "= 2 u^T u")])
def test_a_wrong_model_is_not_released(course, run, source, old, new):
    assert old in EXAMPLE
    source.write_text(EXAMPLE.replace(old, new), "utf-8")
    with pytest.raises(CourseError, match="model"):
        run("release", "own")
    assert not (course.folder / "release").exists()


def test_what_a_student_is_told_is_what_the_marker_finds(course, run, source, tmp_path):
    run("release", "own")
    asked, model = released(course, "own"), read(course.folder / "model/own.ipynb")
    notebook = read(course.folder / "release/own/own.ipynb")
    (answer,) = [x for x in notebook.cells if x.source.startswith("def ")]
    answer.source = "def total_variance(table):\n    return table.sum()"
    helper = new_code_cell("DDOF = 1\ndef spread(x):\n    return x.var(0, ddof=DDOF)")
    better = "%%time\ndef total_variance(table):\n    return sum(spread(table))"
    notebook.cells[-1:-1] = [new_code_cell(better), helper]

    def saved_as(name, one):
        nbformat.write(one, tmp_path / name)
        saved = Saved.read(io.BytesIO((tmp_path / name).read_bytes()))
        return saved.answers(asked)["total_variance"]

    kernels.run(notebook, tmp_path)
    right = saved_as("model.ipynb", model).results
    assert saved_as("mine.ipynb", notebook).results == pytest.approx(right)
    edited = deepcopy(notebook)
    edited.cells[-2].source = helper.source.replace("= 1", "= 0")
    assert "stale" in saved_as("edited.ipynb", edited).doubt

    kernels.run(notebook, tmp_path)
    told = said(notebook.cells[-1])
    assert re.search(r"edited.ipynb is NOT ready.*stale", told)
    assert re.search(r"mine.ipynb can be marked, but has no answer for my_", told)
    assert "model.ipynb does NOT hold" in told
    kernels.run(model, tmp_path)
    assert "model.ipynb is complete" in said(model.cells[-1])

    notebook.cells.insert(-1, new_code_cell("def total_variance(table:\n    return"))
    kernels.run(notebook, tmp_path, allow_errors=True)
    assert "syntax error" in saved_as("mine.ipynb", notebook).results[0]


@with_the_material
def test_a_specimen_runs_to_its_end_with_no_answers(built):
    folder = built / "assignments/release"
    assert sorted(path.name for path in folder.iterdir()) == ASSIGNMENTS
    notebook = read(folder / "2_reconstruction/2_reconstruction.ipynb")
    kernels.run(notebook, folder / "2_reconstruction")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "error" not in [output.output_type for output in outputs]
    assert "no answer for my_multiplier, steadiest" in said(notebook.cells[-1])


@with_the_material
def test_the_zip_holds_the_handouts_and_the_wheel_that_they_name(built, tmp_path):
    zipfile.ZipFile(built / "handouts.zip").extractall(tmp_path)
    (wheel,) = (tmp_path / "handouts").glob("*.whl")
    assert "pcalib/data/penguins.csv" in zipfile.ZipFile(wheel).namelist()
    handouts = list((built / "handouts").glob("*.ipynb"))
    assert len(handouts) >= 22
    for path in handouts:
        assert (tmp_path / "handouts" / path.name).read_bytes() == path.read_bytes()
        assert f"./{wheel.name}[book]" in path.read_text(encoding="utf-8")


@with_the_material
def test_building_again_keeps_what_a_lecturer_changed(built, tmp_path):
    own = shutil.copytree(built / "assignments", tmp_path / "assignments")
    edited = own / "release/1_variance/1_variance.ipynb"
    edited.write_text("my own problems")
    write_material(own.parent)
    assert edited.read_text() == "my own problems"
