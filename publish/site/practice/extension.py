"""The Sphinx extension that puts a place to answer under derivations and exercises."""

import hashlib
import json
import pickle
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from jupyter_cache import get_cache
from sphinx.application import Sphinx

from pcalib.algebra.printing.as_html import CSS
from publish.source.pages import Page
from publish.source.parts import problems_of

from .boxes import boxes_of
from .panels import panel_of
from .recorded import question_of, tasks_of

WEB = Path(__file__).parent / "web"
# One classic script, since a page opened from a file cannot load modules.
SCRIPTS = "page", "checker", "keys", "panel", "marking", "numbers", "boxes", "start"


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_assets)
    app.connect("doctree-read", add_places)
    app.connect("html-page-context", link_assets)


def write_assets(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    code = "\n".join((WEB / f"{name}.js").read_text("utf-8") for name in SCRIPTS)
    (static / "practice.js").write_text(
        f'(() => {{\n"use strict";\n{code}}})();\n', "utf-8"
    )
    (static / "practice.css").write_bytes((WEB / "practice.css").read_bytes())
    (static / "derivation.css").write_bytes(CSS.read_bytes())


def link_assets(
    app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object
) -> None:
    if 'class="derivation' in context.get("body", ""):
        app.add_css_file("derivation.css", priority=900)
    if 'class="practice"' in context.get("body", ""):
        app.add_js_file("practice.js", loading_method="defer")
        app.add_css_file("practice.css")


def add_places(app: Sphinx, tree: nodes.document) -> None:
    name = app.env.docname
    if Path(app.env.doc2path(name)).suffix != ".ipynb":
        return
    source = nbformat.read(app.env.doc2path(name), as_version=4)
    try:
        cache = get_cache(app.config.nb_execution_cache_path)
        _, executed = cache.merge_match_into_notebook(source)
    except KeyError:
        return  # It did not run, and MyST-NB has said why.
    page = Page(Path(name).name, None, executed)
    _add_panels(page, tree, Path(app.outdir))
    _add_boxes(page, tree)


def _add_panels(page: Page, tree: nodes.document, site: Path) -> None:
    cells = {x["cell_index"]: x for x in _of_kind(tree, "cell_code")}
    places, pickles = [], dict[str, bytes]()
    for task, cell, output in tasks_of(page):
        outputs = list(_of_kind(cells[cell], "mime_bundle")) if cell in cells else []
        if outputs:
            panel = panel_of(task)
            while panel["id"] in pickles:  # the same claim, derived another way
                panel["id"] += "+"
            pickles[panel["id"]] = pickle.dumps(task)
            places.append((outputs[output], panel))
    if not places:
        return
    data, address = pickle.dumps(pickles), f"practice/pages/{page.name}.pickle"
    (site / address).parent.mkdir(parents=True, exist_ok=True)
    (site / address).write_bytes(data)
    address += f"?v={hashlib.sha256(data).hexdigest()[:8]}"
    for shown, panel in places:
        place = _place("panel", panel | {"tasks": address})
        shown.parent.insert(shown.parent.index(shown) + 1, place)


def _add_boxes(page: Page, tree: nodes.document) -> None:
    labelled = {x.get("label"): x for x in tree.findall(nodes.Admonition)}
    for problem in problems_of(page):
        question = question_of(problem)
        if boxes := question and boxes_of(problem, question):
            labelled[problem.statement.label].append(_place("boxes", boxes))


def _of_kind(within: nodes.Element, kind: str) -> Iterator[nodes.Element]:
    return (x for x in within.findall(nodes.container) if x.get("nb_element") == kind)


def _place(kind: str, data: dict[str, Any]) -> nodes.raw:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    quoted = escape(text, quote=False).replace("'", "&#39;")
    return nodes.raw(
        "", f"<div class=\"practice\" data-{kind}='{quoted}'></div>", format="html"
    )
