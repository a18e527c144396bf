"""Serves the built book to this computer alone."""

import sys
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    class Handler(SimpleHTTPRequestHandler):
        # Windows may call a script plain text, and a worker then refuses it.
        extensions_map = {".js": "text/javascript"}

        def __init__(self, *args: Any) -> None:
            super().__init__(*args, directory=folder)

        def end_headers(self) -> None:
            self.send_header("Cache-Control", "no-cache")  # the book may be rebuilt
            super().end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)


def serve_until_stopped(folder: Path, port: int) -> None:
    try:
        server = server_for(folder, port)
    except OSError as error:
        sys.exit(
            f"Port {port}: {error.strerror}. Try `make serve PORT={port + 1}`, "
            f"or `python -m publish serve --port {port + 1}`."
        )
    address = f"http://127.0.0.1:{port}/"
    print(f"The book is at {address} until you press Ctrl+C.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
