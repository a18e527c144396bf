"""What the marker found, which is kept so that a later run can add to it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course.errors import CourseError
from course.files import replace_file


@dataclass(frozen=True)
class Remark:
    words: str
    is_met: bool
    detail: str = ""


@dataclass(frozen=True)
class Mark:
    earned: float | None  # None if there is no honest mark to give
    answer: str
    remarks: list[Remark]
    note: str = ""  # for the lecturer


@dataclass(frozen=True)
class Result:
    name: str
    platform: str  # "Moodle", "Canvas", or "" for a plain folder
    file: str = ""  # the notebook that was marked
    marks: list[Mark] = field(default_factory=list)  # none, without a notebook
    notes: list[str] = field(default_factory=list)


def read_results(path: Path) -> dict[str, Result]:
    if not path.exists():
        return {}
    try:
        kept = json.loads(path.read_bytes())
        for result in kept.values():
            for mark in result["marks"]:
                mark["remarks"] = [Remark(**remark) for remark in mark["remarks"]]
            result["marks"] = [Mark(**mark) for mark in result["marks"]]
        return {student: Result(**result) for student, result in kept.items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        raise CourseError(f"{path} is damaged. Delete it, and mark again.") from None


def write_results(path: Path, results: Mapping[str, Result]) -> None:
    kept = {student: asdict(result) for student, result in results.items()}
    replace_file(path, json.dumps(kept).encode())
