"""Names and packs what goes back to the students."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from course.files import zipped
from course.folder import WINDOWS_DEVICE
from course.marking.gradebooks import Filled
from course.marking.pages import page
from course.marking.results import Result
from course.marking.spreadsheets import as_csv


def feedback_files(
    bodies: Mapping[str, str], results: Mapping[str, Result]
) -> dict[str, bytes]:
    """Under names that any system allows, and that differ by more than case."""
    stems = {x: _plain(f"{results[x].name} {x}") for x in bodies}
    uses = Counter(stem.casefold() for stem in stems.values())
    files = {}
    for student, stem in stems.items():
        if uses[stem.casefold()] > 1 or not stem or re.fullmatch(WINDOWS_DEVICE, stem):
            stem += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
        files[f"{stem}.html"] = page("Feedback", bodies[student])
    return files


def upload_files(
    filled: Filled, bodies: Mapping[str, str], results: Mapping[str, Result]
) -> dict[str, bytes]:
    entries = {}
    for recipient, student in filled.recipients.items():
        if student not in bodies:
            continue
        result = results[student]
        if filled.platform == "Moodle":
            prefix = f"{_plain(result.name)}_{recipient}_assignsubmission_file_"
            entries[f"{prefix}feedback.html"] = page("Feedback", bodies[student])
        elif result.platform == "Canvas" and re.fullmatch(r"[^/]+\.ipynb", result.file):
            entries[result.file] = _as_notebook(bodies[student])
    platform = filled.platform.lower()
    return {
        f"{platform}-marks.csv": as_csv(filled.rows),
        f"{platform}-feedback.zip": zipped(entries),
    }


def _plain(name: str) -> str:
    """Moodle splits a name at its underscores."""
    return " ".join(re.findall(r"(?:[^\W_]|-)+", name))[:50].strip()


def _as_notebook(body: str) -> bytes:
    """Canvas gives a returned file the name of the one that was handed in."""
    shown = new_output("display_data", {"text/html": body})
    cell = new_code_cell("# Your feedback", outputs=[shown], id="feedback")
    return nbformat.writes(new_notebook(cells=[cell])).encode(errors="replace")
