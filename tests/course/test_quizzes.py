"""Reads each bank by its platform's rules, and answers the questions."""

import html
import io
import re
import zipfile
from decimal import Decimal
from functools import cache
from xml.etree import ElementTree

import pytest

from course.errors import CourseError
from course.problems import Problem, Slip, ask, ask_which
from course.problems.as_html import inline
from course.problems.catalogue import book_families
from course.quizzes import canvas, moodle

# A box ends at the first brace that has no backslash before it.
BOX = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}")
ANSWER = re.compile(r"(=|%0%)(.+?)(?:(?<![\\&])(?<!&amp;)#(.*))?")
TITLE = "Q&A </text> 1/2 ]]> $x$ {1:NUMERICAL:=1}/"


@cache
def variants():
    return [[family.draw(seed) for seed in range(6)] for family in book_families()]


def decoded(text):
    return html.unescape(text or "").replace(r"\}", "}").replace(r"\#", "#")


def moodle_boxes(question):
    """For each box, its weight, and its answers as (is right, answer, feedback)."""
    boxes = []
    for weight, _, inside in BOX.findall(question.findtext("questiontext/text")):
        answers = [ANSWER.fullmatch(answer).groups() for answer in inside.split("~")]
        answers = [
            (mark == "=", decoded(one), decoded(said)) for mark, one, said in answers
        ]
        boxes.append((int(weight), answers))
    return boxes


def moodle_marks(box, typed):
    """The marks and the feedback from the first answer that matches."""
    weight, answers = box
    for is_right, answer, feedback in answers:
        if isinstance(typed, str):
            matches = answer == typed
        else:
            value, tolerance = map(float, answer.split(":"))
            matches = abs(typed - value) <= tolerance + 1e-12
        if matches:
            return weight * is_right, feedback
    return 0, ""


def moodle_questions(banks):
    root = ElementTree.fromstring(moodle.question_bank("Quiz", banks))
    return root.findall("question[@type='cloze']")


def sit(part, boxes, value):
    """Type an answer in the boxes of one part. Return the marks, and all feedback."""
    typed = (
        [inline(part.shown(value))] if part.options else [round(x, 2) for x in value]
    )
    results = [moodle_marks(*pair) for pair in zip(boxes, typed, strict=True)]
    return sum(marks for marks, _ in results), " ".join(said for _, said in results)


def test_moodle_gives_the_marks_for_right_answers_and_feedback_for_slips():
    problems = [problem for bank in variants() for problem in bank]
    for problem, question in zip(problems, moodle_questions(variants()), strict=True):
        boxes = moodle_boxes(question)
        for part in problem.parts:
            own, boxes = boxes[: len(part.value)], boxes[len(part.value) :]
            assert sit(part, own, part.value) == (part.marks, " " * (len(own) - 1))
            for slip in part.slips:
                marks, feedback = sit(part, own, slip.value)
                assert marks < part.marks and inline(slip.feedback) in feedback
        assert not boxes
        assert question.findtext("generalfeedback/text") and question.findtext(
            "hint/text"
        )


def only(part):
    return Problem("Statement.", [part], "Hint.", family="trial", title="Trial")


def test_the_question_settles_the_sign_so_that_a_mixture_of_signs_is_wrong():
    axis = ask(
        "", label="", value=[-0.6, 0.8], working="", marks={"It": 2}, either_sign=True
    )
    (question,) = moodle_questions([[only(axis)]])
    assert "positive" in question.findtext("questiontext/text")
    boxes = moodle_boxes(question)
    assert sit(axis, boxes, [0.6, -0.8])[0] == 2
    marks, feedback = sit(axis, boxes, [0.6, 0.8])
    assert marks == 1 and "sign" in feedback


def test_a_number_that_stands_alone_takes_either_sign_on_both_platforms():
    score = ask("", label="", value=3, working="", marks={"It": 1}, either_sign=True)
    (question,) = moodle_questions([[only(score)]])
    (item,) = canvas_items(canvas.package("Quiz", [[[only(score)]]]))
    for typed in 3, -3:
        assert sit(score, moodle_boxes(question), [typed])[0] == 1
        assert canvas_accepts(item, typed)


def test_moodle_keeps_the_proportions_of_marks_that_do_not_share_out_evenly():
    vector = ask("", label="", value=[1, 2, 3], working="", marks={"It": 2})
    number = ask("", label="", value=1, working="", marks={"It": 1})
    (question,) = moodle_questions([[Problem("", [vector, number], "")]])
    assert [weight for weight, _ in moodle_boxes(question)] == [2, 2, 2, 3]


