"""Starting a course, and what a lecturer types."""

import os
import subprocess
import sys

import pytest

from course import folder
from course.choosing import choose, thin
from course.errors import CourseError
from course.problems.catalogue import book_families
from tests.paths import ROOT


def command(*words, where, flags=()):
    return subprocess.run(
        [sys.executable, *flags, "-m", "course", *words],
        cwd=where,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


def test_help_needs_no_packages(tmp_path):
    result = command("sheet", "--help", where=tmp_path, flags=["-S"])
    assert result.returncode == 0 and "--chapters" in result.stdout


def test_a_folder_is_made_where_the_user_stands_and_its_seed_is_kept(tmp_path):
    made = command("new", "stats", where=tmp_path)
    seed = folder.read(tmp_path / "stats").seed
    again = command("new", "stats", where=tmp_path)
    assert made.returncode == 0 and seed not in made.stdout
    assert again.returncode == 1 and "Traceback" not in again.stderr
    assert folder.read(tmp_path / "stats").seed == seed


def test_each_course_has_its_own_seed_which_only_its_owner_reads(tmp_path):
    one, other = (folder.create(tmp_path / name, None) for name in "ab")
    assert one.seed != other.seed
    assert one.seed not in repr(one)
    assert os.name == "nt" or not (one.folder / folder.SETTINGS).stat().st_mode & 0o077


def test_a_seed_inside_the_clone_cannot_be_committed(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "ROOT", tmp_path.resolve())
    folder.create(tmp_path / "mine", None)
    assert (tmp_path / "mine/.gitignore").read_text() == "*\n"
    with pytest.raises(CourseError, match="published"):
        folder.create(tmp_path, None)


def test_any_title_comes_back_as_it_was_typed(tmp_path):
    title = 'Łódź "PCA" \\ 100% {x} 主成分 😀'
    assert folder.create(tmp_path / "new", title).title == title


def test_settings_saved_on_windows_are_the_same_course(course):
    path = course.folder / folder.SETTINGS
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert folder.read(course.folder) == course


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("0123456789abcdef" * 4, "2024", "seed"),
        ("format = 2", "format = 3", "later version"),
        ("title =", "titel =", "titel"),
        ('"Statistics"', "Statistics", "line 2"),
        ('"Statistics"', "2024", "title"),
        ("DejaVuSerif.ttf", "x}y", "font"),
    ],
)
def test_damaged_settings_are_refused_with_the_cause(course, old, new, cause):
    path = course.folder / folder.SETTINGS
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(CourseError, match=cause):
        folder.read(course.folder)


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "-x", "a$b", "", "x" * 51, "end.", "con"]
)
def test_a_name_that_would_not_do_for_a_file_is_refused(name):
    with pytest.raises(CourseError, match="--title"):
        folder.file_name(name)


def test_an_accent_gives_the_same_name_however_it_is_encoded():
    assert folder.file_name("e\u0301te\u0301 2") == folder.file_name("été 2")


@pytest.mark.parametrize("typed", [["2-3", "8"], ["8,2,3"], ["2", "–", "3,", "8", "3"]])
def test_chapters_may_be_typed_in_many_ways(typed):
    expected = [family for family in book_families() if family.chapter in (2, 3, 8)]
    assert choose(book_families(), typed, []) == expected


@pytest.mark.parametrize(
    "chapters, names, cause",
    [
        ([], [], "--chapters"),
        (["3", "14"], [], "chapter 14"),
        (["5-3"], [], "5-3"),
        (["three"], [], "three"),
        ([], ["eigenproblems"], "mean eigenproblem"),
    ],
)
def test_a_choice_that_means_nothing_is_refused(chapters, names, cause):
    with pytest.raises(CourseError, match=cause):
        choose(book_families(), chapters, names)


def test_a_count_keeps_the_named_families_and_spreads_the_rest():
    chosen = choose(book_families(), ["1-6"], ["scree_plot"])
    kept = [thin(chosen, 7, ["scree_plot"], str(seed)) for seed in range(5)]
    for families in kept:
        assert [family.chapter for family in families] == [1, 2, 3, 4, 5, 6, 11]
    assert len(set(map(tuple, kept))) > 1
    with pytest.raises(CourseError, match="--count"):
        thin(chosen, 99, [], "seed")
