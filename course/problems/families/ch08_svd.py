"""From an SVD to a PCA, low rank, and the Gram matrix."""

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
    root,
    slips,
    squares,
    tex,
)


@family(chapter=8, title="From an SVD to a PCA")
def svd_to_pca(dice: Dice) -> Problem:
    n = dice.pick([5, 6, 11, 21, 26])
    singular = dice.descending(2, 2, 12)
    Vt = pencil.two_directions(dice) / 5
    row = dice.wholes(2, 1, 6) * dice.signs(2) / 10
    variances = singular**2 / (n - 1)
    eigenvalues = ask(
        "Find the variances along the two principal axes, largest first.",
        label=r"$(\lambda_1, \lambda_2)$",
        value=variances,
        working=rf"""
            Each is a squared singular value, divided by $n - 1 = {n - 1}$. So
            $\lambda_1 = {frac(squares(singular[:1]), n - 1)} {equals(variances[0])}$
            and
            $\lambda_2 = {frac(squares(singular[1:]), n - 1)} {equals(variances[1])}$.
            """,
        marks={"Squaring the singular values": 1, "Dividing by $n - 1$": 1},
        slips=[
            slips.divided_by_n(singular**2 / n),
            Slip("Not squaring", singular / (n - 1), "Square the singular values."),
            Slip(
                "Not dividing", singular**2, "Those are sums of squares. Divide them."
            ),
        ],
    )
    axis = ask(
        "Write down the first axis.",
        label="$q_1$",
        value=Vt[0],
        either_sign=True,
        working=rf"""
            The axes are the columns of $V$, which are the rows of $V^\top$. So
            $q_1 = {tex(Vt[0])}$, or the negative of that.""",
        marks={"Knowing that the axes are in $V$": 1, r"The first row of $V^\top$": 1},
        slips=[
            Slip(
                r"Reading a column of $V^\top$",
                Vt[:, 0],
                "The matrix shown is transposed, so each axis is one of its rows.",
            )
        ],
    )
    scores = ask(
        "Find the scores of the first observation, on the axes as $V$ gives them.",
        label="$(z_1, z_2)$",
        value=row * singular,
        working=rf"""
            The scores are $X_c V = W \Sigma$, so multiply each entry of the row by its
            singular value: ${products(row[:1], singular[:1])}
            {equals(row[0] * singular[0])}$ and ${products(row[1:], singular[1:])}
            {equals(row[1] * singular[1])}$.""",
        marks={r"Knowing that the scores are $W \Sigma$": 1, "Both scores": 1},
        slips=[
            Slip(
                "Taking $W$ for the scores",
                row,
                "Those columns have length 1. Scale them by the singular values.",
            ),
            Slip(
                r"Multiplying by $V^\top$ too",
                row * singular @ Vt,
                "That is the centred observation itself, and not its scores.",
            ),
        ],
    )
    return Problem(
        statement=rf"""
            A centred table of $n = {n}$ observations has the singular value
            decomposition $X_c = W \Sigma V^\top$, where
            $$\Sigma = {tex(np.diag(singular))}, \qquad V^\top = {tex(Vt)}.$$
            The first row of $W$ is ${tex(row)}$.""",
        parts=[eigenvalues, axis, scores],
        hint="Put the decomposition into the formula for the covariance matrix.",
    )


