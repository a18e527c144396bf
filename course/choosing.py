"""Turns the chapters and names that a lecturer typed into a list of families."""

import difflib
import itertools
import re
from collections.abc import Iterable, Sequence

from course.errors import CourseError
from course.problems import Dice, Family


def choose(
    families: Sequence[Family], chapters: Sequence[str], names: Sequence[str]
) -> list[Family]:
    """The chapters' families in the book's order, then the named ones as typed."""
    if not chapters and not names:
        raise CourseError(
            "Say what to set, with --chapters 1-5 or --families eigenproblem, say. "
            "To see what there is, run: python -m course list"
        )
    chosen = [_named(name, families) for name in _words(names)]
    numbers = _chapter_numbers(chapters, families)
    whole_chapters = [
        family
        for number in numbers
        for family in families
        if family.chapter == number and family not in chosen
    ]
    if not whole_chapters and not chosen:
        raise CourseError("No chapter or family was named.")
    return whole_chapters + chosen


def thin(
    families: Sequence[Family], count: int, named: Sequence[str], seed: str
) -> list[Family]:
    """Keep `count`: the named ones, and others spread evenly over their chapters."""
    is_named = [family.name in _words(named) for family in families]
    least = max(sum(is_named), 1)
    if not least <= count <= len(families):
        raise CourseError(
            f"With these families, --count runs from {least} to {len(families)}."
        )
    by_chapter: dict[int | None, list[int]] = {}
    for place, family in enumerate(families):
        if not is_named[place]:
            by_chapter.setdefault(family.chapter, []).append(place)
    dice = Dice(seed)
    piles = [dice.shuffled(pile) for pile in dice.shuffled(by_chapter.values())]
    dealt = itertools.chain.from_iterable(itertools.zip_longest(*piles))
    order = [place for place in range(len(families)) if is_named[place]]
    order += [place for place in dealt if place is not None]
    return [families[place] for place in sorted(order[:count])]


def _named(name: str, families: Sequence[Family]) -> Family:
    by_name = {family.name: family for family in families}
    if name in by_name:
        return by_name[name]
    close = difflib.get_close_matches(name, by_name, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    raise CourseError(
        f"There is no family called {name}.{guess} "
        "To see them all, run: python -m course list FOLDER"
    )


def _chapter_numbers(typed: Sequence[str], families: Sequence[Family]) -> list[int]:
    """A range may pass over chapters that have no families."""
    available = sorted({family.chapter for family in families if family.chapter})
    numbers = set()
    for word in _words([re.sub(r"\s*[-–]\s*", "-", " ".join(typed))]):
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", word)
        if not match:
            raise CourseError(f"{word!r} is not a chapter, such as 3, or a range: 3-8.")
        first, last = int(match[1]), int(match[2] or match[1])
        found = [number for number in available if first <= number <= last]
        if not found:
            raise CourseError(
                f"No family belongs to chapter {word}. These chapters have some: "
                f"{', '.join(map(str, available))}."
            )
        numbers.update(found)
    return sorted(numbers)


def _words(typed: Iterable[str]) -> list[str]:
    return " ".join(typed).replace(",", " ").split()
