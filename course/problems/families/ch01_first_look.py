"""Standardising, scores and shares."""

import numpy as np

from course.problems import (
    Dice,
    Problem,
    Slip,
    ask,
    equals,
    family,
    frac,
    listed,
    pencil,
    products,
    require,
    slips,
    standard,
    table,
    tex,
)


@family(chapter=1, title="Standardise, then score")
def standardise(dice: Dice) -> Problem:
    mean = 5 * dice.wholes(3, 2, 12)
    spread = np.array([dice.pick([2, 3, 4, 5, 6, 10]) for _ in range(3)])
    standardised = dice.wholes(3, 1, 3) * dice.signs(3)
    x = mean + spread * standardised
    require(x.min() > 0)
    along = pencil.three_directions(dice)[0]
    score = along @ standardised / 3
    require(score != 0)
    row = ask(
        "Standardise the observation $x$.",
        label="Standardised",
        value=standardised,
        working=f"""
            The standard deviations are the roots of the variances: {listed(spread)}.
            Subtracting the means leaves ${tex(x - mean)}$. Divide each entry by its
            standard deviation, to get ${tex(standardised)}$.""",
        marks={"The standard deviations": 1, "Subtracting the means": 1, "Dividing": 1},
        slips=[
            slips.divided_by_variance(standardised / spread),
            slips.not_centred(x / spread),
        ],
    )
    scored = ask(
        "Find the score of $x$ on the first axis.",
        label="$z$",
        value=score,
        working=f"""
            Take the inner product of the axis with the standardised observation:
            $$z = {frac(products(along, standardised), 3)} {equals(score)}.$$""",
        marks={"An inner product with the standardised observation": 1, "The score": 1},
        slips=[
            Slip(
                "Centring without scaling",
                along @ (x - mean) / 3,
                "The axis belongs to the standardised data, so standardise first.",
            )
        ],
    )
    return Problem(
        statement=f"""
            Three measurements have the means and variances below. After they are
            standardised, their first axis is $q_1 = {frac(1, 3)} {tex(along)}$. A new
            observation is $x = {tex(x)}$.""",
        exhibit=table(["Measurement", 1, 2, 3], {"Mean": mean, "Variance": spread**2}),
        parts=[row, scored],
        hint="A standardised value counts standard deviations from the mean.",
    )


@family(chapter=1, title="How much is kept?")
def shares(dice: Dice) -> Problem:
    variances = pencil.eigenvalues(dice, 5)
    goal = dice.pick([70, 75, 80, 85, 90, 95])
    running, total = variances.cumsum(), variances.sum()
    require(goal * total not in 100 * running)
    k = 1 + int((100 * running < goal * total).sum())
    require(k > 1)
    share = standard.ask_share(
        "What percentage of the total variance do the first two axes keep?",
        variances[:2],
        variances,
        slips=[
            Slip(
                "Taking the smallest eigenvalues",
                100 * variances[-2:].sum() / total,
                "The first axes are those with the largest eigenvalues.",
            )
        ],
    )
    fewest = ask(
        f"What is the least number of axes that keeps at least {goal}% of it?",
        label="$k$",
        value=k,
        working=f"""
            Adding the eigenvalues from the largest down gives {listed(running)}. We
            need {goal}% of {total}, which is ${tex(goal * total / 100)}$. The first
            sum to reach that is {running[k - 1]}, so $k = {k}$.""",
        marks={"Running totals, from the largest eigenvalue": 1, "The number": 1},
        slips=[Slip("Stopping short", k - 1, "That many axes fall short of the goal.")],
    )
    return Problem(
        statement=f"""
            The covariance matrix of five measurements has the eigenvalues
            {listed(variances[::-1])}.""",
        parts=[share, fewest],
        hint="Each eigenvalue is the variance along one axis. Which axes come first?",
    )
