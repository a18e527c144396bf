"""Fixtures for the tests that open the built book in a browser."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.browsers import browser  # noqa: F401
from tests.paths import ROOT
from tests.publish.site.slow.test_rebuilding import build
from tests.publish.site.slow.trial_chapter import add_trial_chapter
from tests.publish.trial_book import write_trial_book


@pytest.fixture(scope="session")
def site():
    folder = ROOT / "_build" / "html"
    if not (folder / "index.html").exists():
        pytest.fail("The book has not been built. Run `make book` first.")
    return folder


@pytest.fixture(scope="session")
def runtime(site):
    if not (site / "practice/runtime").exists():
        pytest.fail("The checker has not been built. Run `make checker` first.")
    return site / "practice/runtime"


@pytest.fixture(scope="session")
def trial(runtime, tmp_path_factory):
    """A small book, with the real checker."""
    root = write_trial_book(tmp_path_factory.mktemp("trial"))
    add_trial_chapter(root)
    assert (result := build(root)).returncode == 0, result.stderr
    shutil.copytree(runtime, root / "_build/html/practice/runtime")
    return root / "_build/html"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def addresses(site):
    """Where the book is: as files, and on a server, in a folder as on GitHub Pages."""
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        served = f"http://127.0.0.1:{server.server_port}/{site.name}"
        yield {"file": site.as_uri(), "served": served}
        server.shutdown()
