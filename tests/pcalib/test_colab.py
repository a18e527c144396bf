"""Installing the library in Colab replaces none of the packages that are there."""

import tomllib
from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.paths import DATA, ROOT

LINES = (DATA / "colab.txt").read_text().splitlines()
PINS = [line.split("==") for line in LINES if not line.startswith("#")]
COLAB = {canonicalize_name(name): version for name, version in PINS}


def replaced(requirements):
    """Pip keeps a package that will do, and looks further into one that it adds."""
    for wanted in map(Requirement, requirements):
        name = canonicalize_name(wanted.name)
        if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
            continue
        if name not in COLAB:
            yield from replaced(requires(name) or [])
        elif COLAB[name] not in wanted.specifier:
            yield name


def test_colab_keeps_its_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = project["dependencies"] + project["optional-dependencies"]["book"]
    assert list(replaced(needs)) == []


def test_a_floor_above_colab_is_noticed():
    assert list(replaced(["ipython>=8", "numpy>=2"])) == ["ipython"]
