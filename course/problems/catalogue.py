"""Finds the families: the book's, and those in a lecturer's own files."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from course.errors import Malformed
from course.problems import families
from course.problems.drawing import Family, described
from course.problems.model import Problem

TRIAL_DRAWS = 20


@cache
def book_families() -> tuple[Family, ...]:
    """In the book's order. Every file in `families/` is read, so none needs listing."""
    found = []
    for file in pkgutil.iter_modules(families.__path__):
        module = importlib.import_module(f"{families.__name__}.{file.name}")
        found += _defined_in(vars(module))
    return tuple(found)


def all_families(own_folder: Path) -> list[Family]:
    """The book's, and then the lecturer's, each of which has been tried."""
    found = {family.name: family for family in book_families()}
    # A Mac leaves files such as ._mine.py beside the real ones.
    for path in sorted(own_folder.glob("[!.]*.py")):
        for family in _read(path):
            if family.name in found:
                taken = f"There is already a family called {family.name}. Rename it."
                raise family.blamed_for(Malformed(taken))
            vet(family)
            found[family.name] = family
    return list(found.values())


def vet(family: Family) -> None:
    """Check what no single draw can show."""
    problems = [family.draw(seed) for seed in range(TRIAL_DRAWS)]
    again = [family.draw(seed) for seed in range(TRIAL_DRAWS)]
    if _fingerprints(problems) != _fingerprints(again):
        fault = "The same seed gave two problems. Make every choice with the dice."
    elif len({_form(problem) for problem in problems}) > 1:
        fault = "Its parts or marks change from draw to draw, so a resit would differ."
    else:
        return
    raise family.blamed_for(Malformed(fault))


def _read(path: Path) -> list[Family]:
    names = {"__name__": path.stem, "__file__": str(path)}
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), names)
    except Exception as error:
        line = error.lineno if isinstance(error, SyntaxError) else None
        fault = described(error, str(path), line or 1)
        raise Malformed(f"Your problems could not be read, at {fault}") from error
    found = _defined_in(names)
    if not found:
        raise Malformed(f'{path} has no function with @family(title="…") above it.')
    return found


def _defined_in(names: Mapping[str, object]) -> list[Family]:
    """Without any that were only imported."""
    found = [value for value in names.values() if isinstance(value, Family)]
    return [family for family in found if family.recipe.__globals__ is names]


def _fingerprints(problems: list[Problem]) -> list[str]:
    return [problem.fingerprint for problem in problems]


def _form(problem: Problem) -> tuple[tuple[int, bool], ...]:
    return tuple((part.marks, bool(part.options)) for part in problem.parts)
