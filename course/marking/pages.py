"""A page of feedback for each student, and one about the class."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean, median

from course.marking.grades import Row
from course.marking.results import Mark, Remark, Result
from course.marking.source import Assignment
from course.marking.spreadsheets import number_in, written
from pcalib.markup import text_in_html as text

PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: auto;
  padding: 1rem; overflow-wrap: break-word; }}
h2 {{ font-size: 1.15rem; margin-top: 2rem; }}
pre {{ background: #8882; padding: .75rem; white-space: pre-wrap; }}
table {{ border-collapse: collapse; width: 100%; }}
td, th {{ border-top: 1px solid #8886; padding: .3rem .5rem; text-align: left;
  vertical-align: top; }}
td:first-child {{ width: 5.5rem; }}
</style>
{body}
</html>
"""
MOST_REASONS = 5


def page(title: str, body: str) -> bytes:
    return PAGE.format(title=text(title), body=body).encode(errors="replace")


def feedback(assignment: Assignment, row: Row, result: Result) -> str:
    """It holds no model answer, and nothing that the lecturer typed but marks."""
    who = row.cell("name") or row.student
    body = [f"<h1>{text(assignment.name)}: {text(who)}</h1>"]
    score = _out_of(row.score, assignment.marks)
    body.append(f"<p><strong>{score}</strong>{_adjusted(row, 'score')}</p>")
    body += [f"<p>{text(note)}</p>" for note in result.notes]
    for place, mark in enumerate(result.marks):
        problem, column = assignment.problems[place], f"problem_{place + 1}"
        earned = _out_of(number_in(row.cell(column)), problem.marks)
        body.append(f"<h2>{text(problem.title)}</h2>")
        body.append(f"<p>{earned}{_adjusted(row, column)}</p>")
        if mark.answer and mark.earned is not None:
            body.append(_table(["Met?", "What was marked"], map(_remark, mark.remarks)))
        else:
            body += [f"<p>{text(x.words)} {text(x.detail)}</p>" for x in mark.remarks]
        if mark.answer:
            body.append(f"<pre>{text(mark.answer)}</pre>")
    return "\n".join(body)


def about_the_class(
    assignment: Assignment, rows: Sequence[Row], results: Mapping[str, Result]
) -> str:
    """It names nobody, so it can be shown in a lecture."""
    scores = [row.score for row in rows if row.score is not None]
    body = [f"<h1>{text(assignment.name)}: what the class got wrong</h1>"]
    summary = f"{len(scores)} of {len(rows)} have a score."
    if scores:
        summary += (
            f" Out of {written(assignment.marks)}, the mean is {mean(scores):.1f} and "
            f"the median {written(median(scores))}."
        )
    body.append(f"<p>{summary}</p>")
    for place, problem in enumerate(assignment.problems):
        marks = [result.marks[place] for result in results.values() if result.marks]
        body.append(f"<h2>{text(problem.title)}</h2>")
        body += _about_a_problem(marks, problem.marks)
    return "\n".join(body)


def _about_a_problem(marks: list[Mark], out_of: float) -> list[str]:
    tried = [mark for mark in marks if mark.answer and mark.earned is not None]
    earned = [mark.earned or 0 for mark in tried]
    blank = sum(not mark.answer for mark in marks)
    full = earned.count(out_of)
    said = (
        f"Full marks: {full}. Fewer: {len(tried) - full}. No answer: {blank}. "
        f"Not marked: {len(marks) - len(tried) - blank}."
    )
    missed = [x for mark in tried for x in mark.remarks if not x.is_met]
    lines = []
    for words, count in Counter(remark.words for remark in missed).most_common():
        reasons = Counter(_opening(x.detail) for x in missed if x.words == words)
        listed = [
            _detail(f"{times} × {reason}")
            for reason, times in reasons.most_common(MOST_REASONS)
        ]
        lines.append([f"{count} of {len(tried)}", text(words) + "".join(listed)])
    table = [_table(["Missed by", "What was marked"], lines)] if lines else []
    return [f"<p>{said}</p>", *table]


def _out_of(earned: float | None, most: float) -> str:
    if earned is None:
        return "No mark yet."
    return f"{written(earned)} out of {written(most)}."


def _adjusted(row: Row, column: str) -> str:
    return " Your lecturer set this mark." if column in row.by_hand else ""


def _remark(remark: Remark) -> list[str]:
    is_met = "✓ Yes" if remark.is_met else "✗ No"
    return [is_met, text(remark.words) + _detail(remark.detail)]


def _detail(detail: str) -> str:
    """The checker points at a place in a line, which needs letters of one width."""
    if "\n" in detail:
        return f"<pre>{text(detail)}</pre>"
    return f"<br><small>{text(detail)}</small>" if detail else ""


def _opening(detail: str) -> str:
    """Enough to show the line at fault, without the counterexample."""
    return "\n".join(detail.splitlines()[:3])


def _table(header: list[str], lines: Iterable[list[str]]) -> str:
    rows = [f"<tr><th>{'</th><th>'.join(header)}</th></tr>"]
    rows += [f"<tr><td>{'</td><td>'.join(line)}</td></tr>" for line in lines]
    return f"<table>{''.join(rows)}</table>"
