"""A problem's text as LaTeX."""

import re
import textwrap
import unicodedata

from course.problems.model import Printout, Problem, ScreePlot, Table
from course.problems.text import Piece, paragraphs, pieces

SPECIAL = str.maketrans(
    {sign: "\\" + sign for sign in "{}$&#_%"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "[": "{[}",  # or it could open an optional argument
        "]": "{]}",
        "*": "{*}",
    }
)
LIGATURE = re.compile(r"([-',<>])(?=\1)")
# All but the Latin letters and the punctuation that the main font has.
OTHER_SCRIPT = re.compile(r"[^ -\u017f\u0218-\u021b\u1ea0-\u1ef9–—‘’“”„…€]+")


def escaped(plain: str) -> str:
    """Text that prints as it was typed."""
    written = unicodedata.normalize("NFC", plain).translate(SPECIAL)
    written = LIGATURE.sub(r"\1\\/", written)
    return OTHER_SCRIPT.sub(r"{\\sparefont \g<0>}", written)


def blocks(text: str) -> str:
    """Whole paragraphs, in lines short enough to edit."""
    written = ""
    was_display = True
    for paragraph in paragraphs(text):
        is_display = paragraph[0].kind == "display"
        written += "\n" if is_display or was_display else "\n\n"
        line = "".join(map(_piece, paragraph)).strip()
        written += textwrap.fill(
            line, 88, break_long_words=False, break_on_hyphens=False
        )
        was_display = is_display
    return written.strip()


def inline(text: str) -> str:
    return "".join(map(_piece, pieces(text)))


def statement(problem: Problem) -> str:
    """With its table, printout or plot. A table needs booktabs, and a plot TikZ."""
    words = blocks(problem.statement)
    match problem.exhibit:
        case Table() as table:
            return f"{words}\n{environment('center', _table(table))}"
        case ScreePlot() as plot:
            return f"{words}\n{environment('center', _scree_plot(plot))}"
        case Printout(text):
            return f"{words}\n{environment('quote', environment('verbatim', text))}"
    return words


def environment(name: str, *lines: str, arguments: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{arguments}", *lines, rf"\end{{{name}}}"])


def _piece(piece: Piece) -> str:
    match piece.kind:
        case "maths":
            return f"${piece.text}$"
        case "display":
            return rf"\[ {piece.text} \]"
        case "code":
            return rf"\texttt{{{escaped(piece.text)}}}"
        case "bold":
            return rf"\textbf{{{escaped(piece.text)}}}"
    return escaped(piece.text)


def _table(table: Table) -> str:
    headings, *body = [" & ".join(map(inline, row)) + r" \\" for row in table.rows]
    columns = "l" + table.align[0] * (len(table.rows[0]) - 1)
    lines = [r"\toprule", headings, r"\midrule", *body, r"\bottomrule"]
    return environment("tabular", *lines, arguments=f"{{{columns}}}")


def _scree_plot(plot: ScreePlot) -> str:
    heights = ",".join(map(str, plot.variances))
    right = len(plot.variances) + 0.6
    return environment(
        "tikzpicture",
        rf"\foreach \y in {{1,3,...,{plot.top - 1}}}",
        rf"  \draw[black!35, densely dotted] (0.4,\y) -- ({right},\y);",
        rf"\foreach \y in {{0,2,...,{plot.top}}}",
        rf"  \draw[black!35] (0.4,\y) node[left, black] {{\y}} -- ({right},\y);",
        rf"\foreach \y [count=\x] in {{{heights}}}",
        r"  \filldraw[fill=black!45] (\x-0.3,0) rectangle (\x+0.3,\y)",
        r"    (\x,0) node[below] {\x};",
        rf"\node[below=5mm] at ({(right + 0.4) / 2:g},0) {{axis}};",
        rf"\node[rotate=90, above=7mm] at (0.4,{plot.top // 2}) {{variance}};",
        arguments=r"[x=9mm, y=3mm, font=\small]",
    )
