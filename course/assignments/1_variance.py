# %% [markdown]
# # Assignment 1: How do people write a 1?
#
# *Chapters 1 to 3. Five problems, 20 marks, about two hours.*
#
# Some people write a 1 as a bare stroke, some lean it, and some give it a cap and a
# foot. We have 182 of them, each scanned as 8 × 8 pixels. That makes a table with 64
# columns, and what you know about covariance can tell you how handwriting varies.
#
# Put your answer in place of each `...`. The cell after it is a test. A derivation that
# passes its test has its marks. The tests of your code catch slips, and it will be
# marked on other tables too. Before you hand in, restart the kernel and run every cell.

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
# ## 1. The top and the bottom (4 marks)
#
# If the top of a stroke lies to the right, does its bottom lie to the left? The
# covariance matrix compares the columns of one table with each other. Here we want to
# compare two tables that describe the same observations.
#
# Write `cross_covariance(first, second)`. The tables have the same number of rows, and
# entry $(j, l)$ of the result is the covariance of column $j$ of `first` with column
# $l$ of `second`. Divide by $n - 1$, as always. One matrix product can do all the sums.


# %% answer="cross-covariance"
def cross_covariance(first, second):
    # BEGIN SOLUTION
    first = first - first.mean(axis=0)
    second = second - second.mean(axis=0)
    return first.T @ second / (len(first) - 1)
    # END SOLUTION


# %% test="cross-covariance" points=4
assert check(
    cross_covariance(np.array([[-1.0], [1]]), np.array([[-2.0, 3], [2, -3]])),
    [[4, -6]],
    hint="Work out this small case by hand.",
), "Not answered yet."
# BEGIN HIDDEN TESTS
_rng = np.random.default_rng(1)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _cut = _rng.integers(1, _width)
    assert check(
        cross_covariance(_table[:, :_cut].copy(), _table[:, _cut:].copy()),
        np.cov(_table, rowvar=False)[:_cut, _cut:],
        hint="Did you centre each column by its own mean?",
    )
# END HIDDEN TESTS

# %% [markdown]
# Take one pixel in the second row, to the right of the middle. The picture shows its
# covariance with every pixel: red where they tend to be inked together, and blue where
# ink in one goes with a blank in the other.

# %%
together = cross_covariance(strokes[:, [13]], strokes)
if together is not None:
    show(together, cmap="RdBu_r", vmin=-30, vmax=30)

# %% [markdown]
# ## 2. A covariance from two variances (4 marks)
#
# By {prf:ref}`thm-variance-along`, the blend with recipe $u$ has variance $u^\top S u$.
# In the same way, the blends with recipes $u$ and $v$ have covariance $u^\top S v$.
# Suppose that your calculator can find only variances. Show that it can still find a
# covariance, from the variances of the sum and of the difference:
#
# $$
# (u + v)^\top S (u + v) - (u - v)^\top S (u - v) = 4\, u^\top S v.
# $$
#
# The next cell poses the problem to the checker. Call your chain `my_covariance`, and
# begin it with `given.start(difference)`. Each `.equals(...)` adds a line. One of your
# lines must be the expression after "Via", written as it is there. Which property of
# $S$ takes you from that line to the end?

# %% task="two-variances"
from pcalib.algebra import Exercise, Given, d, equal, vector
from pcalib.algebra.settings import S, u

v = vector("v", d)
given = Given()
difference = (u + v).T @ S @ (u + v) - (u - v).T @ S @ (u - v)
two_variances = Exercise(
    given,
    equal(difference, 4 * u.T @ S @ v),
    stops=[2 * u.T @ S @ v + 2 * v.T @ S @ u],
)
two_variances

# %% answer="two-variances"
my_covariance = (
    # BEGIN SOLUTION
    given.start(difference)
    .equals(2 * u.T @ S @ v + 2 * v.T @ S @ u, why="expand, and the variances cancel")
    .equals(2 * u.T @ S @ v + 2 * u.T @ S @ v, why=(S, "is symmetric"))
    .equals(4 * u.T @ S @ v)
    # END SOLUTION
)

# %% test="two-variances" points=4
assert two_variances.mark(my_covariance), "Not answered yet."

# %% [markdown]
# ## 3. A scanner with a few sensors (4 marks)
#
# The first axis needs all 64 pixels. A cheap scanner reads only some of them, so its
# recipe must have a zero for every other pixel. Among the unit vectors that obey this
# rule, which has the greatest variance?
#
# Write `best_recipe(table, allowed)`, where `allowed` is a list of at least two column
# numbers. Return a unit vector with one entry for *every* column of the table. Either
# sign will do. It may help to write out $u^\top S u$ when $u$ has only two non-zero
# entries, and to see which entries of $S$ survive.


