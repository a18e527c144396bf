"""Decides which problems a paper holds, and remembers that."""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from course.errors import CourseError
from course.folder import Course
from course.problems import Family, Problem
from course.problems.model import Use

RECORD = ".problems.json"
MOST_CANDIDATES = 200  # for a resit's problem


@dataclass(frozen=True)
class Record:
    """What a paper holds. With it, no paper repeats another or changes unasked."""

    families: list[str]
    problems: list[str]  # their fingerprints, the resit's included
    passed_over: list[str]  # drawn for this paper, but found on an earlier one

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / RECORD).write_text(json.dumps(asdict(self), indent=1))


def read_record(folder: Path) -> Record | None:
    path = folder / RECORD
    try:
        return Record(**json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, TypeError):
        advice = "Put it back from a copy, or move its folder out of papers/."
        raise CourseError(f"{path} is damaged. {advice}") from None


def set_elsewhere(folder: Path) -> set[str]:
    """The problems on the course's other papers."""
    others = [other for other in folder.parent.glob("*") if other != folder]
    records = filter(None, map(read_record, others))
    return {problem for record in records for problem in record.problems}


class Setter:
    """Draws one paper's problems, with none twice and none that is to be avoided."""

    def __init__(self, course: Course, name: str, avoided: set[str]) -> None:
        self.course, self.name, self.avoided = course, name, avoided
        self.taken: list[Problem] = []
        self.passed_over: set[str] = set()

    def paper(self, families: Sequence[Family], use: Use) -> list[Problem]:
        seed = self.course.seed_for("paper", self.name)
        return [self._take(next(self._unused(one, seed, use))) for one in families]

    def resit(self, families: Sequence[Family], exam: list[Problem]) -> list[Problem]:
        seed = self.course.seed_for("resit", self.name)
        return [
            self._take(_least_like(sat, self._unused(family, seed, "exam")))
            for family, sat in zip(families, exam, strict=True)
        ]

    def record(self, families: Sequence[Family]) -> Record:
        names = [family.name for family in families]
        fingerprints = [problem.fingerprint for problem in self.taken]
        return Record(names, fingerprints, sorted(self.passed_over))

    def _take(self, problem: Problem) -> Problem:
        self.taken.append(problem)
        return problem

    def _unused(self, family: Family, seed: str, use: Use) -> Iterator[Problem]:
        """At least one."""
        taken = {problem.fingerprint for problem in self.taken}
        is_empty = True
        for problem in family.draws(seed, use):
            if problem.fingerprint in self.avoided:
                self.passed_over.add(problem.fingerprint)
            elif problem.fingerprint not in taken:
                is_empty = False
                yield problem
        if is_empty:
            raise family.used_up(use)


def _least_like(sat: Problem, candidates: Iterator[Problem]) -> Problem:
    """One that shares no answer with the exam, unless its family allows none such."""
    tried = []
    for candidate in itertools.islice(candidates, MOST_CANDIDATES):
        if not _shared_answers(sat, candidate):
            return candidate
        tried.append(candidate)
    return min(tried, key=lambda candidate: _shared_answers(sat, candidate))


def _shared_answers(sat: Problem, candidate: Problem) -> int:
    shared = 0
    for old, new in zip(sat.parts, candidate.parts, strict=True):
        # Of two options, to know that the exam's is ruled out is to know the answer.
        if len(old.options) != 2 and old.shape == new.shape:
            shared += old.could_confuse(old.value, new.value)
    return shared
