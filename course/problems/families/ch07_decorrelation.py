"""The covariance of scores, and whitening."""

import numpy as np

from course.problems import (
    Dice,
    Problem,
    Slip,
    ask,
    combination,
    equals,
    family,
    frac,
    pencil,
    products,
    require,
    slips,
    tex,
)


@family(chapter=7, title="The covariance of two scores")
def score_covariance(dice: Dice) -> Problem:
    S = pencil.covariance_matrix(dice)
    U = np.array([[1, dice.signed(1, 2)], [dice.signed(1, 2), dice.whole(1, 2)]])
    require(U[0, 0] * U[1, 1] != U[0, 1] * U[1, 0])
    first, row = U[:, 0], S @ U[:, 0]
    require(row.all())
    matrix = ask(
        "Find the covariance matrix of the two columns of $Z$.",
        label=r"$\operatorname{Cov}(Z)$",
        value=U.T @ S @ U,
        working=rf"""
            It is $U^\top S U$. Multiply out $SU$ first:
            $$U^\top (S U) = {tex(U.T)} {tex(S @ U)} = {tex(U.T @ S @ U)}.$$""",
        marks={r"The formula $U^\top S U$": 1, "One product": 1, "The other": 2},
        slips=[
            Slip(
                "Transposing the wrong factor",
                U @ S @ U.T,
                "The recipes are the columns, so the transpose goes on the left.",
            )
        ],
    )
    t = -row[1] / row[0]
    uncorrelated = ask(
        "The second column of $U$ is changed to $(t, 1)$. Which $t$ makes the two "
        "columns of $Z$ uncorrelated?",
        label="$t$",
        value=t,
        working=f"""
            Their covariance is the inner product of $(t, 1)$ with $S$ times the first
            column, which is ${tex(row)}$. So we need
            ${combination({"t": row[0], "": row[1]})} = 0$, and $t {equals(t)}$.""",
        marks={"The covariance, set to zero": 1, "Solving it": 1},
        slips=[
            Slip(
                "Making the columns of $U$ perpendicular",
                -first[1],
                "Scores along perpendicular directions can still be correlated.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            Centred data $X_c$ have the covariance matrix $S$, and we form the scores
            $Z = X_c U$, where $$S = {tex(S)}, \qquad U = {tex(U)}.$$""",
        parts=[matrix, uncorrelated],
        hint="Put the scores into the formula for a covariance matrix as a product.",
    )


@family(chapter=7, title="Whitening")
def whitening(dice: Dice) -> Problem:
    directions = pencil.two_directions(dice)
    spreads = np.array(dice.pick([(4, 2), (5, 2), (5, 4), (10, 2), (10, 4), (10, 5)]))
    mean, y = dice.wholes(2, 10, 20), dice.wholes(2, -10, 10)
    require((directions @ y).all() and y @ directions[0] % 5 == 0)
    axes, scores = directions / 5, directions @ y // 5
    white = scores / spreads
    scored = ask(
        "Find the scores of $x$ on the two axes.",
        label="$(z_1, z_2)$",
        value=scores,
        working=f"""
            The deviation from the mean is ${tex(y)}$. So
            $z_1 = {products(axes[0], y)} = {scores[0]}$ and
            $z_2 = {products(axes[1], y)} = {scores[1]}$.""",
        marks={"Subtracting the mean": 1, "Both inner products": 1},
        slips=[slips.not_centred(axes @ (mean + y))],
    )
    whitened = ask(
        "Find its whitened scores.",
        label="Whitened",
        value=white,
        working=f"""
            Divide each score by its standard deviation, which is the root of its
            eigenvalue. That gives ${frac(scores[0], spreads[0])} {equals(white[0])}$
            and ${frac(scores[1], spreads[1])} {equals(white[1])}$.""",
        marks={"The roots of the eigenvalues": 1, "Dividing by them": 1},
        slips=[
            slips.divided_by_variance(white / spreads),
            Slip(
                "Multiplying by the standard deviation",
                scores * spreads,
                "Whitening must shrink the wide direction, so divide.",
            ),
        ],
    )
    return Problem(
        statement=rf"""
            Some data have the mean $\bar{{x}} = {tex(mean)}$. Their axes are
            $q_1 = {tex(axes[0])}$ and $q_2 = {tex(axes[1])}$, with the eigenvalues
            $\lambda_1 = {spreads[0] ** 2}$ and $\lambda_2 = {spreads[1] ** 2}$. One of
            the observations is $x = {tex(mean + y)}$.""",
        parts=[scored, whitened],
        hint="Whitening must leave each column of scores with the variance 1.",
    )