def test_moodle_reads_any_option_and_feedback_back_as_it_was():
    awkward = [r"=a ~ b # c } & <d> \ &amp;", r"$\{ \frac{1}{2} < x \} \#$", "%50%"]
    slips = [Slip("Slip", option, option) for option in awkward[1:]]
    choice = ask_which(
        "", options=awkward, value=awkward[0], working="", marks={"It": 1}, slips=slips
    )
    ((_, answers),) = moodle_boxes(moodle_questions([[only(choice)]])[0])
    assert [is_right for is_right, _, _ in answers] == [True, False, False]
    for (_, answer, feedback), option in zip(answers, awkward, strict=True):
        assert html.unescape(answer) == html.unescape(inline(option))
        assert feedback in ("", answer)


def unzipped(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        texts = {name: archive.read(name) for name in archive.namelist()}
    return {
        name: ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", text))
        for name, text in texts.items()
    }


def canvas_items(package):
    return [item for root in unzipped(package).values() for item in root.iter("item")]


def canvas_accepts(item, typed):
    """Canvas counts every number that is listed as right, whatever its score."""
    typed = Decimal(f"{typed:.2f}")
    for listed in item.findall(".//conditionvar/or"):
        exact = Decimal(listed.findtext("varequal"))
        if abs(typed - exact) <= Decimal(listed.findtext("and/varlte")) - exact:
            return True
    return False


def test_canvas_accepts_right_answers_and_explains_slips():
    banks = [[bank] * len(bank[0].parts) for bank in variants()]
    items = iter(canvas_items(canvas.package("Quiz", banks)))
    for bank in variants():
        for place in range(len(bank[0].parts)):
            for problem in bank:
                check_canvas_item(next(items), problem.parts[place])
    assert next(items, None) is None


def check_canvas_item(item, part):
    comments = {
        comment.get("ident"): comment.findtext(".//mattext")
        for comment in item.iter("itemfeedback")
    }
    assert {link.get("linkrefid") for link in item.iter("displayfeedback")} == set(
        comments
    )
    if part.options:
        labels = [label.get("ident") for label in item.iter("response_label")]
        (scoring,) = item.findall(".//respcondition[setvar]")
        assert scoring.findtext(".//varequal") == labels[part.value[0]]
        for slip in part.slips:
            assert inline(slip.feedback) in comments[f"{labels[slip.value[0]]}_fb"]
        return
    text = item.findtext("presentation/material/mattext")
    entry = 0
    if asked := re.search(r"number (\d) of", text):
        entry = int(asked[1]) - 1
    elif asked := re.search(r"in row (\d), column (\d)", text):
        entry = (int(asked[1]) - 1) * part.shape[1] + int(asked[2]) - 1
    assert canvas_accepts(item, part.value[entry])
    for slip in part.slips:
        assert not canvas_accepts(item, slip.value[entry])
        assert inline(slip.feedback) in comments["general_incorrect_fb"]


def test_the_command_writes_banks_of_different_variants_under_any_title(run, course):
    words = (
        "--families",
        "eigenproblem",
        "scree_plot",
        "--variants",
        "8",
        "--title",
        TITLE,
    )
    run("quiz", "one", *words)
    folder = course.folder / "quizzes/one"
    written = {path.name: path.read_bytes() for path in folder.glob("one-*")}

    root = ElementTree.fromstring(written["one-moodle.xml"])
    assert len({text.text for text in root.iterfind("*/questiontext/text")}) == 16
    for category in root.iterfind("*/category/text"):
        _, title, _ = re.split("(?<!/)/(?!/)", category.text)
        assert "<" not in title
        assert html.unescape(title.replace("//", "/").strip()) == TITLE

    files = unzipped(written["one-canvas.zip"])
    listed = {file.get("href") for file in files.pop("imsmanifest.xml").iter("file")}
    assert listed == set(files)
    banks = {
        b.get("ident"): b for one in files.values() for b in one.iter("objectbank")
    }
    (quiz,) = [quiz for one in files.values() for quiz in one.iter("assessment")]
    assert quiz.get("title") == TITLE
    assert [link.text for link in quiz.iter("sourcebank_ref")] == list(banks)
    settings = files[f"{quiz.get('ident')}/assessment_meta.xml"]
    points = sum(int(points.text) for points in quiz.iter("points_per_item"))
    assert int(settings.findtext("points_possible")) == points == 10
    # No question may show the answer to a question in another bank.
    texts = [
        text.text
        for b in banks.values()
        for text in b.iterfind("item/presentation/material/mattext")
    ]
    matrices = [text.partition("(a)")[0].partition("<p><em>")[0] for text in texts[:24]]
    assert len(texts) == 48 and len(set(matrices)) == 24

    for path in folder.iterdir():
        path.unlink()
    run("quiz", "one", *words)
    assert {path.name: path.read_bytes() for path in folder.glob("one-*")} == written


@pytest.mark.parametrize("variants", ["0", "201"])
def test_too_few_or_too_many_variants_are_refused(run, variants):
    with pytest.raises(CourseError, match="--variants"):
        run("quiz", "one", "--chapters", "3", "--variants", variants)
