"""Writes a paper, its solutions and its mark scheme, as LaTeX that stands alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course.problems import Part, Problem, Slip
from course.problems.as_latex import blocks, environment, escaped, inline, statement
from course.problems.asking import EXACT
from course.problems.writing import decimal

PREAMBLE = Path(__file__).with_name("preamble.tex")
SHORT_OPTIONS = 45  # so many characters share one line
SPARE_FONT = "Scale=MatchLowercase, AutoFakeBold"
CONVENTIONS = r"""
Show your working. You may leave fractions and roots in an answer, or give it to two
decimal places. Either sign of an axis is right. Vectors are columns, even when they are
written along the line, and a covariance has the divisor $n - 1$ unless a problem says
otherwise."""
MARKING = r"""
Give full marks for any sound method. Where no tolerance is stated, the answer is exact.
A slip loses only the marks for the steps that it spoils. Follow it through the later
parts, and do not charge for it again."""


@dataclass(frozen=True)
class Paper:
    """All but the problems is plain text."""

    course_title: str
    title: str
    font: str
    problems: Sequence[Problem]
    is_exam: bool
    time: str | None = None
    has_hints: bool = False


def questions(paper: Paper) -> str:
    opening = [r"Answer every problem. The marks add up to \textbf{\ref{total}}."]
    if paper.time:
        opening.insert(0, rf"Time allowed: \textbf{{{escaped(paper.time)}}}.")
    body = ["\n".join(opening), CONVENTIONS.strip()]
    for problem in paper.problems:
        posed = _problem(problem, statement(problem), _question)
        body.append(environment("together", posed))
    if paper.has_hints:
        hints = [rf"\item {blocks(problem.hint)}" for problem in paper.problems]
        body += [r"\section*{Hints}", environment("enumerate", *hints)]
    if paper.is_exam:
        body.append(r"\nopagebreak\bigskip\centerline{\textbf{End of the paper}}")
    return _document(paper, paper.title, body)


def solutions(paper: Paper) -> str:
    body = [_problem(one, statement(one), _solution) for one in paper.problems]
    return _document(paper, f"{paper.title}: solutions", body)


def mark_scheme(paper: Paper) -> str:
    body = [r"The marks add up to \textbf{\ref{total}}." + MARKING]
    for problem in paper.problems:
        source = rf"{{\small From the family \texttt{{{escaped(problem.family)}}}.}}"
        body.append(environment("together", _problem(problem, source, _marking)))
    return _document(paper, f"{paper.title}: mark scheme", body)


def _document(paper: Paper, title: str, body: list[str]) -> str:
    titles = [
        rf"\newcommand\coursetitle{{{escaped(paper.course_title)}}}",
        rf"\newcommand\papertitle{{{escaped(title)}}}",
    ]
    content = "\n\n".join([r"\heading", *body])
    text = "\n".join([*titles, "", environment("document", content), ""])
    extras = []
    if r"\begin{tikzpicture}" in text:
        extras.append(r"\usepackage{tikz}")
    if r"\sparefont" in text:
        extras.append(rf"\newfontfamily\sparefont{{{paper.font}}}[{SPARE_FONT}]")
    return "\n".join([PREAMBLE.read_text("utf-8"), *extras, text])


def _problem(problem: Problem, opening: str, write: Callable[[Part], str]) -> str:
    items = [rf"\item {write(part)}" for part in problem.parts]
    heading = f"{{{escaped(problem.title)}}}"
    parts = environment("parts", *items)
    return environment("problem", opening, parts, arguments=heading)


def _question(part: Part) -> str:
    """The marks stand beside the words, and before any display that ends them."""
    words, display = blocks(part.prompt), ""
    if words.endswith(r"\]"):
        words, opening, rest = words.rpartition(r"\[")
        display = "\n" + opening + rest
    return rf"{words.strip()} \points{{{part.marks}}}{display}{_options(part)}"


def _options(part: Part) -> str:
    if not part.options:
        return ""
    if len("".join(part.options)) <= SHORT_OPTIONS and len(part.options) <= 5:
        places = range(len(part.options))
        return "\n" + r"\qquad ".join(_answer(part, [place]) for place in places)
    items = [rf"\item {inline(option)}" for option in part.options]
    return "\n" + environment("options", *items)


def _solution(part: Part) -> str:
    written = [
        _question(part),
        rf"\nopagebreak\emph{{Solution.}} {blocks(part.working)}",
        rf"\nopagebreak\textbf{{Answer:}} {_right_answer(part)}",
    ]
    if part.slips and not part.options:
        slips = [f"{_slip(part, slip)} {inline(slip.feedback)}" for slip in part.slips]
        written.append(environment("notes", *slips))
    return "\n\n".join(written)


def _marking(part: Part) -> str:
    answer = _right_answer(part)
    lines = [
        rf"\item \textbf{{{marks}}}\quad {inline(why)}" for why, marks in part.scheme
    ]
    if not part.options:
        answer = rf"{inline(part.label)}:\enspace {answer}"
        lines += [_slip(part, slip) for slip in part.slips]
    if part.tolerance not in (0, EXACT):
        answer += f", to within {decimal(part.tolerance, 6)}"
    return f"{answer} \\points{{{part.marks}}}\n{environment('notes', *lines)}"


def _slip(part: Part, slip: Slip) -> str:
    return rf"\item \emph{{Slip.}} {inline(slip.name)}: {_answer(part, slip.value)}."


def _right_answer(part: Part) -> str:
    return _answer(part, part.value) + (", or its negative" if part.either_sign else "")


def _answer(part: Part, value: Sequence[float]) -> str:
    shown = inline(part.shown(value))
    return f"{chr(ord('A') + int(value[0]))}.~{shown}" if part.options else shown
