"""Brings a folder that we generate up to date, file by file, and overwrites no work."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import NamedTuple

RECORD = ".generated.json"  # for each file, its fingerprint and that of its edition


class Refreshed(NamedTuple):
    written: list[Path]
    kept: list[Path]  # somebody changed these, and a newer edition exists

    def report(self) -> None:
        for path in self.kept:
            print(
                f"Kept your {path.name}, though the book has a newer one. "
                "To have both, rename yours and run this again."
            )


def refresh(fresh: Path, folder: Path) -> Refreshed:
    """Copy the files under `fresh` into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder / RECORD)
    files = [path for path in fresh.rglob("*") if path.is_file()]
    names = {path.relative_to(fresh).as_posix() for path in files}
    for name in record.keys() - names:
        given, _ = record.pop(name)
        if _is_untouched(folder / name, given):
            (folder / name).unlink()

    result = Refreshed([], [])
    for name in sorted(names):
        new, own = fresh / name, folder / name
        given, edition = record.get(name, ("", ""))
        offered, latest_edition = _fingerprint(new), _digest(new.read_bytes())
        if own.exists() and _fingerprint(own) not in (given, offered):
            if offered != given:
                result.kept.append(own)
            continue
        # An edition that is current stays, with the outputs of the reader's own run.
        if not own.exists() or edition != latest_edition:
            own.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(new, own)
            result.written.append(own)
        record[name] = offered, latest_edition
    (folder / RECORD).write_text(json.dumps(record, indent=1))
    return result


def edited(folder: Path) -> list[Path]:
    """The generated files that somebody has changed since."""
    record = _read_record(folder / RECORD)
    present = {name: record[name] for name in record if (folder / name).exists()}
    return [
        folder / name
        for name, (given, _) in present.items()
        if not _is_untouched(folder / name, given)
    ]


def _is_untouched(path: Path, given: str) -> bool:
    return path.exists() and _fingerprint(path) == given


def _read_record(path: Path) -> dict[str, tuple[str, str]]:
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}  # then nothing that differs is overwritten


def _fingerprint(path: Path) -> str:
    """Of a notebook, only what is typed counts: running it is no change."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        typed = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    except (ValueError, KeyError, TypeError):
        return _digest(path.read_bytes())
    # Shift+Enter on the last cell adds an empty one.
    return _digest(json.dumps([cell for cell in typed if cell[1]]).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
