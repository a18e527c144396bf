"""Projecting, rebuilding, and what is lost."""

import numpy as np

from course.problems import (
    Derivation,
    Dice,
    Problem,
    Step,
    ask,
    combination,
    equals,
    factor,
    family,
    frac,
    pencil,
    products,
    require,
    slips,
    squares,
    standard,
    tex,
)


@family(chapter=5, title="Project and rebuild")
def project_and_rebuild(dice: Dice) -> Problem:
    along, across = pencil.two_directions(dice)
    mean, y = dice.wholes(2, 5, 20), dice.wholes(2, -9, 9)
    require(y @ along % 5 == 0 and y @ along != 0 and y @ across != 0)
    u, x = along / 5, mean + y
    score = y @ along // 5
    residual = y - score * u
    error = (y @ across // 5) ** 2
    scored = ask(
        "Find the score of $x$.",
        label="$z$",
        value=score,
        working=f"""
            The deviation from the mean is ${tex(y)}$, so
            $z = {products(u, y)} = {score}$.""",
        marks={"Subtracting the mean": 1, "The inner product": 1},
        slips=[slips.not_centred(x @ u)],
    )
    rebuilt = ask(
        r"Find the reconstruction $\tilde{x}$.",
        label=r"$\tilde{x}$",
        value=mean + score * u,
        working=rf"""
            Start at the mean, and go $z$ along $u$:
            $$\tilde{{x}} = {tex(mean)} + {tex(score * u)} {equals(mean + score * u)}.$$
            """,
        marks={"The score times the axis": 1, "Adding the mean": 1},
        slips=[slips.mean_not_restored(score * u)],
    )
    lost = ask(
        "Find the squared length of the residual.",
        label=r"$\lVert r \rVert^2$",
        value=error,
        working=rf"""
            The residual is $x - \tilde{{x}} = {tex(residual)}$, and
            ${squares(residual)} = {error}$. Pythagoras agrees, since
            ${y @ y} - {factor(score)}^2 = {error}$.""",
        marks={"The residual, or Pythagoras": 1, "Its squared length": 1},
        slips=[slips.not_squared(np.sqrt(error)), slips.kept_for_lost(score**2)],
    )
    return Problem(
        statement=rf"""
            Some data have the mean $\bar{{x}} = {tex(mean)}$. We keep one axis,
            $u = {tex(u)}$. One of the observations is $x = {tex(x)}$.""",
        parts=[scored, rebuilt, lost],
        hint="The line passes through the mean, and the score is measured from there.",
    )


@family(chapter=5, title="Rebuild from two axes")
def two_axes(dice: Dice) -> Problem:
    directions = pencil.three_directions(dice)
    thirds = dice.wholes(3, 1, 3) * dice.signs(3)
    first, second, _ = directions
    mean, y = dice.wholes(3, 5, 20), thirds @ directions
    x, scores, kept = mean + y, 3 * thirds[:2], thirds[:2] @ directions[:2]
    scored = ask(
        "Find the two scores of $x$.",
        label="$(z_1, z_2)$",
        value=scores,
        working=f"""
            The deviation from the mean is ${tex(y)}$. Its inner products with the
            axes are $$z_1 = {frac(products(first, y), 3)} = {scores[0]},$$
            $$z_2 = {frac(products(second, y), 3)} = {scores[1]}.$$""",
        marks={"Subtracting the mean": 1, "Both inner products": 1},
        slips=[slips.not_centred(directions[:2] @ x / 3)],
    )
    rebuilt = ask(
        r"Find the reconstruction $\tilde{x}$.",
        label=r"$\tilde{x}$",
        value=mean + kept,
        working=rf"""
            Add $z_1 q_1$ and $z_2 q_2$ to the mean:
            $${tex(mean)} + {tex(thirds[0] * first)} + {tex(thirds[1] * second)}
            = {tex(mean + kept)}.$$""",
        marks={"Each score times its axis": 2, "Adding the mean": 1},
        slips=[slips.mean_not_restored(kept)],
    )
    error = 9 * thirds[2] ** 2
    lost = ask(
        "Find the squared length of the residual.",
        label=r"$\lVert r \rVert^2$",
        value=error,
        working=rf"""
            The residual is $x - \tilde{{x}} = {tex(y - kept)}$, and
            ${squares(y - kept)} = {error}$.""",
        marks={"The squared length": 1},
        slips=[slips.not_squared(np.sqrt(error)), slips.kept_for_lost(scores @ scores)],
    )
    return Problem(
        statement=rf"""
            Three measurements have the mean $\bar{{x}} = {tex(mean)}$. We keep the axes
            $q_1 = {frac(1, 3)} {tex(first)}$ and $q_2 = {frac(1, 3)} {tex(second)}$.
            One of the observations is $x = {tex(x)}$.""",
        parts=[scored, rebuilt, lost],
        hint="The axes are orthonormal, so each score can be found by itself.",
    )


@family(chapter=5, title="The error, without the data")
def reconstruction_error(dice: Dice) -> Problem:
    eigen = pencil.eigen(dice)
    S, v = eigen.S, pencil.direction(dice, pencil.TIDY)
    require(v @ pencil.perpendicular(eigen.direction) != 0)
    total, kept = np.trace(S), v @ S @ v / (v @ v)
    given = ask(
        "Find the reconstruction error when that line runs along $v$.",
        label="Error",
        value=total - kept,
        working=rf"""
            The total variance is the trace, {total}. Since $Sv = {tex(S @ v)}$ and
            $v^\top v = {v @ v}$, the variance kept is
            ${frac(products(v, S @ v), v @ v)} {equals(kept)}$. What is not kept is
            lost, so the error is ${total} - {tex(kept)} {equals(total - kept)}$.""",
        marks={"The total": 1, "The variance kept": 1, "Their difference": 1},
        slips=[slips.kept_for_lost(kept), slips.not_unit_length(total - v @ S @ v)],
    )
    least = ask(
        "Find the least reconstruction error that any line can have.",
        label="Error",
        value=eigen.smallest,
        working=f"""
            The best line is the first axis, and its error is the eigenvalue that it
            drops. {standard.finding_eigenvalues(eigen)} So the least error is
            {eigen.smallest}.""",
        marks={"The eigenvalues": 1, "Choosing the one that is dropped": 1},
        slips=[
            slips.kept_for_lost(eigen.largest),
            slips.diagonal_for_eigenvalues(np.diag(S).min()),
        ],
    )
    return Problem(
        statement=f"""
            Some data have the covariance matrix $$S = {tex(S)}.$$ Each observation is
            rebuilt from its score along one line through the mean. Let $v = {tex(v)}$.
            """,
        parts=[given, least],
        hint="What is kept and what is lost add up to something that you know.",
    )


@family(chapter=5, title="Find the false line: a projection")
def false_line_projection(dice: Dice) -> Problem:
    a, b = dice.whole(1, 4), dice.signed(2, 5)
    require(b not in (-a, -2 * a))  # or a term would vanish
    blend = combination({"y": a, r"U U^\top y": b})
    start = rf"\lVert {blend} \rVert^2"
    yy, once, twice = r"y^\top y", r"y^\top U U^\top y", r"y^\top U U^\top U U^\top y"
    zz, y_squared, z_squared = r"z^\top z", r"\lVert y \rVert^2", r"\lVert z \rVert^2"
    steps = [
        Step(
            right={start: {yy: a * a, once: 2 * a * b, twice: b * b}},
            reason="A squared length is an inner product, and this multiplies it out.",
            wrong={start: {yy: a * a, once: a * b, twice: b * b}},
            fault="Multiplying out gives the middle term twice.",
        ),
        Step(
            right={twice: {once: 1}},
            reason="The columns are orthonormal, so projecting again changes nothing.",
            wrong={twice: {yy: 1}},
            fault=r"It takes $U U^\top$ for the identity, but only $U^\top U$ is that.",
        ),
        Step(
            right={once: {zz: 1}},
            reason="It puts in the definition of the scores, and its transpose.",
            wrong={yy: {zz: 1}, once: {yy: 1}},
            fault=rf"It is ${once}$ that equals ${zz}$, and ${yy}$ does not.",
        ),
        Step(
            right={yy: {y_squared: 1}, zz: {z_squared: 1}},
            reason="The inner product of a vector with itself is its squared length.",
            wrong={zz: {y_squared: 1}},
            fault="The scores are shorter than $y$, unless nothing is lost.",
        ),
    ]
    derivation = Derivation(dice, start, steps)
    whole, kept = dice.descending(2, 2, 15)
    values = {y_squared: whole, z_squared: kept}
    last = derivation.mended[-1]
    filled_in = products([last[y_squared], last[z_squared]], [whole, kept])
    value = ask(
        f"Find the true value of ${start}$ when ${y_squared} = {whole}$ and "
        f"${z_squared} = {kept}$.",
        label="Value",
        value=derivation.true_value(values),
        working=f"""
            {derivation.mending()} Its value is
            ${filled_in} {equals(derivation.true_value(values))}$.""",
        marks={"The last line, put right": 1, "Its value": 1},
        slips=[derivation.trusting_slip(values)],
    )
    return Problem(
        statement=r"""
            The $d \times k$ matrix $U$ has orthonormal columns, and $k < d$. A centred
            observation $y$ has the scores $z = U^\top y$. A student writes this.""",
        exhibit=derivation.exhibit(),
        parts=[derivation.ask_false_line(), value],
        hint="Try each line on a small case, in which the matrix has just one column.",
    )
