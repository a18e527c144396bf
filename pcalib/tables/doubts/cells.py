"""Doubts about columns of text that may be measurements."""

import math
import re
from collections.abc import Hashable

import pandas as pd

from pcalib.tables import scales, spelling
from pcalib.tables.draft import Draft
from pcalib.tables.questions import Answer, Question
from pcalib.tables.settings import briefly
from pcalib.tables.times import holds_dates
from pcalib.tables.words import folded, quoted

TOO_SMALL = re.compile(
    r"(?i)<.*|n\.?d\.?|b\.?d\.?l?\.?|b?lo[dq]|blq|tr(ace|\.)?|not detected|below .*"
)
TOO_LARGE = re.compile(rf"(?:>=?|≥)\s*({spelling.DIGITS})")
MOST_STEPS = 11


def limits_of_detection(draft: Draft) -> Question | None:
    found = {}
    for name, words in _mostly_numbers(draft).items():
        if limits := [word for word in words if _is_limit(word, draft)]:
            found[name] = limits[0]
    if not found:
        return None
    return Question(
        f"Are cells such as {quoted(dict.fromkeys(found.values()), 2)}, in "
        f"{quoted(found)}, below a limit of detection? They are the lowest values, so "
        "to treat them as gaps would bias the result.",
        [
            Answer("To put each at half its limit", {"below_limit": 0.5}),
            Answer("To put each at its limit", {"below_limit": 1}),
        ],
    )


def scale_in_words(draft: Draft) -> Question | None:
    names, codes = _known_scales(draft)
    if not names:
        return _unknown_scale(draft)
    recode = draft.recoding(codes)
    answers = [Answer("To analyse them as these numbers", recode)]
    others = draft.sheet.numbers.shape[1]
    if 0 < others < len(names) and not draft.settings.columns:
        alone = {**recode, "columns": briefly(names, draft.source.cells)}
        answers = [
            Answer("To analyse them alone, as these numbers", alone),
            Answer("To analyse the other numbers too", {**recode, "columns": ["*"]}),
        ]
    answers.append(Answer("If they only name groups", draft.adding("labels", names)))
    return Question(
        f"Are the words in {quoted(names)} steps on a scale? As words they would be "
        "left out of the fit.",
        answers,
    )


def _known_scales(draft: Draft) -> tuple[list, dict]:
    """Return the columns that hold a scale whose order we know, and its numbers."""
    codes: dict = {}
    shared = []
    for columns in _by_vocabulary(draft):
        words = _words_in(columns, draft)
        steps = _declared_steps(draft.source.cells[columns[0]]) or scales.steps_of(
            words
        )
        if steps and (len(columns) >= 3 or len(set(steps.values())) >= 3):
            codes |= dict.fromkeys(columns, steps)
            shared.append(steps)
    names = [name for name in draft.source.cells if name in codes]
    return names, shared[0] if len(shared) == 1 else codes


def _declared_steps(column: pd.Series) -> dict[str, int | None] | None:
    kind = column.dtype
    if not isinstance(kind, pd.CategoricalDtype) or not kind.ordered:
        return None
    return {str(word): step for step, word in enumerate(kind.categories, 1)}


def _unknown_scale(draft: Draft) -> Question | None:
    """In any language, several columns with the same few words are likely a scale."""
    sets = [columns for columns in _by_vocabulary(draft) if len(columns) >= 3]
    names = [name for columns in sets for name in columns]
    if not names:
        return None
    blanks = ", ".join(f"{word!r}: …" for word in _words_in(names, draft))
    return Question(
        f"Are the words in {quoted(names)} steps on a scale? These columns share "
        "their words, and as words they would be left out of the fit.",
        [
            Answer(f"If so, give each word its number: recode={{{blanks}}}", {}),
            Answer("If they only name groups", draft.adding("labels", names)),
        ],
    )


def _words_in(columns: list, draft: Draft) -> list[str]:
    cells = (cell for name in columns for cell in draft.sheet.undecided[name])
    return list(dict.fromkeys(cells))


def _by_vocabulary(draft: Draft) -> list[list]:
    """Gather the columns of a few words each into sets that share most of them."""
    numeric = _mostly_numbers(draft)
    sets: list[tuple[set[str], list]] = []
    for name, values in draft.sheet.undecided.items():
        if name in numeric or not 2 <= len(values) <= MOST_STEPS:
            continue
        words = set(map(folded, values))
        for vocabulary, columns in sets:
            if len(words & vocabulary) > min(len(words), len(vocabulary)) / 2:
                vocabulary |= words
                columns.append(name)
                break
        else:
            sets.append((words, [name]))
    return [columns for _, columns in sets]


