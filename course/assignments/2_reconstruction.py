# %% [markdown]
# # Assignment 2: Reading and forging digits
#
# *Chapters 4 to 7. Five problems, 20 marks, about three hours.*
#
# Axes that were fitted to handwritten 3s rebuild a 3 well, and a 7 badly. That is
# enough to make a machine that reads digits, and with a little more we can make one
# that writes them. First comes a problem for Lagrange, about the sea.
#
# Put your answer in place of each `...`. The cell after it is a test. A derivation that
# passes its test has its marks. The tests of your code catch slips, and it will be
# marked on other tables too. Use NumPy, and not `pcalib.pca`. Before you hand in,
# restart the kernel and run every cell.

# %%
import matplotlib.pyplot as plt
import numpy as np

from pcalib import datasets
from pcalib.checks import check

sea = datasets.elnino().to_numpy()
images, digit = datasets.digits()
pixels = images.reshape(-1, 64).astype(float)
threes = pixels[digit == 3]
rng = np.random.default_rng(2)

# %% [markdown]
# ## 1. The steadiest average (4 marks)
#
# The table `sea` has a row for each year, and the sea temperature off Peru in each
# month. We want a weighted average of the twelve months that changes as little as
# possible from year to year. So we *minimise* $w^\top S w$, and the constraint is no
# longer on the length of $w$. It is that the weights add up to 1, which we write as
# $\mathbf{1}^\top w = 1$. They may be negative.
#
# With a multiplier $\mu$, the gradient of the Lagrangian is zero when
# $2 S w = \mu \mathbf{1}$. Confirm that on paper. Then show that here too the
# multiplier tells us the variance:
#
# $$
# 2\, w^\top S w = \mu.
# $$
#
# Call your chain `my_multiplier`, and begin it with `given.start(2 * w.T @ S @ w)`.
# Pass through the lines after "Via", written as they are there. Cite `stationary` and
# `adds_to_one` with `by=`, in the steps that need them.

# %% task="multiplier"
from pcalib.algebra import Exercise, Given, d, equal, ones, scalar, vector
from pcalib.algebra.settings import S

w, mu = vector("w", d), scalar("mu")
stationary = equal(2 * S @ w, mu * ones(d))
adds_to_one = equal(ones(d).T @ w, 1)
given = Given(stationary, adds_to_one)
multiplier = Exercise(
    given,
    equal(2 * w.T @ S @ w, mu),
    stops=[w.T @ (mu * ones(d)), mu * ones(d).T @ w],
)
multiplier

# %% answer="multiplier"
my_multiplier = (
    # BEGIN SOLUTION
    given.start(2 * w.T @ S @ w)
    .equals(w.T @ (mu * ones(d)), by=stationary)
    .equals(mu * ones(d).T @ w, why="a number is its own transpose")
    .equals(mu, by=adds_to_one)
    # END SOLUTION
)

# %% test="multiplier" points=4
assert multiplier.mark(my_multiplier), "Not answered yet."

# %% [markdown]
# ## 2. Find the weights (4 marks)
#
# This time Lagrange's condition is no eigenvalue problem. It is a set of linear
# equations, and the constraint fixes the one number that they leave open. Write
# `steadiest(table)`, which returns the weights. You may assume that $S$ is invertible,
# and `np.linalg.solve` will be useful.


# %% answer="steadiest"
def steadiest(table):
    # BEGIN SOLUTION
    centred = table - table.mean(axis=0)
    cov = centred.T @ centred / (len(table) - 1)
    unscaled = np.linalg.solve(cov, np.ones(len(cov)))
    return unscaled / unscaled.sum()
    # END SOLUTION


