"""Resolves {numref} without loading the page that it points to, time and again.

Sphinx unpickles that whole page for each link, which would be a third of its time.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment


class RememberingEnvironment:
    """An environment whose pages are shared between callers, who must only read."""

    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.get_doctree: Callable[[str], nodes.document] = cache(env.get_doctree)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.env, name)


class RememberingDomain(StandardDomain):
    """Links are resolved once every page is read, so what is remembered stays true."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env)
        self.remembering: Any = RememberingEnvironment(env)

    def resolve_xref(self, env: BuildEnvironment, *link: Any) -> nodes.Element | None:
        return super().resolve_xref(self.remembering, *link)


def setup(app: Sphinx) -> None:
    app.add_domain(RememberingDomain, override=True)