def numbers_in_another_spelling(draft: Draft) -> Question | None:
    examples = {}
    for name, cells in _spelt_cells(draft).items():
        if not _clashes(name, cells, draft):
            cell = next(iter(cells))
            unit = " seconds" if cells[cell].unit == "seconds" else ""
            examples[name] = f"{cell!r} would be {cells[cell].value:.12g}{unit}"
    if not examples:
        return None
    names = list(examples)
    convert = draft.adding("convert", briefly(names, draft.source.cells))
    readings = ", and ".join(list(examples.values())[:3])
    return Question(
        f"Are the cells in {quoted(names)} measurements? As text they would be left "
        f"out of the fit. As numbers, {readings}.",
        [
            Answer("To read them so", convert),
            Answer("If they only name things", draft.adding("labels", names)),
        ],
    )


def mixed_units(draft: Draft) -> Question | None:
    spelt = _spelt_cells(draft)
    units = {name: _clashes(name, cells, draft) for name, cells in spelt.items()}
    names = [name for name in units if units[name]]
    if not names:
        return None
    return Question(
        f"Are the cells in {quoted(names)} measurements? They mix "
        f"{quoted(units[names[0]])}, so their numbers cannot be compared.",
        [
            Answer("If so, put each column into one unit, and try again.", {}),
            Answer("If they only name things", draft.adding("labels", names)),
        ],
    )


def _spelt_cells(draft: Draft) -> dict[Hashable, dict[str, spelling.Spelt]]:
    """Return the cells that `convert` could read, for each column that has any."""
    found = {}
    for name, words in _mostly_numbers(draft).items():
        cells = {word: spelling.spelt(word, draft.source.number) for word in words}
        readable = {x: y for x, y in cells.items() if y and not math.isnan(y.value)}
        if readable:
            found[name] = readable
    return found


def _clashes(name: Hashable, cells: dict[str, spelling.Spelt], draft: Draft) -> list:
    plain = map(draft.source.number, draft.sheet.undecided[name])
    bare = [spelling.Spelt(value) for value in plain if not math.isnan(value)]
    return spelling.clashes([*cells.values(), *bare])


def words_among_numbers(draft: Draft) -> Question | None:
    found = _mostly_numbers(draft)
    if not found:
        return None
    codes: dict = {}
    for name, words in found.items():
        for word in words:
            value = _likely_value(word, name, draft)
            if value is None:
                codes[word] = None
            else:
                codes.setdefault(name, {})[word] = value
    words = list(dict.fromkeys(word for words in found.values() for word in words))
    label = Answer("If the columns only name things", draft.adding("labels", found))
    case = (
        "To read them so, with None for a gap and half the least value for “not "
        "detected” (or put numbers of your own)"
    )
    answer = Answer(case, draft.recoding(codes))
    if any(_hides_a_number(word) for word, new in codes.items() if new is None):
        answer = Answer("If they are slips, correct them, and try again.", {})
    return Question(
        f"What is meant by {quoted(words)}, among the numbers of {quoted(found)}? A "
        "column with a word in it would be left out of the fit.",
        [answer, label],
    )


def _hides_a_number(word: str) -> bool:
    """A cell such as 1..5 or 1O.2 holds a real value, which a gap would throw away."""
    return any(letter.isdigit() for letter in word)


def _likely_value(word: str, name: Hashable, draft: Draft) -> float | None:
    """Put "not detected" at half the least value that was, and ">90" at 90."""
    if large := TOO_LARGE.fullmatch(word):
        limit = draft.source.number(large[1])
        return None if math.isnan(limit) else limit
    values = draft.sheet.undecided[name].values()
    positive = [value for value in values if value is not None and value > 0]
    return min(positive) / 2 if positive and TOO_SMALL.fullmatch(word) else None


def _is_limit(cell: str, draft: Draft) -> bool:
    return not math.isnan(spelling.limit_in(cell, draft.source.number))


def _mostly_numbers(draft: Draft) -> dict[Hashable, list[str]]:
    """Return the unread cells of each column whose values are mostly numbers."""
    found = {}
    for name, values in draft.sheet.undecided.items():
        sample = list(values)[:200]
        numeric = [
            cell
            for cell in sample
            if values[cell] is not None
            or _is_limit(cell, draft)
            or spelling.spelt(cell, draft.source.number)
        ]
        words = [cell for cell, value in values.items() if value is None]
        is_dated = holds_dates(draft.sheet.labels[name])
        if words and 2 * len(numeric) >= len(sample) and not is_dated:
            found[name] = words
    return found
