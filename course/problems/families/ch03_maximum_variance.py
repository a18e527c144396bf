"""The variance along a direction, and eigenproblems."""

import numpy as np

from course.problems import (
    Derivation,
    Dice,
    Problem,
    Slip,
    Step,
    added,
    ask,
    combination,
    equals,
    family,
    frac,
    listed,
    pencil,
    products,
    require,
    root,
    slips,
    standard,
    tex,
)


@family(chapter=3, title="Variance along a direction")
def variance_along(dice: Dice) -> Problem:
    S = pencil.covariance_matrix(dice)
    v = pencil.direction(dice, pencil.TIDY)
    variance = v @ S @ v / (v @ v)
    along = ask(
        "Find the variance of the scores along the direction of $v$.",
        label="Variance",
        value=variance,
        working=rf"""
            First, $Sv = {tex(S @ v)}$, so
            $v^\top S v = {products(v, S @ v)} = {v @ S @ v}$. A score needs a unit
            vector, so divide by the squared length, $v^\top v = {v @ v}$. The variance
            is ${frac(v @ S @ v, v @ v)} {equals(variance)}$.""",
        marks={r"$v^\top S v$": 2, "Dividing by the squared length": 1},
        slips=[
            slips.not_unit_length(v @ S @ v),
            Slip(
                "Leaving out the covariance",
                np.diag(S) @ v**2 / (v @ v),
                "The entries off the diagonal count too.",
            ),
        ],
    )
    across = ask(
        "Find the variance along the direction perpendicular to $v$.",
        label="Variance",
        value=np.trace(S) - variance,
        working=f"""
            The variances along two perpendicular directions add up to the trace. That
            leaves ${added([*np.diag(S), -variance])} {equals(np.trace(S) - variance)}$.
            """,
        marks={"Using the trace, or a perpendicular vector": 1, "The variance": 1},
        slips=[
            Slip(
                "Swapping the entries of $v$, with no change of sign",
                v[::-1] @ S @ v[::-1] / (v @ v),
                "Check that your two directions have an inner product of zero.",
            )
        ],
    )
    return Problem(
        statement=f"""
            Two measurements have the covariance matrix $$S = {tex(S)}.$$
            Let $v = {tex(v)}$.""",
        parts=[along, across],
        hint="The formula for the variance along a direction needs a unit vector.",
    )


@family(chapter=3, title="The axes of a covariance matrix")
def eigenproblem(dice: Dice) -> Problem:
    eigen = pencil.eigen(dice)
    variances = np.array([eigen.largest, eigen.smallest])
    share = standard.ask_share(
        "What percentage of the total variance lies along the first axis?",
        variances[:1],
        variances,
        slips=[slips.smallest_eigenvalue(100 * eigen.smallest / variances.sum())],
    )
    return Problem(
        statement=f"""
            Two measurements have the covariance matrix $$S = {tex(eigen.S)}.$$""",
        parts=[standard.ask_eigenvalues(eigen), standard.ask_first_axis(eigen), share],
        hint="The eigenvalues add up to the trace, and multiply to the determinant.",
    )


@family(chapter=3, title="A whole PCA")
def whole_pca(dice: Dice) -> Problem:
    centred, eigen = pencil.triangle(dice)
    along = eigen.direction
    # So that the axis and its scores both start with a positive number.
    require(centred[0] @ along > 0)
    data = dice.wholes(2, 8, 15) + centred
    scores = centred @ pencil.unit(along)
    scored = ask(
        "Find the scores of the three observations on the first axis.",
        label="$(z_1, z_2, z_3)$",
        value=scores,
        either_sign=True,
        working=rf"""
            The inner products of the deviations with ${tex(along)}$ are
            {listed(centred @ along)}. Divide by ${root(along @ along)}$:
            $$(z_1, z_2, z_3) {equals(scores)}.$$ With the other sign of the axis, all
            three change sign. As a check, their variance is
            ${frac(added((centred @ along) ** 2), products([along @ along], [2]))}
            = {eigen.largest}$, which is $\lambda_1$.""",
        marks={"Inner products of the axis with the deviations": 1, "The scores": 2},
        slips=[
            slips.not_centred(data @ pencil.unit(along)),
            slips.not_unit_length(centred @ along),
        ],
    )
    return Problem(
        statement=f"Three observations of two measurements are {listed(data)}.",
        parts=[
            standard.ask_covariance(data),
            standard.ask_eigenvalues(eigen),
            standard.ask_first_axis(eigen),
            scored,
        ],
        hint="Centre first. You will need the same deviations again for the scores.",
    )


