"""Runs in a deck's kernel, so that any cell can be run again during a lecture.

A deck draws on several chapters, which use the same names for different things. So
each cell starts from the names that the cell before it left, whatever has run since.
"""

import re
from copy import deepcopy
from typing import Any

from IPython.core.interactiveshell import (
    ExecutionInfo,
    ExecutionResult,
    InteractiveShell,
)
from IPython.display import display
from matplotlib_inline.backend_inline import set_matplotlib_formats
from numpy.random import Generator

from pcalib.algebra.page import Shown
from pcalib.algebra.printing.as_html import as_html
from pcalib.algebra.printing.contents import Showable

# The notes window previews the deck in frames, and the deck follows them. RISE sends
# each new frame to the first slide, so a frame keeps quiet until that is over, and then
# asks the deck where it is.
KEEP_PLACE = """<script>
if (location.search.includes("receiver")) {
  const notes = window.parent;
  window.parent = window;
  document.addEventListener("ready", () => setTimeout(() => {
    window.parent = notes;
    notes.opener.postMessage('{"namespace":"reveal-notes","type":"connected"}', "*");
  }, 500));
}
</script>"""

_left_by_cell: dict[int, dict[str, Any]] = {}


def load_ipython_extension(shell: InteractiveShell) -> None:
    def rewind(info: ExecutionInfo) -> None:
        if number := _number(info):
            shell.user_ns.update(_copy(_left_by_cell.get(number - 1, {})))

    def remember(result: ExecutionResult) -> None:
        if number := _number(result.info):
            _left_by_cell[number] = _copy(shell.user_ns)

    shell.events.register("pre_run_cell", rewind)
    shell.events.register("post_run_cell", remember)
    assert shell.display_formatter
    formatters = shell.display_formatter.formatters
    html, latex = formatters["text/html"], formatters["text/latex"]
    html.for_type(Shown, lambda shown: stepwise(shown) if Shown.use_html else None)
    latex.for_type(Shown, Shown.latex)
    set_matplotlib_formats("retina")
    display({"text/html": KEEP_PLACE}, raw=True)


def stepwise(shown: Showable) -> str:
    """Set a derivation for a slide, where each new line waits for a key press.

    The audience has seen no setting, so all the small print shows. And a slide is wide
    and short, so the limits of a sum go beside it.
    """
    return as_html(shown, in_full=True, low=True, later="fragment")


def _number(info: ExecutionInfo | None) -> int | None:
    """The cell's place among the deck's code. One that a lecturer adds has none."""
    match = re.fullmatch(r"code-(\d+)", info and info.cell_id or "")
    return int(match[1]) if match else None


def _copy(names: dict[str, Any]) -> dict[str, Any]:
    # A generator is copied, so that a cell draws the same numbers every time.
    return {
        name: deepcopy(value) if isinstance(value, Generator) else value
        for name, value in names.items()
        if not name.startswith("_")
    }
