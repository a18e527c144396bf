# %% [markdown]
# # Assignment 1: How do people write a 1?
#
# *Chapters 1 to 3. Five problems, 20 marks, about two hours.*
#
# Some people write a 1 as a bare stroke, some lean it, and some give it a cap and a
# foot. We have 182 of them, each scanned as 8 × 8 pixels. That makes a table with 64
# columns, and what you know about covariance can tell you how handwriting varies.

# %% tags=["marking"]
from functools import partial

import numpy as np

from course.marking import (
    Property,
    agree,
    proportional,
    random_table,
    same,
    same_up_to_sign,
)

# %%
import matplotlib.pyplot as plt
import numpy as np

from pcalib import datasets
from pcalib.checks import check

images, digit = datasets.digits()
pixels = images.reshape(-1, 64).astype(float)
strokes = pixels[digit == 1]
assert strokes.shape == (182, 64)


def show(rows, **colours):
    """Draw each row of 64 numbers as a picture."""
    _, panels = plt.subplots(1, len(rows), figsize=(len(rows), 1), squeeze=False)
    for ax, row in zip(panels[0], rows, strict=True):
        ax.imshow(row.reshape(8, 8), **{"cmap": "gray_r", **colours})
        ax.set(xticks=[], yticks=[])
    plt.show()


show(strokes[::23])

# %% [markdown]
# ## 1. The top and the bottom
#
# If the top of a stroke lies to the right, does its bottom lie to the left? The
# covariance matrix compares the columns of one table with each other. Here we want to
# compare two tables that describe the same observations.
#
# Write `cross_covariance(first, second)`. The tables have the same number of rows, and
# entry $(j, l)$ of the result is the covariance of column $j$ of `first` with column
# $l$ of `second`. Divide by $n - 1$, as always. One matrix product can do all the sums.


# %% tags=["answer"]
def cross_covariance(first, second):
    first = first - first.mean(axis=0)
    second = second - second.mean(axis=0)
    return first.T @ second / (len(first) - 1)


# %% tags=["test"]
check(
    cross_covariance(np.array([[1.0], [2], [6]]), np.array([[0.0, 7], [1, 4], [5, 1]])),
    [[7, -7.5]],
    hint="Work out this small case by hand.",
)
together = cross_covariance(strokes[:, [13]], strokes)
show(together, cmap="RdBu_r", vmin=-30, vmax=30)


# %% tags=["marking"]
def two_tables(rng, centred=False):
    table = random_table(rng, centred=centred)
    cut = rng.integers(2, table.shape[1] - 1)
    return table[:, :cut], table[:, cut:]


properties = [
    Property(
        "Pairs each column of the first table with each of the second.",
        partial(two_tables, centred=True),
        proportional,
    ),
    Property("Centres each column by its own mean.", two_tables, proportional),
    Property(
        "Gives the covariance matrix of a centred table, dividing by n − 1.",
        lambda rng: 2 * [random_table(rng, centred=True)],
    ),
    Property("Is right on any two tables.", two_tables),
]

# %% [markdown]
# The test took one pixel in the second row, to the right of the middle. Its picture
# shows its covariance with every pixel: red where they tend to be inked together, and
# blue where ink in one goes with a blank in the other.

# %% [markdown]
# ## 2. A covariance from two variances
#
# As Chapter 3 shows, the blend with recipe $u$ has variance $u^\top S u$. In the same
# way, the blends with recipes $u$ and $v$ have covariance $u^\top S v$. Suppose that
# your calculator can find only variances. Show that it can still find a covariance,
# from the variances of the sum and of the difference:
#
# $$
# (u + v)^\top S (u + v) - (u - v)^\top S (u - v) = 4\, u^\top S v.
# $$
#
# Which property of $S$ will you need, once the brackets are multiplied out?

# %% tags=["answer"]
my_covariance = r"""
(u + v)^T S (u + v) - (u - v)^T S (u - v)
= u^T S u + u^T S v + v^T S u + v^T S v - (u - v)^T S (u - v)
= u^T S u + u^T S v + v^T S u + v^T S v - (u^T S u - u^T S v - v^T S u + v^T S v)
= 2 u^T S v + 2 v^T S u
= 2 u^T S v + 2 u^T S v
= 4 u^T S v
"""

# %% tags=["marking"]
marks = 4
task = """
u, v: vector d
S: symmetric d x d
show (u + v)^T S (u + v) - (u - v)^T S (u - v) = 4 u^T S v
"""

# %% [markdown]
# ## 3. A scanner with a few sensors
#
# The first axis needs all 64 pixels. A cheap scanner reads only some of them, so its
# recipe must have a zero for every other pixel. Among the unit vectors that obey this
# rule, which has the greatest variance?
#
# Write `best_recipe(table, allowed)`, where `allowed` is a list of at least two column
# numbers. Return a unit vector with one entry for *every* column of the table. Either
# sign will do. It may help to write out $u^\top S u$ when $u$ has only two non-zero
# entries, and to see which entries of $S$ survive.


