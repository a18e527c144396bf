"""An IPython extension, which each kernel of a build loads.

It saves, in the metadata of a cell's output, the derivation that the cell shows or the
question that its `check` asked. So they are cached with the outputs, and no notebook
runs twice. Editing this file runs every notebook again.
"""

import base64
import pickle
from typing import Any

from pcalib.verdict import Verdict

Bundle = tuple[dict[str, Any], dict[str, Any]]  # data, and metadata


def load_ipython_extension(shell: Any) -> None:
    on_showing = shell.display_formatter.mimebundle_formatter.for_type
    on_showing(Verdict, save_question)
    # By name, so that a notebook without algebra need not import SymPy.
    on_showing("pcalib.algebra.derivations.derivation.Derivation", save_algebra)
    on_showing("pcalib.algebra.exercises.Exercise", save_algebra)


def save_question(verdict: Verdict) -> Bundle:
    return _saved("check", verdict.question)


def save_algebra(shown: Any) -> Bundle:
    return _saved("algebra", shown)


def _saved(kind: str, thing: object) -> Bundle:
    text = base64.b64encode(pickle.dumps(thing)).decode()
    return {}, {"practice": {kind: text}}
