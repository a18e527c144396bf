"""Writes _build/latex/pca.pdf from the outputs that the notebooks store."""

import shutil
import subprocess
import sys
from pathlib import Path

from publish.sphinx.running import run_sphinx

INSTALL = """\
The PDF needs XeLaTeX, latexmk and the DejaVu fonts. On Debian or Ubuntu:
  sudo apt-get install --no-install-recommends texlive-xetex latexmk fonts-lmodern \\
    texlive-latex-extra texlive-fonts-recommended fonts-dejavu-core fonts-dejavu-extra
Elsewhere, install the whole of TeX Live or MacTeX: https://tug.org/texlive/"""


def build(root: Path) -> Path:
    """Typeset in a folder apart, so that only a finished PDF bears the name."""
    pdf, work = root / "_build/latex/pca.pdf", root / "_build/print/tex"
    pdf.unlink(missing_ok=True)
    if not (shutil.which("xelatex") and shutil.which("latexmk")):
        sys.exit(INSTALL)
    # MyST-NB puts its pictures beside `work`, so the site must not share that folder.
    shutil.rmtree(work.parent, ignore_errors=True)
    print("Writing the book as TeX.", flush=True)
    write_tex(root, work)
    print("Typesetting it.", flush=True)
    typeset(work / "pca.tex")
    pdf.parent.mkdir(exist_ok=True)
    return (work / "pca.pdf").replace(pdf)


def write_tex(root: Path, work: Path) -> None:
    style = str(Path(__file__).with_name("pcabook.sty"))
    settings = {"nb_execution_mode": "off", "latex_additional_files": [style]}
    options = {"builder": "latex", "doctreedir": work / "doctrees"}
    if not run_sphinx(root, work, ["publish.pdf.arrange"], settings, **options):
        sys.exit("No PDF was written: Sphinx reported the faults above.")


def typeset(tex: Path) -> None:
    command = ["latexmk", "-norc", "-xelatex", "-silent", "-halt-on-error", tex.name]
    if subprocess.run(command, cwd=tex.parent, capture_output=True).returncode:
        log = tex.with_suffix(".log")
        sys.exit(f"No PDF was written. Look for a line with '!' in {log}.\n{INSTALL}")
