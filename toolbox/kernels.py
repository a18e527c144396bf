"""Runs notebooks, in kernels that nobody else on the machine can listen to."""

import asyncio
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from toolbox import ROOT

# CurveZMQ, with fresh keys for each kernel. Every wheel of pyzmq has it.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"
# Notebooks run side by side, so each gets one thread for its linear algebra.
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
PATIENCE = 300  # seconds, for one cell


class PrivateKernel(KernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(transport_encryption=ENCRYPTION, **options)

    def start_kernel(self, **options: Any) -> None:
        extensions = [*options.pop("extra_arguments", []), "--ext=toolbox.garbage"]
        variables = os.environ | ONE_THREAD | {"PYTHONPATH": str(ROOT)}
        super().start_kernel(extra_arguments=extensions, env=variables, **options)


def run(
    notebook: NotebookNode,
    folder: Path,
    extensions: Sequence[str] = (),
    allow_errors: bool = False,
) -> None:
    """Fill in the outputs. A cell that fails raises nbclient's `CellExecutionError`."""
    client = NotebookClient(
        notebook,
        kernel_manager_class=PrivateKernel,
        extra_arguments=[f"--ext={name}" for name in extensions],
        allow_errors=allow_errors,
        coalesce_streams=True,
        record_timing=False,
        timeout=PATIENCE,
        # Left to close its own sockets, a busy kernel may print an error as it goes.
        shutdown_kernel="immediate",
    )
    # ZeroMQ warns of the loop that Windows would choose.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(client.async_execute(cwd=str(folder)))
