"""The standard error of an eigenvalue, and North's rule."""

import numpy as np

from course.problems import (
    Dice,
    Problem,
    Slip,
    ask,
    ask_which,
    equals,
    family,
    frac,
    listed,
    require,
    root,
    squares,
    tex,
)


@family(chapter=18, title="Error bars on eigenvalues")
def error_bars(dice: Dice) -> Problem:
    divisor = dice.pick([5, 10, 20])
    n = 2 * divisor**2
    mixed, apart = dice.whole(0, 2), dice.descending(3, 21, 90)
    variances = np.insert(apart, mixed, apart[mixed] + dice.whole(1, 4))
    errors, gaps = variances / divisor, -np.diff(variances)
    # No verdict may hang on which eigenvalue of a pair is used.
    require(divisor * gaps[mixed] < variances[mixed + 1])
    require((divisor * gaps > variances[:3]).sum() == 2)
    goal = dice.pick([1, 2, 4, 5])
    standard_error = ask(
        r"Estimate the standard error of $\lambda_1$.",
        label="Standard error",
        value=errors[0],
        working=rf"""
            The variance of $\lambda_j$ is about $2 \ell_j^2 / n$. With the sample's
            eigenvalue in place of the true one, its root is
            ${variances[0]} \times {root(frac(2, n))} {equals(errors[0])}$.""",
        marks={"The formula": 1, "Its value": 1},
        slips=[
            Slip(
                "Leaving out the 2",
                variances[0] / np.sqrt(n),
                "The variance of a squared Gaussian brings in a factor of 2.",
            ),
            Slip("Giving the variance", errors[0] ** 2, "Take the square root."),
        ],
    )
    pairs = ["Axes 1 and 2", "Axes 2 and 3", "Axes 3 and 4"]
    north = ask_which(
        "By North's rule, which two axes are mixed, and should be read only together?",
        options=pairs,
        value=pairs[mixed],
        working=f"""
            The gaps between neighbours are {listed(gaps)}. The standard errors of the
            larger eigenvalue in each pair are {listed(errors[:3])}. Only for
            {pairs[mixed].lower()} is the gap smaller than the standard error.""",
        marks={"The gaps, beside the standard errors": 1, "The pair": 1},
        slips=[
            Slip(
                f"Choosing {pair.lower()}",
                pair,
                "That gap is larger than the standard error of either eigenvalue.",
            )
            for pair in pairs
            if pair != pairs[mixed]
        ],
    )
    rows = 20000 // goal**2
    plan = ask(
        f"How many rows would make each standard error {goal}% of its eigenvalue?",
        label="$n$",
        value=rows,
        working=rf"""
            We need $\sqrt{{2/n}} = {tex(goal / 100)}$, so
            $n = {frac(2, squares([goal / 100]))} = {rows}$.""",
        marks={"The number of rows": 1},
        slips=[
            Slip(
                "Leaving out the root",
                200 / goal,
                "A standard error falls only as the root of the number of rows.",
            )
        ],
    )
    return Problem(
        statement=f"""
            A sample of $n = {n}$ independent Gaussian rows has the eigenvalues
            {listed(variances)}. Use the approximations for a large sample.""",
        parts=[standard_error, north, plan],
        hint="The standard error of an eigenvalue is in proportion to its size.",
    )
