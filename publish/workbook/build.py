"""Writes the workbook: the reader's own copy, and the one that the site offers."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from publish.source.labels import find_labels
from publish.source.pages import read_pages
from toolbox.refresh import refresh
from toolbox.trust import trust
from toolbox.wheel import build_wheel

from .notebooks import Edition, write_notebooks


def write_own_copy(folder: Path) -> None:
    pages = read_pages()
    with TemporaryDirectory() as name:
        fresh = Path(name) / "workbook"
        wheel = build_wheel(Path(name))
        write_notebooks(fresh, pages, find_labels(pages), wheel, Edition.OWN_COPY)
        refreshed = refresh(fresh, folder)
    trust(refreshed.written)
    print(f"Your workbook is in {folder}")
    refreshed.report()


def write_download(root: Path, site: Path) -> None:
    """Each notebook, the wheel, and all of it in a zip."""
    folder, pages = site / "workbook", read_pages(root)
    shutil.rmtree(folder, ignore_errors=True)
    with TemporaryDirectory() as scratch:
        wheel = build_wheel(Path(scratch))
        write_notebooks(folder, pages, find_labels(pages), wheel, Edition.DOWNLOAD)
    shutil.make_archive(str(folder), "zip", site, folder.name)
