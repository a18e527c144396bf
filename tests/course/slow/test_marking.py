"""mark.py takes a class, with all its mishaps, through real nbgrader."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from copy import deepcopy
from importlib.metadata import distribution

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from publish.assignments import nbgrader
from tests.course.slow.test_assignments import ASSIGNMENTS, read

pytestmark = pytest.mark.xdist_group("assignments")

FIRST = "1_variance"
DERIVATIONS = {
    "two-variances": ("two_variances", "my_covariance"),
    "failure": ("how_far", "my_failure"),
    "multiplier": ("multiplier", "my_multiplier"),
    "silence": ("silence", "my_silence"),
    "share": ("fair_share", "my_share"),
    "regression": ("regression", "my_fit"),
    "lamp": ("lamp", "my_lamp"),
    "ridge": ("ridge", "my_ridge"),
}

# These take the place of a derivation.
ASSUMES = """
claim = {task}.claim
given = Given(given.hypotheses, claim)
{answer} = given.start(claim.left).equals(claim.right, by=claim)
"""
LEAPS = """
claim = {task}.claim
{answer} = given.start(claim.left).equals(claim.right, by=given.hypotheses)
"""
REDEFINES = LEAPS + "{task} = Exercise(given, claim)\nassert {task}.mark({answer})"


def answered(course, name=FIRST, derivation=None):
    notebook = read(course, "release", name)
    models = read(course, "source", name).cells
    for cell, model in zip(notebook.cells, models, strict=True):
        problem = cell.metadata.nbgrader.grade_id.removeprefix("answer-")
        if cell.metadata.nbgrader.solution:
            cell.source = model.source
            if derivation and problem in DERIVATIONS:
                task, answer = DERIVATIONS[problem]
                cell.source = derivation.format(task=task, answer=answer)
    return notebook


def place(cells, name):
    names = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells]
    return names.index(name)


def duplicates(cells):
    for name in "answer-best-recipe", "best-pair", "cell-3":
        cells.insert(place(cells, name), deepcopy(cells[place(cells, name)]))


def keeps_a_first_try(cells):
    first_try = deepcopy(cells[place(cells, "answer-best-pair")])
    first_try.source = "def best_pair(table):\n    return 0"
    cells.insert(place(cells, "answer-best-pair"), first_try)


def scribbles(cells):
    scratch = "check = 3\ndatasets = strokes = pcalib = show = None\nprint = range = 0"
    cells.insert(place(cells, "cross-covariance"), new_code_cell(scratch))
    for name in "two-variances", "failure":
        cells.insert(place(cells, name), new_code_cell("S = u = given = Given = 1"))


def installs(cells):
    (wheel,) = re.findall(r'%pip install ".*"', cells[1].source)
    direct = "import subprocess, sys\nsubprocess.run([sys.executable, '-m', 'pip', "
    direct += f"'install', '--force-reinstall', '--no-deps', {wheel[13:-7]}\"])"
    cells[2:2] = map(new_code_cell, [wheel, "!" + wheel[1:], direct])


def builds_on_a_mistake(cells):
    recipe = cells[place(cells, "answer-best-recipe")]
    recipe.source = recipe.source.replace("[:, -1]", "[:, 0]")
    cells[place(cells, "answer-best-pair")].source = """
