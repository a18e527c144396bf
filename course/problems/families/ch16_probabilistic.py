"""The maximum-likelihood fit of probabilistic PCA."""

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
    require,
    root,
)


@family(chapter=16, title="Fit probabilistic PCA")
def probabilistic_pca(dice: Dice) -> Problem:
    dropped = dice.descending(3, 1, 12)
    require(dropped.sum() % 3 == 0)
    noise, lengths = dropped.sum() // 3, dice.descending(2, 2, 9)
    kept = noise + lengths**2
    require(kept[1] > dropped[0])
    shrinkage = 1 - noise / kept
    variance = ask(
        r"Find the noise variance $\sigma^2$.",
        label=r"$\sigma^2$",
        value=noise,
        working=rf"""
            It is the average of the dropped eigenvalues:
            $\sigma^2 = {frac(added(dropped), 3)} = {noise}$.""",
        marks={"The average of the dropped eigenvalues": 1},
        slips=[
            Slip("Adding the dropped eigenvalues", 3 * noise, "Take their average."),
            Slip(
                "Dividing by $d$",
                3 * noise / 5,
                "Average over the dropped axes alone.",
            ),
        ],
    )
    patterns = ask(
        "The columns of $B$ are taken along the first two axes. Find their lengths.",
        label="Lengths",
        value=lengths,
        working=rf"""
            Along axis $j$, the pattern supplies the variance that the noise does not,
            so its length is $\sqrt{{\lambda_j - \sigma^2}}$. That gives
            ${root(added([kept[0], -noise]))} = {lengths[0]}$ and
            ${root(added([kept[1], -noise]))} = {lengths[1]}$.""",
        marks={"Subtracting the noise": 1, "Both roots": 1},
        slips=[
            Slip(
                "Not subtracting the noise",
                np.sqrt(kept),
                "The noise supplies some of the variance along every axis.",
            ),
            Slip("Not taking the root", lengths**2, "Those are the squared lengths."),
        ],
    )
    factors = ask(
        "The model's reconstruction, from the posterior mean, multiplies each of PCA's "
        "two scores by a factor. Find the two factors.",
        label="Factors",
        value=shrinkage,
        working=rf"""
            Each is the share of its axis's variance that is not noise,
            $1 - \sigma^2 / \lambda_j$. That gives
            $1 - {frac(noise, kept[0])} {equals(shrinkage[0])}$ and
            $1 - {frac(noise, kept[1])} {equals(shrinkage[1])}$.""",
        marks={"The formula": 1, "Both factors": 1},
        slips=[
            Slip(
                "Giving the share of the noise",
                noise / kept,
                "That is the share that is taken away.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            The model $x = \mu + B z + \epsilon$, with $k = 2$ latent variables, is
            fitted to five measurements by maximum likelihood. Their covariance matrix
            $S_n$, with the divisor $n$, has the eigenvalues
            {listed([*kept, *dropped])}.""",
        parts=[variance, patterns, factors],
        hint="Along an axis that is dropped, the model has only its noise to offer.",
    )
