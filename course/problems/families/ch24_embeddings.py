"""What a projection keeps of a distance, and the floor under the cost of k-means."""

import numpy as np

from course.problems import (
    Dice,
    Problem,
    Slip,
    ask,
    equals,
    family,
    listed,
    pencil,
    products,
    require,
    squares,
    tex,
)


@family(chapter=24, title="A distance, kept and lost")
def kept_distance(dice: Dice) -> Problem:
    axis = pencil.two_directions(dice)[0]
    first, gap = dice.wholes(2, 1, 12), np.array([dice.signed(1, 9), dice.signed(1, 9)])
    require(gap @ axis % 5 == 0)
    along, whole = gap @ axis // 5, gap @ gap
    kept = along**2
    require(1 < kept < whole)
    largest, smallest = dice.descending(2, 5, 40)
    split = ask(
        "Only the scores on the first axis are stored. How much of the squared "
        "distance between $a$ and $b$ is kept, and how much is lost?",
        label="Kept, lost",
        value=[kept, whole - kept],
        working=f"""
            The difference $b - a$ is ${tex(gap)}$, and its score is
            ${products(axis / 5, gap)} = {along}$. The square of that, ${kept}$, is
            kept. The whole squared distance is ${squares(gap)} = {whole}$, so
            ${whole} - {kept} = {whole - kept}$ is lost.""",
        marks={"The score of the difference": 2, "Its square": 1, "Pythagoras": 1},
        slips=[
            Slip(
                "Not squaring the score",
                [abs(along), whole - abs(along)],
                "It is the squares of the two parts that add up.",
            )
        ],
    )
    average = ask(
        "Over all pairs of different rows, what is the mean squared distance between "
        "the stored scores?",
        label="Mean",
        value=2 * largest,
        working=rf"""
            The mean squared distance between two rows is twice the total variance. The
            stored scores have the variance $\lambda_1$, so it is
            $2 \times {largest} {equals(2 * largest)}$.""",
        marks={"Twice a total variance": 1, "That of the scores": 1},
        slips=[
            Slip(
                "Measuring from the mean",
                largest,
                "Both rows of a pair vary, so their variances add.",
            ),
            Slip(
                "Keeping both axes",
                2 * (largest + smallest),
                "That is the mean squared distance before the projection.",
            ),
        ],
    )
    return Problem(
        statement=rf"""
            A table has two columns. Its first axis is $q_1 = {tex(axis / 5)}$, and its
            eigenvalues are $\lambda_1 = {largest}$ and $\lambda_2 = {smallest}$. Two of
            its rows are $a = {tex(first)}$ and $b = {tex(first + gap)}$.""",
        parts=[split, average],
        hint="A difference of rows has scores and a residual, just as a row has.",
    )


@family(chapter=24, title="The cost of k-means, and its floor")
def cluster_floor(dice: Dice) -> Problem:
    outer, inner = dice.descending(2, 2, 12)
    height, mean = dice.signed(1, 6), dice.wholes(2, 0, 15)
    wide, narrow = 2 * (outer**2 + inner**2), 4 * height**2
    require(wide > narrow)
    half = np.array([[outer, height], [inner, -height]])
    points = mean + np.vstack([half * [-1, 1], half[::-1]])
    step = np.array([outer - inner, 2 * height])
    cost = step @ step
    centres = points.reshape(2, 2, 2).mean(axis=1)
    split = ask(
        "Put the first two points in one cluster, and the last two in another. Find "
        "the cost: the sum of the squared distances to the clusters' means.",
        label="Cost",
        value=cost,
        working=rf"""
            The means are ${tex(centres[0])}$ and ${tex(centres[1])}$. Every point is
            at the same squared distance from its own,
            ${squares(abs(step) / 2)} {equals(cost / 4)}$. So the cost is
            $4 \times {tex(cost / 4)} = {cost}$.""",
        marks={"The two means": 1, "The squared distances, and their sum": 2},
        slips=[
            Slip(
                "Measuring from the mean of all four",
                wide + narrow,
                "Each point is measured from the mean of its own cluster.",
            ),
            Slip("Averaging", cost / 4, "The cost is a sum, with no divisor."),
        ],
    )
    floor = ask(
        "What floor does PCA put under the cost of every split into two clusters?",
        label="Floor",
        value=narrow,
        working=rf"""
            For two clusters, it is the sum of squares that one axis leaves out. The
            columns are uncorrelated, so the axes lie along them. About the mean,
            ${tex(mean)}$, their sums of squares are ${wide}$ and ${narrow}$. The first
            axis takes the larger, and leaves ${narrow}$.""",
        marks={"One axis for two clusters": 1, "What it leaves out": 2},
        slips=[
            Slip(
                "Keeping as many axes as clusters",
                0,
                "Two means lie on a line, so one axis is enough.",
            ),
            Slip(
                "Giving the eigenvalue",
                narrow / 3,
                "The cost is a sum of squares, so multiply by $n - 1$.",
            ),
        ],
    )
    return Problem(
        statement=f"""
            Four points are {listed(points)}. Their two columns are uncorrelated.""",
        parts=[split, floor],
        hint="Replacing each point by its cluster's mean is a reconstruction.",
    )
