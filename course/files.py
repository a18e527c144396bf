"""Puts generated files in a course folder, and overwrites nobody's work."""

import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from course.errors import CourseError
from toolbox.refresh import Refreshed, refresh


def write_files(files: Mapping[str, bytes], folder: Path) -> Refreshed:
    with TemporaryDirectory() as temporary:
        for name, content in files.items():
            path = Path(temporary, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        refreshed = refresh(Path(temporary), folder)
    for path in refreshed.kept:
        print(
            f"Kept {path}, which you changed, though this command would now write "
            "another. To have both, rename yours and run this again."
        )
    return refreshed


def replace_file(path: Path, content: bytes) -> None:
    """Whenever this is stopped, the old file or the new one is there, whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    beside = path.with_name(f".{path.name}.new")
    try:
        with beside.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        beside.replace(path)
    except PermissionError:
        raise CourseError(
            f"{path} cannot be written. If it is open, close it."
        ) from None
    finally:
        beside.unlink(missing_ok=True)


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same contents make the same file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
