"""Finds an answer in the text of some cells, without running or even parsing them.

The kernel asks this of the cells that it has run, and the marker of those that were
saved. Results are current when both find the same text, whatever their Pythons are.
"""

import hashlib
import re
from collections.abc import Sequence

PLACEHOLDER = "= ..."


def cells_setting(name: str, cells: Sequence[str]) -> list[str]:
    sets = re.compile(rf"(?m)^(?:[ \t]*def {name}\b|class {name}\b|{name} *=(?!=))")
    return [cell for cell in cells if sets.search(cell)]


def last_version(name: str, cells: Sequence[str]) -> str:
    """The last cell that sets `name` to more than its starter, or "" if none does."""
    versions = [
        cell for cell in cells_setting(name, cells) if not is_starter(name, cell)
    ]
    return versions[-1] if versions else ""


def is_starter(name: str, cell: str) -> bool:
    lines = typed_lines(name, cell)
    if lines is not None:
        return lines == first_formula(lines)
    _, is_defined, rest = _code(cell).rpartition(f"def {name}(")
    is_empty = re.match(r".*\):\n[ \t]+(\.\.\.|pass)(\n\S|\Z)", rest)
    return bool(is_defined and is_empty)


def first_formula(lines: str) -> str:
    """What comes before a derivation's first step. The = of sum_{i=1} is no step."""
    masked = re.sub(r"_[({][^)}\n]*", lambda found: "_" * len(found[0]), lines)
    before = re.split(r"[<>]?=|[≤≥\n]|\\[lg]eq?\b", masked, maxsplit=1)[0]
    return lines[: len(before)].rstrip()


def typed_lines(name: str, cell: str) -> str | None:
    """What a cell gives to `name` between triple quotes, as it was typed."""
    openings = list(re.finditer(rf"(?m)^{name} *= *[rR]?(\"\"\"|''')", cell))
    if not openings:
        return None
    text, is_closed, _ = cell[openings[-1].end() :].partition(openings[-1][1])
    if not is_closed:
        return None
    lines = [line for line in text.splitlines() if line.strip() != PLACEHOLDER]
    return "\n".join(lines).strip()


def fingerprint(cell: str) -> str:
    return hashlib.sha256(_code(cell).encode(errors="replace")).hexdigest()[:16]


def _code(cell: str) -> str:
    """Comments and blank lines change no result."""
    kept = []
    for line in cell.splitlines():
        code, _, comment = line.partition("#")
        is_in_a_string = bool(code.strip()) and ('"' in comment or "'" in comment)
        kept.append((line if is_in_a_string else code).rstrip())
    return "\n".join(filter(None, kept))
