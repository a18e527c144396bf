"""Adds the checker to the book that `make book` wrote. This needs Node and npm."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from publish.site.licensing import gathered
from toolbox import ROOT

HERE = Path(__file__).parent
TOOLS = "package.json", "package-lock.json", "precompile.mjs", "precompile.py"
AS_THEY_ARE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"
PACKAGES = "sympy", "mpmath"
UNUSED = {"tests", "benchmarks", "_antlr", "autolev"}


def install(build: Path) -> Path:
    if not (build / "html/index.html").exists():
        sys.exit("The book has not been built. Run `make book` first.")
    work, runtime = build / "checker", build / "html/practice/runtime"
    sources = dict(_sources())
    tools = [(HERE / name).read_bytes() for name in TOOLS]
    version = hashlib.sha256(b"".join([*sources.values(), *tools])).hexdigest()[:10]
    stamp = work / "version"
    if not stamp.exists() or stamp.read_text() != version:
        _precompile(work, sources)
        stamp.write_text(version)

    shutil.rmtree(runtime, ignore_errors=True)
    runtime.mkdir(parents=True)
    pyodide = work / "node_modules/pyodide"
    for name in AS_THEY_ARE:
        shutil.copy(pyodide / name, runtime)
    # Not every server compresses. Some would undo ours, if the name ended in .gz.
    for name, path in [
        ("pyodide.wasm.bin", pyodide / "pyodide.asm.wasm"),
        ("python.zip.bin", work / "python.zip"),
    ]:
        (runtime / name).write_bytes(gzip.compress(path.read_bytes(), 6, mtime=0))
    sizes = {path.name: path.stat().st_size for path in sorted(runtime.iterdir())}
    (runtime / "files.json").write_text(
        json.dumps({"version": version, "sizes": sizes})
    )
    shutil.copy(HERE / "worker.js", runtime)
    licences = gathered(HERE / "licences", ["pcalib", *PACKAGES])
    (runtime / "LICENCES.txt").write_text(licences, "utf-8")
    return runtime


def _precompile(work: Path, sources: dict[str, bytes]) -> None:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        sys.exit(
            "The checker for the browser needs Node.js 18 or later, with npm, and they "
            "were not found. Install them, or use `make book`, which needs neither."
        )
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    for name in TOOLS:
        shutil.copy(HERE / name, work)
    with ZipFile(work / "sources.zip", "w") as archive:
        for name, data in sources.items():
            archive.writestr(name, data)
    fetch = [
        npm,
        "ci",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    ]
    for command in fetch, [node, "precompile.mjs", str(work)]:
        if subprocess.run(command, cwd=work).returncode:
            sys.exit(
                f"The checker was not built: `{' '.join(command)}` failed, as above."
            )


def _sources() -> Iterator[tuple[str, bytes]]:
    # Left empty: the real pcalib/__init__.py would import NumPy.
    yield "pcalib/__init__.py", b""
    for module in "pcalib/markup.py", "pcalib/verdict.py":
        yield module, (ROOT / module).read_bytes()
    folders = [(ROOT, "pcalib/algebra")]
    folders += [(Path(str(distribution(x).locate_file(""))), x) for x in PACKAGES]
    for root, folder in folders:
        for path in sorted((root / folder).rglob("*")):
            name = path.relative_to(root)
            if path.suffix in (".py", ".css") and UNUSED.isdisjoint(name.parts):
                yield name.as_posix(), path.read_bytes()
