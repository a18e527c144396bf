"""Runs Sphinx on the book, with the settings of _config.yml."""

from pathlib import Path
from typing import Any

from jupyter_book.config import get_final_config
from jupyter_book.sphinx import build_sphinx


def run_sphinx(
    root: Path,
    folder: Path,
    extensions: list[str],
    settings: dict[str, Any],
    **options: Any,
) -> bool:
    """Whether it finished without a warning. `extensions` are the edition's own."""
    config = root / "_config.yml"
    shared, _ = get_final_config(
        user_yaml=config, cli_config={"latex_individualpages": False}
    )
    overrides = {
        "extensions": [*shared["extensions"], *extensions],
        "external_toc_path": str(root / "_toc.yml"),
        "latex_individualpages": False,
    }
    failure = build_sphinx(
        root,
        folder,
        path_config=config,
        noconfig=True,
        confoverrides=overrides | settings,
        quiet=True,
        warningiserror=True,
        keep_going=True,
        **options,
    )
    return not failure
