"""Compressing and denoising images."""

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
    products,
    require,
    table,
)


@family(chapter=12, title="Compressing images")
def compression(dice: Dice) -> Problem:
    n, side, k = dice.pick([20, 25, 40, 50]), dice.pick([4, 5, 8, 10]), dice.whole(2, 6)
    d = side**2
    per_pixel = dice.whole(2, 12)
    dropped, kept = d * per_pixel, 100 * dice.whole(15, 40)
    stored = n * k + k * d + d
    storage = ask(
        "How many numbers must be stored, in all, to rebuild every image?",
        label="Numbers",
        value=stored,
        working=rf"""
            An image has $d = {d}$ pixels. We need {k} scores for each image, {k} axes
            and the mean image: ${n} \times {k} + {k} \times {d} + {d} = {stored}$. The
            images themselves take {n * d}.""",
        marks={"The scores": 1, "The axes and the mean": 1},
        slips=[
            Slip(
                "Counting only the scores", n * k, "Scores are no use without the axes."
            ),
            Slip("Leaving out the mean", stored - d, "The mean image is needed too."),
        ],
    )
    error = (n - 1) * per_pixel / n
    pixel_error = ask(
        "Find the mean squared error of a pixel, over all the rebuilt images.",
        label="Error",
        value=error,
        working=rf"""
            The dropped eigenvalues add up to ${kept + dropped} - {kept} = {dropped}$.
            Multiplying by $n - 1$ gives the sum of all the squared errors, which is
            shared among $nd$ pixels:
            $${frac(products([n - 1], [dropped]), products([n], [d]))}
            {equals(error)}.$$""",
        marks={
            "The dropped variance": 1,
            "Dividing by $d$": 1,
            "The factor $(n-1)/n$": 1,
        },
        slips=[
            Slip(
                "Leaving out the factor $(n - 1)/n$",
                per_pixel,
                "An eigenvalue and a mean over the images have different divisors.",
            ),
            Slip(
                "Giving the error of a whole image",
                error * d,
                "Share it among the pixels.",
            ),
        ],
    )
    return Problem(
        statement=rf"""
            PCA is fitted to $n = {n}$ grey images, each of ${side} \times {side}$
            pixels. Their total variance is ${kept + dropped}$. We keep $k = {k}$ axes,
            whose eigenvalues add up to ${kept}$.""",
        parts=[storage, pixel_error],
        hint="Write out the formula for a reconstruction. What does it need?",
    )


@family(chapter=12, title="Removing noise")
def denoising(dice: Dice) -> Problem:
    d, noise = dice.pick([16, 25, 36, 64, 100]), dice.pick([5, 6, 8, 10, 12, 15, 20])
    scores = dice.descending(4, 1, 7)
    counts = np.arange(1, 6)
    residuals = dice.whole(5, 30) + np.append((scores[::-1] ** 2).cumsum()[::-1], 0)
    errors = residuals + counts * noise
    best = int(errors.argmin())
    require(best < 4 and (errors == errors[best]).sum() == 1)
    untouched = ask(
        "Find the expected squared distance of the noisy image from the clean one.",
        label="Distance",
        value=d * noise,
        working=rf"""
            Each pixel adds $\sigma^2$, so it is ${d} \times {noise} = {d * noise}$.""",
        marks={"The noise of all the pixels": 1},
        slips=[Slip("Counting one pixel", noise, "Every pixel has that much noise.")],
    )
    rebuilt = ask(
        "The noisy image is rebuilt from $k$ axes. Which $k$ in the table brings it "
        "closest to the clean image, on average? Give $k$, and then the expected "
        "squared distance.",
        label="$k$, distance",
        value=[counts[best], errors[best]],
        working=rf"""
            Each axis lets in $\sigma^2$ of the noise, so the expected squared distance
            is $\lVert r \rVert^2 + {noise} k$. For $k$ from 1 to 5, that is
            {listed(errors)}. The least is {errors[best]}, at $k = {counts[best]}$.""",
        marks={"The noise that the axes let in": 2, "The best $k$": 1, "Its error": 1},
        slips=[
            Slip(
                "Leaving out the noise",
                [5, residuals[-1]],
                "Each axis that is kept lets in some of the noise.",
            )
        ],
    )
    return Problem(
        statement=rf"""
            Each of the $d = {d}$ pixels of an image gets independent noise, of mean
            zero and variance $\sigma^2 = {noise}$. We have axes that were fitted to
            other images. The table gives the squared residual of the clean image, when
            it is rebuilt from $k$ of them.""",
        exhibit=table(["$k$", *counts], {r"$\lVert r \rVert^2$": residuals}),
        parts=[untouched, rebuilt],
        hint="Each further axis wins back some of the image. What else does it let in?",
    )
