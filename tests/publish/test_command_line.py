import re
import subprocess
import sys

from publish import commands
from tests.paths import ROOT

NAMES = {command.__name__.replace("_", "-") for command in commands.ALL}


def test_help_lists_each_command_before_any_tool_is_installed():
    without_packages = [sys.executable, "-S", "-m", "publish", "--help"]
    result = subprocess.run(without_packages, cwd=ROOT, capture_output=True, text=True)
    assert set(re.findall(r"[\w-]+", result.stdout)) >= NAMES, result.stderr


def test_each_command_is_a_make_target():
    assert set(re.findall(r"[\w-]+", (ROOT / "Makefile").read_text())) >= NAMES