# %% answer="best-recipe"
def best_recipe(table, allowed):
    # BEGIN SOLUTION
    centred = table[:, allowed] - table[:, allowed].mean(axis=0)
    _, eigenvectors = np.linalg.eigh(centred.T @ centred / (len(table) - 1))
    recipe = np.zeros(table.shape[1])
    recipe[allowed] = eigenvectors[:, -1]
    return recipe
    # END SOLUTION


# %% test="best-recipe" points=4
recipe = best_recipe(strokes, [19, 20, 21])
assert np.shape(recipe) == (64,), "Return one entry for each column."
assert np.isclose(recipe @ recipe, 1), "The recipe must have length 1."
assert np.allclose(recipe[:19], 0), "Use only the allowed columns."
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(2)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _allowed = _rng.permutation(_width)[: _rng.integers(2, _width + 1)].tolist()
    assert check(
        best_recipe(_table.copy(), list(_allowed)),
        np.eye(_width)[:, _allowed] @ pcalib.pca(_table[:, _allowed]).axes[:, 0],
        up_to_sign=True,
        hint="Centre the allowed columns, and take the top eigenvector.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 4. The best two pixels (4 marks)
#
# Now the scanner has just two sensors, and you may choose where they go. It is tempting
# to take the two pixels that vary most, but that ignores their covariance.
#
# Write `best_pair(table)`. It tries every pair of columns, and returns the greatest
# variance that a unit vector using only two columns can have.


# %% answer="best-pair"
def best_pair(table):
    # BEGIN SOLUTION
    centred = table - table.mean(axis=0)
    cov = centred.T @ centred / (len(table) - 1)
    pairs = zip(*np.triu_indices(len(cov), 1), strict=True)
    return max(np.linalg.eigvalsh(cov[np.ix_(pair, pair)])[-1] for pair in pairs)
    # END SOLUTION


# %% test="best-pair" points=4
pair_variance = best_pair(strokes)
assert pair_variance is not None, "Not answered yet."
print(f"best pixel: {strokes.var(axis=0, ddof=1).max():.1f}")
print(f"best pair:  {pair_variance:.1f}")
assert pair_variance >= strokes.var(axis=0, ddof=1).max(), "One pixel does better."
# BEGIN HIDDEN TESTS
_rng = np.random.default_rng(3)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    # With like variances, it is the covariance that picks the pair.
    _table *= _rng.uniform(2, 2.5, _width) / _table.std(axis=0)
    _cov = np.cov(_table, rowvar=False)
    _middle = np.add.outer(np.diag(_cov), np.diag(_cov)) / 2
    _lean = np.subtract.outer(np.diag(_cov), np.diag(_cov)) / 2
    assert check(
        best_pair(_table.copy()),
        np.triu(_middle + np.hypot(_lean, _cov), 1).max(),
        hint="Take the larger eigenvalue of each pair's 2 × 2 covariance matrix.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 5. How far from an axis? (4 marks)
#
# A recipe chosen for cheapness is seldom an eigenvector. To see how badly a unit vector
# $u$ fails, compare $Su$ with $tu$, where $t = u^\top S u$ is its variance. For an
# eigenvector the two agree. Show that in general
#
# $$
# \lVert Su - tu \rVert^2 = \lVert Su \rVert^2 - t^2.
# $$
#
# Call your chain `my_failure`, and begin it with `given.start(failure)`. Pass through
# both lines after "Via". In the step that needs $u^\top u = 1$, say so with
# `by=unit_u`.

# %% task="failure"
from pcalib.algebra import Exercise, Given, equal, let, norm2
from pcalib.algebra.settings import S, u, unit_u

t = let("t", u.T @ S @ u)
given = Given(unit_u)
failure = norm2(S @ u - t * u)
how_far = Exercise(
    given,
    equal(failure, norm2(S @ u) - t**2),
    stops=[
        (S @ u - t * u).T @ (S @ u - t * u),
        norm2(S @ u) - 2 * t**2 + t**2 * u.T @ u,
    ],
)
how_far

# %% answer="failure"
my_failure = (
    # BEGIN SOLUTION
    given.start(failure)
    .equals((S @ u - t * u).T @ (S @ u - t * u), why="a squared length")
    .equals(norm2(S @ u) - 2 * t * u.T @ S @ u + t**2 * u.T @ u, why="multiply out")
    .equals(norm2(S @ u) - 2 * t**2 + t**2 * u.T @ u, why=("definition of", t))
    .equals(norm2(S @ u) - t**2, by=unit_u)
    # END SOLUTION
)

# %% test="failure" points=4
assert how_far.mark(my_failure), "Not answered yet."

# %% [markdown]
# ## To think about (no marks)
#
# Allow the scanner all 64 pixels, and draw its recipe with
# `show([best_recipe(strokes, list(range(64)))], cmap="RdBu_r")`. Then draw the strokes
# with the lowest and the highest scores. What habit of handwriting has it found?
