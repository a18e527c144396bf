"""The ordered scales that surveys write in words."""

from collections.abc import Iterable

from pcalib.tables.words import folded

# Each runs from low to high. A bar parts the spellings of one step.
SCALES = [
    "strongly disagree|completely disagree|totally disagree, disagree, "
    "somewhat disagree|slightly disagree|tend to disagree, "
    "neither agree nor disagree|neither disagree nor agree|neutral|undecided|neither, "
    "somewhat agree|slightly agree|tend to agree, agree, "
    "strongly agree|completely agree|totally agree",
    "very dissatisfied|extremely dissatisfied|very unsatisfied, "
    "dissatisfied|unsatisfied, somewhat dissatisfied, "
    "neither satisfied nor dissatisfied|neutral, somewhat satisfied, satisfied, "
    "very satisfied|extremely satisfied",
    "very unlikely|extremely unlikely, unlikely, somewhat unlikely, "
    "neither likely nor unlikely|neutral, somewhat likely, likely, "
    "very likely|extremely likely",
    "never, almost never, rarely|seldom, occasionally, sometimes, often|frequently, "
    "very often|usually, almost always, always",
    "never, yearly, monthly, weekly, daily",
    "not at all, slightly|a little, somewhat, moderately, quite a bit, "
    "very|very much|a lot, extremely",
    "not important|unimportant, slightly important, moderately important, important, "
    "very important, extremely important",
    "very poor|very bad, poor|bad, fair|average|ok, good, very good, excellent",
    "none, very low, low, medium|moderate|average, high, very high",
    "none|absent, mild, moderate, severe, very severe",
    "very small, small, medium, large, very large",
]
PAIRS = ["no, yes", "n, y", "false, true", "absent, present"]
NO_ANSWER = {"don't know", "do not know", "not applicable", "prefer not to say", "n/a"}


def steps_of(words: Iterable[str]) -> dict[str, int | None] | None:
    """Number these words from low to high, if they all belong to one known scale."""
    spellings = {word: folded(word).replace("’", "'") for word in words}
    answers = set(spellings.values()) - NO_ANSWER
    for scale in PAIRS + SCALES:
        steps = [step.split("|") for step in scale.split(", ")]
        place = {word: i for i, step in enumerate(steps) for word in step}
        if len(answers) < 2 or not answers <= place.keys():
            continue
        used = sorted({place[word] for word in answers})
        first = 0 if scale in PAIRS else 1
        numbers = {word: first + used.index(place[word]) for word in answers}
        ordered = sorted(spellings, key=lambda word: numbers.get(spellings[word], 99))
        return {word: numbers.get(spellings[word]) for word in ordered}
    return None
