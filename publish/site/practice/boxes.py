"""Describes the answer boxes of an exercise, from the `check` that its notebook ran."""

import ast
from typing import Any

import numpy as np

from pcalib.checks import Part, Question
from publish.source.code import statements
from publish.source.parts import Problem

MOST = 16  # boxes in one exercise


def boxes_of(problem: Problem, question: Question) -> dict[str, Any] | None:
    """None, unless the answer is a few real numbers that the reader gives by name."""
    blanks = _blanks(problem)
    names = _names(problem)
    values = [np.asarray(part.expected) for part in question.parts]
    is_plain = all(x.dtype.kind in "biuf" and x.ndim <= 2 and x.size for x in values)
    is_few = sum(x.size for x in values) <= MOST
    if not (is_plain and is_few and names and set(names) <= set(blanks)):
        return None
    answers = [
        _answer(name, part, blanks[name])
        for name, part in zip(names, question.parts, strict=True)
    ]
    return {
        "id": problem.statement.label,
        "answers": answers,
        "upToSign": bool(question.up_to_sign),
        "rtol": question.rtol,
        "atol": question.atol,
    }


def _answer(name: str, part: Part, comment: str) -> dict[str, Any]:
    value = np.asarray(part.expected)
    mistakes = [
        [advice, np.asarray(made, dtype=float).ravel().tolist()]
        for advice, made in part.mistakes.items()
        if _could_be_typed(made, value.shape)
    ]
    return {
        "name": name,
        "shape": value.shape,
        "isTruth": value.dtype.kind == "b",
        "labels": _labels(part.expected, comment),
        "expected": value.astype(float).ravel().tolist(),
        "hint": part.hint,
        "mistakes": mistakes,
    }


def _blanks(problem: Problem) -> dict[str, str]:
    """The names that the starter sets to `...`, each with the comment beside it."""
    code = statements("\n".join(cell.source for cell in problem.starters))
    return {
        name: x.source.partition("#")[2].strip()
        for x in code
        if x.is_blank and isinstance(x.node, ast.Assign)
        for name in x.names_set
    }


def _names(problem: Problem) -> list[str]:
    """The code that the check passes for each answer."""
    match ast.parse(problem.checks[0].source).body[-1]:
        case ast.Expr(ast.Call(args=[ast.Call(ast.Name("dict"), [], keywords), *_])):
            return [ast.unparse(x.value) for x in keywords]
        case ast.Expr(ast.Call(args=[ast.Dict(values=values), *_])):
            return [ast.unparse(x) for x in values]
        case ast.Expr(ast.Call(args=[answer, *_])):
            return [ast.unparse(answer)]
    return []


def _labels(expected: Any, comment: str) -> list[str]:
    """For each entry of a list: from the starter's comment, or from a table's index."""
    if np.ndim(expected) == 0:
        return [comment] if comment else []
    separator = ";" if ";" in comment else ","
    labels = [x.strip() for x in comment.split(separator)] if comment else []
    if len(labels) != np.size(expected) and hasattr(expected, "axes"):
        labels = [x for x in expected.axes[0] if isinstance(x, str)]
    return labels if np.shape(expected) == (len(labels),) else []


def _could_be_typed(mistake: Any, shape: tuple[int, ...]) -> bool:
    values = np.asarray(mistake, dtype=complex)  # None becomes NaN
    return values.shape == shape and np.isfinite(values).all() and not values.imag.any()
