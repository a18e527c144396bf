"""What students hand in, and what it earns."""

import json
import os
import sys
from dataclasses import replace

import pytest

from course.errors import CourseError
from course.marking import mark as marker
from course.marking.release import draw
from tests.course.marking.classroom import BY_N, NAME, archive

MEANS = "def means(table):\n    return table.mean(0)"
STARTER = "def means(table):\n    ...  # your answer"
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="names and links")


def edited(work, edit):
    notebook = json.loads(work)
    edit(notebook["cells"])
    return json.dumps(notebook)


def cleared(cells):
    for cell in cells:
        cell["outputs"] = []


def with_cell(source, place=None):
    def edit(cells):
        cells.insert(place or len(cells), {"cell_type": "code", "source": source})

    return edit


def as_editors_save_it(cells):
    for cell in cells:
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
        del cell["metadata"], cell["id"]


def test_marks_follow_the_properties(room, mark):
    room.hand_in("right", room.work())
    room.hand_in("by_n", room.work(BY_N))
    room.hand_in("half", room.work({MEANS: STARTER}))
    room.hand_in("raises", room.work({"return table.mean(0)": "return 1 / 0"}))
    assert mark() == {"right": "10", "by_n": "9", "half": "4", "raises": "4"}
    rows = room.grades()
    assert [rows["by_n"][f"problem_{x}"] for x in (1, 2)] == ["3", "6"]
    assert rows["right"]["max_score"] == "10" and not rows["right"]["note"]
    assert "ZeroDivisionError" in rows["raises"]["note"]


def test_a_notebook_with_no_answers_gets_nought_and_a_note(room, mark):
    room.hand_in("blank", room.blank())
    assert mark() == {"blank": "0"}
    assert room.grades()["blank"]["note"]


def test_results_that_cannot_be_trusted_give_no_score_and_the_reason(room, mark):
    another = draw(room.assignment, "f")
    works = {
        "missing": edited(room.work(), cleared),
        "stale": room.work(BY_N, then={"/ len(table)": "/ (len(table) - 1)"}),
        "last version": edited(room.work(), with_cell("def means(t):\n    return 1")),
        "another release": room.work(asked=another),
        "are missing": room.work().replace('results=\\"W', 'results=\\"x'),
    }
    for reason, work in works.items():
        room.hand_in(reason, work)
    assert set(mark().values()) == {""}
    assert all(reason in row["note"] for reason, row in room.grades().items())
    assert room.grades()["stale"]["problem_2"] == "6"


def test_harmless_changes_cost_nothing(room, mark):
    works = {
        "comments": room.work(then={MEANS: f"# It's done\n{MEANS}  # at last\n\n"}),
        "editor": "\ufeff" + edited(room.work(), as_editors_save_it),
        "first try": edited(room.work(), with_cell("def means(t):\n    return 1", 3)),
        "starter left": edited(room.work(), with_cell(STARTER, 3)),
        "no set-up": edited(room.work(), lambda cells: cells.pop(2)),
    }
    for student, work in works.items():
        room.hand_in(student, work)
    assert mark() == dict.fromkeys(works, "10")


def test_no_code_in_a_notebook_is_run(room, mark, tmp_path):
    touch = f"open({str(tmp_path / 'touched')!r}, 'w')"
    room.hand_in("ann", edited(room.work(), with_cell(touch)))
    room.hand_in("bob", room.work(then={"return table.mean(0)": f"return {touch}"}))
    assert mark() == {"ann": "10", "bob": ""}
    assert not (tmp_path / "touched").exists()


def test_the_notebook_is_found_whatever_it_is_called_or_packed_in(room, mark):
    work = room.work()
    room.hand_in("deep", work, "a/b/spread (1).IPYNB.txt")
    room.hand_in("deep", room.work(BY_N), ".ipynb_checkpoints/old.ipynb")
    room.hand_in("both", work)
    room.hand_in("both", room.blank(), "spread.ipynb")
    room.hand_in("copies", edited(work, cleared), "a.ipynb")
    room.hand_in("copies", work, "b.ipynb")
    packed = archive({"x/spread.ipynb": work, "__MACOSX/x/._spread.ipynb": "?"})
    room.hand_in("zipped", packed, "x.zip")
    room.write("submitted/loose.ipynb", work)
    assert mark() == dict.fromkeys(["deep", "both", "copies", "zipped", "loose"], "10")


def test_a_mishap_gives_its_reason_and_touches_nobody_else(room, mark):
    work = room.work()
    mishaps = {
        "damaged": {"a.ipynb": work[:900]},
        "is damaged": {"a.ipynb": "[" * 100_000},
        "not a notebook": {"a.ipynb": '{"cells": [{"cell_type": "code"}]}'},
        "different answers": {"a.ipynb": work, "b.ipynb": room.work(BY_N)},
        "nothing": {},
        "a.pdf": {"a.pdf": "%PDF"},
        "No notebook": {
            "a.ipynb": room.work(asked=replace(room.asked, assignment="x"))
        },
        "cannot be read": {"a.zip": archive({"a.ipynb": work})[:200]},
        "larger than": {"a.zip": archive({"a.ipynb": " " * 21_000_000})},
        "More than": {f"{number}.ipynb": "" for number in range(60)},
        "characters of code": {"a.ipynb": edited(work, with_cell("x" * 600_000))},
    }
    for student, files in enumerate(mishaps.values()):
        (room.folder / f"submitted/{student}").mkdir(parents=True)
        for name, content in files.items():
            room.hand_in(student, content, name)
    room.hand_in("ok", work)
    assert mark()["ok"] == "10"
    rows = room.grades()
    for student, reason in enumerate(mishaps):
        assert (
            rows[str(student)]["score"] == "" and reason in rows[str(student)]["note"]
        )


