"""Lists all that can be practised, page by page, for the page of progress."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from publish.sphinx.tree import is_section, label_numbers, section_number

from .places import Place, as_json, places_in

Item = dict[str, Any]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", record_page, priority=950)
    app.connect("build-finished", write_contents)


def record_page(app: Sphinx, page: nodes.document, docname: str) -> None:
    """One file a page, so that a build which skips a page still has its items."""
    chapter = section_number(app.env, docname)
    is_welcome = docname == app.config.root_doc
    title = "Welcome" if is_welcome else app.env.titles[docname].astext()
    record = {
        "address": app.builder.get_target_uri(docname),
        "title": f"Chapter {chapter}: {title}" if chapter else title,
        "items": list(_items(app, page, docname)),
    }
    _record(app, docname).write_text(json.dumps(record))


def write_contents(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        in_order = app.env.collect_relations()
        pages = [json.loads(_record(app, name).read_text()) for name in in_order]
        script = f"window.pcaContents = {as_json(pages)};\n"
        (app.outdir / "_static/contents.js").write_text(script, "utf-8")


def _record(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir, f"{docname}.contents.json")


def _items(app: Sphinx, page: nodes.document, docname: str) -> Iterator[Item]:
    numbers, in_text = label_numbers(app.env, docname), count(1)
    is_chapter = bool(section_number(app.env, docname))
    for node, place in places_in(page):
        item = {"record": f"{Path(docname).name} {place.data['id']}"}
        item["anchor"] = place.anchor
        if place.kind == "family":
            yield item | place.data | {"kind": "family"}
        elif place.exercise:
            yield item | _of_exercise(place, f"Exercise {numbers[place.exercise]}")
        else:
            section = section_number(app.env, docname, _section_of(node)["ids"][0])
            where = f" (Section {section})" if "." in section else ""
            title = f"Derivation {next(in_text)}{where}"
            yield item | {
                "kind": "derivation",
                "title": title,
                "isExtra": not is_chapter,
            }


def _of_exercise(place: Place, name: str) -> Item:
    if place.kind == "boxes":
        found = {"kind": "exercise", "title": name, "boxes": place.data}
        return found | {"anchor": place.exercise}
    if place.is_in_solution:
        title = f"A derivation in the solution to {name}"
        return {"kind": "derivation", "title": title, "isExtra": True}
    title = f"The derivation of {name}"
    return {"kind": "derivation", "title": title, "anchor": place.exercise}


def _section_of(node: nodes.Element) -> nodes.Element:
    """The numbered section that holds a node, or else its whole page."""
    around = []
    while node.parent:
        node = node.parent
        around += [node] if is_section(node) else []
    return around[-2:][0]
