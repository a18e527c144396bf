"""The package imports little, and its wheel works away from the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.paths import ROOT


def run(code, folder):
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def test_the_core_loads_only_numpy():
    code = """
import sys
before = set(sys.modules)
import pcalib
pcalib.pca([[0, 0], [1, 0], [2, 3]])
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(*sorted(loaded - sys.stdlib_module_names))
"""
    assert run(code, ROOT) == "numpy pcalib"


def test_the_wheel_is_complete_and_works_elsewhere(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    caches = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "pcalib", source / "pcalib", ignore=caches)
    files = {file.relative_to(source) for file in source.rglob("*.*")}
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, source)
    run("from setuptools.build_meta import build_wheel; build_wheel('.')", source)
    with zipfile.ZipFile(next(source.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    assert {file for file in files if not (installed / file).exists()} == set()

    code = """
from pcalib import algebra, datasets, pca
print(pca(datasets.penguins(), 2, scale=True))
print(datasets.path("penguins.csv"))
"""
    fit, path = run(code, installed).splitlines()
    assert "88.2%" in fit
    assert Path(path).is_relative_to(installed.resolve())
