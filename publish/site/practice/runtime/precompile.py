"""Run by Pyodide: turns sources.zip into python.zip, which is all of a reader's Python.

What the checker imports goes in as bytecode, which only the same Python can write, and
which starts several times faster. The rest stays as source, in case it is ever needed.
"""

import importlib
import marshal
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from zipfile import ZipFile

WORK, SOURCES = Path("/work"), Path("/sources")
HEADER = MAGIC_NUMBER + bytes(12)
compiled: dict[str, CodeType] = {}


class Keeping(SourceFileLoader):
    def source_to_code(self, data: bytes, path: str) -> CodeType:  # type: ignore[override]
        name = Path(path).relative_to(SOURCES).as_posix()
        compiled[name] = compile(data, name, "exec", dont_inherit=True, optimize=2)
        return compiled[name]


def main() -> None:
    with ZipFile(WORK / "sources.zip") as sources:
        sources.extractall(SOURCES)
    finder = importlib.machinery.FileFinder.path_hook((Keeping, [".py"]))
    sys.path_hooks.insert(0, finder)
    sys.path.append(str(SOURCES))
    sys.dont_write_bytecode = True
    importlib.import_module("pcalib.algebra.judge.desk")
    for late in (
        "physics.units",
        "polys.matrices.linsolve",
        "combinatorics",
        "tensor.tensor",
    ):
        importlib.import_module(f"sympy.{late}")  # SymPy imports these when first used

    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    loaded = {getattr(module, "__file__", "") for module in sys.modules.values()}
    # It is compressed later, whole, for the browser to undo faster than Python could.
    with ZipFile(WORK / "python.zip", "w") as packed:
        for archive in ZipFile(stdlib), ZipFile(WORK / "sources.zip"):
            for name in archive.namelist():
                data = archive.read(name)
                if f"{stdlib}/{name}" in loaded:
                    compiled[name] = compile(
                        data, name, "exec", dont_inherit=True, optimize=2
                    )
                if name in compiled:
                    name, data = f"{name}c", HEADER + marshal.dumps(compiled[name])
                packed.writestr(name, data)


if __name__ == "__main__":
    main()
