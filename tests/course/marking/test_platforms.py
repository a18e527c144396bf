"""From a platform's download to the files that it imports."""

import csv
import io
import json
import zipfile

import pytest

from course.errors import CourseError
from tests.course.marking.classroom import BY_N, NAME, archive

ENGLISH = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
    '"Feedback comments"'
)
GERMAN = (
    "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar"
)
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Spread out (71),Current Score
    Points Possible,,,,,10.00,20.00,(read only)
"Lee, Ann",11,s1,ann,A,7.00,,70.00
"=Roy, Bob",12,s2,bob,A,8.00,3.00,80.00
"Day, Cyd",13,s3,cyd,A,9.00,15.00,90.00
"Student, Test",14,,t,A,,,
"""


def uploaded(room, platform):
    marks = room.read(f"marked/{NAME}/{platform}-marks.csv")
    feedback = zipfile.ZipFile(room.folder / f"marked/{NAME}/{platform}-feedback.zip")
    pages = {name: feedback.read(name).decode() for name in feedback.namelist()}
    return list(csv.reader(io.StringIO(marks))), pages


def worksheet(room, header, people, most="100.00", word="Participant "):
    rows = [
        f'{word}{number},{cells},,"{most}",Yes,"Monday, 4 May 2026, 9:00 AM",-,- Good'
        for number, cells in people.items()
    ]
    return room.write("worksheet.csv", "\ufeff" + "\n".join([header, *rows]))


@pytest.mark.parametrize("ending", ["/", "_/", "_"])
@pytest.mark.parametrize(
    "header, most, word",
    [(ENGLISH, "100.00", "Participant "), (GERMAN, "100,00", "Teilnehmer/in")],
)
def test_moodle(room, mark, ending, header, most, word):
    files = {
        f"Zoë ONeill_31_assignsubmission_file{ending}1_2_a.ipynb": room.work(),
        f"Zoë ONeill_31_assignsubmission_file{ending}notes.pdf": "",
        f"Zoë ONeill_31_assignsubmission_onlinetext{ending}onlinetext.html": "",
        f"Ann\u3000Lee_32_assignsubmission_file{ending}a.ipynb": room.work(BY_N),
        f"Ann Lee_33_assignsubmission_file{ending}a.ipynb": room.work(then=BY_N),
    }
    zoe = "Zoe\N{COMBINING DIAERESIS} O'Neill"
    people = {31: f"{zoe},z,Sent", 32: "Ann Lee,a,Sent", 33: "Ann Lee,b,Sent"}
    sheet = worksheet(room, header, people | {34: "No One,n,None"}, most, word)
    scores = mark(room.write("all.zip", archive(files)), "--gradebook", sheet)
    assert scores == {"31": "10", "32": "9", "33": ""}
    assert room.grades()["31"]["name"] == "Zoë ONeill"
    rows, pages = uploaded(room, "moodle")
    before = list(csv.reader(io.StringIO(room.read("worksheet.csv"))))
    before[1][4], before[2][4] = "100", "90"
    assert rows == before[:3]
    # The importer splits a name at its first four underscores.
    assert [name.split("_", 4)[1:] for name in pages] == [
        [number, "assignsubmission", "file", "feedback.html"] for number in scores
    ]


def test_moodle_with_blind_marking(room, mark):
    files = {"Participant_31_assignsubmission_file/a.ipynb": room.work(BY_N)}
    header = ENGLISH.replace('"Full name","Email address",', "")
    sheet = worksheet(room, header, {31: "Sent"}, "10.00")
    mark(room.write("all.zip", archive(files)), "--gradebook", sheet)
    assert uploaded(room, "moodle")[0][1][:3] == ["Participant 31", "Sent", "9"]


def test_a_team_on_moodle_is_not_taken_for_the_participant_with_its_id(room, mark):
    files = {
        "Group 1_31_assignsubmission_file/a.ipynb": room.work(),
        "Group 2_32_assignsubmission_file/a.ipynb": room.work(BY_N),
    }
    people = {31: "Al,a,Sent,Group 2", 32: "Bo,b,None,Group 3", 33: "Cy,c,Sent,Group 2"}
    sheet = worksheet(room, ENGLISH.replace("Status", "Status,Group"), people)
    mark(room.write("all.zip", archive(files)), "--gradebook", sheet)
    rows, pages = uploaded(room, "moodle")
    assert {row[1]: row[5] for row in rows[1:]} == {"Al": "90", "Cy": "90"}
    assert [name.split("_")[1] for name in pages] == ["31", "33"]


def test_a_worksheet_for_other_people_is_refused(room, mark):
    files = {"Ann Lee_31_assignsubmission_file/a.ipynb": room.work()}
    sheet = worksheet(room, ENGLISH, {31: "Bob Roy,b,Sent", 99: "Ann Lee,a,Sent"})
    with pytest.raises(CourseError, match="same assignment"):
        mark(room.write("all.zip", archive(files)), "--gradebook", sheet)


@pytest.fixture
def from_canvas(room):
    files = {
        "leeann_11_501_1_variance-1.ipynb": room.work(),
        "leeann_11_502_notes.pdf": "",
        "roybob_LATE_12_503_a.ipynb": room.work(BY_N),
        "daycyd_13_text.html": "",
    }
    return room.write("submissions.zip", archive(files))


@pytest.mark.parametrize("delimiter", ",;")
def test_canvas(room, mark, from_canvas, capsys, delimiter):
    export = GRADEBOOK
    if delimiter == ";":
        export = export.replace(",", ";").replace("; ", ", ").replace(".", ",")
    export = room.write("export.csv", export)
    scores = mark(from_canvas, "--gradebook", export, "--column", "Spread out")
    assert scores == {"11": "10", "12": "9", "13": ""}
    assert "Late" in room.grades()["12"]["note"]
    rows, pages = uploaded(room, "canvas")
    assert rows[0][4:] == ["Section", "Spread out (71)"]
    assert "Points Possible" in rows[1][0]
    assert rows[2:] == [
        ["Lee, Ann", "11", "s1", "ann", "A", "20"],
        ["'=Roy, Bob", "12", "s2", "bob", "A", "18"],
    ]
    assert "12 (was 3" in capsys.readouterr().out
    assert len(pages) == 2
    (cell,) = json.loads(pages["roybob_LATE_12_503_a.ipynb"])["cells"]
    assert "9 out of 10" in "".join(cell["outputs"][0]["data"]["text/html"])


def test_canvas_column_is_asked_for_and_never_guessed(room, mark, from_canvas):
    with pytest.raises(CourseError, match=r"Essay \(70\); Spread out \(71\)"):
        mark(from_canvas, "--gradebook", room.write("export.csv", GRADEBOOK))


def test_anonymous_and_lookalike_names_stay_apart(room, mark):
    names = "anon_aB3x9_7_a", "LATE_anon_Qq8zz_8_a", "al_2026_1_a", "bo_2026_1_a"
    files = {f"{name}.ipynb": room.work() for name in names}
    scores = mark(room.write("all.zip", archive(files)))
    assert set(scores) == {"anon_aB3x9", "anon_Qq8zz", "al_2026", "bo_2026"}
    assert "Late" in room.grades()["anon_Qq8zz"]["note"]
