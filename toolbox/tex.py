"""Turns a TeX file into a PDF."""

import os
import shutil
import subprocess
from pathlib import Path

INSTALL = """\
A PDF needs XeLaTeX, latexmk and the DejaVu fonts. On Debian or Ubuntu:
  sudo apt-get install --no-install-recommends texlive-xetex latexmk fonts-lmodern \\
    texlive-latex-extra texlive-fonts-recommended fonts-dejavu-core fonts-dejavu-extra
Elsewhere, install the whole of TeX Live or MacTeX: https://tug.org/texlive/"""


def is_installed() -> bool:
    return bool(shutil.which("xelatex") and shutil.which("latexmk"))


def typeset(tex: Path, output: Path, undated: bool = False) -> bool:
    """Write the PDF and its log in the folder `output`, and say whether that worked."""
    command = ["latexmk", "-norc", "-xelatex", "-silent", "-halt-on-error"]
    if output != tex.parent:
        command.append(f"-outdir={output}")
    settings = {"max_print_line": "1000"}  # or the log breaks its lines anywhere
    if undated:
        settings["SOURCE_DATE_EPOCH"] = "0"
    run = subprocess.run(
        [*command, tex.name],
        cwd=tex.parent,
        env=os.environ | settings,
        capture_output=True,
    )
    return run.returncode == 0
