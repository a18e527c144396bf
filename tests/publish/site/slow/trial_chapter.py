"""A chapter to practise on, so that no edit to the book can outdate what tests type."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

LENGTH = """\
from pcalib.algebra import Exercise, Given, at_least, k, norm2, scalar, vector
from pcalib.algebra.settings import U, orthonormal_U

z, t = vector("z", k), scalar("t")
(
    Given(orthonormal_U)
    .start(norm2(U @ z))
    .equals(z.T @ U.T @ U @ z, why="a length is an inner product")
    .equals(z.T @ z, by=orthonormal_U)
)"""
BOUND = """\
mine = ...
bound = Exercise(Given(), at_least(t**2 + 2, 2 * t), stops=[2 * t + 1])
bound"""
SOLVED = """\
mine = (
    Given()
    .start(t**2 + 2)
    .at_least(2 * t + 1, gap=(t - 1) ** 2, why="drop a square")
    .at_least(2 * t, gap=1)
)
mine"""
CHECK = """\
from pcalib.checks import check

check(centre, [0.5, 2.5], hint="Add them up first.")"""
CELLS = [
    new_code_cell(LENGTH, metadata={"tags": ["derivation", "hide-input"]}),
    new_markdown_cell(":::{exercise} Derive it\n:label: ex-bound\nShow this.\n:::"),
    new_code_cell(BOUND, metadata={"tags": ["starter", "algebra", "hide-input"]}),
    new_markdown_cell(":::{solution-start} ex-bound\n:class: dropdown\n:::"),
    new_code_cell(SOLVED, metadata={"tags": ["algebra"]}),
    new_code_cell("bound.mark(mine)", metadata={"tags": ["check", "hide-input"]}),
    new_markdown_cell(":::{solution-end}\n:::"),
    new_markdown_cell(":::{exercise} By hand\n:label: ex-centre\nFind `centre`.\n:::"),
    new_code_cell("centre = [..., ...]", metadata={"tags": ["starter", "remove-cell"]}),
    new_markdown_cell(":::{solution-start} ex-centre\n:class: dropdown\n:::"),
    new_code_cell("centre = [0.5, 2.5]"),
    new_code_cell(CHECK, metadata={"tags": ["check", "hide-input"]}),
    new_markdown_cell(":::{solution-end}\n:::"),
]


def add_trial_chapter(root):
    notebook = nbformat.read(root / "book/03_three.ipynb", as_version=4)
    notebook.cells += CELLS
    nbformat.write(notebook, root / "book/03_three.ipynb")
