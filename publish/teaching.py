"""Writes a lecturer's material: the handouts, the slides and the assignments."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from publish.assignments import write_specimens
from publish.slides.decks import write_slides
from publish.source.labels import find_labels
from publish.source.pages import read_pages
from publish.workbook.notebooks import Edition, write_notebooks
from toolbox.refresh import refresh
from toolbox.trust import trust
from toolbox.wheel import build_wheel


def write_material(course: Path, is_for_this_user: bool = False) -> None:
    pages = read_pages()
    labels = find_labels(pages)
    with TemporaryDirectory() as name:
        fresh = Path(name)
        wheel = build_wheel(fresh)
        write_notebooks(fresh / "handouts", pages, labels, wheel, Edition.HANDOUT)
        write_slides(fresh / "slides", pages, labels)
        write_specimens(fresh / "assignments", wheel)
        for folder in "handouts", "slides", "assignments":
            refreshed = refresh(fresh / folder, course / folder)
            if is_for_this_user:
                trust(refreshed.written)
            print(f"Wrote {course / folder}")
            refreshed.report()
        # From the fresh copy, so that nobody's answers get in.
        archive = shutil.make_archive(str(course / "handouts"), "zip", name, "handouts")
        print(f"Wrote {archive}")
