"""Lagrange's condition, gradients and deflation."""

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
    pencil,
    products,
    require,
    slips,
    squares,
    standard,
    tex,
)


@family(chapter=4, title="The highest point of a sphere")
def lagrange_sphere(dice: Dice) -> Problem:
    *sides, length = dice.pick([(1, 2, 2, 3), (2, 4, 4, 6), (2, 3, 6, 7), (1, 4, 8, 9)])
    c = np.array(dice.shuffled(sides)) * dice.signs(3)
    radius = dice.whole(2, 10)
    multiplier, best = length / (2 * radius), radius * c / length
    feedback = "That is the other stationary point, where the function is least."
    solved = ask(
        r"Solve Lagrange's condition, and find the multiplier $\mu$ at the maximum.",
        label=r"$\mu$",
        value=multiplier,
        working=rf"""
            The gradient of $L$ is ${tex(c)} - 2 \mu u$. It is zero when
            $2 \mu u = {tex(c)}$. Take the squared length of both sides, and use the
            constraint: $$4 \mu^2 \times {radius**2} = {squares(c)} = {length**2}.$$
            At these points $f = 2 \mu u^\top u$, so the maximum has the positive
            root, $\mu {equals(multiplier)}$.""",
        marks={
            "The gradient, set to zero": 1,
            "Using the constraint": 1,
            "The root": 1,
        },
        slips=[
            Slip(
                "Losing the 2 in the gradient",
                2 * multiplier,
                "The gradient of a squared length is twice the vector.",
            ),
            Slip("Taking the minimum", -multiplier, feedback),
        ],
    )
    point = ask(
        "Find the point $u$ at which $f$ is greatest.",
        label="$u$",
        value=best,
        working=rf"""
            Divide ${tex(c)}$ by $2 \mu = {tex(2 * multiplier)}$, to get
            $u {equals(best)}$.""",
        marks={"The direction": 1, "The length": 1, "The sign": 1},
        slips=[
            Slip("Taking the minimum", -best, feedback),
            Slip(
                "Giving a unit vector", c / length, "Check it against the constraint."
            ),
        ],
    )
    height = ask(
        "Find the greatest value of $f$.",
        label="$f$",
        value=radius * length,
        working=rf"""
            It is $2 \mu u^\top u = {products([2 * multiplier], [radius**2])}
            = {radius * length}$.""",
        marks={"The value": 1},
        slips=[
            Slip(
                "Taking the squared radius for the radius",
                radius**2 * length,
                "The constraint gives the square of the length.",
            )
        ],
    )
    function = combination(dict(zip(["u_1", "u_2", "u_3"], c, strict=True)))
    return Problem(
        statement=rf"""
            We want to maximise $f = {function}$, subject to $u^\top u = {radius**2}$.
            Use the Lagrangian $L = f - \mu (u^\top u - {radius**2})$.""",
        parts=[solved, point, height],
        hint="The condition gives the direction, and the constraint gives the length.",
    )


@family(chapter=4, title="Stationary points on the unit circle")
def lagrange_circle(dice: Dice) -> Problem:
    eigen = pencil.eigen(dice)
    (first, between), (_, second) = eigen.S
    across = pencil.perpendicular(eigen.direction)
    half_gap = np.sqrt((first - second) ** 2 / 4 + 4 * between**2)
    multipliers = ask(
        r"Solve Lagrange's condition. Give both values of $\lambda$, largest first.",
        label=r"$(\lambda_1, \lambda_2)$",
        value=[eigen.largest, eigen.smallest],
        working=rf"""
            Share the term in $u_1 u_2$ between two entries, to write
            $f = u^\top S u$ with $$S = {tex(eigen.S)}.$$ The gradient of $L$ is
            $2 S u - 2 \lambda u$, so the condition is $S u = \lambda u$.
            {standard.finding_eigenvalues(eigen)}""",
        marks={
            "The symmetric matrix, or both partial derivatives": 1,
            r"The condition $S u = \lambda u$": 1,
            "The quadratic equation": 1,
            "Both roots": 1,
        },
        slips=[
            Slip(
                "Not halving the mixed term",
                (first + second) / 2 + np.array([half_gap, -half_gap]),
                "Two entries of the matrix share the mixed term, so each has half.",
            )
        ],
    )
    lowest = ask(
        "Find a unit vector $u$ at which $f$ is **least**.",
        label="$u$",
        value=pencil.unit(across),
        either_sign=True,
        working=rf"""
            At a stationary point $f = \lambda$, so we want the smaller root.
            {standard.finding_direction(eigen.S, eigen.smallest, across)} Scaled to
            length 1, it is $u {equals(pencil.unit(across))}$, or the negative of that.
            """,
        marks={"The direction for the smaller root": 1, "Scaling it to length 1": 1},
        slips=[
            Slip(
                "Taking the maximum",
                pencil.unit(eigen.direction),
                "That is where the function is greatest. Use the other root.",
            ),
            slips.not_unit_length(across),
        ],
    )
    function = combination({"u_1^2": first, "u_1 u_2": 2 * between, "u_2^2": second})
    return Problem(
        statement=rf"""
            The variance along a unit vector $u = (u_1, u_2)$ is $f = {function}$. Use
            the Lagrangian $L = f - \lambda (u^\top u - 1)$.""",
        parts=[multipliers, lowest],
        hint="Set both partial derivatives to zero, and write the pair with a matrix.",
    )


