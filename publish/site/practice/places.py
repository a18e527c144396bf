"""A place to practise, as a node that the page's script fills."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any, NamedTuple

from docutils import nodes


class Place(NamedTuple):
    kind: str  # "panel", "boxes" or "family"
    data: dict[str, Any]  # what the script needs, with an "id"
    exercise: str = ""  # the label of the exercise that it belongs to
    is_in_solution: bool = False

    @property
    def anchor(self) -> str:
        return f"try-{self.data['id']}"

    def node(self) -> nodes.raw:
        quoted = escape(as_json(self.data), quote=False).replace("'", "&#39;")
        opening = f'<div class="practice" id="{escape(self.anchor)}"'
        markup = f"{opening} data-{self.kind}='{quoted}'></div>"
        return nodes.raw("", markup, format="html", place=self)


def places_in(tree: nodes.Node) -> Iterator[tuple[nodes.raw, Place]]:
    return ((x, x["place"]) for x in tree.findall(nodes.raw) if "place" in x)


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
