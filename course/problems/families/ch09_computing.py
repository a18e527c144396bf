"""Power iteration, and merging blocks of rows."""

import numpy as np

from course.problems import (
    Dice,
    Problem,
    Slip,
    added,
    ask,
    equals,
    family,
    frac,
    listed,
    pencil,
    products,
    require,
    slips,
    table,
    tex,
)


@family(chapter=9, title="Power iteration")
def power_iteration(dice: Dice) -> Problem:
    S, largest, smallest, along = pencil.eigen(dice)
    require(largest <= 24 and largest % smallest == 0)
    start = np.array([dice.whole(1, 2), dice.whole(-2, 2)])
    require(start @ along != 0 and start @ pencil.perpendicular(along) != 0)
    ratio, goal = largest // smallest, dice.pick([50, 100, 200, 500, 1000])
    steps = next(count for count in range(1, 11) if ratio**count >= goal)
    twice = ask(
        "Take two steps from $u$, without rescaling. What vector do you reach?",
        label="$S^2 u$",
        value=S @ S @ start,
        working=f"""
            The first step gives $Su = {tex(S @ start)}$. The second gives
            $${tex(S)} {tex((S @ start)[:, None])} = {tex((S @ S @ start)[:, None])}.$$
            """,
        marks={"The first step": 1, "The second": 1},
        slips=[
            Slip("Taking one step", S @ start, "Multiply by the matrix once more."),
            Slip(
                "Squaring each entry of $S$",
                S**2 @ start,
                "The square of a matrix is its product with itself.",
            ),
        ],
    )
    needed = ask(
        r"Let $\theta$ be the angle between the vector and the line of the first axis. "
        rf"How many steps does it take to divide $\tan\theta$ by at least {goal}?",
        label="Steps",
        value=steps,
        working=rf"""
            Each step divides the tangent by $\lambda_1 / \lambda_2 = {ratio}$. Now
            ${ratio}^{{{steps - 1}}} = {ratio ** (steps - 1)}$ is less than {goal}, and
            ${ratio}^{{{steps}}} = {ratio**steps}$ is not. That is {steps} steps.""",
        marks={"The ratio of the eigenvalues": 1, "The number of steps": 1},
        slips=[
            Slip("Rounding down", steps - 1, "That many steps are not quite enough.")
        ],
    )
    return Problem(
        statement=f"""
            We look for the first axis of $$S = {tex(S)}$$ by power iteration, starting
            from $u = {tex(start)}$. The eigenvalues are {listed([largest, smallest])}.
            """,
        parts=[twice, needed],
        hint="What does one step do to the vector's coordinate along each axis?",
    )


@family(chapter=9, title="Merging two blocks")
def merge_blocks(dice: Dice) -> Problem:
    sizes = np.array(dice.pick([(3, 6), (6, 3), (4, 12), (12, 4), (4, 6), (6, 4)]))
    means, variances = dice.wholes(2, 5, 30), dice.wholes(2, 2, 12)
    n, gap = sizes.sum(), abs(means[0] - means[1])
    require(0 < gap <= 10 and sizes @ means % n == 0)
    within, between = (sizes - 1) @ variances, sizes.prod() * gap**2 // n
    variance = (within + between) / (n - 1)
    merged_mean = ask(
        "Find the mean of all the rows together.",
        label="Mean",
        value=sizes @ means / n,
        working=f"""
            Weight each mean by its rows:
            ${frac(products(sizes, means), n)} = {sizes @ means // n}$.""",
        marks={"The weighted mean": 1},
        slips=[
            Slip(
                "Averaging the means", means.mean(), "The larger block counts for more."
            )
        ],
    )
    merged_variance = ask(
        "Find the variance of all the rows together.",
        label="Variance",
        value=variance,
        working=rf"""
            A block's scatter is its variance times one less than its rows. The two
            add up to ${products(sizes - 1, variances)} = {within}$. The means differ by
            {gap}, which adds
            ${frac(products(sizes[:1], sizes[1:]), n)} \times {gap}^2 = {between}$. So
            the variance is
            ${frac(added([within, between]), n - 1)} {equals(variance)}$.""",
        marks={"Both scatters": 1, "The term for the gap": 2, "Dividing by $n - 1$": 1},
        slips=[
            Slip(
                "Leaving out the gap between the means",
                within / (n - 1),
                "Each block's scatter is about its own mean, and those means differ.",
            ),
            slips.divided_by_n((within + between) / n),
        ],
    )
    return Problem(
        statement="""
            One column of a table was read in two blocks, and only this summary of each
            was kept. A block's variance has the usual divisor, one less than its rows.
            """,
        exhibit=table(
            ["Block", 1, 2], {"Rows": sizes, "Mean": means, "Variance": variances}
        ),
        parts=[merged_mean, merged_variance],
        hint="Variances do not add. Sums of squares do, if they are about one point.",
    )
