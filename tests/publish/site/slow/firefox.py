"""Drives Firefox by WebDriver BiDi. Playwright can drive only a Firefox of its own."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count

import pytest
from websocket import create_connection

PATIENCE = 90  # seconds
ENTER = "\ue007"
PREFERENCES = {
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "ui.prefersReducedMotion": 1,
    "security.fileuri.strict_origin_policy": True,  # as readers have it
}


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self.send("session.new", capabilities={})
        self.tab = self.new_tab()

    def send(self, method, **params):
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def new_tab(self):
        return self.send("browsingContext.create", type="tab")["context"]

    def turn_to(self, tab):
        self.tab = tab
        self.send("browsingContext.activate", context=tab)

    def go(self, url):
        self.send(
            "browsingContext.navigate", context=self.tab, url=url, wait="complete"
        )

    def until(self, expression):
        """Its value, once that is not false or missing."""
        deadline = time.monotonic() + PATIENCE
        asked = {"target": {"context": self.tab}, "awaitPromise": True}
        while time.monotonic() < deadline:
            reply = self.send("script.evaluate", expression=expression, **asked)
            if reply.get("result", {}).get("value"):
                return reply["result"]
            time.sleep(0.1)
        pytest.fail(f"{expression} gave {reply}")

    def find(self, selector, words=""):
        """The first such element that holds these words, in a field or as text."""
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        holds = f"x => (x.value || x.textContent).includes({json.dumps(words)})"
        return f"{every}.find({holds})"

    def see(self, selector, words=""):
        self.until(f"{self.find(selector, words)}?.checkVisibility()")

    def type(self, selector, keys, words=""):
        """Focus on an element, and press these keys."""
        self.see(selector, words)
        self.until(f"({self.find(selector, words)}.focus(), true)")
        moves = [
            {"type": way, "value": x} for x in keys for way in ("keyDown", "keyUp")
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": moves}
        self.send("input.performActions", context=self.tab, actions=[keyboard])

    def press(self, within, words):
        self.type(f"{within} button", ENTER, words)

    def download(self, folder, pattern):
        """The file, once it is there and is not empty."""
        deadline = time.monotonic() + PATIENCE
        while not (found := [x for x in folder.glob(pattern) if x.stat().st_size]):
            assert time.monotonic() < deadline, f"No {pattern} was saved."
            time.sleep(0.1)
        return found[0]

    def choose_file(self, path):
        field = {"sharedId": self.until(self.find("input[type=file]"))["sharedId"]}
        self.send("input.setFiles", context=self.tab, element=field, files=[str(path)])


@contextmanager
def firefox(home):
    """With a new profile in `home`, where downloads go too."""
    names = [os.environ.get("FIREFOX") or "firefox-esr", "firefox"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.fail("Install Firefox, or set FIREFOX to its path.")
    settings = PREFERENCES | {"browser.download.dir": str(home)}
    lines = [
        f"user_pref({json.dumps(x)}, {json.dumps(y)});" for x, y in settings.items()
    ]
    (home / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", home]
    command += ["--remote-debugging-port", "0"]
    log = home / "log"
    with (
        log.open("w") as stream,
        subprocess.Popen(command, stdout=stream, stderr=stream) as process,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while not (found := re.search(r"(ws://\S+)\s", log.read_text())):
                is_starting = process.poll() is None and time.monotonic() < deadline
                assert is_starting, log.read_text()
                time.sleep(0.1)
            options = {"suppress_origin": True, "timeout": PATIENCE}
            with closing(create_connection(f"{found[1]}/session", **options)) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
