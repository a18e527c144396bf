"""Says how to answer on the site, where the source speaks of a notebook."""

from docutils import nodes

from publish.sphinx.tree import html

FOR_NOTEBOOK = "For the checker"  # how the source's paragraph of instructions opens
HERE = "To answer here, press <em>Try it yourself</em>, and give one line at a time."
VIA = " Your lines must pass through the one marked <em>Via</em>."


def say_how_to_answer(exercise: nodes.Element, has_stops: bool) -> None:
    """The notebook's instructions stay, folded, for a reader who has one open."""
    body = exercise.next_node(nodes.section)
    theirs = [x for x in body if " ".join(x.astext().split()).startswith(FOR_NOTEBOOK)]
    body += html(f"<p>{HERE}{VIA if has_stops else ''}</p>")
    if theirs:
        for paragraph in theirs:
            body.remove(paragraph)
        opening = '<details class="in-notebook"><summary>In a notebook</summary>'
        body += [html(opening), *theirs, html("</details>")]
