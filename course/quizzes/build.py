"""Draws a quiz's variants, and writes them for both platforms."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from course.errors import CourseError
from course.files import write_files
from course.folder import Course
from course.problems import Family, Problem
from course.quizzes import canvas, moodle

MOST_VARIANTS = 200


def write_quiz(
    course: Course, name: str, title: str, families: Sequence[Family], variants: int
) -> list[Path]:
    if not 1 <= variants <= MOST_VARIANTS:
        raise CourseError(f"--variants runs from 1 to {MOST_VARIANTS}.")
    if len(set(families)) < len(families):
        raise CourseError("A quiz has one bank for each family, so name each once.")
    seed = course.seed_for("quiz", name)
    whole, by_part = [], []
    for family in families:
        problems, parts = _draw(family, seed, variants)
        whole.append(problems[:variants])
        # Canvas shows a part with the earlier answers, so no two share a problem.
        by_part.append([problems[place::parts] for place in range(parts)])
        if len(problems) < variants * parts:
            print(
                f"{family.name} has run out of new problems, with {len(whole[-1])} "
                f"variants for Moodle and {len(by_part[-1][-1])} for Canvas."
            )
    files = {
        f"{name}-moodle.xml": moodle.question_bank(title, whole),
        f"{name}-canvas.zip": canvas.package(title, by_part),
    }
    folder = course.folder / "quizzes" / name
    kept = write_files(files, folder).kept
    return [folder / file for file in files if folder / file not in kept]


def _draw(family: Family, seed: str, variants: int) -> tuple[list[Problem], int]:
    """Enough problems to give each part its own, and how many parts there are."""
    parts = len(family.draw(seed).parts)
    problems = list(islice(family.draws(seed, "quiz"), variants * parts))
    if len(problems) < parts:
        raise family.used_up("quiz")
    return problems, parts
