"""What each command does. This is the one place where editions meet.

Each imports its tools when it runs, so that `--help` works before they are installed.
"""

from __future__ import annotations

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from toolbox import ROOT
from toolbox.environment import wait_for
from toolbox.garbage import collect_rarely

BUILD = ROOT / "_build"


def book() -> None:
    """write the website to _build/html, running again whatever an edit has outdated"""
    print(f"Wrote {build_book(ROOT)}")


def checker() -> None:
    """do that, and add the checker that runs in a reader's browser (needs npm)"""
    book()
    _add_checker()


def serve(port: int) -> None:
    """do that, and serve the website on 127.0.0.1"""
    from publish.site.serve import serve_until_stopped

    checker()
    serve_until_stopped(BUILD / "html", port)


def workbook() -> None:
    """write your own copy of the chapters to workbook/, keeping your changes"""
    from publish.workbook.build import write_own_copy

    write_own_copy(ROOT / "workbook")


def lab() -> None:
    """do that, and open it in JupyterLab"""
    workbook()
    # With these settings JupyterLab uses its own Markdown, in place of MyST.
    os.environ["JUPYTER_CONFIG_PATH"] = str(ROOT / "publish/workbook/settings")
    _open_in_lab("workbook/00_welcome.ipynb")


def course() -> None:
    """write the handouts, slides and assignments to _build/course"""
    from publish.teaching import write_material

    write_material(BUILD / "course", is_for_this_user=True)


def slides() -> None:
    """do that, and open the decks in JupyterLab"""
    course()
    _open_in_lab("_build/course/slides")


def pdf() -> None:
    """write the book and its solutions as PDFs, to _build/latex (needs TeX)"""
    from publish.pdf.build import build

    for volume in build(ROOT):
        print(f"Wrote {volume}")


def site() -> None:
    """write _build/site, for publishing: the website, the PDFs and the handouts"""
    from publish.site.assemble import assemble

    with _second_process() as beside:
        printing = beside.submit(pdf)
        checker()
        course()
        printing.result()
    print(f"Wrote {assemble(BUILD)}")


def test() -> None:
    """test the code, and compare what each notebook prints with its stored outputs"""
    _pytest("--nbval", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")


def edit() -> None:
    """open the source of the pages in JupyterLab, for authors"""
    from toolbox.trust import trust

    trust(ROOT.glob("book/*.ipynb"))
    _open_in_lab("book/index.ipynb")


def outputs(notebooks: list[str]) -> None:
    """run notebooks, and store their outputs"""
    from publish.source.outputs import store_outputs

    store_outputs(notebooks)


def lint() -> None:
    """check style, types and the layers"""
    _python("-m", "ruff", "check")
    _python("-m", "ruff", "format", "--check")
    _python("-m", "mypy")
    _python("-c", "from importlinter.cli import lint_imports_command as run; run()")


def check_site() -> None:
    """open the pages that `book` wrote in a browser, and check them (needs npm)"""
    _add_checker()
    _pytest("tests/publish/site/slow", "--numprocesses=2", "--dist=loadgroup")


def check_pdf() -> None:
    """check the PDF, after `pdf` and `book`"""
    _pytest("tests/publish/pdf/slow")


def check_course() -> None:
    """try the workbook and decks in a browser, mark a class, and typeset papers"""
    parts = "publish/workbook", "publish/slides", "course"
    folders = [f"tests/{part}/slow" for part in parts]
    _pytest(*folders, "--numprocesses=2", "--dist=loadgroup")


def bench() -> None:
    """time pcalib beside scikit-learn and pandas"""
    _python("benchmarks/bench.py")


ALL = (
    *(book, checker, serve, workbook, lab, course, slides, pdf, site, test),
    *(edit, outputs, lint, check_site, check_pdf, check_course, bench),
)


def build_book(root: Path) -> Path:
    """The site offers the workbook, which a second process writes meanwhile."""
    from publish.site import build
    from publish.source.labels import find_labels
    from publish.source.pages import read_pages
    from publish.workbook.build import write_download

    pages = read_pages(root)
    labels = find_labels(pages)
    build.discard_outdated(root, pages, labels)
    with _second_process() as beside:
        download = beside.submit(write_download, root, root / "_build/html")
        beside.shutdown(wait=False)  # Left idle, it would print a traceback at Ctrl+C.
        welcome = build.write_pages(root, pages, labels)
        download.result()
    return welcome


def _add_checker() -> None:
    from publish.site.practice.runtime.install import install

    print(f"Wrote {install(BUILD)}")


def _second_process() -> ProcessPoolExecutor:
    """Every system can spawn, so every system takes the same path."""
    return ProcessPoolExecutor(1, get_context("spawn"), collect_rarely)


def _open_in_lab(path: str) -> None:
    from toolbox.kernels import ENCRYPTION

    private = f"--MappingKernelManager.transport_encryption={ENCRYPTION}"
    sys.exit(wait_for([sys.executable, "-m", "jupyterlab", private, path]))


def _pytest(*arguments: str) -> None:
    from toolbox.kernels import ONE_THREAD

    os.environ.update(ONE_THREAD)
    _python("-m", "pytest", *arguments)


def _python(*arguments: str) -> None:
    if failure := subprocess.call([sys.executable, *arguments]):
        sys.exit(failure)
