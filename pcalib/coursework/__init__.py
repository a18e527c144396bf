"""The student's side of an assignment. `python -m course release` writes the calls."""

from pcalib.coursework.session import Coursework

__all__ = ["Coursework"]
