"""The code cells of a plain notebook, and those that get it going."""

from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from publish.source.pages import figure_of, tags_of
from publish.source.plain import folded

FOLDED = {"hide-input", "hide-cell", "remove-input", "remove-cell"}
INSTALL = """\
This notebook needs Python 3.11 or later and the book's library, which comes with it as
the file `{wheel}`. Keep that file in the notebook's folder (in Colab, upload it). Run
this line once, in a cell of its own, and restart the kernel:

```
%pip install "./{wheel}[book]"
```"""
SETUP = """\
from pcalib.algebra import prefer_latex

# VS Code and Colab typeset no mathematics inside HTML.
prefer_latex()"""


def setup_cells(wheel: str, may_be_installed: bool = False) -> list[NotebookNode]:
    install = INSTALL.format(wheel=wheel)
    if may_be_installed:
        install = folded("Not opened with “make lab”? Install this first", install)
    else:
        install = f"**Before you start.** {install}"
    return [new_markdown_cell(install), folded_cell("Set-up: run this first", SETUP)]


def folded_cell(title: str, code: str, *tags: str) -> NotebookNode:
    # In place of the code, JupyterLab shows the first line, and Colab the "@title".
    metadata = {"jupyter": {"source_hidden": True}, "cellView": "form", "tags": [*tags]}
    return new_code_cell(f"# {title}\n# @title {title}\n{code}", metadata=metadata)


def copy_of(original: NotebookNode) -> NotebookNode:
    """A cell with its outputs, folded as it is on the site."""
    tags = tags_of(original)
    cell = new_code_cell(original.source)
    if tags & FOLDED:
        cell = folded_cell(_purpose(original), original.source)
    if tags & {"hide-cell", "remove-cell"}:
        cell.metadata.jupyter["outputs_hidden"] = cell.metadata["collapsed"] = True
    cell.outputs = portable_outputs(original)
    return cell


def portable_outputs(cell: NotebookNode) -> list[NotebookNode]:
    """Its outputs as they are after `prefer_latex`."""
    outputs = deepcopy(cell.outputs)
    for output in outputs:
        if "text/latex" in output.get("data", {}):
            output.data.pop("text/html", None)
        if "execution_count" in output:
            output.execution_count = None
    return outputs


def _purpose(cell: NotebookNode) -> str:
    if "derivation" in tags_of(cell):
        return "Derivation"
    return "Draw the figure" if figure_of(cell) else "Code"
