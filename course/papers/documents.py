"""Writes a paper, its solutions and its mark scheme, as LaTeX that stands alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course.problems import Part, Problem
from course.problems.as_latex import blocks, environment, escaped, inline, statement

PREAMBLE = Path(__file__).with_name("preamble.tex")
SPARE_FONT = "Scale=MatchLowercase, AutoFakeBold"
CONVENTIONS = r"""
Show your working. You may leave fractions and roots in an answer, or give it to two
decimal places. Either sign of an axis is right. Vectors are columns, even when they are
written along the line, and a covariance has the divisor $n - 1$ unless a problem says
otherwise."""
MARKING = r"""
Give full marks for any sound method, and for an answer that is exact or within the
stated tolerance. A listed slip costs one mark, in the part where it is made. Follow it
through the later parts, and do not charge for it again."""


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
        body.append(_problem(problem, source, _marking))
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
    written = rf"{words.strip()} \points{{{part.marks}}}{display}"
    if part.options:
        options = [rf"\item {inline(option)}" for option in part.options]
        written += "\n" + environment("options", *options)
    return written


def _solution(part: Part) -> str:
    written = [
        _question(part),
        rf"\nopagebreak\emph{{Solution.}} {blocks(part.working)}",
    ]
    written.append(rf"\nopagebreak\textbf{{Answer:}} {_answer(part, part.value)}")
    if part.slips and not part.options:
        slips = [
            rf"\item If you got {_answer(part, slip.value)}: {inline(slip.feedback)}"
            for slip in part.slips
        ]
        written.append(environment("notes", *slips))
    return "\n\n".join(written)


def _marking(part: Part) -> str:
    answer = _answer(part, part.value)
    if not part.options:
        sign = ", or its negative" if part.either_sign else ""
        within = f"{part.tolerance:f}".rstrip("0").rstrip(".")
        answer = rf"{inline(part.label)}:\enspace {answer}{sign}, to within {within}"
    lines = [
        rf"\item \textbf{{{marks}}}\quad {inline(why)}" for why, marks in part.scheme
    ]
    if not part.options:
        lines += [
            rf"\item \emph{{Slip.}} {inline(slip.name)}: {_answer(part, slip.value)}"
            for slip in part.slips
        ]
    return f"{answer} \\points{{{part.marks}}}\n{environment('notes', *lines)}"


def _answer(part: Part, value: Sequence[float]) -> str:
    shown = inline(part.shown(value))
    return f"{chr(ord('A') + int(value[0]))}. {shown}" if part.options else shown
