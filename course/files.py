"""Puts generated files in a course folder, and overwrites nobody's work."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from toolbox.refresh import Refreshed, refresh


def write_files(files: Mapping[str, bytes], folder: Path) -> Refreshed:
    with TemporaryDirectory() as temporary:
        for name, content in files.items():
            path = Path(temporary, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        refreshed = refresh(Path(temporary), folder)
    for path in refreshed.kept:
        print(
            f"Kept {path}, which you changed, though this command would now write "
            "another. To have both, rename yours and run this again."
        )
    return refreshed
