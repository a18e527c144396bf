"""Writes the index that _static/search.js reads: the book's prose, place by place.

Sphinx's own index knows only whole pages, and fetches them for its excerpts, which a
browser forbids under file://.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish
from sphinx_exercise.nodes import is_exercise_node, solution_node

from publish.sphinx.tree import is_section, is_statement, label_numbers, section_number

from .own_pages import OWN_PAGES, OwnPage

FORMULA = "\x01"  # stands on both sides of TeX, which is shown but not searched
UNREAD = nodes.raw, nodes.literal_block, nodes.comment, addnodes.toctree
PASSAGES = nodes.paragraph, nodes.caption, nodes.term, nodes.row, nodes.math_block


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", take_over)


def take_over(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]
    app.connect("doctree-resolved", record_page, priority=950)
    app.connect("html-collect-pages", lambda _: [("search", {}, "search.html")])
    app.connect("build-finished", write_index)


def record_page(app: Sphinx, page: nodes.document, docname: str) -> None:
    """One file a page, so that a build which skips a page still has its entries."""
    chapter = section_number(app.env, docname)
    title = "Welcome" if docname == app.config.root_doc else app.env.titles[docname]
    title = title if isinstance(title, str) else _text(title)
    record = {
        "address": app.builder.get_target_uri(docname),
        "title": f"Chapter {chapter}: {title}" if chapter else title,
        "entries": list(_entries(app, page, docname)),
    }
    _record(app, docname).write_text(json.dumps(record))


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        records = [
            _record(app, name).read_text() for name in sorted(app.env.found_docs)
        ]
        records += [json.dumps(_own_record(page)) for page in OWN_PAGES]
        index = f"{SearchEnglish.js_stemmer_code}\nconst PAGES = [{','.join(records)}];"
        (app.outdir / "_static/search-index.js").write_text(index, "utf-8")


def _own_record(page: OwnPage) -> dict[str, Any]:
    entry = dict(kind="section", anchor="", number="", names=[page.title], aliases=[])
    entries = [entry | {"text": [page.summary]}]
    return {"address": f"{page.name}.html", "title": "This website", "entries": entries}


def _record(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir, f"{docname}.search.json")


def _entries(app: Sphinx, page: nodes.document, docname: str) -> Iterator[Any]:
    numbers = label_numbers(app.env, docname)
    for node in page.findall(_kind):
        kind, head = _kind(node), node[0]
        anchor = next(iter(node["ids"] or head["ids"]), "")
        names, number = [_text(head)], numbers.get(anchor, "")
        if kind == "section":
            number = section_number(app.env, docname, anchor)
            number = number if "." in number else ""
        elif kind == "statement":
            names = [names[0].strip()[1:-1]]  # out of its brackets
            number = f"{node['realtype'].title()} {number}"
        elif kind == "exercise":
            names = [_text(head).partition("(")[2].removesuffix(")")]
            number = f"Exercise {number}"
        elif kind == "solution":
            exercise = numbers.get(node["target_label"], "")
            names, number = [""], f"Solution to Exercise {exercise}"
        elif kind == "figure":
            names, number = [""], f"Figure {number}"
        elif kind == "term":
            names = [_text(term) for term in node[:-1]]
        elif kind == "function":
            names = head["ids"]
        body = node[-1:] if kind in ("term", "function") else node.children
        text = [words for part in body for words in _passages(part) if words]
        entry = dict(kind=kind, anchor=anchor, number=number, names=names, text=text)
        yield entry | {"aliases": _aliases(node, section_number(app.env, docname))}


def _aliases(node: nodes.Element, chapter: str) -> list[str]:
    """What else a reader may call a place: "chapter 4", or "the turning line"."""
    if chapter and isinstance(node.parent, nodes.document):
        return [f"Chapter {chapter}"]
    if isinstance(node, nodes.figure):
        markup = " ".join(raw.astext() for raw in node.findall(nodes.raw))
        return re.findall(r'<div [^>]*data-figure="(\w+)"', markup)
    return []


def _kind(node: nodes.Node) -> str:
    """What kind of place this is, if a search can land on it."""
    if isinstance(node, nodes.definition_list_item) and node[0]["ids"]:
        return "term"
    kinds = {
        "section": is_section(node),
        "statement": is_statement(node),
        "exercise": is_exercise_node(node),
        "solution": isinstance(node, solution_node),
        "figure": isinstance(node, nodes.figure),
        "function": isinstance(node, addnodes.desc) and node[0]["ids"],
    }
    return next((kind for kind, holds in kinds.items() if holds), "")


def _passages(node: nodes.Node) -> Iterator[str]:
    """The paragraphs in a node, apart from those that have an entry of their own."""
    if _kind(node) or isinstance(node, UNREAD):
        return
    if isinstance(node, PASSAGES):
        yield " ".join(_text(node).split())
    else:
        for child in node.children:
            yield from _passages(child)


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math | nodes.math_block):
        is_short = not re.search(r"\\begin|\\\\", node.astext())
        return f"{FORMULA}{node.astext()}{FORMULA}" if is_short else "…"
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, UNREAD):
        return ""
    gap = " · " if isinstance(node, nodes.row) else " "
    return ("" if isinstance(node, nodes.TextElement) else gap).join(
        map(_text, node.children)
    )
