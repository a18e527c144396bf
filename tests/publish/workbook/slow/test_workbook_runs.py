"""Each notebook runs blank, and each exercise works whatever the reader did before."""

from itertools import pairwise

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from publish.source.code import statements, words_in
from publish.source.myst import Block
from publish.source.pages import read_pages, tags_of
from publish.source.parts import Problem, parts_of
from publish.workbook.notebooks import Edition, plain_notebook
from toolbox import kernels

PAGES = [page for page in read_pages() if page.is_runnable]

# These run in the notebook's kernel.
HELPERS = """
def _spoiled(answer):
    import numbers, numpy
    from builtins import bool, dict, list, str, tuple
    match answer:
        case str():  # a derivation, which now stops after its first step
            first, second, *_ = answer.strip().splitlines()
            return first if "=" in first else f"{first}\\n{second}"
        case bool() | numpy.bool_():
            return not answer
        case numbers.Real() if answer == -1:  # the last line would leave it as it is
            return 0
        case list() | tuple():
            return [_spoiled(part) for part in answer]
        case dict():
            return dict(list(answer.items())[:-1])
    if callable(answer):
        return lambda *args, **options: _spoiled(answer(*args, **options))
    return 2 * answer + 1

def _is_truth(answer):
    import numpy
    from builtins import all, bool, isinstance
    entries = numpy.asarray(answer, dtype="object").flat
    return all(isinstance(x, bool | numpy.bool_) for x in entries)

def _reuse_every_name(but=()):
    names = {*globals(), "n", "d", "xbar"} - {"In", "Out", *but}
    globals().update({name: 60 for name in names if name[0] != "_"})
"""


def said(cell):
    """What the reader sees."""
    return "\n".join(
        "\n".join(output.get("traceback", []))
        or output.get("text")
        or output.data["text/plain"]
        for output in cell.outputs
    ).strip()


def error(cell):
    return next((output.ename for output in cell.outputs if "ename" in output), None)


def attempts(problem, set_up, starter, check):
    """The cells of a reader who answers rightly, and then wrongly in each way."""
    own = statements(starter.source)
    blanks = sorted(name for x in own if x.is_blank for name in x.names_set)
    yield new_code_cell("_reuse_every_name()")
    yield new_code_cell(set_up.source, metadata={"says": said(set_up)})
    yield new_code_cell(starter.source)
    yield new_code_cell(check.source, metadata={"says": "Not answered yet."})
    is_random = False
    for cell in problem.solution:
        if not isinstance(cell, Block):
            is_random |= "rng" in words_in(cell.source)
            is_exact = not (is_random or "nbval-ignore-output" in tags_of(cell))
            yield new_code_cell(
                cell.source, metadata={"says": said(cell)} if is_exact else {}
            )
    yield new_code_cell(check.source, metadata={"says": "Correct."})
    for name in blanks:
        yield new_code_cell(f"_right = {name}\n{name} = _spoiled({name})")
        yield new_code_cell("_is_truth(_right)")
        blamed = name if len(blanks) > 1 else ""
        yield new_code_cell(check.source, metadata={"blames": blamed})
        yield new_code_cell(f"{name} = _right")
    # An answer that is a function may call the chapter's functions.
    kept = {name for x in own for name in x.names_set}
    if "def " not in starter.source:
        yield new_code_cell(f"_reuse_every_name(but={kept})")
        yield new_code_cell(check.source, metadata={"says": "Correct."})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_blank_then_right_then_wrong(page, labels, tmp_path):
    cells = plain_notebook(page, labels, "pcalib.whl", Edition.OWN_COPY).cells
    problems = [x for x in parts_of(page) if isinstance(x, Problem) and x.checks]
    tags = "set-up", "starter", "check"
    working = [[cell for cell in cells if tag in tags_of(cell)] for tag in tags]
    for set_up in working[0]:  # It shows nothing but a derivation's task.
        assert all("text/latex" in output.data for output in set_up.outputs)
        set_up.metadata["says"] = said(set_up)
    for check in working[2]:
        check.metadata["says"] = "Not answered yet."
    notebook = new_notebook()
    notebook.cells = [*cells, new_code_cell(HELPERS)]
    for exercise in zip(problems, *working, strict=True):
        notebook.cells += attempts(*exercise)
    kernels.run(notebook, tmp_path, allow_errors=True)

    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for above, cell in pairwise([None, *code]):
        context = f"{cell.source}\n{said(cell)}"
        assert not error(cell), context  # or VS Code and Colab would stop Run All
        if "blames" in cell.metadata:
            assert cell.outputs[0].get("name") == "stdout", context
            assert "\n" not in said(cell), f"more than a hint: {context}"
            # To name a wrong true-or-false answer would be to give the right one.
            is_named = said(above) == "False" or not cell.metadata.blames
            assert said(cell).startswith(cell.metadata.blames) == is_named, context
        else:
            assert said(cell) == cell.metadata.get("says", said(cell)), context
            assert not any("tex2jax_process" in str(output) for output in cell.outputs)
