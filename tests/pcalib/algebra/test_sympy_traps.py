"""Three false answers from SymPy's MatrixSymbol, and what the checker says instead."""

import pytest
import sympy as sp

from pcalib.algebra import FalseStep, Given, d, equal, gradient, identity, matrix, trace
from pcalib.algebra.proof.prover import proves
from pcalib.algebra.settings import S, U, orthonormal_U

B = matrix("B", d, d, "symmetric")
SLOPE = gradient(trace(S) - trace(U.T @ S @ U), U)
TRAPS = {
    "gradient": (SLOPE, 0, -2 * S @ U),
    "projector": (U @ U.T, identity(d), U @ U.T @ U @ U.T),
    "symmetric product": ((S @ B).T, S @ B, B @ S),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_the_checker_does_not_fall_in(trap):
    start, wrong, right = TRAPS[trap]
    assert not proves(equal(start, wrong), [orthonormal_U])
    with pytest.raises(FalseStep):
        Given(orthonormal_U).start(start).equals(wrong, by=orthonormal_U)
    assert proves(equal(start, right), [orthonormal_U])


def test_sympy_still_does():
    """When this fails, SymPy is mended, and the appendix should stop saying so."""
    rows, columns = sp.symbols("d k", integer=True, positive=True)
    A, B = sp.MatrixSymbol("A", rows, rows), sp.MatrixSymbol("B", rows, rows)
    U = sp.MatrixSymbol("U", rows, columns)
    assert (sp.Trace(A) - sp.Trace(U.T * A * U)).diff(U).is_ZeroMatrix
    assert sp.refine(U * U.T, sp.Q.orthogonal(U)).doit().is_Identity
    assert sp.ask(sp.Q.symmetric(A * B), sp.Q.symmetric(A) & sp.Q.symmetric(B))
