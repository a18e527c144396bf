"""Cuts notes into rows, each of which remembers where it was typed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..expressions.errors import IllFormed, Refused, TooLarge
from ..typed.cursor import Unreadable

LONGEST, MOST_ROWS = 10_000, 100  # characters, and rows
DISPLAYS = r"(?:align(?:ed|at)?|equation|eqnarray|gather(?:ed)?|split|multline)\*?"
MARKS = re.compile(
    rf"(?P<begin>\\begin\{{{DISPLAYS}\}}(?:\{{\d\}})?)|(?P<end>\\end\{{{DISPLAYS}\}})"
    r"|(?P<matrix>\\begin\{[pb]matrix\}[\s\S]*?\\end\{[pb]matrix\})"
    r"|(?P<cut>\\\\(?:\[[^\]\n]*\])?)|(?P<newline>\n)|(?P<reason>#.*)"
    r"|(?P<noise>(?<!\\)%.*|\$\$|\\[\[\]]|\\label\{[^{}]*\}|\\no(?:number|tag))"
)
TEXT = r"\\(?:text[a-z]{0,2}|mbox|tag\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
LABELLED_SIGN = r"\\(?:overset|stackrel)\s*\{(?:[^{}]|\{[^{}]*\})*\}\s*\{([^{}]*)\}"
TEX_REASON = re.compile(r"&\s*&|(?:&|\\q?quad)\s*(?=[(\[]?\\(?:text|mbox))|(?=\\tag)")
# What Python makes of \alpha, \beta, \frac, \top and so on, in a string with no r.
MANGLED = re.compile(
    r"[\a\b\f\v]|\r(?=[a-z])|\t(?=op|ext|imes|ilde|heta|au\b|frac)|\n(?=abla|onumber)"
)
SIGN = r"[=≤≥<>⟹⟺⇒⇔]|\\(?:[lg]eq?|iff|implies|\w*ightarrow|succeq|preceq)(?![a-z])"


@dataclass(frozen=True)
class Row:
    """`text` is `source[start:]` for its length, with anything else there blanked."""

    source: str
    start: int
    text: str
    reason: str = ""
    is_hidden: bool = False

    def part(self, start: int, end: int | None = None) -> "Row":
        text = self.text[start:end]
        indent = len(text) - len(text.lstrip())
        return replace(self, start=self.start + start + indent, text=text.strip())

    def group(self, match: re.Match[str], name: str | int) -> "Row":
        return self.part(*match.span(name))

    @property
    def line(self) -> int:
        return self.line_at(self.start)

    def line_at(self, at: int) -> int:
        """Counted as an editor would, but for a blank after the opening quotes."""
        return self.source.count("\n", 0, at) + (not self.source.startswith("\n"))

    def placed(
        self, refusal: Refused, start: int = 0, end: int | None = None
    ) -> Refused:
        """The refusal, with this row quoted under it and the place marked."""
        if refusal.line is not None:
            return refusal
        at = min(self.start + start, len(self.source))
        opening = self.source.rfind("\n", 0, at) + 1
        typed = self.source[opening:].partition("\n")[0].replace("\t", " ")
        refusal.line, refusal.column = max(1, self.line_at(at)), at - opening + 1
        indent = min(len(typed) - len(typed.lstrip()), at - opening)
        length = (len(self.text) if end is None else end) - start
        length = max(1, min(length, len(typed) - (at - opening)))
        marks = " " * (at - opening - indent) + "^" * length
        quoted = f"    {typed[indent:][:200].rstrip()}\n    {marks[:200]}"
        said = str(refusal)
        refusal.args = (f"Line {refusal.line}:\n{quoted}\n{said}",)
        return refusal

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            raise self.placed(IllFormed(str(error)), error.start, error.end) from None
        except Refused as refusal:
            raise self.placed(refusal) from None


def rows_of(source: str) -> list[Row]:
    if not isinstance(source, str):
        raise TypeError(f"notes are text, and not a {type(source).__name__}")
    if len(source) > LONGEST:
        raise TooLarge(f"Notes have at most {LONGEST:,} characters: cut them in two.")
    source = source.removeprefix("\ufeff").replace("\r\n", "\n")
    if found := MANGLED.search(source):
        cure = 'Python took this backslash for its own: put r before the quotes, r"""…'
        raise Row(source, found.start(), " ").placed(IllFormed(cure))
    rows = _joined([_with_reason(row) for row in _cut(source)])
    if len(rows) > MOST_ROWS:
        raise TooLarge(f"Notes have at most {MOST_ROWS} lines: cut them in two.")
    return rows


