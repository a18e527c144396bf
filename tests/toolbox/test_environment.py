from importlib import metadata

import pytest

from toolbox import environment


@pytest.mark.parametrize(
    "pin, is_met",
    [
        (f"pytest=={metadata.version('pytest')}", True),
        ("pytest==0.1", False),
        ("no-such-package==1", False),
        ("no-such-package==1 ; os_name == 'no such system'", True),
    ],
)
def test_the_tools_are_installed_again_when_a_pin_changes(
    pin, is_met, tmp_path, monkeypatch
):
    (tmp_path / "requirements.txt").write_text(pin)
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    assert environment.has_the_tools() == is_met
