"""Ky Fan's principle."""

from course.problems import (
    Dice,
    Problem,
    Slip,
    added,
    ask,
    combination,
    equals,
    family,
    listed,
    pencil,
    products,
)


@family(chapter=6, title="The most that a plane can keep")
def ky_fan(dice: Dice) -> Problem:
    variances = dice.descending(5, 1, 20)
    alone, one, other = dice.shuffled(range(5))[:3]
    weights = pencil.two_directions(dice)[0] / 5
    mixed = variances[[one, other]]
    kept = variances[alone] + weights**2 @ mixed
    most, least = variances[:2].sum(), variances[-2:].sum()
    limits = ask(
        r"Find the greatest value that $\operatorname{tr}(U^\top S U)$ can have, and "
        "then the least.",
        label="Greatest, least",
        value=[most, least],
        working=f"""
            By Ky Fan's principle, the greatest is the sum of the two largest
            eigenvalues, ${added(variances[:2])} = {most}$. The least is the sum of
            the two smallest, ${added(variances[-2:])} = {least}$.""",
        marks={"The greatest": 1, "The least": 1},
        slips=[
            Slip(
                "Using one axis for both columns",
                [2 * variances[0], 2 * variances[-1]],
                "The columns are perpendicular, so they cannot share one axis.",
            )
        ],
    )
    column = combination({f"q_{one + 1}": weights[0], f"q_{other + 1}": weights[1]})
    trace = ask(
        f"Find its value when the columns of $U$ are $q_{alone + 1}$ and ${column}$.",
        label="Trace",
        value=kept,
        working=f"""
            The trace adds up the variances along the columns. The first has the
            variance {variances[alone]}. The second has a weighted average of two
            eigenvalues, whose weights are its squared coordinates. In all, that is
            $${variances[alone]} + {products(weights**2, mixed)} {equals(kept)}.$$""",
        marks={"Adding a variance for each column": 1, "The weights": 1, "The sum": 1},
        slips=[
            Slip(
                "Not squaring the coordinates",
                variances[alone] + weights @ mixed,
                "The weights are the squares of the coordinates, and add up to 1.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            A covariance matrix $S$ has the eigenvalues {listed(variances)}, with the
            axes $q_1, \dots, q_5$ in that order. The $5 \times 2$ matrix $U$ has
            orthonormal columns.""",
        parts=[limits, trace],
        hint="The diagonal of the product holds the variance along each column.",
    )
