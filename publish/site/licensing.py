"""Gathers the licences of other people's work that the website carries."""

from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

RULE = "=" * 72


def gathered(folder: Path, packages: Iterable[str]) -> str:
    """The texts in `folder`, and those that come with these installed packages."""
    texts = {x.stem: x.read_text("utf-8") for x in sorted(folder.glob("*.txt"))}
    preface = texts.pop("contents")
    texts |= {name: _licence_of(name) for name in packages}
    sections = [f"{RULE}\n{name}\n{RULE}\n\n{text}" for name, text in texts.items()]
    return "\n\n".join([preface, *sections])


def _licence_of(package: str) -> str:
    # `pip install .` leaves a record in the clone, which has no licence.
    for record in distributions(name=package):
        for file in record.files or []:
            if file.parts[0].endswith("-info") and file.name.startswith("LICEN"):
                return file.read_text("utf-8")
    raise LookupError(f"{package} comes with no licence.")
