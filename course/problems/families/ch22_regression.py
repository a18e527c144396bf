"""Least squares, regression on components, and ridge."""

from course.problems import (
    Dice,
    Problem,
    Slip,
    added,
    ask,
    combination,
    equals,
    family,
    frac,
    listed,
    pencil,
    tex,
)


@family(chapter=22, title="Three regressions from one SVD")
def shrinkage(dice: Dice) -> Problem:
    singular = dice.descending(2, 1, 6)
    axes = pencil.two_directions(dice) / 5
    along = dice.wholes(2, 1, 5) * dice.signs(2)
    c, penalty = along * singular, dice.pick([1, 2, 4, 5, 9, 16])
    first, second = along[0] * axes[0], along[1] * axes[1]
    least_squares = ask(
        "Find the coefficients $b$ of least squares.",
        label="$b$",
        value=first + second,
        working=rf"""
            Along $v_j$ the coefficient is $c_j / \sigma_j$, which gives
            {listed(along)}. So $b$ is
            ${combination({"v_1": along[0], "v_2": along[1]})}$:
            $${tex(first)} + {tex(second)} {equals(first + second)}.$$""",
        marks={"The coefficient along each axis": 1, "Combining the axes": 1},
        slips=[
            Slip(
                "Stopping at the coefficients of the components",
                along,
                "Those multiply the scores. Turn them back into the predictors' terms.",
            ),
            Slip(
                r"Dividing by $\sigma_j^2$",
                along / singular @ axes,
                "Divide by each singular value just once.",
            ),
        ],
    )
    one_component = ask(
        "Find the coefficients $b$ of regression on the first principal component.",
        label="$b$",
        value=first,
        working=f"""
            Keep the first term, and drop the second:
            $b = {combination({"v_1": along[0]})} = {tex(first)}$.""",
        marks={"Keeping only the first axis": 1, "The coefficients": 1},
        slips=[
            Slip(
                "Keeping the smaller singular value",
                second,
                "The first component has the largest singular value.",
            )
        ],
    )
    factors = singular**2 / (singular**2 + penalty)
    worked = [frac(square, added([square, penalty])) for square in singular**2]
    ridge = ask(
        rf"Find the shrinkage factors of ridge regression, with $\alpha = {penalty}$.",
        label="$(f_1, f_2)$",
        value=factors,
        working=rf"""
            Each is $\sigma_j^2 / (\sigma_j^2 + \alpha)$. So
            $f_1 = {worked[0]} {equals(factors[0])}$ and
            $f_2 = {worked[1]} {equals(factors[1])}$. The second is shrunk more.""",
        marks={"The formula": 1, "Both factors": 1},
        slips=[
            Slip(
                "Not squaring",
                singular / (singular + penalty),
                "The penalty is added to the square of each singular value.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            Two centred predictors have the SVD $X = W \Sigma V^\top$, with
            $\sigma_1 = {singular[0]}$, $\sigma_2 = {singular[1]}$,
            $v_1 = {tex(axes[0])}$ and $v_2 = {tex(axes[1])}$. The centred response $y$
            has the coordinates $c_1 = {c[0]}$ and $c_2 = {c[1]}$ along the columns of
            $W$.""",
        parts=[least_squares, one_component, ridge],
        hint="Along the axes the predictors are uncorrelated, so fit one at a time.",
    )
