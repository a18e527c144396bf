r"""A problem as HTML with \( \) mathematics, for the site, Moodle and Canvas alike.

It uses only those elements and styles that Canvas lets through. That rules out SVG.
"""

import html
from typing import Any

from course.problems.model import Part, Printout, Problem, ScreePlot, Table
from course.problems.text import Piece, paragraphs, pieces
from pcalib.markup import text_in_html

UNIT = 14  # pixels between the lines of a scree plot


def blocks(text: str) -> str:
    """Whole paragraphs."""
    written = []
    for paragraph in paragraphs(text):
        is_display = paragraph[0].kind == "display"
        style = ' style="text-align:center;overflow-x:auto"' if is_display else ""
        written.append(f"<p{style}>{''.join(map(_piece, paragraph)).strip()}</p>")
    return "".join(written)


def inline(text: str) -> str:
    return "".join(map(_piece, pieces(text)))


def statement(problem: Problem) -> str:
    """With its table, printout or plot."""
    words = blocks(problem.statement)
    match problem.exhibit:
        case Table() as table:
            return words + _table(table)
        case ScreePlot() as plot:
            return words + _scree_plot(plot)
        case Printout(text):
            return f'{words}<pre style="overflow-x:auto">{text_in_html(text)}</pre>'
    return words


def as_data(problem: Problem) -> dict[str, Any]:
    """The whole problem, ready for JSON. Every string but `family` is HTML."""
    return {
        "family": problem.family,
        "title": text_in_html(problem.title),
        "statement": statement(problem),
        "hint": blocks(problem.hint),
        "parts": [_part_as_data(part) for part in problem.parts],
    }


def _part_as_data(part: Part) -> dict[str, Any]:
    slips = [
        {
            "name": inline(slip.name),
            "value": list(slip.value),
            "feedback": inline(slip.feedback),
        }
        for slip in part.slips
    ]
    return {
        "prompt": blocks(part.prompt),
        "label": inline(part.label),
        "shape": list(part.shape),
        "value": list(part.value),
        "tolerance": part.tolerance,
        "either_sign": part.either_sign,
        "options": [inline(option) for option in part.options],
        "answer": inline(part.shown(part.value)),
        "working": blocks(part.working),
        "marks": part.marks,
        "slips": slips,
    }


def _piece(piece: Piece) -> str:
    match piece.kind:
        case "maths":
            return rf"\({html.escape(piece.text, quote=False)}\)"
        case "display":
            return rf"\(\displaystyle {html.escape(piece.text, quote=False)}\)"
        case "code":
            return f"<code>{text_in_html(piece.text)}</code>"
        case "bold":
            return f"<strong>{text_in_html(piece.text)}</strong>"
    return text_in_html(piece.text)


def _table(table: Table) -> str:
    def cell(text: str, heads: str | None, align: str, rule: str = "") -> str:
        style = f'style="padding:3px 10px;text-align:{align}{rule}"'
        if heads:
            return f'<th scope="{heads}" {style}>{inline(text)}</th>'
        return f"<td {style}>{inline(text)}</td>"

    (corner, *headings), *body = table.rows
    rule = ";border-bottom:1px solid"
    rows = [[cell(corner, "col", "left", rule)]]
    rows[0] += [cell(heading, "col", table.align, rule) for heading in headings]
    for name, *entries in body:
        cells = [cell(entry, None, table.align) for entry in entries]
        rows.append([cell(name, "row", "left"), *cells])
    inside = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    opening = '<table style="border-collapse:collapse;margin:0 auto 1em">'
    return f'<div style="overflow-x:auto">{opening}{inside}</table></div>'


def _scree_plot(plot: ScreePlot) -> str:
    def box(style: str, text: object = "") -> str:
        return f'<div style="position:absolute;{style}">{text}</div>'

    def level(variance: int) -> int:
        return 30 + UNIT * (plot.top - variance)

    boxes = [box("left:0;top:0", "variance")]
    for variance in range(plot.top + 1):
        line = "dotted" if variance % 2 else "solid"
        place = f"left:10%;width:90%;top:{level(variance)}px"
        boxes.append(box(f"{place};border-top:1px {line} #999"))
        if variance % 2 == 0:
            place = f"left:0;width:8%;top:{level(variance) - 8}px"
            boxes.append(box(f"{place};text-align:right", variance))
    pitch, below = 90 / len(plot.variances), level(0) + 4
    for place_in_order, variance in enumerate(plot.variances):
        across = f"left:{10 + pitch * (place_in_order + 0.2):.1f}%"
        across += f";width:{0.6 * pitch:.1f}%"
        # A border is printed, where a background is not.
        bar = f"top:{level(variance)}px;border-top:{UNIT * variance}px solid #3a86bd"
        boxes.append(box(f"{across};{bar}"))
        number = place_in_order + 1
        boxes.append(box(f"{across};top:{below}px;text-align:center", number))
    boxes.append(
        box(f"left:10%;width:90%;top:{below + 18}px;text-align:center", "axis")
    )
    heights = ", ".join(map(str, plot.variances))
    frame = f"position:relative;max-width:400px;height:{below + 38}px;margin:0 auto 1em"
    return (
        f'<div role="img" aria-label="A scree plot, with bars of height {heights}." '
        f'style="{frame};font-size:13px;line-height:16px">{"".join(boxes)}</div>'
    )
