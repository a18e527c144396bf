"""Reads the code of an exercise: which statements are the reader's to complete."""

import ast
import re
from typing import NamedTuple


class Statement(NamedTuple):
    source: str  # with any comment at its end
    node: ast.stmt

    @property
    def is_blank(self) -> bool:
        """Whether it leaves a `...` for the reader to replace."""
        constants = [x for x in ast.walk(self.node) if isinstance(x, ast.Constant)]
        return any(constant.value is ... for constant in constants)

    @property
    def names_set(self) -> list[str]:
        if isinstance(self.node, ast.FunctionDef):
            return [self.node.name]
        if isinstance(self.node, ast.Import | ast.ImportFrom):
            return [alias.asname or alias.name for alias in self.node.names]
        names = [x for x in ast.walk(self.node) if isinstance(x, ast.Name)]
        return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def statements(code: str) -> list[Statement]:
    lines = code.split("\n")
    return [
        Statement("\n".join(lines[node.lineno - 1 : node.end_lineno]), node)
        for node in ast.parse(code).body
    ]


def words_in(text: str) -> set[str]:
    """Every word that could be a name, and is not an attribute."""
    return set(re.findall(r"(?<![.\w])[^\W\d]\w*", text))
