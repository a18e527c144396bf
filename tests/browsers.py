"""Chromium and JupyterLab, for the slow tests."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from toolbox.kernels import ENCRYPTION

# The first has no windows, and is the quickest.
BROWSER_NAMES = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
]
UNFOLD = """() => {
    document.querySelectorAll("article details").forEach(part => part.open = true);
    document.querySelectorAll(".toggle-hidden button.toggle-button")
        .forEach(button => button.click());
}"""


def launch_browser(playwright):
    """Start the browser that CHROMIUM names, or else the one on the PATH."""
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSER_NAMES
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.exit(
            f"No browser found (tried {', '.join(names)}). "
            "Install Chromium, or set CHROMIUM to its path."
        )
    return playwright.chromium.launch(
        executable_path=program, args=["--disable-background-networking"]
    )


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        yield browser
        browser.close()


@contextmanager
def jupyterlab(folder, home, **variables):
    """Trust and serve a folder, as make does, but with settings of our own."""
    env = os.environ | {"JUPYTER_DATA_DIR": str(home), "JUPYTER_CONFIG_DIR": str(home)}
    trust = [sys.executable, "-m", "jupyter", "trust", *folder.glob("*.ipynb")]
    subprocess.run(trust, env=env, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token, log = secrets.token_hex(), home / "log"
    lab = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    offline = ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    offline += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    lab += [f"--MappingKernelManager.transport_encryption={ENCRYPTION}"]
    with (
        log.open("w") as stream,
        subprocess.Popen(
            [*lab, *offline, "--ip=127.0.0.1", f"--port={port}", "--log-level=INFO"],
            cwd=folder,
            env=env | variables | {"JUPYTER_TOKEN": token},
            stderr=stream,
        ) as process,
    ):
        try:
            while "is running at" not in log.read_text():
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.2)
            yield f"http://127.0.0.1:{port}/{{}}?token={token}"
        finally:
            process.terminate()


@pytest.fixture
def outside():
    """The requests that were meant for another machine."""
    return []


@pytest.fixture
def page(browser, outside):
    """A screen without the internet."""

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        yield context.new_page()