# %% test="steadiest" points=4
weights = steadiest(sea)
assert np.shape(weights) == (12,), "Return one weight for each column."
assert np.isclose(np.sum(weights), 1), "The weights must add up to 1."
print(f"plain average: {sea.mean(axis=1).var(ddof=1):.3f} °C²")
print(f"your weights:  {(sea @ weights).var(ddof=1):.3f} °C²")
# BEGIN HIDDEN TESTS
_rng = np.random.default_rng(4)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _system = np.pad(np.cov(_table, rowvar=False), (0, 1), constant_values=1)
    _system[-1, -1] = 0
    assert check(
        steadiest(_table.copy()),
        np.linalg.inv(_system)[:-1, -1],
        atol=1e-6,
        hint="S is the covariance matrix, so the columns must be centred.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 3. A machine that reads (4 marks)
#
# Write `misses(known, new, count)`. It finds the mean and the first `count` axes of the
# table `known`, and uses them to encode and decode each row of the table `new`. It
# returns the squared length of each row's residual. Do not scale the columns. Take care
# over which mean you subtract: the new rows must have no say in it.


# %% answer="misses"
def misses(known, new, count):
    # BEGIN SOLUTION
    mean = known.mean(axis=0)
    _, eigenvectors = np.linalg.eigh((known - mean).T @ (known - mean))
    axes = eigenvectors[:, ::-1][:, :count]
    residuals = (new - mean) - (new - mean) @ axes @ axes.T
    return (residuals**2).sum(axis=1)
    # END SOLUTION


# %% test="misses" points=4
assert np.shape(misses(threes, pixels[:7], 5)) == (7,), "Return one number a new row."
assert np.allclose(misses(threes, pixels[:7], 64), 0), "All 64 axes lose nothing."
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(5)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _known, _new, _count = _table[:10], _table[10:], _rng.integers(1, _width)
    _fit = pcalib.pca(_known, _count)
    assert check(
        misses(_known.copy(), _new.copy(), int(_count)),
        ((_new - _fit.reconstruct(_fit.project(_new))) ** 2).sum(axis=1),
        atol=1e-8,
        hint="Use the mean of the known rows, and their axes of greatest variance.",
    )
# END HIDDEN TESTS

# %% [markdown]
# Now put it to work. We fit each of the ten digits separately, on the first thousand
# images. Each later image is read as the digit whose axes rebuild it best.

# %%
if misses(threes, threes, 1) is not None:
    for count in 1, 3, 10, 30, 50:
        lost = [
            misses(pixels[:1000][digit[:1000] == guess], pixels[1000:], count)
            for guess in range(10)
        ]
        right = np.mean(np.argmin(lost, axis=0) == digit[1000:])
        print(f"{count:2} axes: {right:.1%} read correctly")

# %% [markdown]
# ## 4. The scores say nothing about the residual (4 marks)
#
# Could a cleverer decoder use the scores to guess the residual, and add its guess on?
# A linear one could not, because every entry of the residual is uncorrelated with every
# score. With $P = I_d - Q_k Q_k^\top$, the matrix of those covariances is $P S Q_k$.
# Show that
#
# $$
# P S Q_k = 0.
# $$
#
# Call your chain `my_silence`, and begin it with `given.start(P @ S @ Qk)`. You may
# cite `spectral` and `orthonormal_Q`, and a step that needs both says
# `by=[spectral, orthonormal_Q]`.

# %% task="silence"
from pcalib.algebra import Exercise, Given, d, equal, identity, let
from pcalib.algebra.settings import Lambdak, Qk, S, orthonormal_Q, spectral

P = let("P", identity(d) - Qk @ Qk.T)
given = Given(spectral, orthonormal_Q)
silence = Exercise(
    given,
    equal(P @ S @ Qk, 0),
    stops=[P @ Qk @ Lambdak, (Qk - Qk @ Qk.T @ Qk) @ Lambdak],
)
silence

# %% answer="silence"
my_silence = (
    # BEGIN SOLUTION
    given.start(P @ S @ Qk)
    .equals(P @ Qk @ Lambdak, why="eigenvectors", by=[spectral, orthonormal_Q])
    .equals((Qk - Qk @ Qk.T @ Qk) @ Lambdak, why=("definition of", P))
    .equals((Qk - Qk) @ Lambdak, by=orthonormal_Q)
    .equals(0)
    # END SOLUTION
)

# %% test="silence" points=4
assert silence.mark(my_silence), "Not answered yet."

# %% [markdown]
# ## 5. A machine that writes (4 marks)
#
# Whitening ({prf:ref}`def-whitening`) turns real digits into uncorrelated numbers of
# variance 1. Random numbers of that kind are easy to come by. If we run whitening
# backwards on them, we should get digits that nobody wrote.
#
# Write `forge(table, white)`. Each row of `white` holds $k$ numbers. Treat them as
# whitened scores along the first $k$ axes of `table`, and return the observations that
# they stand for, one to a row. The signs of your axes do not matter.


# %% answer="forge"
def forge(table, white):
    # BEGIN SOLUTION
    mean, count = table.mean(axis=0), white.shape[1]
    cov = (table - mean).T @ (table - mean) / (len(table) - 1)
    eigenvalues, eigenvectors = np.linalg.eigh(cov)
    axes = eigenvectors[:, ::-1][:, :count]
    return mean + (white * np.sqrt(eigenvalues[::-1][:count])) @ axes.T
    # END SOLUTION


# %% test="forge" points=4
forged = forge(threes, rng.normal(size=(8, 10)))
assert np.shape(forged) == (8, 64), "Return one observation for each row of white."
plt.imshow(np.hstack(forged.reshape(8, 8, 8)), cmap="gray_r", vmin=0, vmax=16)
plt.axis("off")
plt.show()
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(6)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _count = _rng.integers(1, _width)
    _fit = pcalib.pca(_table, _count)
    _white = np.vstack([np.eye(_count), _rng.normal(size=(3, _count))])
    _offsets = forge(_table.copy(), _white.copy()) - _fit.mean
    assert check(
        _offsets[:_count].T,
        _fit.axes * np.sqrt(_fit.variances),
        up_to_sign=True,
        atol=1e-8,
        hint="Stretch each score by its standard deviation, decode, and add the mean.",
    )
    assert np.allclose(_offsets, _white @ _offsets[:_count]), "Use every score."
# END HIDDEN TESTS

# %% [markdown]
# ## To think about (no marks)
#
# More axes never make a reconstruction worse. Why, then, does the machine of problem 3
# read worse with 50 axes than with 10? What would it do with all 64?
