"""Writes the book and its solutions as two PDFs, from the notebooks' stored outputs."""

import shutil
import sys
from pathlib import Path

from publish.pdf.arrange import SOLUTIONS
from publish.sphinx.running import run_sphinx
from toolbox import tex

BOOK, ANSWERS = "pca", "pca-solutions"


def build(root: Path) -> list[Path]:
    """Typeset in a folder apart, so that only finished PDFs bear the names."""
    pdfs = [root / f"_build/latex/{name}.pdf" for name in (BOOK, ANSWERS)]
    work = root / "_build/print/tex"
    for pdf in pdfs:
        pdf.unlink(missing_ok=True)
    if not tex.is_installed():
        sys.exit(tex.INSTALL)
    # MyST-NB puts its pictures beside `work`, so the site must not share that folder.
    shutil.rmtree(work.parent, ignore_errors=True)
    print("Writing the book as TeX.", flush=True)
    write_tex(root, work)
    print("Typesetting it.", flush=True)
    typeset(work)
    pdfs[0].parent.mkdir(exist_ok=True)
    return [(work / pdf.name).replace(pdf) for pdf in pdfs]


def typeset(work: Path) -> None:
    """Each volume reads the other's page numbers from its .aux file.

    The book leaves fixed room for them, so that its second setting moves nothing.
    """
    (work / f"{ANSWERS}.aux").touch()  # or latexmk would not watch it for changes
    for name in BOOK, ANSWERS, BOOK:
        if not tex.typeset(work / f"{name}.tex", work):
            advice = f"Look for a line with '!' in {work / name}.log."
            sys.exit(f"No PDF was written. {advice}\n{tex.INSTALL}")


def write_tex(root: Path, work: Path) -> None:
    style = str(Path(__file__).with_name("pcabook.sty"))
    settings = {"nb_execution_mode": "off", "latex_additional_files": [style]}
    options = {"builder": "latex", "doctreedir": work / "doctrees"}
    if not run_sphinx(root, work, ["publish.pdf.arrange"], settings, **options):
        sys.exit("No PDF was written: Sphinx reported the faults above.")
    split_volumes(work)


def split_volumes(work: Path) -> None:
    """Sphinx writes one file, in which it can resolve every reference."""
    whole = (work / f"{BOOK}.tex").read_text("utf-8")
    preamble, begin, body = whole.partition(r"\begin{document}")
    book, _, answers = body.partition(SOLUTIONS)
    volumes = {
        BOOK: [
            preamble,
            rf"\externaldocument{{{ANSWERS}}}",
            begin,
            book,
            r"\end{document}",
        ],
        ANSWERS: [preamble, rf"\externaldocument{{{BOOK}}}", begin, SOLUTIONS, answers],
    }
    for name, pieces in volumes.items():
        (work / f"{name}.tex").write_text("\n".join(pieces), "utf-8")