@only_on_linux
def test_odd_names_and_links_touch_nobody_else(room, mark):
    work = room.work()
    latin = os.fsdecode(b"Zo\xeb")
    for student in "s01", "S01", latin, "line\nbreak", "con", "???":
        room.hand_in(student, work, f"{latin}.ipynb")
    room.hand_in("s01 ", room.blank())
    own = room.hand_in("dangling", work)
    own.with_name("gone.ipynb").symlink_to("nowhere")
    linked = room.hand_in("linked", "", "notes.txt")
    linked.with_name("a.ipynb").symlink_to(own)
    os.mkfifo(own.with_name("pipe.ipynb"))
    scores = mark()
    assert [scores.pop("s01 "), scores.pop("linked")] == ["0", ""]
    assert list(scores.values()) == ["10"] * 7
    assert "is a link" in room.grades()["linked"]["note"]
    assert room.grades()["s01"]["note"] and room.grades()["s01 "]["note"]
    pages = {x.name.casefold() for x in (room.folder / "feedback" / NAME).glob("[!.]*")}
    assert len(pages) == 9 and "con.html" not in pages


def test_names_and_code_stay_text(room, mark):
    markup = "<script>alert(1)</script>"
    work = room.work({"return table.mean(0)": f"raise ValueError({markup!r})"})
    names = {"=1+1/a.ipynb": work, "<b>Zoë, O'Neill/a.ipynb": work}
    assert set(mark(room.write("all.zip", archive(names)))) == {
        "'=1+1",
        "<b>Zoë, O'Neill",
    }
    pages = [*room.folder.rglob("*.html")]
    assert len(pages) == 3
    for page in pages:
        html = page.read_text("utf-8")
        assert "alert(1)" in html and "<script" not in html and "<b>" not in html


def test_feedback_says_what_was_missed_and_the_class_page_counts_it(room, mark):
    for student in "ann", "bob":
        room.hand_in(student, room.work(BY_N))
    room.hand_in("cyd", room.work())
    mark()
    page = room.read(f"feedback/{NAME}/ann.html")
    assert "9 out of 10" in page and "No</td><td>Divides" in page
    assert "len(table) - 1" not in page and "bob" not in page
    summary = room.read(f"marked/{NAME}/class.html")
    assert "2 of 3</td><td>Divides" in summary and "Centres" not in summary
    assert "bob" not in summary


def test_a_zip_of_the_whole_folder_is_read_like_the_folder(room, mark):
    files = {f"submitted/{x}/a.ipynb": room.work() for x in ("ann", "../bob")}
    assert mark(room.write("all.zip", archive(files))) == {"ann": "10", "bob": "10"}


def test_a_later_run_adds_to_an_earlier_one(room, mark):
    own = room.hand_in("ann", room.work())
    room.hand_in("bob", room.work(BY_N))
    mark()
    own.unlink()
    late = {"bob/a.ipynb": room.work(), "cyd/a.ipynb": room.work(BY_N)}
    assert mark() == {"ann": "10", "bob": "9"}
    scores = mark(room.write("late.zip", archive(late)))
    assert scores == {"ann": "10", "bob": "10", "cyd": "9"}
    assert "1 of 3" in room.read(f"marked/{NAME}/class.html")


def test_the_wrong_download_or_an_interruption_changes_nothing(room, mark, monkeypatch):
    def contents():
        return {x: x.read_bytes() for x in room.folder.rglob("*") if x.is_file()}

    def interrupt(*_):
        raise KeyboardInterrupt

    room.hand_in("ann", room.work())
    mark()
    room.hand_in("ann", room.work(BY_N))
    other = room.write("other.zip", archive({"ann/essay.pdf": ""}))
    cut = room.write("cut.zip", other.read_bytes()[:50])
    crowd = room.write("crowd.zip", archive({f"{x}.ipynb": room.work() for x in "abc"}))
    monkeypatch.setattr("course.marking.submissions.MOST_ENTRIES", 2)
    before = contents()
    for source in other, cut, crowd, room.folder / "nowhere":
        with pytest.raises(CourseError):
            mark(source)
    monkeypatch.setattr(marker, "grade_all", interrupt)
    with pytest.raises(KeyboardInterrupt):
        mark()
    assert contents() == before


def test_a_source_that_no_longer_fits_the_release_is_refused(room, mark):
    room.hand_in("ann", room.work())
    source = room.read(f"assignments/{NAME}.py")
    room.write(f"assignments/{NAME}.py", source.replace("marks=6", "marks=2"))
    assert mark() == {"ann": "6"}
    room.write(f"assignments/{NAME}.py", source.replace("marks=6", "calls=2"))
    with pytest.raises(CourseError, match="released"):
        mark()
