"""Proves a class's derivations again, in processes that can be given up on."""

import multiprocessing
import os
import signal
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from toolbox.garbage import collect_rarely
from toolbox.progress import progress_bar

PATIENCE = 60  # seconds, for one derivation
LONGEST = 5000  # characters
MOST_WORKERS = 4


class Job(NamedTuple):
    task: str
    lines: str


class Grade(NamedTuple):
    share: Fraction | None  # None if the checker gave no verdict
    reason: str


def grade(job: Job) -> Grade:
    if len(job.lines) > LONGEST:
        return Grade(None, f"It is longer than {LONGEST:,} characters.")
    graded = _exercise(job.task).grade(job.lines)
    return Grade(graded.share, graded.reason)


def grade_all(jobs: Iterable[Job], patience: float = PATIENCE) -> dict[Job, Grade]:
    waiting = list(dict.fromkeys(jobs))
    grades: dict[Job, Grade] = {}
    with progress_bar("Checking derivations", len(waiting)) as bar:
        while waiting:
            _grade_until_one_sticks(waiting, grades, patience, bar)
            waiting = [job for job in waiting if job not in grades]
    return grades


def _grade_until_one_sticks(
    jobs: list[Job], grades: dict[Job, Grade], patience: float, bar: Any
) -> None:
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(jobs))
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool:
        promised = [pool.apply_async(grade, [job]) for job in jobs]
        for job, promise in zip(jobs, promised, strict=True):
            try:
                grades[job] = promise.get(patience)
            except multiprocessing.TimeoutError:
                grades[job] = Grade(None, f"The checker gave up after {patience:g} s.")
                return  # which ends the workers
            except Exception as error:  # one student's lines must stop nobody else's
                grades[job] = Grade(None, f"The checker failed: {error!r}")
            finally:
                bar.update()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    collect_rarely()


@cache
def _exercise(task: str) -> Any:
    from pcalib.algebra import exercise

    return exercise(task)
