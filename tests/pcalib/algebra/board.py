"""Thirty derivations from courses on multivariate statistics and machine learning."""

from pathlib import Path

_, *_SECTIONS = ("\n" + Path(__file__).with_suffix(".txt").read_text("utf-8")).split(
    "\n== "
)
NOTES = dict(section.split("\n", 1) for section in _SECTIONS)
