"""Parts that several families ask for, each worked in one way."""

from collections.abc import Iterable

import numpy as np

from course.problems.asking import ask
from course.problems.model import Part, Slip
from course.problems.pencil import Eigen, perpendicular, unit
from course.problems.slips import (
    diagonal_for_eigenvalues,
    divided_by_n,
    not_a_percentage,
    not_centred,
    not_unit_length,
    smallest_eigenvalue,
)
from course.problems.writing import (
    added,
    combination,
    equals,
    factor,
    frac,
    listed,
    root,
    tex,
)


def ask_covariance(data: np.ndarray) -> Part:
    """Of two columns of whole numbers, whose means are whole too."""
    n = len(data)
    mean = data.sum(axis=0) // n
    centred = data - mean
    first, second = centred.T
    scatter = centred.T @ centred
    return ask(
        "Find the covariance matrix $S$.",
        label="$S$",
        value=scatter / (n - 1),
        working=rf"""
            Subtracting the mean, ${tex(mean)}$, leaves the deviations
            {listed(centred)}. The sums of squares are
            ${added(first**2)} = {scatter[0, 0]}$ and
            ${added(second**2)} = {scatter[1, 1]}$. The sum of products is
            ${added(first * second)} = {scatter[0, 1]}$. Divide by $n - 1 = {n - 1}$:
            $$S = {frac(1, n - 1)} {tex(scatter)} {equals(scatter / (n - 1))}.$$""",
        marks={
            "The deviations from the mean": 1,
            "Both sums of squares": 1,
            "The sum of products": 1,
            "Dividing by $n - 1$, and a symmetric matrix": 1,
        },
        slips=[divided_by_n(scatter / n), not_centred(data.T @ data / (n - 1))],
    )


def ask_eigenvalues(eigen: Eigen) -> Part:
    return ask(
        "Find the eigenvalues of $S$, largest first.",
        label=r"$(\lambda_1, \lambda_2)$",
        value=[eigen.largest, eigen.smallest],
        working=f"""
            {finding_eigenvalues(eigen)} As a check, they add up to the trace.""",
        marks={"The quadratic equation": 1, "Both roots, in order": 1},
        slips=[diagonal_for_eigenvalues(sorted(np.diag(eigen.S), reverse=True))],
    )


def ask_first_axis(eigen: Eigen) -> Part:
    along = eigen.direction
    return ask(
        "Find the first axis, $q_1$, as a unit vector.",
        label="$q_1$",
        value=unit(along),
        either_sign=True,
        working=rf"""
            {finding_direction(eigen.S, eigen.largest, along)} Divide by its length,
            ${root(along @ along)}$, to get $q_1 {equals(unit(along))}$. Its negative
            is just as good.""",
        marks={"The direction": 1, "Scaling it to length 1": 1},
        slips=[smallest_eigenvalue(unit(perpendicular(along))), not_unit_length(along)],
    )


def ask_share(
    prompt: str,
    kept: np.ndarray,
    variances: np.ndarray,
    slips: Iterable[Slip],
    opening: str = "",
) -> Part:
    """The percentage of the total variance that some of the axes hold."""
    total = variances.sum()
    percentage = 100 * kept.sum() / total
    return ask(
        prompt,
        label="Share, in %",
        value=percentage,
        tolerance=0.06,
        working=rf"""
            {opening} The total variance is ${added(variances)} = {tex(total)}$. As a
            percentage, the share is
            $100 \times {frac(added(kept), total)} {equals(percentage)}$.""",
        marks={"The total variance": 1, "The percentage": 1},
        slips=[*slips, not_a_percentage(percentage)],
    )


def finding_eigenvalues(eigen: Eigen, matrix: str = "S") -> str:
    (first, between), (_, second) = eigen.S
    determinant = eigen.largest * eigen.smallest
    quadratic = {r"\lambda^2": 1, r"\lambda": -first - second, "": determinant}
    return rf"""The determinant of ${matrix} - \lambda I_2$ must be zero:
        $$({first} - \lambda)({second} - \lambda) - {factor(between)}^2 = 0.$$
        This is ${combination(quadratic)} = 0$, whose roots are
        {listed([eigen.largest, eigen.smallest])}."""


def finding_direction(
    S: np.ndarray, eigenvalue: int, along: np.ndarray, matrix: str = "S"
) -> str:
    row = combination({"a": S[0, 0] - eigenvalue, "b": S[0, 1]})
    return rf"""Call the eigenvector's entries $a$ and $b$. The first row of
        ${matrix} - {eigenvalue} I_2$ sends it to zero, so ${row} = 0$, and it points
        along ${tex(along)}$."""
