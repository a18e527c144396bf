"""Offers a chapter's problem families, each with a file of drawn problems."""

import hashlib
from itertools import islice
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import is_exercise_node

from course.problems import Family
from course.problems.as_html import as_data
from course.problems.catalogue import book_families
from publish.sphinx.tree import html, section_number

from .places import Place, as_json

VARIANTS = 40  # of each family
OPENING = """\
<div class="practice-families" id="another-one">
<p><b>Practise with new numbers.</b> Each of these gives you another one at a click.
<a href="{progress}">Your progress</a> shows what you have done.</p>"""


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", offer_families)


def offer_families(app: Sphinx, page: nodes.document, docname: str) -> None:
    chapter = section_number(app.env, docname)
    families = [x for x in book_families() if str(x.chapter) == chapter]
    first_exercise = page.next_node(is_exercise_node)
    if not (families and first_exercise):
        return
    progress = app.builder.get_relative_uri(docname, "progress")
    offer = [html(OPENING.format(progress=progress))]
    for family in families:
        data = {"id": family.name, "title": family.title}
        # A family keeps its record when it moves to another chapter.
        data["record"] = f"family {family.name}"
        data["address"] = write_problems(family, Path(app.outdir))
        offer.append(Place("family", data).node())
    at = first_exercise.parent.index(first_exercise)
    first_exercise.parent[at:at] = [*offer, html("</div>")]
    app.env.domaindata["math"]["has_equations"][docname] = True  # so MathJax is loaded


def write_problems(family: Family, site: Path) -> str:
    """Only problems for practice, so none can turn up in a quiz or an exam."""
    drawn = islice(family.draws("site", "practice"), VARIANTS)
    problems = [as_data(problem) | {"id": problem.fingerprint} for problem in drawn]
    script = f"(window.pcaProblems ??= {{}})[{as_json(family.name)}] = "
    data = f"{script}{as_json(problems)};\n".encode()
    address = f"problems/{family.name}.js"
    (site / address).parent.mkdir(exist_ok=True)
    (site / address).write_bytes(data)
    return f"{address}?v={hashlib.sha256(data).hexdigest()[:8]}"
