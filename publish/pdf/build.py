"""Writes _build/latex/pca.pdf from the outputs that the notebooks store."""

import shutil
import sys
from pathlib import Path

from publish.sphinx.running import run_sphinx
from toolbox import tex


def build(root: Path) -> Path:
    """Typeset in a folder apart, so that only a finished PDF bears the name."""
    pdf, work = root / "_build/latex/pca.pdf", root / "_build/print/tex"
    pdf.unlink(missing_ok=True)
    if not tex.is_installed():
        sys.exit(tex.INSTALL)
    # MyST-NB puts its pictures beside `work`, so the site must not share that folder.
    shutil.rmtree(work.parent, ignore_errors=True)
    print("Writing the book as TeX.", flush=True)
    write_tex(root, work)
    print("Typesetting it.", flush=True)
    if not tex.typeset(work / "pca.tex", work):
        advice = f"Look for a line with '!' in {work / 'pca.log'}."
        sys.exit(f"No PDF was written. {advice}\n{tex.INSTALL}")
    pdf.parent.mkdir(exist_ok=True)
    return (work / "pca.pdf").replace(pdf)


def write_tex(root: Path, work: Path) -> None:
    style = str(Path(__file__).with_name("pcabook.sty"))
    settings = {"nb_execution_mode": "off", "latex_additional_files": [style]}
    options = {"builder": "latex", "doctreedir": work / "doctrees"}
    if not run_sphinx(root, work, ["publish.pdf.arrange"], settings, **options):
        sys.exit("No PDF was written: Sphinx reported the faults above.")
