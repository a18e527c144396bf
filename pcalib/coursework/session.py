"""What an assignment's test cells call."""

import ast
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pcalib.coursework.calling import names_used, result_of
from pcalib.coursework.cells import (
    cells_setting,
    fingerprint,
    is_starter,
    last_version,
    typed_lines,
)
from pcalib.coursework.questions import Questions
from pcalib.coursework.saved import Saved, Unreadable
from pcalib.coursework.stored import Stored
from pcalib.markup import text_in_html

NOT_YET = "Not yet."
BLANK = "Not answered yet."


class Coursework:
    """No wrong answer raises, since Run All must reach the last cell."""

    def __init__(self, assignment: str, release: str, packed: str) -> None:
        from IPython.core.getipython import get_ipython

        self._questions = Questions.unpacked(packed)
        self._shell: Any = get_ipython()
        if self._shell is None:
            raise RuntimeError("Open this as a notebook, in which results are stored.")
        self._release = self._questions.assignment, self._questions.release
        if self._release != (assignment, release):
            raise ValueError("This cell was changed. Copy it from the original file.")

    @contextmanager
    def testing(self, name: str) -> Iterator[None]:
        """Run a function's example, and then store its results for the marker."""
        try:
            yield
        except Exception as error:
            said = f"{NOT_YET} {_explained(error)}"
        else:
            said = "The example is right."
        if not self._why_not_stored(name):
            print(said)
        self._store(name)

    def check(self, name: str) -> None:
        """Say of a derivation what the marker will."""
        print(self._judged(name))

    def finish(self) -> None:
        """Store every function's results again, and look at the saved file."""
        for name in self._questions.names:
            if name in self._questions.calls:
                self._store(name)
            else:
                said = self._judged(name)
                brief = "Not finished. Its test says why."
                _show(f"{name}: {brief if said.startswith(NOT_YET) else said}")
        for said in self._about_saved_files():
            _show(said, f"<p><strong>{text_in_html(said)}</strong></p>")

    @property
    def _history(self) -> list[str]:
        return self._shell.history_manager.input_hist_raw

    def _judged(self, name: str) -> str:
        from pcalib.algebra import exercise

        cell = last_version(name, self._history)
        if not cell:
            return BLANK
        lines = typed_lines(name, cell)
        if lines is None:
            return f'{NOT_YET} Type your lines between {name} = r""" and """.'
        grade = exercise(self._questions.tasks[name]).grade(lines)
        return "Correct." if grade.share == 1 else f"{NOT_YET} {grade.reason}"

    def _why_not_stored(self, name: str) -> str:
        if not last_version(name, self._history):
            return BLANK
        if is_starter(name, cells_setting(name, self._history)[-1]):
            return "Not stored: its empty starter was run after your answer."
        return ""

    def _store(self, name: str) -> None:
        if reason := self._why_not_stored(name):
            _show(f"{name}: {reason}")
            return
        used = sorted(names_used(name, self._shell.user_global_ns))
        code = {one: fingerprint(last_version(one, self._history)) for one in used}
        results = self._results(name)
        said = f"{name}: Stored for marking, right or wrong: {len(results)} results."
        if failures := [result for result in results if isinstance(result, str)]:
            said += f" It failed on {len(failures)} of them. {failures[0]}"
        stored = Stored(*self._release, name, time.time(), code, results)
        _show(said, stored.as_html(said))

    def _results(self, name: str) -> list[Any]:
        from IPython.utils.capture import capture_output

        calls = self._questions.calls[name]
        try:
            ast.parse(self._shell.transform_cell(last_version(name, self._history)))
        except SyntaxError:  # the kernel may still hold an earlier version
            return ["Its cell has a syntax error."] * len(calls)
        function = self._shell.user_ns.get(name)
        if not callable(function):
            return [f"{name} is not a function."] * len(calls)
        with capture_output():
            return [result_of(function, call) for call in calls]

    def _about_saved_files(self) -> list[str]:
        said = []
        for path in sorted(Path().glob("*.ipynb")):
            with suppress(OSError, Unreadable), path.open("rb") as file:
                saved = Saved.read(file)
                if saved.is_for(self._questions):
                    said.append(f"As last saved, {path.name} {self._state(saved)}")
        return said or [
            "No saved copy is in this folder, as is usual in Colab. After any change, "
            "restart and run all the cells. Then download the notebook."
        ]

    def _state(self, saved: Saved) -> str:
        answers = saved.answers(self._questions)
        again = "Save it, and run this cell again."
        if doubts := [answer.doubt for answer in answers.values() if answer.doubt]:
            cure = "If you still see this, restart and run all the cells first."
            return f"is NOT ready. {' '.join(dict.fromkeys(doubts))} {again} {cure}"
        if self._lags(saved):
            return f"does NOT hold the answers that you last ran. {again}"
        if blank := [name for name, answer in answers.items() if not answer.text]:
            return f"can be marked, but has no answer for {', '.join(blank)}."
        return "is complete, and its results are current. Hand in that file."

    def _lags(self, saved: Saved) -> bool:
        return any(
            fingerprint(last_version(name, saved.cells))
            != fingerprint(last_version(name, self._history))
            for name in self._questions.names
            if last_version(name, self._history)
        )


def _explained(error: Exception) -> str:
    if isinstance(error, AssertionError):
        return str(error)
    line = traceback.extract_tb(error.__traceback__)[-1].line
    return f"{type(error).__name__}: {error}\nIt came from: {line}"


def _show(said: str, html: str = "") -> None:
    from IPython.display import display

    html = html or f"<p>{text_in_html(said)}</p>"
    display({"text/plain": said, "text/html": html}, raw=True)
