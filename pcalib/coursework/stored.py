"""A function's results, as they are kept in a cell's output.

They ride in an attribute of some HTML, which every notebook editor saves as it is.
"""

import base64
import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from pcalib.markup import text_in_html

ATTRIBUTE = "data-pcalib-results"


class Stored(NamedTuple):
    assignment: str
    release: str
    name: str
    time: float
    code: dict[str, str]  # for each name that the function uses, its cell's fingerprint
    results: list[Any]  # for each call, its numbers, or in words why there are none

    def as_html(self, caption: str) -> str:
        packed = base64.b64encode(json.dumps(self).encode()).decode()
        return f'<p {ATTRIBUTE}="{packed}">{text_in_html(caption)}</p>'


def stored_in(html: str) -> list[Stored]:
    """A record that is damaged counts as missing."""
    found = []
    for packed in re.findall(rf'{ATTRIBUTE}="([\w+/=]*)"', html):
        with suppress(ValueError, TypeError, RecursionError):
            stored = Stored(*json.loads(base64.b64decode(packed)))
            kinds = str, str, str, float, dict, list
            is_whole = all(map(isinstance, stored, kinds))
            if is_whole and all(map(str.isidentifier, stored.code)):
                found.append(stored)
    return found
