"""Discards whatever an edit has outdated, so that a build can reuse the rest.

Sphinx notices a changed page, but not the pages that quote its numbers, and the cache
of outputs notices changed cells, but not a changed library.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from publish.source.labels import Labels
from publish.source.myst import cited_keys
from publish.source.pages import Page, texts_of
from toolbox import ROOT

CACHE = "_build/.jupyter_cache"
RECORD = "_build/fingerprints.json"
PAGES = "_build/.doctrees", "_build/html", "_build/jupyter_execute"
RECORDER = Path(__file__).parent / "practice/recorder.py"


def discard_outputs(root: Path) -> None:
    """Every output is in doubt once the library or the packages have changed."""
    library = [*(root / "pcalib").rglob("*"), root / "requirements.txt", RECORDER]
    stamp, latest = root / CACHE / "library", _digest(sys.version, *_contents(library))
    if not stamp.exists() or stamp.read_text() != latest:
        _remove(root, CACHE, *PAGES)
        stamp.parent.mkdir(parents=True)
        stamp.write_text(latest)


def discard_pages(root: Path, pages: list[Page], labels: Labels) -> None:
    """After this, Sphinx reuses only those pages that are still right."""
    record = root / RECORD
    before = json.loads(record.read_text()) if record.exists() else {}
    latest = _fingerprints(root, pages, labels)
    if before.get("*") != latest["*"]:
        _remove(root, *PAGES)
    current = dict(latest.items() & before.items())
    for name in latest.keys() - current:
        (root / PAGES[0] / "book" / f"{name}.doctree").unlink(missing_ok=True)
    # Until a page has been built without a warning, it is read again each time.
    record.write_text(json.dumps(current))


def record_pages(root: Path, pages: list[Page], labels: Labels) -> None:
    (root / RECORD).write_text(json.dumps(_fingerprints(root, pages, labels)))


def _fingerprints(root: Path, pages: list[Page], labels: Labels) -> dict[str, str]:
    found = {page.name: _page_fingerprint(page, pages, labels) for page in pages}
    return found | {"*": _site_fingerprint(root, labels)}


def _site_fingerprint(root: Path, labels: Labels) -> str:
    """What any page may show: titles, terms, pictures, styles and settings."""
    files = [root / "_config.yml", root / "_toc.yml", root / "book/glossary.md"]
    files += (ROOT / "publish").rglob("*")
    files += (ROOT / "course").rglob("*")
    files += (root / "book").glob("_static/**/*")
    files += (x for x in (root / "book").glob("*") if x.suffix not in (".ipynb", ".md"))
    titles = [label.title for label in labels.values() if label.kind == "Chapter"]
    return _digest(*titles, *_contents(files))


def _page_fingerprint(page: Page, pages: list[Page], labels: Labels) -> str:
    text = _text(page)
    quoted = [
        f"{name} {label.page.name} {label.name} {label.title}"
        for name, label in labels.items()
        if name in text
    ]
    if "{bibliography}" in text:
        quoted += [
            key for x in pages for part in texts_of(x) for key in cited_keys(part)
        ]
    return _digest(text, *quoted)


def _text(page: Page) -> str:
    return "".join(f"{cell.source}{cell.metadata}" for cell in page.notebook.cells)


def _contents(paths: Iterable[Path]) -> Iterator[str]:
    for path in sorted(paths):
        if path.is_file() and "__pycache__" not in path.parts:
            yield f"{path.name} {hashlib.sha256(path.read_bytes()).hexdigest()}"


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def _remove(root: Path, *folders: str) -> None:
    for folder in folders:
        shutil.rmtree(root / folder, ignore_errors=True)
