"""A lecturer adds a family, starting from the example in "Teaching with this book"."""

import inspect
import re

import pytest

from course.errors import Malformed
from course.problems.catalogue import all_families, book_families
from tests.paths import ROOT

PAGE = (ROOT / "book/teaching.md").read_text("utf-8")
EXAMPLE = re.search(r"```python\n(from course.problems .*?)```", PAGE, re.S)[1]


def own_families(folder, source, **saving):
    (folder / "mine.py").write_text(source, **saving)
    return all_families(folder)[len(book_families()) :]


def test_the_example_can_be_listed_and_set(course, run, capsys):
    own_families(
        course.folder / "problems", EXAMPLE, encoding="utf-8-sig", newline="\r\n"
    )
    run("list")
    assert "missing_eigenvalue" in capsys.readouterr().out
    run("quiz", "one", "--chapters", "3", "--variants", "1")
    bank = (course.folder / "quizzes/one/one-moodle.xml").read_text("utf-8")
    assert "The missing eigenvalue" in bank


def test_a_file_of_the_book_can_be_copied_once_its_families_are_renamed(tmp_path):
    source = inspect.getsource(inspect.getmodule(book_families()[0].recipe))
    with pytest.raises(Malformed, match="already a family called"):
        own_families(tmp_path, source)
    assert own_families(tmp_path, source.replace("def ", "def my_"))


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (
            "def missing_eigenvalue(dice):",
            "def missing_eigenvalue(dice)",
            "line 5.\nSyntax",
        ),
        ("def missing_eigenvalue(dice):", "def missing_eigenvalue():", "positional"),
        ('@family(title="The missing eigenvalue", chapter=3)', "@family", "@family"),
        ('@family(title="The missing eigenvalue", chapter=3)', "", "@family"),
        ("chapter=3", 'chapter="3"', "whole number"),
        ("value=third", "value=thrid", "line 14.\nNameError.*thrid"),
        ("value=third", 'value="three"', "must be numbers"),
        ("value=third", "value=1e999", "finite"),
        ("value=third", "value=[third, 1]", "shape"),
        ("variances.min(), ", "third, ", "'Copying a variance' gives the right answer"),
        ("require(third", "require(False and third", "never holds"),
        ('{"Using the trace": 1, "The answer": 1}', "2", "whole mark"),
        ('"The answer": 1', '"The answer": dice.whole(1, 2)', "marks change"),
        ("slips=[Slip(", "slips=[(", "list of Slip"),
        ('r"$\\lambda_3$"', 'r"$\\lambda_3"', "never closed"),
        ('r"$\\lambda_3$"', '"$\\theta$"', "put r before"),
        ('r"$\\lambda_3$"', '"$\\ne$"', "put r before"),
        ('r"$\\lambda_3$"', '"$x_{3$"', "braces"),
        ('r"$\\lambda_3$"', '"$5%$"', "%"),
        ('r"$\\lambda_3$"', "3", "should be text"),
        ("parts=[last]", "parts=last", "`parts` is a list"),
        ("parts=[last]", "parts=[last], exhibit=[1]", "`exhibit`"),
        ("return Problem(", "Problem(", "must return a Problem"),
        ("dice.wholes(3, 4, 15)", "dice.wholes(3, 15, 4)", "from 15 up to 4"),
        (
            "dice.wholes(3, 4, 15)",
            "__import__('numpy').random.default_rng().integers(4, 15, 3)",
            "with the dice",
        ),
    ],
)
def test_a_malformed_family_is_refused_with_its_file_and_the_cause(
    tmp_path, monkeypatch, old, new, cause
):
    monkeypatch.setattr("course.problems.drawing.MOST_ATTEMPTS", 100)
    assert old in EXAMPLE
    with pytest.raises(Malformed, match=f"(?s)mine.py.*{cause}"):
        own_families(tmp_path, EXAMPLE.replace(old, new))
