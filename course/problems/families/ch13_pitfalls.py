"""One outlier, and the eigenvalues of pure noise."""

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
    require,
    root,
    squares,
    tex,
)


@family(chapter=13, title="One point takes an axis")
def one_outlier(dice: Dice) -> Problem:
    n = dice.pick([4, 9, 19, 24])
    variances = n * dice.descending(2, 1, 120 // n if n > 9 else 9)
    offset = dice.signed(4, 30)
    shrunk, gain = (n - 1) * variances // n, offset**2 / (n + 1)
    after = shrunk + np.array([0, gain])
    new_variances = ask(
        "Find the variances of the two measurements, once the new row is included.",
        label="Variances",
        value=after,
        working=rf"""
            A new row at the offset $\delta$ changes $S$ to
            $$\frac{{n - 1}}{{n}}\, S + \frac{{1}}{{n + 1}}\, \delta \delta^\top.$$
            So the variances are ${frac(n - 1, n)} \times {variances[0]} = {shrunk[0]}$
            and ${frac(n - 1, n)} \times {variances[1]}
            + {frac(squares([offset]), n + 1)} {equals(after[1])}$.""",
        marks={"The formula, or sums of squares": 2, "Both variances": 2},
        slips=[
            Slip(
                "Leaving the mean where it was",
                shrunk + np.array([0, offset**2 / n]),
                "The new row pulls the mean towards itself.",
            ),
            Slip(
                "Not rescaling the old matrix",
                variances + np.array([0, gain]),
                "There is one more row, so the old scatter has a larger divisor.",
            ),
        ],
    )
    gap = shrunk[0] - shrunk[1]
    tipping = ask(
        "Suppose instead that the offset is $(0, t)$. Beyond what value of $t^2$ does "
        "the first axis swing round to the second measurement?",
        label="$t^2$",
        value=(n + 1) * gap,
        working=rf"""
            The matrix stays diagonal, so the first axis follows the larger variance.
            The two tie when ${shrunk[1]} + t^2 / {n + 1} = {shrunk[0]}$, that is, when
            $t^2 = {n + 1} \times {gap} = {(n + 1) * gap}$.""",
        marks={"Setting the new variances equal": 1, "Solving": 1},
        slips=[
            Slip(
                "Not rescaling the old matrix",
                (n + 1) * (variances[0] - variances[1]),
                "There is one more row, so the old scatter has a larger divisor.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            A table of $n = {n}$ rows has the covariance matrix
            $$S = {tex(np.diag(variances))}.$$ One more row is added, at the offset
            $\delta = {tex([0, offset])}$ from the mean of the others.""",
        parts=[new_variances, tipping],
        hint="The new row changes three things: the mean, the scatter and the divisor.",
    )


@family(chapter=13, title="Could it be noise?")
def noise_edge(dice: Dice) -> Problem:
    tenths, size = dice.whole(2, 8), dice.whole(1, 5)
    n, d, ratio = 100 * size, tenths**2 * size, tenths / 10
    require(d >= 30)
    noise = dice.pick([1, 2, 4, 5, 10])
    edges = noise * np.array([1 - ratio, 1 + ratio]) ** 2
    # As percentages of the upper edge, and none so near that chance could decide.
    above = dice.whole(1, 3)
    percentages = [
        *dice.descending(above, 130, 300),
        *dice.descending(5 - above, 82, 96),
    ]
    leading = noise * (10 + tenths) ** 2 * np.array(percentages) // 100 / 100
    limits = ask(
        "Between what two limits would the eigenvalues of the noise alone lie, "
        "roughly? Give the lower first.",
        label="Lower, upper",
        value=edges,
        working=rf"""
            The limits are $\sigma^2 (1 \pm \sqrt{{d/n}})^2$, and
            ${root(frac(d, n))} = {tex(ratio)}$. So they are
            ${noise} \times {tex(1 - ratio)}^2 {equals(edges[0])}$ and
            ${noise} \times {tex(1 + ratio)}^2 {equals(edges[1])}$.""",
        marks={"The formula": 1, "Both limits": 1},
        slips=[
            Slip(
                "Not squaring",
                noise * np.array([1 - ratio, 1 + ratio]),
                "The bracket is squared, since these are variances.",
            ),
            Slip(
                "Leaving out the root",
                noise * np.array([1 - d / n, 1 + d / n]) ** 2,
                "Take the root of the ratio of columns to rows.",
            ),
        ],
    )
    real = ask(
        "How many of the five eigenvalues are larger than noise would explain?",
        label="Eigenvalues",
        value=above,
        working=f"""
            Count those above the upper limit, ${tex(edges[1])}$. That is
            {listed(leading[:above])}, so the answer is {above}.""",
        marks={"Comparing with the upper limit": 1},
        slips=[
            Slip(
                r"Comparing with $\sigma^2$",
                5,
                "In a sample, noise alone gives eigenvalues well above its variance.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            A table has $n = {n}$ rows and $d = {d}$ columns. Each entry holds
            independent normal noise of variance $\sigma^2 = {noise}$, and perhaps a
            signal too. The five largest eigenvalues of $S$ are {listed(leading)}.""",
        parts=[limits, real],
        hint="How widely noise spreads its eigenvalues depends on the table's shape.",
    )
