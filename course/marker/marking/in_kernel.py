"""Runs one test in a student's kernel, out of reach of their other variables."""

import sys
from contextlib import redirect_stderr
from typing import Any
from unittest.mock import patch

from IPython.utils.capture import capture_output


def run_test(
    student: dict[str, Any], given: str, models: list[str], names: list[str], test: str
) -> None:
    """Test the student's `names`. `given` is the assignment's own code above the test,
    and `models` are its answers to the other problems.
    """

    def prepared() -> dict[str, Any]:
        scope: dict[str, Any] = {}
        with capture_output():
            exec(given, scope)
        return scope

    def attempt() -> None:
        scope = prepared() | {name: student[name] for name in names if name in student}
        # nbgrader gives no marks to a test that prints a warning.
        with redirect_stderr(sys.stdout):
            exec(test, scope)

    try:
        attempt()
    except Exception as failure:
        # The mistake may lie in another answer that this one calls.
        before = prepared()
        scope = dict(before)
        try:
            for model in filter(lambda model: model.startswith("def "), models):
                exec(model, scope)
            with patch.dict(student, {x: scope[x] for x in scope.keys() - before}):
                attempt()
        except Exception:
            raise failure from None