# %% tags=["answer"]
def best_recipe(table, allowed):
    centred = table[:, allowed] - table[:, allowed].mean(axis=0)
    _, eigenvectors = np.linalg.eigh(centred.T @ centred / (len(table) - 1))
    recipe = np.zeros(table.shape[1])
    recipe[allowed] = eigenvectors[:, -1]
    return recipe


# %% tags=["test"]
small = np.array([[8.0, 1, 0], [3, 4, 4], [0, 7, 8]])
check(
    best_recipe(small, [2, 1]),
    [0, 0.6, 0.8],
    up_to_sign=True,
    hint="The last two columns lie on a line. Which way does it run?",
)


# %% tags=["marking"]
def all_allowed(rng):
    table = random_table(rng, centred=True)
    return table, list(range(table.shape[1]))


def some_allowed(rng, centred=False):
    table = random_table(rng, centred=centred)
    width = table.shape[1]
    return table, rng.permutation(width)[: rng.integers(2, width)].tolist()


def is_an_eigenvector(case):
    table, allowed = case.arguments
    part = case.got[allowed] / np.linalg.norm(case.got)
    stretched = np.cov(table[:, allowed].T) @ part
    return agree(part @ part, 1) and agree(stretched, (part @ stretched) * part)


properties = [
    Property(
        "Gives an eigenvector of a centred table's covariance matrix.",
        all_allowed,
        is_an_eigenvector,
    ),
    Property(
        "Gives the unit vector of greatest variance.", all_allowed, same_up_to_sign
    ),
    Property(
        "Uses just the allowed columns, and puts each entry in its place.",
        partial(some_allowed, centred=True),
        is_an_eigenvector,
        calls=12,
    ),
    Property(
        "Is right on any table, centred or not.",
        some_allowed,
        same_up_to_sign,
        calls=20,
    ),
]

# %% [markdown]
# ## 4. The best two pixels
#
# Now the scanner has just two sensors, and you may choose where they go. It is tempting
# to take the two pixels that vary most, but that ignores their covariance.
#
# Write `best_pair(table)`. It tries every pair of columns, and returns the greatest
# variance that a unit vector using only two columns can have.


# %% tags=["answer"]
def best_pair(table):
    centred = table - table.mean(axis=0)
    cov = centred.T @ centred / (len(table) - 1)
    pairs = zip(*np.triu_indices(len(cov), 1), strict=True)
    return max(np.linalg.eigvalsh(cov[np.ix_(pair, pair)])[-1] for pair in pairs)


# %% tags=["test"]
small = np.array([[8.0, 1, 0], [8, 4, 4], [8, 7, 8]])
check(best_pair(small), 25, hint="Work out this small case by hand.")
print(f"best pixel: {strokes.var(axis=0, ddof=1).max():.1f}")
print(f"best pair:  {best_pair(strokes):.1f}")


# %% tags=["marking"]
def like_variances(rng, columns=None, centred=False):
    """Then it is the covariance that picks the pair."""
    table = random_table(rng, columns=columns, centred=True)
    table = (table * rng.uniform(2, 2.5, table.shape[1]) / table.std(axis=0)).round(2)
    table[-1] -= table.sum(axis=0)
    return (table if centred else table + rng.integers(3, 9, table.shape[1]),)


def with_either_divisor(case):
    rows = len(case.arguments[0])
    return same(case) or agree(case.got * rows / (rows - 1), case.wanted)


properties = [
    Property(
        "Finds the greatest variance that two centred columns allow.",
        partial(like_variances, columns=2, centred=True),
        with_either_divisor,
    ),
    Property(
        "Centres the columns, and divides by n − 1.", partial(like_variances, columns=2)
    ),
    Property(
        "Tries every pair.",
        partial(like_variances, columns=4, centred=True),
        with_either_divisor,
        calls=16,
    ),
    Property("Is right on any table.", like_variances, calls=12),
]

# %% [markdown]
# ## 5. How far from an axis?
#
# A recipe chosen for cheapness is seldom an eigenvector. To see how badly a unit vector
# $u$ fails, compare $Su$ with $tu$, where $t = u^\top S u$ is its variance. For an
# eigenvector the two agree. Show that in general
#
# $$
# \lVert Su - tu \rVert^2 = \lVert Su \rVert^2 - t^2.
# $$

# %% tags=["answer"]
my_failure = r"""
|S u - t u|^2
= (S u - t u)^T (S u - t u)
= |S u|^2 - 2 t u^T S u + t^2 u^T u
= |S u|^2 - 2 t^2 + t^2 u^T u
= |S u|^2 - 2 t^2 + t^2
= |S u|^2 - t^2
"""

# %% tags=["marking"]
marks = 4
task = """
u: vector d
S: symmetric d x d
given u^T u = 1
let t = u^T S u
show |S u - t u|^2 = |S u|^2 - t^2
"""

# %% [markdown]
# ## To think about (no marks)
#
# Allow the scanner all 64 pixels, and draw its recipe with
# `show([best_recipe(strokes, list(range(64)))], cmap="RdBu_r")`. Then draw the strokes
# with the lowest and the highest scores. What habit of handwriting has it found?
