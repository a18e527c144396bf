"""Moodle XML: a category for each family, and a cloze question for each variant.

It follows Moodle's question/format/xml/format.php, and for what stands between braces,
question/type/multianswer/questiontype.php.
"""

import html
import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from course.problems import Part, Problem, as_html
from course.problems.as_html import blocks, inline
from course.quizzes import wording
from course.quizzes.elements import document, element
from course.quizzes.wording import number

OTHER_SIGN = "That has the right size. Check its sign, and the rule for signs above."


def question_bank(title: str, banks: Sequence[Sequence[Problem]]) -> bytes:
    """Each bank holds the variants of one family."""
    questions = []
    for place, variants in enumerate(banks, start=1):
        first = variants[0]
        name = f"{place:02} {first.title} [{first.marks}]"
        path = f"$course$/{_category_name(title)}/{_category_name(name)}"
        category = element("category", element("text", path))
        questions.append(element("question", category, type="category"))
        for count, problem in enumerate(variants, start=1):
            questions.append(_question(f"{problem.family} {count:03}", problem))
    return document(element("quiz", *questions))


def _category_name(name: str) -> str:
    """Moodle splits a path at a lone slash, and strips whatever looks like a tag."""
    escaped = html.escape(name, quote=False).replace("/", "//")
    return escaped if escaped == escaped.strip("/") else f" {escaped} "


def _question(name: str, problem: Problem) -> Element:
    # A box's weight is a whole number. This is 1 unless marks do not share out evenly.
    scale = math.lcm(*(_least_multiple(part) for part in problem.parts))
    text = as_html.statement(problem)
    for place, part in enumerate(problem.parts):
        weight = part.marks * scale // len(part.value)
        text += wording.lettered(place, wording.prompt(part)) + _boxes(part, weight)
    text += wording.how_to_type(problem.parts)
    solution = wording.solution(problem, len(problem.parts) - 1)
    return element(
        "question",
        element("name", element("text", name)),
        element("questiontext", element("text", text), format="html"),
        element("generalfeedback", element("text", solution), format="html"),
        element("hint", element("text", blocks(problem.hint)), format="html"),
        type="cloze",
    )


def _least_multiple(part: Part) -> int:
    return len(part.value) // math.gcd(len(part.value), part.marks)


def _boxes(part: Part, weight: int) -> str:
    if part.options:
        return f"<div>{_choice(part, weight)}</div>"
    boxes = [_number_box(part, entry, weight) for entry in range(len(part.value))]
    if len(part.shape) < 2:
        return f"<p>{inline(part.label)}: {' '.join(boxes)}</p>"
    width = part.shape[1]
    rows = [boxes[start : start + width] for start in range(0, len(boxes), width)]
    cells = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return f"<p>{inline(part.label)}:</p><table>{cells}</table>"


def _choice(part: Part, weight: int) -> str:
    """Radio buttons, since a drop-down list cannot show mathematics."""
    feedback = {slip.value[0]: slip.feedback for slip in part.slips}
    answers = []
    for place, option in enumerate(part.options):
        answer = ("=" if place == part.value[0] else "%0%") + _quoted(inline(option))
        if place in feedback:
            answer += "#" + _quoted(inline(feedback[place]))
        answers.append(answer)
    return f"{{{weight}:MULTICHOICE_V:{'~'.join(answers)}}}"


def _number_box(part: Part, entry: int, weight: int) -> str:
    """Moodle takes the first answer that matches, so the right ones come first."""
    right, tolerance = part.value[entry], number(part.tolerance)
    accepted = wording.signs_accepted(part, right)
    answers = [f"={number(value)}:{tolerance}" for value in accepted]
    for wrong, said in _feedback(part, entry).items():
        if all(abs(wrong - value) > part.tolerance for value in accepted):
            answers.append(f"%0%{number(wrong)}:{tolerance}#{_quoted(' '.join(said))}")
    return f"{{{weight}:NUMERICAL:{'~'.join(answers)}}}"


def _feedback(part: Part, entry: int) -> dict[float, list[str]]:
    """For each wrong number in one box, all the slips that could have led to it."""
    found: dict[float, list[str]] = {}
    for slip in part.slips:
        for wrong in wording.signs_accepted(part, slip.value[entry]):
            said = found.setdefault(wrong, [])
            said.append(("Or else: " if said else "") + inline(slip.feedback))
    if part.either_sign:
        found.setdefault(-part.value[entry], [OTHER_SIGN])
    return found


def _quoted(markup: str) -> str:
    r"""The importer decodes entities once, and then turns \} into } and \# into #."""
    once = html.escape(markup, quote=False)
    once = once.translate({ord(sign): f"&#{ord(sign)};" for sign in "}~#"})
    return once.replace("\\&#", "\\&amp;#")
