"""Links to the very words that explain a thing, and an A–Z list for the glossary.

{place}`scree plot <ch-reading>` leads to where that page first sets those words in
bold, or else to its first heading that holds them. So it survives a rewriting.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util import logging
from sphinx.util.nodes import make_id, make_refnode

from .tree import html, is_section, section_number


class Place(NamedTuple):
    words: str
    is_heading: bool
    anchor: str
    section: str  # the id of the numbered section that holds it


def setup(app: Sphinx) -> None:
    app.add_role("place", XRefRole())
    app.connect("doctree-read", record_places)
    app.connect("env-updated", pages_with_links)
    app.connect("missing-reference", link_to_place)
    app.connect("doctree-resolved", add_alphabet)


def record_places(app: Sphinx, page: nodes.document) -> None:
    places: dict[tuple[str, bool], Place] = {}
    for bold in list(page.findall(nodes.strong)):
        words = _plain(bold.astext())
        if (words, False) not in places and len(words.split()) < 10:
            anchor = make_id(app.env, page, "on", words)
            page.ids[anchor] = target = nodes.target(ids=[anchor])
            bold.parent.insert(bold.parent.index(bold), target)
            places[words, False] = Place(words, False, anchor, _section_of(bold))
    for section in list(page.findall(is_section))[1:]:
        words = _plain(section[0].astext())
        place = Place(words, True, section["ids"][0], _section_of(section))
        places.setdefault((words, True), place)
    # Sphinx saves a page's metadata between builds, and drops it when the page changes.
    record = app.env.metadata[app.env.docname]
    record["places"] = list(places.values())
    links = page.findall(addnodes.pending_xref)
    record["links_to_places"] = any(link["reftype"] == "place" for link in links)


def pages_with_links(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """These are written at every build, since an edit anywhere may move a place."""
    return [name for name, x in env.metadata.items() if x.get("links_to_places")]


def link_to_place(
    app: Sphinx, env: BuildEnvironment, link: nodes.Element, text: nodes.Element
) -> nodes.Element | None:
    if link["reftype"] != "place":
        return None
    words, label = _plain(text.astext()), link["reftarget"]
    docname, _, title = env.domaindata["std"]["labels"].get(label, ("", "", ""))
    for place in env.metadata.get(docname, {}).get("places", []):
        if words == place.words or place.is_heading and words in place.words:
            number = section_number(env, docname, place.section)
            name = f"{'Section' if '.' in number else 'Chapter'} {number}"
            title = "welcome page" if docname == env.config.root_doc else title
            shown = nodes.inline(text=name if number else title, classes=["std-ref"])
            return make_refnode(
                app.builder, link["refdoc"], docname, place.anchor, shown
            )
    logging.getLogger(__name__).warning(
        f"{label} has {text.astext()!r} neither in bold nor in a heading. "
        "Put the words there, or change this link.",
        location=link,
    )
    return text


def add_alphabet(app: Sphinx, page: nodes.document, docname: str) -> None:
    for glossary in list(page.findall(addnodes.glossary)):
        terms = defaultdict(list)
        for entry in glossary.findall(nodes.definition_list_item):
            terms[entry[0].astext()[0].upper()].append(entry[0]["ids"][0])
        links = "".join(f'<a href="#{x[0]}">{key}</a>' for key, x in terms.items())
        alphabet = f'<nav class="alphabet" aria-label="Terms by letter">{links}</nav>'
        glossary.parent.insert(glossary.parent.index(glossary), html(alphabet))


def _plain(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.lower()))


def _section_of(node: nodes.Element) -> str:
    sections: list[str] = []
    while node is not None:
        sections += node["ids"][:1] if is_section(node) else []
        node = node.parent
    return sections[-2] if len(sections) > 1 else ""
