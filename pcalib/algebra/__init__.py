"""Checked derivations: each step is proved for all sizes, tested on exact
matrices, and typeset from the object that was checked.
"""

from .derivations.derivation import Derivation
from .derivations.given import Given, Setting
from .exercises import Exercise, exercise
from .expressions.errors import FalseStep, IllFormed, Refused, Unproved
from .expressions.facts import (
    at_least,
    at_most,
    equal,
    invertible,
    orthonormal,
    positive,
)
from .expressions.terms import d, k, n, r
from .expressions.vocabulary import (
    Sum,
    bracket,
    columns,
    entries,
    first_k,
    identity,
    index,
    inverse,
    let,
    matrix,
    norm2,
    ones,
    rows,
    scalar,
    size,
    trace,
    vector,
)
from .notes.magic import load_ipython_extension, offer_magic
from .notes.reading import declare, derive
from .page import prefer_latex
from .words.blocks import block
from .words.determinant import Product, det
from .words.entries import diag, entry
from .words.expectation import Cov, E, Var, independent
from .words.gradient import gradient
from .words.logarithm import exp, log, pi

__all__ = ["declare", "derive", "exercise", "load_ipython_extension"]
__all__ += ["Derivation", "Exercise", "Given", "Setting", "prefer_latex"]
__all__ += ["FalseStep", "IllFormed", "Refused", "Unproved"]
__all__ += ["at_least", "at_most", "equal", "invertible", "orthonormal", "positive"]
__all__ += ["d", "k", "n", "r", "size", "identity", "index", "ones", "matrix", "vector"]
__all__ += ["scalar", "bracket", "columns", "entries", "first_k", "let", "rows"]
__all__ += ["Sum", "gradient", "inverse", "norm2", "trace", "diag", "entry", "block"]
__all__ += ["Cov", "E", "Var", "independent", "Product", "det", "exp", "log", "pi"]

offer_magic()