@family(chapter=3, title="The axes of three measurements")
def three_measurements(dice: Dice) -> Problem:
    pair = pencil.eigen(dice)
    apart, own = dice.whole(0, 2), dice.whole(1, pair.largest - 1)
    require(own != pair.smallest)
    S = np.insert(np.insert(pair.S, apart, 0, axis=0), apart, 0, axis=1)
    S[apart, apart] = own
    variances = sorted([pair.largest, pair.smallest, own], reverse=True)
    along = np.insert(pair.direction, apart, 0)
    across = np.insert(pencil.perpendicular(pair.direction), apart, 0)
    eigenvalues = ask(
        "Find the eigenvalues of $S$, largest first.",
        label=r"$(\lambda_1, \lambda_2, \lambda_3)$",
        value=variances,
        working=f"""
            Measurement {apart + 1} is uncorrelated with the others, so it is an axis
            by itself, with the eigenvalue {own}. Without its row and column we have
            $$A = {tex(pair.S)}.$$ {standard.finding_eigenvalues(pair, "A")} In order,
            the three are {listed(variances)}.""",
        marks={
            "The eigenvalue of the uncorrelated measurement": 1,
            "The quadratic equation for the others": 1,
            "All three, in order": 1,
        },
        slips=[slips.diagonal_for_eigenvalues(sorted(np.diag(S), reverse=True))],
    )
    axis = ask(
        "Find the first axis, $q_1$, as a unit vector.",
        label="$q_1$",
        value=pencil.unit(along),
        either_sign=True,
        working=f"""
            The largest eigenvalue comes from $A$.
            {standard.finding_direction(pair.S, pair.largest, pair.direction, "A")} Put
            in a zero for measurement {apart + 1}, and divide by the length:
            $$q_1 {equals(pencil.unit(along))}.$$ Its negative is just as good.""",
        marks={"The direction": 1, "The zero, in its place": 1, "Length 1": 1},
        slips=[
            Slip(
                "Taking the smaller root of the quadratic",
                pencil.unit(across),
                "That is an axis, but the first has the largest eigenvalue.",
            ),
            slips.not_unit_length(along),
        ],
    )
    return Problem(
        statement=f"Three measurements have the covariance matrix $$S = {tex(S)}.$$",
        parts=[eigenvalues, axis],
        hint="Look at the zeros. One of the axes can be seen without any arithmetic.",
    )


@family(chapter=3, title="Find the false line: a variance")
def false_line_variance(dice: Dice) -> Problem:
    a, b, eigenvalue = dice.whole(2, 4), dice.signed(2, 3), dice.whole(3, 6)
    blend = combination({"q": a, "v": b})
    start = rf"({blend})^\top S ({blend})"
    qSq, qSv, vSq, vSv = r"q^\top S q", r"q^\top S v", r"v^\top S q", r"v^\top S v"
    qq, vq = r"q^\top q", r"v^\top q"
    steps = [
        Step(
            right={start: {qSq: a * a, qSv: a * b, vSq: a * b, vSv: b * b}},
            reason="It multiplies out the brackets.",
            wrong={start: {qSq: a * a, qSv: a * b, vSq: a * b, vSv: b}},
            fault=f"The last term takes the factor ${b}$ from each bracket.",
        ),
        Step(
            right={qSv: {vSq: 1}},
            reason="A number is its own transpose, and the matrix is symmetric.",
            wrong={qSv: {}},
            fault="The two middle terms are equal, and one of them has been lost.",
        ),
        Step(
            right={qSq: {qq: eigenvalue}, vSq: {vq: eigenvalue}},
            reason="The matrix multiplies its eigenvector by the eigenvalue.",
            wrong={qSq: {qq: eigenvalue**2}},
            fault=f"In ${qSq}$ there is one $S$, so the eigenvalue is not squared.",
        ),
        Step(
            right={qq: {"": 1}},
            reason="A unit vector has the squared length 1.",
            wrong={vq: {}},
            fault="Nothing says that $v$ is perpendicular to $q$.",
        ),
    ]
    derivation = Derivation(dice, start, steps)
    overlap = dice.signed(1, 2)
    spread = eigenvalue * overlap**2 + dice.whole(1, 9)
    values = {"": 1, vq: overlap, vSv: spread}
    last = derivation.mended[-1]
    others = products([last[vq], last[vSv]], [overlap, spread])
    value = ask(
        f"Find the true value of ${start}$ when ${vq} = {overlap}$ and "
        f"${vSv} = {spread}$.",
        label="Value",
        value=derivation.true_value(values),
        working=f"""
            {derivation.mending()} Its value is
            ${last[""]} + {others} {equals(derivation.true_value(values))}$.""",
        marks={"The last line, put right": 1, "Its value": 1},
        slips=[derivation.trusting_slip(values)],
    )
    return Problem(
        statement=f"""
            A symmetric matrix $S$ has a unit eigenvector $q$, with
            $S q = {eigenvalue} q$. The vector $v$ may be any other. A student writes
            this.""",
        exhibit=derivation.exhibit(),
        parts=[derivation.ask_false_line(), value],
        hint="Work out each line from the one above, and name the fact it uses.",
    )
