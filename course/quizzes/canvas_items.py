"""One Canvas question: one number or choice, from one part of a problem."""

from xml.etree.ElementTree import Element

from course.errors import CourseError
from course.problems import Part, Problem, as_html
from course.problems.as_html import blocks, inline
from course.problems.model import letter
from course.problems.writing import decimal
from course.quizzes import wording
from course.quizzes.elements import element
from course.quizzes.wording import number

RESPONSE = "response1"
LONGEST_TEXT = 16 * 1024  # Canvas discards a question that is longer


def item(identifier: str, problem: Problem, place: int, variant: int) -> Element:
    part = problem.parts[place]
    comments = {"general_fb": wording.solution(problem, place)}
    comments["general_incorrect_fb"] = blocks(problem.hint)
    text = _lead_in(problem, place) + wording.lettered(place, wording.prompt(part))
    if part.options:
        kind, response = "multiple_choice_question", _options(part)
        conditions = _choice_conditions(part)
        for slip in part.slips:
            comments[f"{_option_id(slip.value[0])}_fb"] = blocks(slip.feedback)
    else:
        entry = telling_entry(part, variant)
        kind, response = "numerical_question", _box()
        conditions = _number_conditions(part, entry)
        text += _what_to_type(part, entry) + wording.how_to_type([part])
        comments["general_incorrect_fb"] += _slips(part, entry)
    if len(text) > LONGEST_TEXT:
        raise CourseError(f"A problem of {problem.family} is too long for Canvas.")

    score = element(
        "decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"
    )
    marking = element(
        "resprocessing",
        element("outcomes", score),
        _comment_on(element("other"), "general_fb"),
        *conditions,
        _comment_on(element("other"), "general_incorrect_fb"),
    )
    feedback = [
        element("itemfeedback", element("flow_mat", _material(comment)), ident=name)
        for name, comment in comments.items()
    ]
    return element(
        "item",
        element("itemmetadata", fields(question_type=kind, points_possible=part.marks)),
        element("presentation", _material(f"<div>{text}</div>"), response),
        marking,
        *feedback,
        ident=identifier,
        title=f"{problem.family} {letter(place)} {variant + 1:03}",
    )


def fields(**values: str | int) -> Element:
    listed = [
        element(
            "qtimetadatafield",
            element("fieldlabel", name),
            element("fieldentry", value),
        )
        for name, value in values.items()
    ]
    return element("qtimetadata", *listed)


def telling_entry(part: Part, variant: int) -> int:
    """The entry that exposes the most slips. Variants take turns among equals."""

    def merit(entry: int) -> tuple[bool, int, bool]:
        right = part.value[entry]
        gaps = [abs(slip.value[entry] - right) for slip in part.slips]
        exposed = sum(gap > 2 * part.tolerance for gap in gaps)
        # Canvas reads whatever is not a number as zero.
        is_earned = abs(right) > part.tolerance
        tests_sign = not part.either_sign or any(part.value[:entry])
        return is_earned, exposed, tests_sign

    merits = [merit(entry) for entry in range(len(part.value))]
    best = [entry for entry in range(len(merits)) if merits[entry] == max(merits)]
    return best[variant % len(best)]


def _lead_in(problem: Problem, place: int) -> str:
    """A student meets each part with other numbers, so is given the earlier answers."""
    text = as_html.statement(problem)
    if place:
        text += "<p><em>The first steps have been done for you.</em></p>"
    for earlier, part in enumerate(problem.parts[:place]):
        text += wording.lettered(earlier, blocks(part.prompt)) + wording.answer(part)
    return text + ("<hr />" if place else "")


def _what_to_type(part: Part, entry: int) -> str:
    if len(part.value) == 1:
        return ""
    if len(part.shape) == 1:
        wanted = f"number {entry + 1} of the {len(part.value)}"
    else:
        row, column = divmod(entry, part.shape[1])
        wanted = f"the entry in row {row + 1}, column {column + 1}"
    return f"<p>From your answer, type only <strong>{wanted}</strong>.</p>"


def _slips(part: Part, entry: int) -> str:
    listed = ""
    for slip in part.slips:
        if abs(slip.value[entry] - part.value[entry]) > part.tolerance:
            wrong = decimal(slip.value[entry], 3)
            listed += f"<li>If you got {wrong}: {inline(slip.feedback)}</li>"
    return f"<ul>{listed}</ul>" if listed else ""


def _material(markup: str) -> Element:
    return element("material", element("mattext", markup, texttype="text/html"))


def _box() -> Element:
    blank = element("response_label", ident="answer1")
    box = element("render_fib", blank, fibtype="Decimal")
    return element("response_str", box, ident=RESPONSE, rcardinality="Single")


def _options(part: Part) -> Element:
    labels = [
        element("response_label", _material(blocks(option)), ident=_option_id(place))
        for place, option in enumerate(part.options)
    ]
    choice = element("render_choice", *labels)
    return element("response_lid", choice, ident=RESPONSE, rcardinality="Single")


def _option_id(place: float) -> str:
    return str(1001 + int(place))


def _choice_conditions(part: Part) -> list[Element]:
    conditions = []
    for slip in part.slips:
        option = _option_id(slip.value[0])
        conditions.append(_comment_on(_test("varequal", option), f"{option}_fb"))
    return [*conditions, _full_marks_for(_test("varequal", _option_id(part.value[0])))]


def _number_conditions(part: Part, entry: int) -> list[Element]:
    conditions = []
    for right in wording.signs_accepted(part, part.value[entry]):
        least = _test("vargte", number(right - part.tolerance))
        most = _test("varlte", number(right + part.tolerance))
        exact = _test("varequal", number(right))
        near = element("or", exact, element("and", least, most))
        conditions.append(_full_marks_for(near))
    return conditions


def _test(comparison: str, value: str) -> Element:
    return element(comparison, value, respident=RESPONSE)


def _full_marks_for(test: Element) -> Element:
    score = element("setvar", 100, action="Set", varname="SCORE")
    return element(
        "respcondition", element("conditionvar", test), score, continue_="No"
    )


def _comment_on(test: Element, comment: str) -> Element:
    shown = element("displayfeedback", feedbacktype="Response", linkrefid=comment)
    condition = element("conditionvar", test)
    return element("respcondition", condition, shown, continue_="Yes")
