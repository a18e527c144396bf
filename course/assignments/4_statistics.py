# %% [markdown]
# # Assignment 4: Trusting an instrument
#
# *Chapters 18 to 22. Five problems, 20 marks, about three hours.*
#
# A factory wants to read the fat in minced meat from the light that passes through it.
# You have 215 spectra of 100 channels, recorded by Tecator on an Infratec Food and Feed
# Analyzer, and a chemist's figure for the fat in each. How firm are their axes? What if
# the lamp dims, or some channels die? And how large an error should you promise?
#
# Put your answer in place of each `...`. The cell after it is a test. A derivation that
# passes its test has its marks. The tests of your code catch slips, and it will be
# marked on other tables too. Use NumPy, and not `pcalib.pca`, and do not scale the
# columns. Before you hand in, restart the kernel and run every cell.

# %%
import numpy as np

from pcalib import datasets
from pcalib.checks import check

fat = datasets.meats()["fat"].to_numpy()
spectra = datasets.meats().drop(columns=["water", "fat", "protein"]).to_numpy()
assert spectra.shape == (215, 100)

# %% [markdown]
# ## 1. An error bar without random numbers (4 marks)
#
# The **jackknife** is an older relative of the bootstrap. Leave out row $i$, fit again,
# and call the largest eigenvalue of that smaller table's covariance matrix $t_i$. If
# $\bar{t}$ is the mean of these $n$ numbers, the standard error of $\lambda_1$ is
# estimated by
#
# $$
# \sqrt{\frac{n - 1}{n} \sum_{i=1}^n (t_i - \bar{t})^2}.
# $$
#
# Write `jackknife(table)`, which returns this. Each smaller table has its own mean and
# its own divisor. The test sets your answer beside that of
# {numref}`Chapter %s <ch-sampling>` for a Gaussian population.


# %% answer="jackknife"
def jackknife(table):
    # BEGIN SOLUTION
    def largest(part):
        centred = part - part.mean(axis=0)
        return np.linalg.eigvalsh(centred.T @ centred / (len(part) - 1))[-1]

    count = len(table)
    tops = np.array([largest(np.delete(table, row, axis=0)) for row in range(count)])
    return np.sqrt((count - 1) / count * ((tops - tops.mean()) ** 2).sum())
    # END SOLUTION


