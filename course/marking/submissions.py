"""Sorts a download, or a folder, by student. Nothing is unpacked on to the disk.

Moodle names its files in mod/assign/classes/downloader.php, and Canvas in
lib/content_zipper.rb.
"""

import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from course.errors import CourseError
from pcalib.coursework.saved import MB, Unreadable

LARGEST_DOWNLOAD = 4000 * MB
MOST_ENTRIES = 50_000  # in a download
MOST_FILES = 2000  # from one student
LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
UTF8_NAMES = 0x800  # a flag of the zip format
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
MOODLE = re.compile(r"(?P<name>[^_]*)(_(?P<id>\d+))?_assignsubmission_")
CANVAS = re.compile(
    r"((?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>\d+|anon_[A-Za-z0-9]+)"
    r"_(\d+_|(text|link)\.html$)"
)


class File(NamedTuple):
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]] | None  # None for a folder
    fault: str = ""  # why it cannot be opened

    @property
    def name(self) -> str:
        return "/".join(self.parts)


class Owner(NamedTuple):
    id: str
    name: str = ""
    platform: str = ""
    is_late: bool = False


@dataclass
class Submission:
    owner: Owner
    files: list[File] = field(default_factory=list)


@contextmanager
def opened(source: Path) -> Iterator[dict[str, Submission]]:
    """Each student's files, by their id."""
    if source.is_dir():
        yield _by_student(list(_in_folder(source)))
        return
    if not source.is_file():
        raise CourseError(
            f"There is no {source}. Name the zip that you downloaded, or put each "
            "student's notebook in a folder of their own, in that one."
        )
    if source.stat().st_size > LARGEST_DOWNLOAD:
        raise CourseError(f"{source} is over {LARGEST_DOWNLOAD // MB} MB. Unpack it.")
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise CourseError(f"{source} is neither a folder nor a whole zip.") from None
    with archive:
        if len(archive.infolist()) > MOST_ENTRIES:
            raise CourseError(f"{source} has over {MOST_ENTRIES:,} files. Unpack it.")
        yield _by_student(_unwrapped(in_archive(archive)))


def in_archive(archive: zipfile.ZipFile) -> list[File]:
    files = []
    for entry in archive.infolist():
        # Without the flag, Python has read the name's bytes as cp437.
        encoding = "utf-8" if entry.flag_bits & UTF8_NAMES else "cp437"
        path = entry.filename.replace("\\", "/").encode(encoding, "replace")
        parts = tuple(_as_text(part) for part in path.split(b"/") if part.strip(b"."))
        if parts and all(map(_is_visible, parts)):
            opener = None if entry.is_dir() else partial(_open_entry, archive, entry)
            files.append(File(parts, entry.file_size, opener))
    return files


def printable(text: str) -> str:
    """So that it can be written to any file, and moves no terminal's cursor."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def _as_text(name: bytes) -> str:
    text = name.decode("utf-8", "backslashreplace")
    return printable(unicodedata.normalize("NFC", text))


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name not in LITTER


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # Python unpacks the other kinds without a limit on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("is compressed in an unusual way")
    return archive.open(entry)


def _in_folder(folder: Path) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        if _is_visible(path.name):
            yield from islice(_walk(path, ()), MOST_FILES + 2)


def _walk(path: Path, above: tuple[str, ...]) -> Iterator[File]:
    parts = (*above, _as_text(os.fsencode(path.name)))
    try:
        # A student's link could lead to the model answers.
        if path.is_symlink():
            yield File(parts, 0, None, "is a link, which is not followed")
        elif path.is_file():
            yield File(parts, path.stat().st_size, lambda: path.open("rb"))
        elif path.is_dir() and len(parts) < 20:
            yield File(parts, 0, None)
            for inner in sorted(path.iterdir()):
                if _is_visible(inner.name):
                    yield from _walk(inner, parts)
    except OSError as error:
        yield File(parts, 0, None, f"cannot be read ({error.strerror})")


def _unwrapped(files: list[File]) -> list[File]:
    """Zipping a folder of students puts one more folder round them all."""
    outer = {file.parts[0] for file in files}
    if len(outer) != 1 or MOODLE.match(min(outer)):
        return files
    inner = [file._replace(parts=file.parts[1:]) for file in files if file.parts[1:]]
    owners = {_owner(file) for file in inner if file.parts[1:] or _owner(file).platform}
    return inner if len(owners) > 1 else files


def _owner(file: File) -> Owner:
    top = file.parts[0]
    if found := MOODLE.match(top):
        return Owner(found["id"] or found["name"], found["name"], "Moodle")
    is_loose = len(file.parts) == 1 and file.open
    if is_loose and (found := CANVAS.match(top)):
        return Owner(found["id"], found["name"] or "", "Canvas", bool(found["late"]))
    return Owner(top.removesuffix(".ipynb") if is_loose else top)


def _by_student(files: list[File]) -> dict[str, Submission]:
    found: dict[Owner, Submission] = {}
    for file in files:
        owner = _owner(file)
        submission = found.setdefault(owner, Submission(owner))
        if file.open or file.fault:
            submission.files.append(file)
    # In "ann_2026_1_variance.ipynb", what looks like Canvas's id is not one.
    uses = Counter(owner.id for owner in found)
    students = {}
    for owner, submission in found.items():
        is_shared = uses[owner.id] > 1 and owner.platform
        late = " (late)" if owner.is_late else ""
        students[f"{owner.name}_{owner.id}{late}" if is_shared else owner.id] = (
            submission
        )
    return students