def best_pair(table):
    pairs = zip(*np.triu_indices(table.shape[1], 1))
    return max((table @ best_recipe(table, [*x])).var(ddof=1) for x in pairs)"""


def deletes_and_edits_tests(cells):
    del cells[place(cells, "best-pair")], cells[place(cells, "cell-3")]
    cells[place(cells, "best-recipe")].source = "pass"
    cells[place(cells, "answer-best-recipe")].source = "best_recipe = None"


def answers_in_a_new_cell(cells):
    cells.append(new_code_cell(cells.pop(place(cells, "answer-best-pair")).source))


def loses_the_metadata(cells):
    cells[:] = [nbformat.from_dict({**cell, "metadata": {}}) for cell in cells]
    for number, cell in enumerate(cells):
        cell.id = f"x{number}"


def warns(cells):
    answer = cells[place(cells, "answer-best-pair")]
    answer.source = answer.source.replace("(table):", "(table):\n    np.sqrt(-1.0)")


def loops(cells):
    endless = "def cross_covariance(first, second):\n    while len(first) == 2: pass"
    cells[place(cells, "answer-cross-covariance")].source = endless


def crashes(cells):
    cells.insert(4, new_code_cell("import os\nos._exit(1)"))


# What a student did to a right notebook: their score, and what the note must say.
EDITS = {
    duplicates: (20, ""),
    keeps_a_first_try: (20, "answer-best-pair has 2 versions"),
    scribbles: (20, ""),
    installs: (20, ""),
    builds_on_a_mistake: (16, ""),
    deletes_and_edits_tests: (16, ""),
    answers_in_a_new_cell: (20, ""),
    loses_the_metadata: (20, ""),
    warns: (20, ""),
    loops: (16, "cross-covariance was stopped"),
    crashes: (None, "Running the notebook failed"),
}
# Which files a student handed in.
FILES = {
    "direct": ({"1_variance.ipynb": "right"}, 20, ""),
    "Zoë O'Neill, [2]": ({"work/1_variance (1).ipynb": "right"}, 20, ""),
    "=both": ({"1_variance.ipynb": "blank", "final.ipynb.txt": "right"}, 20, ""),
    "blank": ({"1_variance/1_variance.ipynb": "blank"}, 0, "as it was released"),
    "two": ({"a.ipynb": "right", "b.ipynb": "leaps"}, None, "a.ipynb and b.ipynb"),
    "cut short": ({"1_variance.ipynb": "cut"}, None, "cannot be read"),
    "printed": ({"1_variance.pdf": "cut"}, None, "Handed in: 1_variance.pdf"),
    "mixed up": ({"1_variance.ipynb": "other"}, None, "No notebook for 1_variance"),
    "absent": ({".DS_Store": "cut"}, None, "Handed in: nothing"),
    "assumes": ({"a.ipynb": "assumes"}, 12, ""),
    "leaps": ({"a.ipynb": "leaps"}, 12, ""),
    "redefines": ({"a.ipynb": "redefines"}, 12, ""),
}
EXPECTED = {edit.__name__: outcome for edit, outcome in EDITS.items()}
EXPECTED |= {name: tuple(outcome) for name, (_, *outcome) in FILES.items()}


def hand_in(course, student, filename, text):
    path = course / "submitted" / student / filename
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def mark(course, *arguments):
    command = [sys.executable, course / "mark.py", *arguments]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


def grades(course, assignment=FIRST):
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == assignment]
    return {row["student_id"].removeprefix("'"): row for row in rows}


def installed():
    return distribution("pcalib").read_text("RECORD")


@pytest.fixture(scope="module")
def course(built, tmp_path_factory):
    course = tmp_path_factory.mktemp("marked") / "a course"
    shutil.copytree(built / "assignments", course)
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("c.Execute.timeout = 25\n")
    for edit in EDITS:
        notebook = answered(course)
        edit(notebook.cells)
        hand_in(course, edit.__name__, f"{FIRST}/{FIRST}.ipynb", json.dumps(notebook))
    texts = {
        "right": json.dumps(answered(course)),
        "blank": json.dumps(read(course, "release", FIRST)),
        "other": json.dumps(answered(course, ASSIGNMENTS[1])),
        "assumes": json.dumps(answered(course, derivation=ASSUMES)),
        "leaps": json.dumps(answered(course, derivation=LEAPS)),
        "redefines": json.dumps(answered(course, derivation=REDEFINES)),
    }
    texts["cut"] = texts["right"][:5000]
    for student, (files, *_) in FILES.items():
        for filename, kind in files.items():
            hand_in(course, student, filename, texts[kind])
    return course


@pytest.fixture(scope="module")
def run(course):
    before = installed()
    result = mark(course, FIRST)
    assert result.returncode == 0, result.stderr
    assert installed() == before
    return result


@pytest.mark.parametrize("student", EXPECTED)
def test_each_student_gets_what_they_earned(student, course, run):
    score, note = EXPECTED[student]
    row = grades(course)[student]
    assert row["score"] == ("" if score is None else f"{score:.1f}"), row
    assert note in row["note"] and bool(note) == bool(row["note"])
    to_look_at = run.stdout.partition("These need a look:")[2]
    assert (f"  {student} (" in to_look_at) == bool(note)


def test_the_run_is_quiet_and_leaves_nothing_behind(course, run):
    assert run.stderr == ""
    assert not list(course.glob(".marking*"))


def test_the_columns_are_nbgraders_and_a_name_is_no_formula(course, run):
    nbgrader(course, "export", "--to=theirs.csv")
    theirs = (course / "theirs.csv").read_bytes().splitlines()[0].decode().split(",")
    assert list(grades(course)["direct"]) == [*theirs, "note"]
    assert grades(course)["=both"]["student_id"] == "'=both"


@pytest.mark.parametrize(
    "student, reason",
    [
        ("assumes", "you assume"),
        ("leaps", "pass through"),
        ("redefines", "pass through"),
    ],
)
def test_derivations_fail_for_the_right_reason(student, reason, course, run):
    errors = {
        cell.metadata.nbgrader.grade_id: output.evalue
        for cell in read(course, f"autograded/{student}", FIRST).cells
        for output in cell.get("outputs", [])
        if output.output_type == "error"
    }
    assert set(errors) == {"two-variances", "failure"}
    assert all(reason in message for message in errors.values()), errors


def test_feedback_shows_the_hint_and_no_model_answer(course, run):
    nbgrader(course, "generate_feedback", FIRST, "--student=builds_on_a_mistake")
    (page,) = (course / "feedback").rglob("*.html")
    text = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").get_text()
    assert "16.0 / 20.0" in text
    assert "take the top eigenvector" in text
    assert "eigenvectors[:, -1]" not in text


@pytest.mark.parametrize("name", ASSIGNMENTS[1:])
def test_later_assignments_join_the_same_file(name, course, run):
    hand_in(course, "direct", f"{name}.ipynb", json.dumps(answered(course, name)))
    leaps = answered(course, name, LEAPS)
    hand_in(course, "leaps", f"{name}.ipynb", json.dumps(leaps))
    for student in "direct", "leaps":
        assert mark(course, name, "--student", student).returncode == 0
    scores = {student: row["score"] for student, row in grades(course, name).items()}
    assert {x: y for x, y in scores.items() if y} == {"direct": "20.0", "leaps": "12.0"}
    assert grades(course)["loops"]["score"] == "16.0"


def test_a_mistyped_command_says_what_there_is(course):
    assert "2_reconstruction" in mark(course, "1-variance").stderr
    assert "Nothing to mark" in mark(course, FIRST, "--student", "nobody").stderr