@family(chapter=4, title="Deflation")
def deflation(dice: Dice) -> Problem:
    S, largest, smallest, v = pencil.eigen(dice, pencil.TIDY)
    v = v * dice.pick([1, -1])
    outer = np.outer(v, v)
    deflated = S - largest * outer / (v @ v)
    eigenvalue = ask(
        r"Find the variance $\lambda_1$ along the first axis.",
        label=r"$\lambda_1$",
        value=largest,
        working=rf"""
            We have $Sv = {tex(S @ v)}$. That is {largest} times $v$, so
            $\lambda_1 = {largest}$.""",
        marks={"The eigenvalue": 1},
        slips=[slips.not_unit_length(v @ S @ v), slips.smallest_eigenvalue(smallest)],
    )
    matrix = ask(
        r"Find the deflated matrix, $S - \lambda_1 q_1 q_1^\top$.",
        label="Deflated",
        value=deflated,
        working=rf"""
            As $v^\top v = {v @ v}$, we divide $v v^\top$ by {v @ v} to get
            $q_1 q_1^\top$. So the matrix is
            $${tex(S)} - {frac(largest, v @ v)} {tex(outer)} {equals(deflated)}.$$""",
        marks={"The outer product": 1, "Scaling it": 1, "The four entries": 2},
        slips=[
            slips.not_unit_length(S - largest * outer),
            Slip(
                "Subtracting the eigenvalue from the diagonal",
                S - largest * np.eye(2),
                "That lowers the variance in every direction. Use the outer product.",
            ),
        ],
    )
    left = ask(
        "What is the greatest variance that the deflated matrix gives a unit vector?",
        label="Variance",
        value=smallest,
        working=rf"""
            Its eigenvalues are 0 and $\lambda_2$, so $\lambda_2$ is its trace:
            ${added(np.diag(deflated))} = {smallest}$.""",
        marks={"The second eigenvalue": 1},
        slips=[slips.diagonal_for_eigenvalues(np.diag(deflated).max())],
    )
    return Problem(
        statement=f"""
            The first axis $q_1$ of this covariance matrix points along $v = {tex(v)}$.
            $$S = {tex(S)}$$""",
        parts=[eigenvalue, matrix, left],
        hint="Multiply the given vector by the matrix. An axis has length 1.",
    )


@family(chapter=4, title="Find the false line: a gradient")
def false_line_gradient(dice: Dice) -> Problem:
    a, b, multiplier = dice.whole(2, 5), dice.signed(2, 5), dice.whole(2, 6)
    uSu, cu, uu = r"u^\top S u", r"c^\top u", r"u^\top u"
    start = rf"\nabla ({combination({uSu: a, cu: b})} - {multiplier} ({uu} - 1))"
    of_uSu, of_cu, of_uu = (rf"\nabla ({term})" for term in (uSu, cu, uu))
    steps = [
        Step(
            right={start: {of_uSu: a, of_cu: b, of_uu: -multiplier}},
            reason="A sum is differentiated term by term, and a constant gives zero.",
            wrong={start: {of_uSu: a, of_cu: b, of_uu: multiplier}},
            fault="The last term has lost its minus sign.",
        ),
        Step(
            right={of_uSu: {"S u": 2}},
            reason="The vector appears twice, and the matrix is symmetric.",
            wrong={of_uSu: {"S u": 1}},
            fault=f"The gradient of ${uSu}$ is $2 S u$, since $u$ appears twice.",
        ),
        Step(
            right={of_cu: {"c": 1}},
            reason="An inner product with a fixed vector has it for a gradient.",
            wrong={of_cu: {"c": 2}},
            fault=f"The gradient of ${cu}$ is $c$, since $u$ appears only once.",
        ),
        Step(
            right={of_uu: {"u": 2}},
            reason="The gradient of a squared length is twice the vector.",
            wrong={of_uu: {"u": 1}},
            fault=f"The gradient of ${uu}$ is $2 u$, since $u$ appears twice.",
        ),
    ]
    derivation = Derivation(dice, start, steps)
    S, c = pencil.covariance_matrix(dice), dice.wholes(2, 1, 3)
    u = np.array([1, dice.pick([1, -1])])
    values = {"S u": S @ u, "c": c, "u": u}
    last = derivation.mended[-1]
    filled_in = combination({rf"\, {tex(values[term])}": last[term] for term in last})
    require(len({tex(vector) for vector in values.values()}) == 3)
    value = ask(
        f"Find the true gradient at $u = {tex(u)}$, when $c = {tex(c)}$ and "
        f"$$S = {tex(S)}.$$",
        label="Gradient",
        value=derivation.true_value(values),
        working=f"""
            {derivation.mending()} Here $S u = {tex(S @ u)}$, so the gradient is
            $${filled_in} {equals(derivation.true_value(values))}.$$""",
        marks={"The last line, put right": 1, "Its value": 1},
        slips=[derivation.trusting_slip(values)],
    )
    return Problem(
        statement=r"""
            The matrix $S$ is symmetric, $c$ is a fixed vector, and $\nabla$ is the
            gradient in $u$. A student differentiates a Lagrangian like this.""",
        exhibit=derivation.exhibit(),
        parts=[derivation.ask_false_line(), value],
        hint="Try each line in one dimension, where it is ordinary differentiation.",
    )