def _cut(source: str) -> Iterator[Row]:
    """At the ends of lines; but in a TeX display, at each \\\\."""
    start, depth, text, reason = 0, 0, "", ""
    for mark in MARKS.finditer(source + "\n"):
        kind = mark.lastgroup
        text += source[start + len(text) : mark.start()]
        depth = max(0, depth + (kind == "begin") - (kind == "end"))
        reason = mark[0][1:].strip() if kind == "reason" else reason
        is_last = mark.end() > len(source)
        if kind in ("cut", "end") or is_last or (kind == "newline" and not depth):
            yield Row(source, start, text, reason)
            start, text, reason = mark.end(), "", ""
        else:
            text += mark[0] if kind == "matrix" else " " * len(mark[0])


def _with_reason(row: Row) -> Row:
    """Also without the signs that align it, and the ? that hides it."""
    unlabelled = re.sub(LABELLED_SIGN, lambda x: x[1].ljust(len(x[0])), row.text)
    row = replace(row, text=unlabelled)
    plain = re.sub(r"\\begin[\s\S]*?\\end", lambda x: "m" * len(x[0]), row.text)
    if found := TEX_REASON.search(plain):
        reason = _in_words(row.text[found.end() :])
        row = replace(row, text=row.text[: found.start()], reason=reason)
    kept = [" " if y == "&" else x for x, y in zip(row.text, plain, strict=False)]
    row = replace(row, text="".join(kept)).part(0)
    if row.text.startswith("?"):
        return replace(row.part(1), is_hidden=True)
    return row


def _in_words(tex: str) -> str:
    """\\text{since } A = B → since $A = B$"""
    pieces = re.split(TEXT, re.sub(r"\\q?quad|&", " ", tex))
    for at in range(0, len(pieces), 2):
        if re.search(r"\w", pieces[at]):
            pieces[at] = f" ${pieces[at].strip(' ()[]')}$ "
    words = " ".join("".join(pieces).split())
    return words.removeprefix("(").removesuffix(")") if words.startswith("(") else words


def _joined(rows: list[Row]) -> list[Row]:
    """A long line may go on in the next, before or after a sign."""
    found: list[Row] = []
    is_open = False
    for row in rows:
        if not row.text:
            if (
                found
                and row.reason
                and not found[-1].reason
                and _follows(found[-1], row)
            ):
                found[-1] = replace(found[-1], reason=row.reason)
            continue
        runs_on = re.match(r"(\\q?quad|\{\}|\s)*[-+−]", row.text)
        is_a_term = found and runs_on and not re.search(SIGN, row.text)
        if is_open or (is_a_term and not _is_apart(found[-1], row)):
            above = found.pop()
            text = above.text.ljust(row.start - above.start) + row.text
            row = replace(above, text=text, reason=above.reason or row.reason)
        found.append(row)
        is_open = row.text.endswith(("+", "-", "="))
    return found


def _follows(above: Row, row: Row) -> bool:
    """On the same line, as a reason after \\\\ does."""
    return "\n" not in above.source[above.start + len(above.text) : row.start]


def _is_apart(above: Row, row: Row) -> bool:
    between = above.source[above.start + len(above.text) : row.start]
    is_a_heading = ":" in above.text or re.match("given|name", above.text)
    return bool(is_a_heading or re.search(r"\n\s*\n", between))
