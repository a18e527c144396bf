"""Writes _build/site/: the built site, with the PDFs and the handouts to download."""

import shutil
import sys
from pathlib import Path

DOWNLOADS = {
    "latex/pca.pdf": "PDF",
    "latex/pca-solutions.pdf": "solutions",
    "course/handouts.zip": "handouts",
}
PLACE = "<!-- more downloads -->"  # in reading/templates/downloads.html


def assemble(build: Path) -> Path:
    site = build / "site"
    shutil.rmtree(site, ignore_errors=True)
    for name in ["html/index.html", *DOWNLOADS]:
        if not (build / name).exists():
            sys.exit(f"{build / name} is missing. `make site` builds it.")
    shutil.copytree(build / "html", site)
    for name in DOWNLOADS:
        shutil.copy(build / name, site)
    pages = {*site.glob("*.html"), *site.glob("book/*.html")}
    for page in pages - {site / "index.html"}:  # which only sends a reader on
        text = page.read_text("utf-8")
        if PLACE not in text:
            sys.exit(f"{page} has no downloads in its sidebar to put the links after.")
        root = "" if page.parent == site else "../"
        page.write_text(text.replace(PLACE, links(root)), "utf-8")
    return site


def links(root: str) -> str:
    return "".join(
        f' · <a href="{root}{Path(name).name}" download>{title}</a>'
        for name, title in DOWNLOADS.items()
    )
