"""The cells of one exercise: its set-up, the answer, the check and the solution.

The set-up and the check each carry all the code of the chapter's text, for
`pcalib.workbook` to run. So neither depends on the cells that a reader has run, or the
names they have used. Such code stands on one line, since VS Code folds no cell.
"""

import builtins
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from publish.source.code import statements, words_in
from publish.source.myst import Block, code_spans
from publish.source.pages import figure_of, tags_of
from publish.source.parts import Problem
from publish.source.plain import Plain, folded, one_line, picture

from .cells import FOLDED, folded_cell, portable_outputs

SET_UP = """\
import pcalib.workbook

pcalib.workbook.set_up(
    uses={uses!r},
    task={task!r},
    chapter={chapter!r},
)"""
CHECK = """\
import pcalib.workbook

pcalib.workbook.mark(
    answers={answers!r},
    check={check!r},
    task={task!r},
    chapter={chapter!r},
)"""
GOES_ON = "raises-exception"  # Run All does not stop at a cell with this tag


def working_cells(
    problem: Problem, name: str, chapter: Sequence[str]
) -> Iterator[NotebookNode]:
    """`chapter` is the code that stands before the exercise, outside the others."""
    if not problem.starters:
        return
    task, own = _task_and_answer(problem)
    if not any(statement.is_blank for statement in statements(own)):
        raise ValueError(f"The starter of {name} must set an answer to `...`.")

    earlier = "\n".join(chapter)
    uses = sorted(_names_in_use(problem) & (words_in(earlier) | set(dir(builtins))))
    code = SET_UP.format(uses=uses, task=task, chapter=earlier)
    set_up = folded_cell(f"Run this before you answer {name}", code, "set-up")
    answer = new_code_cell(own, metadata={"tags": ["starter", GOES_ON]})
    for starter in problem.starters:
        (set_up if task else answer).outputs += portable_outputs(starter)
    yield set_up
    yield answer

    check = problem.checks[0].source
    names = {name for statement in statements(own) for name in statement.names_set}
    answers = sorted(names & words_in(check))
    code = CHECK.format(answers=answers, check=check, task=task, chapter=earlier)
    yield folded_cell("Run this to check your answer", code, "check", GOES_ON)


def solution_text(problem: Problem, name: str, plain: Plain) -> str:
    """The solution as folded text, which can be read and copied but never run."""
    pieces = [
        plain.block(item) if isinstance(item, Block) else _cell_text(item, plain)
        for item in problem.solution
    ]
    return folded(f"Solution to {name}", "\n\n".join(filter(None, pieces)))


def _task_and_answer(problem: Problem) -> tuple[str, str]:
    """In a derivation only the blanks are the reader's, and the rest poses the task."""
    code = "\n".join(cell.source for cell in problem.starters)
    if not any("algebra" in tags_of(cell) for cell in problem.starters):
        return "", code
    task = [x.source for x in statements(code) if not x.is_blank]
    blanks = [x.source for x in statements(code) if x.is_blank]
    return "\n".join(task), "\n".join(blanks)


def _names_in_use(problem: Problem) -> set[str]:
    """All that the question names, or that its starter or its solution may read."""
    solution = [item for item in problem.solution if not isinstance(item, Block)]
    code = [cell.source for cell in [*problem.starters, *solution]]
    code += code_spans(problem.statement.body)
    return words_in("\n".join(code)) | {"np", "plt", "pcalib", "datasets"}


def _cell_text(cell: NotebookNode, plain: Plain) -> str:
    tags = tags_of(cell)
    if "remove-cell" in tags:
        return ""
    code = f"```python\n{cell.source}\n```"
    outputs = [_output_text(output, cell) for output in cell.outputs]
    if figure := figure_of(cell):
        outputs.append(plain.caption(figure))
    pieces = [*outputs, folded("Code", code)] if tags & FOLDED else [code, *outputs]
    return "\n\n".join(pieces)


def _output_text(output: NotebookNode, cell: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/latex" in data:
        return f"$${one_line(data['text/latex'].strip('$'))}$$"
    if "image/png" in data:
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        return picture(data["image/png"], alt)
    text = output.get("text") or data["text/plain"]
    return data.get("text/markdown") or f"```text\n{text.rstrip()}\n```"
