"""Finds the notebook to mark among a student's files."""

import io
import zipfile
import zlib
from typing import NamedTuple

from course.marking.submissions import MOST_FILES, File, in_archive
from pcalib.coursework.questions import Questions
from pcalib.coursework.saved import LARGEST_NOTEBOOK, MB, Answer, Saved, Unreadable

MOST_NOTEBOOKS = 50
MOST_READ = 60 * MB  # from one student
# What a damaged or locked entry of a zip raises.
DAMAGE = OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error


class NotMarked(Exception):
    """There is no honest score to give, and the message says why."""


class NothingHandedIn(NotMarked):
    """None of the files is meant for this assignment."""


class Chosen(NamedTuple):
    file: str
    answers: dict[str, Answer]
    notes: list[str]


def choose_notebook(files: list[File], asked: Questions) -> Chosen:
    faults = [f"{file.name} {file.fault}." for file in files if file.fault]
    found = {}
    for file in _candidates([file for file in files if file.open], faults):
        try:
            assert file.open
            with file.open() as opened:
                saved = Saved.read(opened)
        except DAMAGE as error:
            faults.append(_fault(file, error))
            continue
        if saved.is_for(asked):
            found[file.name] = saved.answers(asked)

    worked = [name for name in found if any(_texts(found[name]))]
    if len({_texts(found[name]) for name in worked}) > 1:
        names = " and ".join(worked[:5])
        raise NotMarked(f"{names} hold different answers. Keep the one to mark.")
    if worked:
        best = min(worked, key=lambda name: _doubts(found[name]))
        return Chosen(best, found[best], faults[:5])
    if faults:
        raise NotMarked(" ".join(faults[:5]))
    if found:
        note = "The notebook has no answers. Is it the wrong file?"
        return Chosen(min(found), found[min(found)], [note])
    others = ", ".join(file.parts[-1] for file in files[:5]) or "nothing"
    raise NothingHandedIn(f"No notebook for {asked.assignment}. Handed in: {others}.")


def _texts(answers: dict[str, Answer]) -> tuple[str, ...]:
    return tuple(answer.text for answer in answers.values())


def _doubts(answers: dict[str, Answer]) -> int:
    return sum(bool(answer.doubt) for answer in answers.values())


def _fault(file: File, error: Exception) -> str:
    is_explained = isinstance(error, Unreadable)
    return f"{file.name} {error if is_explained else f'cannot be read ({error})'}."


def _candidates(files: list[File], faults: list[str]) -> list[File]:
    """The notebooks, with those in any zip that the student made."""
    archives = [file for file in files if file.name.lower().endswith(".zip")]
    files = [file for file in files if file not in archives]
    for file in _within_limits(archives, len(files), faults):
        try:
            files += _unzipped(file)
        except DAMAGE as error:
            faults.append(_fault(file, error))
    notebooks = [file for file in files if ".ipynb" in file.parts[-1].lower()]
    return _within_limits(notebooks, len(files), faults)


def _within_limits(wanted: list[File], among: int, faults: list[str]) -> list[File]:
    """Sizes are known before a byte is read."""
    if among > MOST_FILES or len(wanted) > MOST_NOTEBOOKS:
        raise NotMarked(
            f"More than {MOST_FILES:,} files, or {MOST_NOTEBOOKS} notebooks or zips, "
            "were handed in."
        )
    kept = []
    for file in wanted:
        if file.size > LARGEST_NOTEBOOK:
            faults.append(f"{file.name} is larger than {LARGEST_NOTEBOOK // MB} MB.")
        else:
            kept.append(file)
    if sum(file.size for file in kept) > MOST_READ:
        raise NotMarked(f"More than {MOST_READ // MB} MB was handed in.")
    return kept


def _unzipped(file: File) -> list[File]:
    assert file.open
    with file.open() as opened:
        archive = zipfile.ZipFile(io.BytesIO(opened.read(LARGEST_NOTEBOOK)))
    if len(archive.infolist()) > MOST_FILES:
        raise Unreadable(f"holds more than {MOST_FILES:,} files")
    return [
        inner._replace(parts=file.parts + inner.parts)
        for inner in in_archive(archive)
        if inner.open
    ]
