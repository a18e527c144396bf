"""The places to answer on a built page, and the notebook that they were made from."""

import json
import re
from functools import cache
from html import unescape

from jupyter_cache import get_cache

from publish.site.staleness import CACHE
from publish.source.pages import ROOT, read_pages

NOTEBOOKS = {page.name: page for page in read_pages() if page.is_runnable}


def places(site, name, kind):
    """The data of each "panel", or of each set of "boxes"."""
    text = (site / "book" / f"{name}.html").read_text("utf-8")
    return [json.loads(unescape(x)) for x in re.findall(f"data-{kind}='([^']*)'", text)]


@cache
def as_run(name):
    page = NOTEBOOKS[name]
    _, notebook = get_cache(ROOT / CACHE).merge_match_into_notebook(page.notebook)
    return page._replace(notebook=notebook)
