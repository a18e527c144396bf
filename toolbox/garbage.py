"""Looks for garbage less often, in a build, in the tests and in their kernels.

At Python's usual rate, that takes half of Sphinx's time, and 2 s of each notebook's.
"""

import atexit
import gc


def collect_rarely() -> None:
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def load_ipython_extension(shell: object) -> None:
    collect_rarely()
