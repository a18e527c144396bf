"""Joins the scripts in web/, and links each page to those that it needs."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from pcalib.algebra.printing.as_html import CSS

WEB = Path(__file__).parent / "web"
KEEPING = "page", "records", "storage", "work"
ANSWERING = "marking", "numbers", "entries", "boxes", "problems"
# Each is one classic script, since a page opened from a file cannot load modules.
BUNDLES = {
    "practice": (*KEEPING, *ANSWERING, "checker", "keys", "panel", "start"),
    "progress": (*KEEPING, *ANSWERING, "standing", "transfer", "overview"),
    "scratchpad": (*KEEPING, "checker", "examples", "links", "scratchpad"),
}
COMMENT = re.compile(r"^ *(//.*|/\*\*(?s:.*?)\*/)\n", re.MULTILINE)  # on its own lines


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: write_assets(Path(app.outdir, "_static")))
    app.connect("html-page-context", link_assets)


def write_assets(static: Path) -> None:
    static.mkdir(parents=True, exist_ok=True)
    for bundle, names in BUNDLES.items():
        code = "\n".join((WEB / f"{name}.js").read_text("utf-8") for name in names)
        code = COMMENT.sub("", code)
        script = f'(() => {{\n"use strict";\n{code}}})();\n'
        (static / f"{bundle}.js").write_text(script, "utf-8")
    for style in WEB.glob("*.css"):
        (static / style.name).write_bytes(style.read_bytes())
    (static / "derivation.css").write_bytes(CSS.read_bytes())


def link_assets(
    app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object
) -> None:
    body = context.get("body", "")
    if 'class="derivation' in body or name == "scratchpad":
        app.add_css_file("derivation.css", priority=900)
    if 'class="practice"' in body:
        app.add_js_file("practice.js", loading_method="defer")
        app.add_css_file("practice.css")
    if name in BUNDLES:  # a page that has a script of its own
        app.add_js_file(f"{name}.js", loading_method="defer")
        app.add_css_file("practice.css")
        app.add_css_file(f"{name}.css")
