"""Puts what a reader came for before the code that a notebook must run first."""

from itertools import dropwhile, takewhile

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node

from .tree import is_cell, is_section

SET_UP = (
    " Run this before the chapter's other code, including that of the figure above."
)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", postpone_set_up)
    app.connect("doctree-read", fold_checker_in_solutions)
    # Late, so that other extensions can still read the checks.
    app.connect("doctree-resolved", leave_out_checks, priority=900)


def postpone_set_up(app: Sphinx, page: nodes.document) -> None:
    """Let the opening words run into their figure.

    The cells between them go to the end of the opening, or before its next open code.
    """
    chapter = page.next_node(nodes.section)
    first = list(takewhile(is_cell, dropwhile(_is_text, chapter.children)))
    set_up = list(takewhile(lambda cell: not cell.next_node(nodes.figure), first))
    if set_up == first or not any(map(_shows_anything, set_up)):
        return
    for cell in set_up:
        chapter.remove(cell)
    start = chapter.index(first[len(set_up)]) + 1
    passed = takewhile(lambda x: not (is_section(x) or _shows_code(x)), chapter[start:])
    note = nodes.paragraph("", "", nodes.strong(text="Set-up."), nodes.Text(SET_UP))
    end = start + len(list(passed))
    while isinstance(chapter[end - 1], nodes.target):  # the next section's label
        end -= 1
    chapter[end:end] = [note, *set_up]


def fold_checker_in_solutions(app: Sphinx, page: nodes.document) -> None:
    """In a solution, as in the text, a derivation stands above its folded code."""
    for solution in page.findall(solution_node):
        for cell in solution.findall(is_cell):
            if "tag_algebra" in cell["classes"] and _shows_code(cell):
                cell["classes"].append("tag_hide-input")
                cell["hide_mode"] = "input"
                cell["prompt_show"] = app.config.nb_code_prompt_show
                cell["prompt_hide"] = app.config.nb_code_prompt_hide


def leave_out_checks(app: Sphinx, page: nodes.document, docname: str) -> None:
    """A check marks an answer in a notebook. On the page, nobody has given one."""
    for cell in list(page.findall(is_cell)):
        if "tag_check" in cell["classes"]:
            cell.parent.remove(cell)


def _is_text(node: nodes.Node) -> bool:
    return not is_cell(node)


def _shows_code(node: nodes.Node) -> bool:
    return is_cell(node) and node.get("hide_mode") not in ("input", "all")


def _shows_anything(cell: nodes.Element) -> bool:
    return _shows_code(cell) or cell[-1].get("nb_element") == "cell_code_output"
