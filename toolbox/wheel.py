"""Packs pcalib into a file that students can install."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from toolbox import ROOT

BESIDE_THE_PACKAGE = "pyproject.toml", "README.md", "LICENSE"
# Any fixed date will do. With it, the same source gives the same bytes.
DATE = {"SOURCE_DATE_EPOCH": "1767225600"}


def wheel_name() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return f"{project['name']}-{project['version']}-py3-none-any.whl"


def build_wheel(scratch: Path) -> Path:
    # Build from a copy, or files left by an earlier build would get in.
    source = scratch / "wheel-source"
    caches = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "pcalib", source / "pcalib", ignore=caches)
    for name in BESIDE_THE_PACKAGE:
        shutil.copy(ROOT / name, source)
    quiet = ["--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    command = [sys.executable, "-m", "pip", "wheel", *quiet, *offline, "."]
    subprocess.run(command, cwd=source, env=os.environ | DATE, check=True)
    return source / wheel_name()
