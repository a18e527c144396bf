"""What a lecturer types in grades.csv survives marking again."""

import csv
import io

import pytest

from course.errors import CourseError
from tests.course.marking.classroom import BY_N, NAME, Classroom


@pytest.fixture
def retype(room, mark):
    """Mark three students, and give a way to change the file."""
    for student in "007", "ann", "bob":
        room.hand_in(student, room.work(BY_N))
    mark()

    def retype(changes, delimiter=",", encoding="utf-8-sig"):
        rows = room.grades()
        for student, cells in changes.items():
            rows[student] = cells and rows.get(student, {}) | cells
        kept = [row for row in rows.values() if row]
        text = io.StringIO()
        columns = dict.fromkeys(column for row in kept for column in row)
        writer = csv.DictWriter(text, columns, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(kept))
        room.write("grades.csv", text.getvalue().encode(encoding))

    return retype


def test_a_changed_mark_stays_and_the_others_follow_the_marker(room, mark, retype):
    retype({"ann": {"score": "5"}, "bob": {"problem_2": "1"}, "007": {"score": ""}})
    assert mark() == {"ann": "5", "bob": "4", "007": ""}
    for student in "007", "ann", "bob":
        room.hand_in(student, room.work())
    assert mark() == mark() == {"ann": "5", "bob": "5", "007": ""}
    assert "5 out of 10" in room.read(f"feedback/{NAME}/ann.html")


def test_it_stays_even_after_the_marker_has_once_agreed(room, mark, retype):
    retype({"ann": {"score": "10"}})
    for changes in {}, BY_N:
        room.hand_in("ann", room.work(changes))
        assert mark()["ann"] == mark()["ann"] == "10"


def test_filling_in_a_problem_that_was_not_marked_gives_a_score(room, mark, retype):
    room.hand_in("ann", room.work(then=BY_N))
    assert mark()["ann"] == ""
    retype({"ann": {"problem_1": "2.5"}})
    assert mark()["ann"] == "8.5"


def test_a_file_that_has_been_through_a_spreadsheet_is_understood(room, mark, retype):
    changes = {"007": {"student_id": "7", "score": "7,50"}, "ann": {"score": "9,0"}}
    retype(changes, delimiter=";")
    room.hand_in("ann", room.work())
    assert mark() == {"007": "7.5", "ann": "10", "bob": "9"}


def test_notes_columns_and_rows_of_ones_own_are_kept_private(room, mark, retype):
    added = {"assignment": NAME, "student_id": "on paper", "score": "6"}
    retype({"ann": {"note": "Copied?", "tutor": "- Zoë"}, "on paper": added})
    assert mark()["on paper"] == mark()["on paper"] == "6"
    assert room.grades()["ann"]["note"] == "Copied?"
    assert room.grades()["ann"]["tutor"].removeprefix("'") == "- Zoë"
    assert "Copied" not in room.read(f"feedback/{NAME}/ann.html")


def test_deleting_a_row_undoes_a_change_or_drops_a_student(room, mark, retype):
    retype({"ann": {"score": "5"}})
    mark()
    (room.folder / "submitted/bob").rename(room.folder / "bob")
    retype({"ann": None, "bob": None})
    assert mark() == {"007": "9", "ann": "9"}
    assert not (room.folder / f"feedback/{NAME}/bob.html").exists()


def test_another_assignment_shares_the_file(course, room, run, mark, retype):
    retype({"ann": {"score": "5"}})
    room.write("assignments/next.py", room.read(f"assignments/{NAME}.py"))
    later = Classroom(course, "next")
    later.hand_in("ann", later.work(), "next.ipynb")
    run("mark", "next")
    assert later.scores() == {"007": "", "ann": "10", "bob": ""}
    assert room.scores() == mark() == {"007": "9", "ann": "5", "bob": "9"}


@pytest.mark.parametrize(
    "cells, encoding, cause",
    [
        ({"score": "seven"}, "utf-8", "seven"),
        ({"score": "70"}, "utf-8", "max_score"),
        ({"as_marked": "oops"}, "utf-8", "as_marked"),
        ({"student_id": "bob"}, "utf-8", "as_marked"),
        ({"note": "Zoë"}, "cp1252", "UTF-8"),
    ],
)
def test_a_file_that_is_not_understood_is_left_alone(
    room, mark, retype, cells, encoding, cause
):
    retype({"ann": cells}, encoding=encoding)
    before = (room.folder / "grades.csv").read_bytes()
    with pytest.raises(CourseError, match=cause):
        mark()
    assert (room.folder / "grades.csv").read_bytes() == before