# %% test="jackknife" points=4
error_bar = jackknife(spectra)
assert np.shape(error_bar) == (), "Return one number."
gaussian = np.linalg.norm(np.cov(spectra.T), 2) * np.sqrt(2 / 215)
print(f"by the jackknife {error_bar:.2f}, by the Gaussian law {gaussian:.2f}")
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(10)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    # With no dominant axis, an unsorted list of eigenvalues is often out of order.
    _table = _rng.normal(_rng.normal(0, 5, _width), 2, size=(_rows, _width))
    _tops = [pcalib.pca(np.delete(_table, _i, 0)).variances[0] for _i in range(_rows)]
    assert check(
        jackknife(_table.copy()),
        np.std(_tops) * np.sqrt(_rows - 1),
        hint="Centre each smaller table afresh, and divide by its own n - 1.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 2. A fault that Q cannot see (4 marks)
#
# When the lamp dims, every absorbance rises by about the same amount, which moves a
# centred spectrum $x$ almost along the first axis. Suppose that a fault adds $cv$ to
# $x$, and that $v$ lies among the kept axes, so that $U U^\top v = v$. Show that the
# residual, and so its squared length $Q$, is just what it was:
#
# $$
# (I_d - U U^\top)(x + cv) = x - U U^\top x.
# $$
#
# Call your chain `my_lamp`, and begin it with `given.start(residual)`. Pass through the
# lines after "Via", and cite `among_the_axes` with `by=` in the step that needs it.

# %% task="lamp"
from pcalib.algebra import Exercise, Given, d, equal, identity, scalar, vector
from pcalib.algebra.settings import U, orthonormal_U

x, v, c = vector("x", d), vector("v", d), scalar("c")
among_the_axes = equal(U @ U.T @ v, v)
given = Given(orthonormal_U, among_the_axes)
residual = (identity(d) - U @ U.T) @ (x + c * v)
lamp = Exercise(
    given,
    equal(residual, x - U @ U.T @ x),
    stops=[x - U @ U.T @ x + c * (v - U @ U.T @ v), x - U @ U.T @ x + c * (v - v)],
)
lamp

# %% answer="lamp"
my_lamp = (
    # BEGIN SOLUTION
    given.start(residual)
    .equals(x - U @ U.T @ x + c * (v - U @ U.T @ v), why="multiply out")
    .equals(x - U @ U.T @ x + c * (v - v), by=among_the_axes)
    .equals(x - U @ U.T @ x, why="the bracket is zero")
    # END SOLUTION
)

# %% test="lamp" points=4
assert lamp.mark(my_lamp), "Not answered yet."

# %% [markdown]
# ## 3. Dead channels (4 marks)
#
# Some channels have stopped working. Find the mean and the first `count` axes of the
# good spectra in `known`. For a new spectrum, choose the scores whose reconstruction
# comes closest to it, by least squares, *in the channels that still work*. That
# reconstruction also says what the dead channels should have read.
#
# Write `mend(known, new, is_dead, count)`, where `is_dead` holds `True` or `False` for
# each column. Return the table `new` with its dead columns replaced, and the others as
# they were. Take care: the axes are no longer orthonormal once entries are left out.


# %% answer="mend"
def mend(known, new, is_dead, count):
    # BEGIN SOLUTION
    mean = known.mean(axis=0)
    axes = np.linalg.svd(known - mean, full_matrices=False).Vh[:count].T
    offsets = (new - mean)[:, ~is_dead]
    scores = np.linalg.lstsq(axes[~is_dead], offsets.T)[0].T
    return np.where(is_dead, mean + scores @ axes.T, new)
    # END SOLUTION


# %% test="mend" points=4
is_dead = (np.arange(100) >= 35) & (np.arange(100) < 45)
for count in 1, 3, 6:
    mended = mend(spectra[:170], np.where(is_dead, 0, spectra[170:]), is_dead, count)
    assert np.shape(mended) == (45, 100), "Return the whole table."
    print(
        f"k = {count}: out by {np.abs(mended - spectra[170:])[:, is_dead].mean():.4f}"
    )
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(11)
for _case in range(30):
    _rows, _width = _rng.integers(15, 30), _rng.integers(6, 10)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _known, _new, _count = _table[:12], _table[12:], _rng.integers(1, 4)
    _is_dead = _rng.permutation(_width) < _rng.integers(1, 3)
    _fit = pcalib.pca(_known, _count)
    _seen = _fit.axes * ~_is_dead[:, None]
    _scores = (_new - _fit.mean) @ _seen @ np.linalg.inv(_seen.T @ _seen)
    _new = _new * ~_is_dead
    assert check(
        mend(_known.copy(), _new.copy(), _is_dead.copy(), int(_count)),
        _new + _fit.reconstruct(_scores) * _is_dead,
        atol=1e-8,
        hint="Fit the scores to the working channels, and change only the dead ones.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 4. What ridge leaves behind (4 marks)
#
# Least squares leaves errors that are perpendicular to every column. Ridge does not.
# Let $X$ and $y$ be centred, $M = X^\top X + \alpha I_d$, and $b = M^{-1} X^\top y$.
# Show that
#
# $$
# X^\top (y - Xb) = \alpha b.
# $$
#
# So each coefficient says how far its column still agrees with the errors. Call your
# chain `my_ridge`, and begin it with `given.start(X.T @ (y - X @ b))`.

# %% task="ridge"
from pcalib.algebra import (
    Exercise,
    Given,
    d,
    equal,
    identity,
    inverse,
    let,
    n,
    scalar,
    vector,
)
from pcalib.algebra.settings import X

y, alpha = vector("y", n), scalar("alpha", positive=True)
M = let("M", X.T @ X + alpha * identity(d))
b = let("b", inverse(M) @ X.T @ y)
given = Given()
ridge = Exercise(
    given,
    equal(X.T @ (y - X @ b), alpha * b),
    stops=[X.T @ y - X.T @ X @ b, X.T @ y - M @ b + alpha * b],
)
ridge

# %% answer="ridge"
my_ridge = (
    # BEGIN SOLUTION
    given.start(X.T @ (y - X @ b))
    .equals(X.T @ y - X.T @ X @ b, why="multiply out")
    .equals(X.T @ y - M @ b + alpha * b, why=("definition of", M))
    .equals(alpha * b, why="the inverse cancels")
    # END SOLUTION
)

# %% test="ridge" points=4
assert ridge.mark(my_ridge), "Not answered yet."

# %% [markdown]
# ## 5. The error to promise (4 marks)
#
# The factory will calibrate once, and then measure meat that it has not yet seen. To
# imitate that, never let a fit see a later row than the one that it predicts.
#
# Write `next_errors(table, outcomes, alpha, start)`. For each row from the one at
# position `start` on, fit the ridge regression of problem 4 to *all the rows before
# it*, centred by their own means, and predict that row's outcome. Return the errors,
# each the outcome minus its prediction.


# %% answer="next-errors"
def next_errors(table, outcomes, alpha, start):
    # BEGIN SOLUTION
    errors = []
    for row in range(start, len(table)):
        past, results = table[:row], outcomes[:row]
        mean = past.mean(axis=0)
        centred = past - mean
        penalised = centred.T @ centred + alpha * np.eye(len(mean))
        slopes = np.linalg.solve(penalised, centred.T @ (results - results.mean()))
        errors.append(outcomes[row] - results.mean() - (table[row] - mean) @ slopes)
    return np.array(errors)
    # END SOLUTION


# %% test="next-errors" points=4
for penalty in 1e-4, 1e-2, 1:
    misses = next_errors(spectra, fat, penalty, 130)
    assert np.shape(misses) == (85,), "Return one error for each row from start on."
    print(f"α = {penalty}: typically out by {np.sqrt(np.mean(np.square(misses))):.1f}")
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(12)
for _case in range(30):
    _rows, _width = _rng.integers(15, 22), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _outcomes, _alpha = _rng.normal(20, 3, _rows), _rng.uniform(1, 20)
    _start, _errors = _rng.integers(10, 14), []
    for _i in range(_start, _rows):
        _fit = pcalib.pca(_table[:_i])
        _scores = _fit.project(_table)
        _slopes = _outcomes[:_i] @ _scores[:_i] / ((_i - 1) * _fit.variances + _alpha)
        _errors.append(_outcomes[_i] - _outcomes[:_i].mean() - _scores[_i] @ _slopes)
    assert check(
        next_errors(_table.copy(), _outcomes.copy(), _alpha, int(_start)),
        _errors,
        atol=1e-8,
        hint="Find the means, as well as the slopes, from the earlier rows alone.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## To think about (no marks)
#
# Which distance of {numref}`Chapter %s <ch-outliers>` *would* notice the dimming lamp,
# and how far must it dim first? And if you choose $\alpha$ from the errors above, may
# you still promise the smallest of them?
