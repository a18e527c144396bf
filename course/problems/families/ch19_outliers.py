"""The two distances of a row."""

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
    require,
    squares,
    tex,
)


@family(chapter=19, title="Two ways to be far away")
def two_distances(dice: Dice) -> Problem:
    variances = np.array(dice.pick([(4, 2), (5, 2), (8, 4), (10, 4), (10, 5), (20, 8)]))
    scores, y = dice.wholes(2, 1, 7) * dice.signs(2), dice.wholes(4, -6, 6)
    Q = y @ y - scores @ scores
    T2 = scores[0] ** 2 / variances[0] + scores[1] ** 2 / variances[1]
    T2_limit, Q_limit = 6, dice.whole(4, 3 * variances[1] + 2)
    require(0 < Q <= 2 * Q_limit and Q_limit != Q and abs(T2 - T2_limit) > 0.01)
    terms = [frac(squares([scores[j]]), variances[j]) for j in range(2)]
    along = ask(
        "Find Hotelling's $T^2$ for this row.",
        label="$T^2$",
        value=T2,
        working=f"""
            Divide each squared score by the variance of its axis:
            $T^2 = {" + ".join(terms)} {equals(T2)}$.""",
        marks={"Each squared score over its eigenvalue": 1, "The sum": 1},
        slips=[
            Slip(
                "Not dividing by the eigenvalues",
                scores @ scores,
                "Each score is judged against the variance of its own axis.",
            ),
            Slip(
                "Squaring the eigenvalues too",
                ((scores / variances) ** 2).sum(),
                "An eigenvalue is a variance, so it is a square already.",
            ),
        ],
    )
    away = ask(
        "Find $Q$, the squared length of its residual.",
        label="$Q$",
        value=Q,
        working=rf"""
            We have $\lVert y \rVert^2 = {squares(y)} = {y @ y}$ and
            $\lVert z \rVert^2 = {squares(scores)} = {scores @ scores}$. By Pythagoras,
            $Q = {y @ y} - {scores @ scores} = {Q}$.""",
        marks={"Both squared lengths": 1, "Their difference": 1},
        slips=[
            Slip(
                "Subtracting $T^2$",
                y @ y - T2,
                "Pythagoras needs the scores as they are, without the eigenvalues.",
            )
        ],
    )
    verdicts = [
        "It is not unusual in either way.",
        "It is far out along the axes, but close to their plane.",
        "It is far from the plane, but ordinary along the axes.",
        "It is far out along the axes, and far from their plane.",
    ]
    far_along, far_away = int(T2_limit < T2), int(Q_limit < Q)
    sides, verdict = ["below", "above"], verdicts[far_along + 2 * far_away]
    swapped = Slip(
        "Swapping the two distances",
        verdicts[far_away + 2 * far_along],
        "The residual is what measures the distance from the plane.",
    )
    reading = ask_which(
        f"The limits are ${T2_limit}$ for $T^2$ and ${Q_limit}$ for $Q$. What do they "
        "say of this row?",
        options=verdicts,
        value=verdict,
        working=f"""
            The distance along the axes, $T^2$, is {sides[far_along]} its limit. The
            distance from their plane, $Q$, is {sides[far_away]} its limit.""",
        marks={"The verdict": 1},
        slips=[swapped] if far_along != far_away else [],
    )
    return Problem(
        statement=rf"""
            A PCA of four measurements keeps two axes, with
            $\lambda_1 = {variances[0]}$ and $\lambda_2 = {variances[1]}$. A new row,
            after centring, is $y = {tex(y)}$. Its scores are $z = {tex(scores)}$.""",
        parts=[along, away, reading],
        hint="You do not need the axes. The row, its projection and its residual make "
        "a right-angled triangle.",
    )
