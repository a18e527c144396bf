"""Cuts a page into its parts: blocks of text, code cells and whole exercises."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from .myst import Block, blocks
from .pages import Page, tags_of

Item = Block | NotebookNode


@dataclass
class Problem:
    """An exercise, with all that belongs to it."""

    statement: Block
    starters: list[NotebookNode] = field(default_factory=list)
    solution: list[Item] = field(default_factory=list)
    checks: list[NotebookNode] = field(default_factory=list)


def parts_of(page: Page) -> Iterator[Item | Problem]:
    items = _items(page)
    for item in items:
        if not isinstance(item, Block):
            if stray := tags_of(item) & {"starter", "check"}:
                raise ValueError(f"A {stray.pop()} cell belongs in an exercise.")
            yield item
        elif item.kind.startswith("solution"):
            raise ValueError(f"A {item.kind} has no partner.")
        else:
            yield _problem(item, items) if item.kind == "exercise" else item


def problems_of(page: Page) -> list[Problem]:
    return [part for part in parts_of(page) if isinstance(part, Problem)]


def main_text(page: Page) -> list[Item]:
    """All that stands before the exercises."""
    items: list[Item] = []
    for part in parts_of(page):
        is_heading = isinstance(part, Block) and part.source == "## Exercises"
        if is_heading or isinstance(part, Problem):
            break
        items.append(part)
    return items


def _items(page: Page) -> Iterator[Item]:
    for cell in page.notebook.cells:
        if cell.cell_type == "raw":
            raise ValueError("A raw cell has no place in the book.")
        yield from blocks(cell.source) if cell.cell_type == "markdown" else [cell]


def _problem(statement: Block, items: Iterator[Item]) -> Problem:
    problem = Problem(statement)
    item = next(items, None)
    while isinstance(item, NotebookNode) and "starter" in tags_of(item):
        problem.starters.append(item)
        item = next(items, None)
    match item:
        case Block(kind="solution", title=statement.label):
            problem.solution += blocks(item.body)
        case Block(kind="solution-start", title=statement.label):
            _read_solution(problem, items)
        case _:
            raise ValueError(
                f"Only starters may stand between {statement.label} and its solution."
            )
    if len(problem.checks) != bool(problem.starters):
        raise ValueError(
            f"{statement.label} needs a starter and one check, or neither."
        )
    return problem


def _read_solution(problem: Problem, items: Iterator[Item]) -> None:
    for item in items:
        if not isinstance(item, Block):
            is_check = "check" in tags_of(item)
            (problem.checks if is_check else problem.solution).append(item)
        elif item.kind == "solution-end":
            return
        elif item.kind == "exercise":
            break
        else:
            problem.solution.append(item)
    raise ValueError(f"The solution-start of {problem.statement.label} has no partner.")
