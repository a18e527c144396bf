"""The Sphinx extension that puts a place to answer under derivations and exercises."""

import hashlib
import pickle
from collections.abc import Iterator
from pathlib import Path

import nbformat
from docutils import nodes
from jupyter_cache import get_cache
from nbformat import NotebookNode
from sphinx.application import Sphinx

from publish.source.pages import Page
from publish.source.parts import Problem, problems_of
from publish.sphinx.tree import html

from .boxes import boxes_of
from .panels import panel_of
from .places import Place
from .recorded import question_of, tasks_of

PARTS = "assets", "families", "contents"
HOW = "To answer here, press <em>Try it yourself</em>, and give one line at a time."


def setup(app: Sphinx) -> None:
    for part in PARTS:
        app.setup_extension(f"{__package__}.{part}")
    app.connect("doctree-read", add_places)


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
            places.append((page.notebook.cells[cell].id, outputs[output], panel))
    if not places:
        return
    data, address = pickle.dumps(pickles), f"practice/pages/{page.name}.pickle"
    (site / address).parent.mkdir(parents=True, exist_ok=True)
    (site / address).write_bytes(data)
    address += f"?v={hashlib.sha256(data).hexdigest()[:8]}"
    owners, posed = _owners(page), set[str]()
    for cell_id, shown, panel in places:
        place = Place("panel", panel | {"tasks": address})
        _put(place, shown, owners.get(cell_id), tree, posed)


def _put(
    place: Place,
    shown: nodes.Element,
    problem: Problem | None,
    tree: nodes.document,
    posed: set[str],
) -> None:
    """After what it stands for. `posed` gathers the exercises that have their panel."""
    if problem:
        label = problem.statement.label
        is_posed = place.data["isExercise"]
        # This asks for a derivation that only its solution shows, so it moves up.
        is_wanted = (
            problem.statement.title.startswith("Derive it") and label not in posed
        )
        place = place._replace(
            exercise=label, is_in_solution=not (is_posed or is_wanted)
        )
        if not place.is_in_solution and label not in posed:
            _exercise(tree, label).next_node(nodes.section).append(
                html(f"<p>{HOW}</p>")
            )
            posed.add(label)
        if is_wanted and not is_posed:
            place.data["standsAlone"] = True
            _exercise(tree, label).append(place.node())
            return
    shown.parent.insert(shown.parent.index(shown) + 1, place.node())


def _add_boxes(page: Page, tree: nodes.document) -> None:
    for problem in problems_of(page):
        question, label = question_of(problem), problem.statement.label
        if boxes := question and boxes_of(problem, question):
            _exercise(tree, label).append(Place("boxes", boxes, label).node())


def _owners(page: Page) -> dict[str, Problem]:
    """The exercise that each cell belongs to, by the cell's id."""
    return {
        cell.id: problem
        for problem in problems_of(page)
        for cell in [*problem.starters, *problem.solution]
        if isinstance(cell, NotebookNode)
    }


def _exercise(tree: nodes.document, label: str) -> nodes.Element:
    return next(x for x in tree.findall(nodes.Admonition) if x.get("label") == label)


def _of_kind(within: nodes.Element, kind: str) -> Iterator[nodes.Element]:
    return (x for x in within.findall(nodes.container) if x.get("nb_element") == kind)
