"""Makes the student's notebook, and the model, from an assignment's source."""

import ast
from textwrap import indent

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course.marking.source import Assignment, Derivation, Function, role
from pcalib.coursework.cells import PLACEHOLDER, first_formula
from pcalib.coursework.questions import Questions
from toolbox.wheel import wheel_name

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
BEFORE = """\
**Before you start.** You need Python 3.11 or later. Keep the file `{wheel}` in this
notebook's folder (in Colab, upload it). Run this line once, in a cell of its own, and
restart the kernel:

```
%pip install "./{wheel}[book]"
```

**Put your answer in place of each `...`,** and run the test below it.

- **A function** is tried on an example that you can see, and then on other tables. Its
  results on those are stored in this notebook, and they are what is marked. So do not
  clear the outputs.
- **A derivation** is typed one step to a line, as in `= u^T S u`. Any route of small
  true steps earns all the marks, and part of one earns some. Copying the question, or
  leaping to its end, earns nothing. Its test tells you what the marker will say."""
SET_UP = """\
# Set-up: run this first
# @title Set-up: run this first
from pcalib.coursework import Coursework

coursework = Coursework("{assignment}", "{release}", "{packed}")"""
AFTER = """\
## Before you hand in

1. Restart the kernel, and run all the cells.
2. Save the notebook.
3. Run the cell below once more. It says whether the saved file is complete, and its
   results current. Keep it as the last cell."""


def notebook(assignment: Assignment, asked: Questions, answered: bool) -> NotebookNode:
    cells: list[NotebookNode] = []
    problems = iter(assignment.problems)
    for cell in assignment.cells:
        if role(cell) == "markdown":
            cells.append(new_markdown_cell(_with_marks(cell.source, assignment)))
        elif role(cell) == "code":
            cells.append(_code(cell.source))
        elif role(cell) == "answer":
            problem = next(problems)
            source = cell.source if answered else _starter(problem, cell.source)
            cells += _answer_cells(problem, source)
        elif role(cell) == "test" and isinstance(problem, Function):
            cells[-1] = _test(problem, cell.source)
    after_title = int(cells[0].cell_type == "markdown")
    cells[after_title:after_title] = _opening(asked)
    cells += [new_markdown_cell(AFTER), _code("coursework.finish()")]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _opening(asked: Questions) -> list[NotebookNode]:
    set_up = SET_UP.format(
        assignment=asked.assignment, release=asked.release, packed=asked.packed()
    )
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}
    return [
        new_markdown_cell(BEFORE.format(wheel=wheel_name())),
        new_code_cell(set_up, metadata=folded),
    ]


def _with_marks(text: str, assignment: Assignment) -> str:
    marks = {f"## {one.title}": one.marks for one in assignment.problems}
    lines = [
        f"{line} (marks: {marks[line]:g})" if line in marks else line
        for line in text.splitlines()
    ]
    return "\n".join(lines)


def _code(source: str) -> NotebookNode:
    """With this tag, JupyterLab's Run All goes on past an error."""
    return new_code_cell(source, metadata={"tags": ["raises-exception"]})


def _answer_cells(problem: Function | Derivation, source: str) -> list[NotebookNode]:
    if isinstance(problem, Function):
        return [_code(source), _test(problem, f"assert callable({problem.name})")]
    posed = f"The checker is told this:\n\n```text\n{problem.task}\n```"
    check = f'coursework.check("{problem.name}")'
    return [new_markdown_cell(posed), _code(source), _code(check)]


def _test(problem: Function, example: str) -> NotebookNode:
    opening = f'with coursework.testing("{problem.name}"):'
    return _code(f"{opening}\n{indent(example, '    ')}")


def _starter(problem: Function | Derivation, model: str) -> str:
    if isinstance(problem, Derivation):
        first_line = first_formula(problem.model.strip())
        return f'{problem.name} = r"""\n{first_line}\n{PLACEHOLDER}\n"""'
    definition = ast.parse(model).body[-1]
    assert isinstance(definition, ast.FunctionDef)
    parameters = ast.unparse(definition.args)
    return f"def {problem.name}({parameters}):\n    ...  # your answer"
