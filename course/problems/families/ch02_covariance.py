"""Covariance and correlation."""

import numpy as np

from course.problems import (
    Dice,
    Problem,
    Slip,
    added,
    ask,
    equals,
    factor,
    family,
    frac,
    pencil,
    products,
    require,
    slips,
    standard,
    table,
    tex,
)


@family(chapter=2, title="A covariance matrix")
def covariance(dice: Dice) -> Problem:
    n = 5
    mean = dice.wholes(2, 5, 12)
    centred = np.column_stack([pencil.deviations(dice, n, 4) for _ in range(2)])
    scatter = centred.T @ centred
    require(scatter[0, 1] != 0 and scatter[0, 1] % 2 == 0)
    data = mean + centred
    variances = np.diag(scatter) / (n - 1)
    total = ask(
        "Find the total variance.",
        label="Total",
        value=variances.sum(),
        working=f"""
            It is the trace of $S$, which is
            ${added(variances)} {equals(variances.sum())}$.""",
        marks={"The trace": 1},
        slips=[
            slips.divided_by_n(np.trace(scatter) / n),
            Slip(
                "Adding all four entries",
                scatter.sum() / (n - 1),
                "Only the diagonal holds variances.",
            ),
        ],
    )
    return Problem(
        statement="The height and the spread of five seedlings were measured, in cm.",
        exhibit=table(
            ["Seedling", 1, 2, 3, 4, 5], {"Height": data[:, 0], "Spread": data[:, 1]}
        ),
        parts=[standard.ask_covariance(data), total],
        hint="Write down each deviation from the mean before you multiply.",
    )


@family(chapter=2, title="Correlation, and a change of units")
def correlation(dice: Dice) -> Problem:
    first, second = dice.wholes(2, 2, 10)
    tenths = dice.signed(2, 9)
    require(tenths * first * second % 10 == 0)
    rho, between = tenths / 10, tenths * first * second // 10
    S = np.array([[first**2, between], [between, second**2]])
    scale, shift = dice.pick([2, 3, 5, 10, -2, -3]), 5 * dice.whole(1, 8)
    before = ask(
        "Find the correlation of $x$ and $y$.",
        label=r"$\rho$",
        value=rho,
        working=rf"""
            The standard deviations are {first} and {second}, so
            $\rho = {frac(between, products([first], [second]))} {equals(rho)}$.""",
        marks={"Both standard deviations": 1, "The correlation": 1},
        slips=[slips.divided_by_variance(rho / (first * second))],
    )
    changed = ask(
        "Find the variance of $w$, and then its covariance with $y$.",
        label="$(s_{ww}, s_{wy})$",
        value=[scale**2 * first**2, scale * between],
        working=rf"""
            Adding {shift} moves the mean too, and so changes no deviation. Each
            deviation is multiplied by ${scale}$. So the variance is
            ${factor(scale)}^2 \times {first**2} = {scale**2 * first**2}$, and the
            covariance is ${products([scale], [between])} = {scale * between}$.""",
        marks={"The variance": 1, "The covariance": 1},
        slips=[
            Slip(
                "Not squaring the factor",
                [scale * first**2, scale * between],
                "A variance multiplies two deviations, and both are scaled.",
            )
        ],
    )
    new_rho = np.sign(scale) * rho
    new_spreads = products([abs(scale) * first], [second])
    after = ask(
        "Find the correlation of $w$ and $y$.",
        label="Correlation",
        value=new_rho,
        working=f"""
            It is ${frac(scale * between, new_spreads)} {equals(new_rho)}$. A change of
            units can change the sign of a correlation, but never its size.""",
        marks={"The correlation, with its sign": 1},
        slips=[
            Slip(
                "Scaling the correlation",
                scale * rho,
                "The standard deviation is scaled too, as well as the covariance.",
            )
        ],
    )
    return Problem(
        statement=f"""
            Two measurements, $x$ and $y$, have the covariance matrix $$S = {tex(S)}.$$
            The first is converted to another scale, by $w = {scale}x + {shift}$.""",
        parts=[before, changed, after],
        hint="What does the conversion do to a deviation from the mean?",
    )
