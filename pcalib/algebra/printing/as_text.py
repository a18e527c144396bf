"""Plain text, which has no fold, and so always says everything."""

import re

from .contents import Showable, boxes, layout


def as_text(shown: Showable) -> str:
    return "\n\n".join(map(_box, boxes(shown)))


def _box(shown: Showable) -> str:
    page = layout(shown, is_tex=False, in_full=True)
    rows = [f"{title}: {_text(words)}" for title, words in page.notes.items()]
    for at, (formula, reason) in enumerate(page.lines):
        why = f"    ({_text(reason)})" if reason else ""
        rows.append(" " * (2 if at else 4) + _text(formula) + why)
    if page.label:
        rows.append(f"{_text(list(page.closing))} [{page.label}]")
    return "\n".join(rows)


def _text(words: list[str]) -> str:
    return re.sub(r" ([,;.:])(?= |$)", r"\1", " ".join(words))
