"""Sets up and checks the exercises of the workbook. Its folded cells call this.

An exercise starts where the chapter's text ends. So all the code of that text is run,
unseen and under names of its own, once in each kernel.
"""

import ast
import builtins
import io
import warnings
from collections.abc import Collection, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import cache
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.utils.capture import capture_output
from matplotlib.artist import Artist

Names = dict[str, Any]


class Chapter:
    """The names that a chapter's code leaves behind."""

    def __init__(self, code: str) -> None:
        self.names: Names = {"__name__": "__main__"}  # its functions see these
        with _unseen():
            exec(code, self.names)
        self.as_left = dict(self.names)
        del self.as_left["__builtins__"]

    def afresh(self) -> Names:
        """Undo whatever an exercise has changed, in place or by name."""
        self.names.clear()
        self.names.update({name: _copy(x) for name, x in self.as_left.items()})
        return self.names


_chapter = cache(Chapter)


def set_up(*, uses: Collection[str], task: str, chapter: str) -> Any:
    """Give the reader the chapter's names, and return what the `task` shows.

    Those that the exercise `uses` are replaced. The reader's other names are left.
    """
    own = _readers_names()
    names = _chapter(chapter).afresh()
    before = dict(names)
    shown = _value_of(task, names)
    posed = {name for name in names if names[name] is not before.get(name)}
    for name in own.keys() & vars(builtins).keys() & set(uses):
        del own[name]  # such as a reader's own `sum`
    for name, value in names.items():
        if name in uses or name in posed or name not in own:
            own[name] = value
    return shown


def mark(*, answers: Collection[str], check: str, task: str, chapter: str) -> Any:
    """Return the verdict, or print a hint. It raises none, so Run All goes on."""
    own = _readers_names()
    if missing := sorted(set(answers) - own.keys()):
        print(f"Not answered yet. Run the cell that sets {' and '.join(missing)}.")
        return None
    names = _chapter(chapter).afresh()
    _value_of(task, names)
    names.update({name: own[name] for name in answers})
    try:
        return _value_of(check, names)
    except Exception as error:
        if not hasattr(error, "_render_traceback_"):  # a fault in the reader's code
            raise
        print(error)
        return None


def _readers_names() -> Names:
    shell = get_ipython()
    if shell is None:
        raise RuntimeError("The workbook's exercises run in a notebook.")
    return shell.user_ns


def _value_of(code: str, names: Names) -> Any:
    """Run code as a cell does: its value is that of its last line."""
    tree = ast.parse(code)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(code, names)
        return None
    tree.body.pop()
    exec(compile(tree, "<exercise>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<exercise>", "eval"), names)


@contextmanager
def _unseen() -> Iterator[None]:
    """Nothing is printed, drawn or left on the disk."""
    nowhere, open_before = io.StringIO(), set(plt.get_fignums())
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        chdir(scratch),
        capture_output(),
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
        warnings.catch_warnings(action="ignore"),
        patch.object(plt, "show", lambda: _close_all_but(open_before)),
    ):
        yield
        _close_all_but(open_before)


def _close_all_but(kept: set[int]) -> None:
    for number in set(plt.get_fignums()) - kept:
        plt.close(number)


def _copy(value: Any) -> Any:
    """Of data. A module or a part of a plot is not worth copying, or cannot be."""
    sample = value
    if isinstance(value, np.ndarray) and value.size:  # perhaps a grid of plots
        sample = value.flat[0]
    if isinstance(sample, ModuleType | Artist):
        return value
    try:
        return deepcopy(value)
    except TypeError:
        return value
