"""Reading a scree plot, and what programs print."""

import numpy as np

from course.problems import (
    Dice,
    Printout,
    Problem,
    ScreePlot,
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
    standard,
    tex,
)

COLUMNS = ["length", "width", "height", "depth"]
SPREADS = pencil.squares_adding_to([50, 125, 200, 250], count=4, most=14)


@family(chapter=11, title="Read a scree plot")
def scree_plot(dice: Dice) -> Problem:
    elbow, twos = dice.whole(2, 4), dice.whole(0, 3)
    flat = dice.whole(4, 5)
    cliff = dice.descending(elbow, 6, 17)
    variances = np.array([*cliff, *[2] * twos, *[1] * (flat - twos)])
    # The foot of the cliff is its largest drop, so nobody could see another elbow.
    drops = -np.diff(variances)
    require(drops[elbow - 1] > np.delete(drops, elbow - 1).max())
    require(variances.sum() % 5 == 0)
    shown, k = dice.whole(2, 3), dice.whole(2, len(variances) - 2)
    count = ask(
        "How many axes come before the bars level off?",
        label="Axes",
        value=elbow,
        working=f"""
            The heights are {listed(variances)}. The largest drop comes after bar
            {elbow}, and the later bars are low and nearly level. So the cliff has
            {elbow} axes.""",
        marks={"The number of axes before the elbow": 1},
        slips=[
            Slip(
                "Counting the elbow itself",
                elbow + 1,
                "The last of those bars is already level with the rest.",
            )
        ],
    )
    share = standard.ask_share(
        f"What percentage of the total variance is kept by axes 1 to {shown}?",
        variances[:shown],
        variances,
        slips=[
            Slip(
                "Giving the share of one axis",
                100 * variances[shown - 1] / variances.sum(),
                "Add in the axes that come before it.",
            )
        ],
    )
    error = ask(
        f"Find the reconstruction error when $k = {k}$ axes are kept.",
        label="Error",
        value=variances[k:].sum(),
        working=f"""
            It is the sum of the eigenvalues that are dropped,
            ${added(variances[k:])} = {variances[k:].sum()}$.""",
        marks={"The sum of the dropped eigenvalues": 1},
        slips=[slips.kept_for_lost(variances[:k].sum())],
    )
    return Problem(
        statement="""
            This scree plot shows the variance along every axis of a table. Each is a
            whole number.""",
        exhibit=ScreePlot(variances.tolist()),
        parts=[count, share, error],
        hint="Read off all the heights first. Each of them is an eigenvalue.",
    )


@family(chapter=11, title="Read the output of R")
def r_output(dice: Dice) -> Problem:
    spreads = np.array(dice.pick(SPREADS))
    axes = pencil.four_directions(dice)[:2] / 10
    column, axis = dice.whole(0, 3), dice.whole(0, 1)
    variances, entry = spreads**2, axes[axis, column]
    share = standard.ask_share(
        "What percentage of the total variance lies along the first axis?",
        variances[:1],
        variances,
        slips=[
            Slip(
                "Using the standard deviations",
                100 * spreads[0] / spreads.sum(),
                "R prints standard deviations. Square them to get the variances.",
            )
        ],
        opening="R prints standard deviations, so square them.",
    )
    loading = ask(
        r"The loadings on axis $j$ are the entries of $\sqrt{\lambda_j}\, q_j$. "
        f"Find the loading of `{COLUMNS[column]}` on axis {axis + 1}.",
        label="Loading",
        value=entry * spreads[axis],
        working=f"""
            The columns under `Rotation` are the axes, and a standard deviation is the
            root of an eigenvalue already. So the loading is
            ${products([spreads[axis]], [entry])} {equals(entry * spreads[axis])}$.""",
        marks={"The right entry and standard deviation": 1, "Their product": 1},
        slips=[
            Slip(
                "Giving the entry of the axis",
                entry,
                "R's manual calls that a loading. Ours is scaled by the axis's spread.",
            ),
            Slip(
                "Multiplying by the variance",
                entry * variances[axis],
                "Multiply by the root of the eigenvalue.",
            ),
        ],
    )
    widths = [4 if entries.min() < 0 else 3 for entries in axes]
    lines = [
        "> prcomp(boxes, rank. = 2)",
        "Standard deviations (1, .., p=4):",
        "[1] " + " ".join(f"{spread:{len(str(spreads[0]))}}" for spread in spreads),
        "",
        "Rotation (n x k) = (4 x 2):",
        f"{'':6} {'PC1':>{widths[0]}} {'PC2':>{widths[1]}}",
    ]
    for name, (first, second) in zip(COLUMNS, axes.T, strict=True):
        lines.append(f"{name:6} {first:{widths[0]}.1f} {second:{widths[1]}.1f}")
    return Problem(
        statement="R printed this PCA of four measurements, which it did not scale.",
        exhibit=Printout("\n".join(lines)),
        parts=[share, loading],
        hint="Read the headings with care. Are those numbers the eigenvalues?",
    )


@family(chapter=11, title="Read the output of scikit-learn")
def sklearn_output(dice: Dice) -> Problem:
    variances = pencil.eigenvalues(dice, 4)
    kept, total = variances[:2], variances.sum()
    # scikit-learn makes the largest entry of each axis positive.
    directions = pencil.four_directions(dice)[:2]
    axes = np.array([row * np.sign(row[abs(row).argmax()]) for row in directions]) / 10
    mean, y = dice.wholes(4, 5, 20), dice.wholes(4, 1, 4) * dice.signs(4)
    score = ask(
        f"Find the score of the observation $x = {tex(mean + y)}$ on the second axis.",
        label="$z_2$",
        value=axes[1] @ y,
        working=f"""
            Each axis is a row of `components_`. Subtracting `mean_` leaves ${tex(y)}$,
            so the score is $${products(axes[1], y)} {equals(axes[1] @ y)}.$$""",
        marks={"Subtracting the mean": 1, "The inner product with the second row": 1},
        slips=[slips.not_centred(axes[1] @ (mean + y))],
    )
    error = ask(
        "Find the reconstruction error, which is the variance that the two axes lose.",
        label="Error",
        value=total - kept.sum(),
        working=f"""
            A ratio is an axis's variance over the total of all four. So the total is
            ${frac(kept[0], kept[0] / total)} = {total}$, and the error is
            ${added([total, *-kept])} = {total - kept.sum()}$.""",
        marks={"The total variance": 2, "Subtracting what is kept": 1},
        slips=[
            slips.kept_for_lost(kept.sum()),
            Slip(
                "Giving the share that is lost",
                1 - kept.sum() / total,
                "That is a share. Multiply it by the total variance.",
            ),
        ],
    )
    attributes = {
        "mean_": mean.astype(float),
        "components_": axes,
        "explained_variance_": kept.astype(float),
        "explained_variance_ratio_": kept / total,
    }
    lines = [">>> model = PCA(n_components=2).fit(X)"]
    for name, array in attributes.items():
        lines += [f">>> print(model.{name})", str(array)]
    return Problem(
        statement="A table of four measurements was analysed with scikit-learn.",
        exhibit=Printout("\n".join(lines)),
        parts=[score, error],
        hint="Only two of the variances are printed. What are the ratios shares of?",
    )
