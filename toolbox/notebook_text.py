"""Prints a notebook for `git diff`: its cells, their tags and what they print."""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def lines_of(notebook: dict[str, Any]) -> Iterator[str]:
    for cell in notebook["cells"]:
        settings = json.dumps(cell["metadata"], ensure_ascii=False)
        yield f"# %% {cell['cell_type']} {settings}"
        yield "".join(cell["source"])
        for output in cell.get("outputs", []):
            yield from (f"#> {line}" for line in _shown(output).splitlines())
        yield ""


def _shown(output: dict[str, Any]) -> str:
    """A picture or a piece of HTML stands as a digest, so that a change still shows."""
    data = dict(output.get("data", {}))
    text = output.get("text") or data.pop("text/plain", output.get("evalue", ""))
    lines = ["".join(text).rstrip()]
    for kind, content in data.items():
        digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
        lines.append(f"[{kind} {digest[:8]}]")
    return "\n".join(lines)


def main(path: Path) -> None:
    stored = path.read_bytes()
    try:
        text = "\n".join(lines_of(json.loads(stored))).encode()
    except ValueError:  # It holds the marks of a conflict, which must be seen.
        text = stored
    sys.stdout.buffer.write(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