@family(chapter=8, title="The best table of low rank")
def low_rank(dice: Dice) -> Problem:
    singular = dice.descending(5, 1, 15)
    k = dice.whole(1, 3)
    kept, dropped = singular[:k], singular[k:]
    error = dropped @ dropped
    frobenius = ask(
        r"Find the least possible value of $\lVert A - B \rVert_F^2$.",
        label=r"$\lVert A - B \rVert_F^2$",
        value=error,
        working=f"""
            By the theorem of Eckart and Young, the best $B$ is the truncated SVD,
            $A_{k}$. Its error is the sum of the squares of the singular values that it
            drops, ${squares(dropped)} = {error}$.""",
        marks={"Dropping the right singular values": 1, "The sum of their squares": 1},
        slips=[
            Slip("Not squaring", dropped.sum(), "Square the singular values."),
            slips.kept_for_lost(kept @ kept),
        ],
    )
    spectral = ask(
        r"Find the least possible value of the spectral norm, $\lVert A - B \rVert_2$.",
        label=r"$\lVert A - B \rVert_2$",
        value=dropped[0],
        working=f"""
            The same $B$ is best. The singular values of $A - B$ are then the dropped
            ones, and the spectral norm is the largest of them, {dropped[0]}.""",
        marks={"The largest singular value that is dropped": 1},
        slips=[
            Slip(
                "Taking the last singular value that is kept",
                kept[-1],
                "That layer is kept, so it is no part of the error.",
            ),
            Slip(
                "Giving the Frobenius norm",
                np.sqrt(error),
                "The spectral norm is one singular value, and not a sum.",
            ),
        ],
    )
    return Problem(
        statement=f"""
            A matrix $A$ has the singular values {listed(singular)}. We approximate it
            by a matrix $B$ whose rank is at most $k = {k}$.""",
        parts=[frobenius, spectral],
        hint="Think of the matrix as a stack of layers. Which would you leave out?",
    )


@family(chapter=8, title="More columns than rows")
def gram_matrix(dice: Dice) -> Problem:
    sides = dice.pick([(1, 2, 2, 4), (1, 1, 3, 5), (0, 1, 2, 2), (0, 2, 3, 6)])
    along = np.array(dice.shuffled(sides)) * dice.signs(4)
    across = dice.wholes(4, -1, 1)
    require(along @ across == 0 and 0 < 3 * across @ across < along @ along)
    order = dice.shuffled(range(3))
    contrast, other = np.array([1, -1, 0])[order], np.array([1, 1, -2])[order]
    centred = np.outer(contrast, along) + np.outer(other, across)
    G, mu = centred @ centred.T, 2 * along @ along
    variance = ask(
        "Find the variance along the first axis.",
        label=r"$\lambda_1$",
        value=mu / 2,
        working=rf"""
            Multiplying ${tex(contrast)}$ by $G$ gives ${tex(G @ contrast)}$, so the
            eigenvalue is $\mu = {mu}$. There are three rows, so
            $\lambda_1 = {frac(mu, "3 - 1")} {equals(mu / 2)}$.""",
        marks={"The eigenvalue of $G$": 1, "Dividing by $n - 1$": 1},
        slips=[
            slips.divided_by_n(mu / 3),
            Slip("Not dividing", mu, "That is a sum of squares. Divide it."),
        ],
    )
    axis = ask(
        "Find the first axis, as a unit vector.",
        label="$q_1$",
        value=pencil.unit(along),
        either_sign=True,
        working=rf"""
            The axis points along $X_c^\top w$. We can leave out the ${root(2)}$ until
            we scale. Subtracting row {order.index(1) + 1} of $X_c$ from row
            {order.index(0) + 1} gives ${tex(2 * along)}$, whose length is
            ${tex(np.sqrt(2 * mu))}$. So $$q_1 {equals(pencil.unit(along))}.$$ Its
            negative is just as good.""",
        marks={r"Using $X_c^\top w$": 1, "The direction": 2, "Length 1": 1},
        slips=[
            slips.not_unit_length(np.sqrt(2) * along),
            Slip(
                r"Dividing by $\mu$",
                np.sqrt(2) * along / mu,
                "The length is the root of the eigenvalue, so divide by that.",
            ),
        ],
    )
    return Problem(
        statement=rf"""
            Here are three centred observations of four measurements, and their Gram
            matrix $G = X_c X_c^\top$.
            $$X_c = {tex(centred)}, \qquad G = {tex(G)}$$
            The largest eigenvalue of $G$ has the unit eigenvector
            $w = {frac(1, root(2))} {tex(contrast)}$.""",
        parts=[variance, axis],
        hint="The eigenvector has an entry for each row. Use it to blend the rows.",
    )
