"""The cell magic %%derive."""

import re
import sys
from typing import Any

from ..derivations.derivation import Derivation
from ..expressions.errors import IllFormed
from .reading import derive


def load_ipython_extension(shell: Any) -> None:
    """`%%derive NAME using A, B` keeps the result as NAME. Both parts are optional."""

    def magic(heading: str, cell: str) -> Derivation:
        name, _, earlier = f" {heading} ".partition(" using ")
        name, used = name.strip(), re.findall(r"[^\s,]+", earlier)
        if name and not name.isidentifier():
            raise IllFormed(
                "The first line is “%%derive NAME using A, B”, or part of it."
            )
        for other in used:
            if other not in shell.user_ns:
                raise IllFormed(f"Nothing is called {other} yet: run its cell first.")
        # A result that no longer holds must not outlive the cell that made it.
        using = [shell.user_ns[other] for other in used]
        if isinstance(shell.user_ns.get(name), Derivation):
            del shell.user_ns[name]
        result = derive(cell, using)
        if name:
            shell.user_ns[name] = result
        return result

    shell.register_magic_function(magic, "cell", "derive")


def offer_magic() -> None:
    """In a notebook, importing the checker is enough."""
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        load_ipython_extension(shell)
