# %% [markdown]
# # Assignment 3: Forecasting the sea
#
# *Chapters 8 to 13. Five problems, 20 marks, about three hours.*
#
# It is the end of August, and the fishing fleets of Peru want to know how warm the
# sea will be in December. You have 61 years of monthly temperatures. Before you trust a
# forecast made from their axes, you should find out how far those axes depend on a few
# unusual years.
#
# Put your answer in place of each `...`. The cell after it is a test. A derivation that
# passes its test has its marks. The tests of your code catch slips, and it will be
# marked on other tables too. Use NumPy, and not `pcalib.pca`, and do not scale the
# columns. Before you hand in, restart the kernel and run every cell.

# %%
import numpy as np

from pcalib import datasets
from pcalib.checks import check

years, sea = datasets.elnino().index.to_numpy(), datasets.elnino().to_numpy()
assert sea.shape == (61, 12)

# %% [markdown]
# ## 1. Which years pull hardest? (4 marks)
#
# Take the SVD of the centred table, $X_c = W \Sigma V^\top$, and keep the first $k$
# columns of $W$. Row $i$ of what is left belongs to observation $i$. Its squared length
# is called the **leverage** of that observation. It is large when the observation lies
# far out along the kept axes, compared with the others.
#
# Write `leverages(table, count)`, which returns the leverage of every row when `count`
# columns are kept.


# %% answer="leverages"
def leverages(table, count):
    # BEGIN SOLUTION
    centred = table - table.mean(axis=0)
    left = np.linalg.svd(centred, full_matrices=False).U
    return (left[:, :count] ** 2).sum(axis=1)
    # END SOLUTION


# %% test="leverages" points=4
pull = leverages(sea, 2)
assert np.shape(pull) == (61,), "Return one number for each row."
assert np.isclose(np.sum(pull), 2), "The leverages should add up to the count."
print("greatest leverage:", years[np.argsort(pull)[::-1][:3]])
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(7)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _count = _rng.integers(1, _width)
    assert check(
        leverages(_table.copy(), int(_count)),
        (pcalib.pca(_table, _count).whiten(_table) ** 2).sum(axis=1) / (_rows - 1),
        atol=1e-8,
        hint="Centre the table, and keep the columns with the largest singular values.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 2. A fair share (4 marks)
#
# To call a leverage large, we need to know what is usual. In this problem $W$ stands
# for the $k$ kept columns, which are orthonormal, and $w_i$ is its row $i$, stood up as
# a column. Show that
#
# $$
# \sum_{i=1}^n \lVert w_i \rVert^2 = k,
# $$
#
# so that the average leverage is $k/n$. Call your chain `my_share`, and begin it with
# `given.start(total)`. Pass through the lines after "Via", written as they are there,
# and cite `orthonormal_W` with `by=` in the step that needs it.

# %% task="share"
from pcalib.algebra import (
    Exercise,
    Given,
    Sum,
    equal,
    k,
    matrix,
    n,
    norm2,
    orthonormal,
    rows,
    trace,
)
from pcalib.algebra.settings import i

W = matrix("W", n, k)
w, orthonormal_W = rows(W, "w"), orthonormal(W)
given = Given(orthonormal_W)
total = Sum(i, norm2(w[i]))
fair_share = Exercise(
    given,
    equal(total, k),
    stops=[Sum(i, trace(w[i] @ w[i].T)), trace(W.T @ W)],
)
fair_share

# %% answer="share"
my_share = (
    # BEGIN SOLUTION
    given.start(total)
    .equals(Sum(i, trace(w[i] @ w[i].T)), why="the diagonal holds the squares")
    .equals(trace(Sum(i, w[i] @ w[i].T)), why="the trace is linear")
    .equals(trace(W.T @ W), why="a sum of outer products")
    .equals(k, by=orthonormal_W)
    # END SOLUTION
)

# %% test="share" points=4
assert fair_share.mark(my_share), "Not answered yet."

# %% [markdown]
# ## 3. Leave one year out (4 marks)
#
# A year with great leverage *could* turn an axis. To see whether it does, delete it and
# fit again. Write `turns(table)`, which returns one angle for each row, in degrees: the
# angle between the first axis of the whole table and the first axis of the table
# without that row.
#
# Each smaller table has its own mean. And an axis is a line, which may come back with
# either sign, so no angle should exceed 90°.


# %% answer="turns"
def turns(table):
    # BEGIN SOLUTION
    def first_axis(part):
        centred = part - part.mean(axis=0)
        return np.linalg.svd(centred, full_matrices=False).Vh[0]

    others = [first_axis(np.delete(table, row, axis=0)) for row in range(len(table))]
    cosines = np.abs(np.array(others) @ first_axis(table))
    return np.degrees(np.arccos(np.minimum(cosines, 1)))
    # END SOLUTION


# %% test="turns" points=4
angles = turns(sea)
assert np.shape(angles) == (61,), "Return one angle for each row."
assert np.max(angles) <= 90, "Allow for a change of sign."
print(f"without {years[np.argmax(angles)]}, the axis turns {np.max(angles):.1f}°")
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(8)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _first = pcalib.pca(_table).axes[:, 0]
    _rest = [pcalib.pca(np.delete(_table, _row, 0)).axes for _row in range(_rows)]
    _sines = np.linalg.norm(_first @ np.array(_rest)[:, :, 1:], axis=1)
    assert check(
        turns(_table.copy()),
        np.degrees(np.arcsin(_sines)),
        atol=1e-3,
        hint="Centre each smaller table afresh, and give the angles in degrees.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## 4. Regression on the scores (4 marks)
#
# To predict a centred column $y$ from a table of scores $Z$, least squares looks for
# coefficients $b$ that leave the errors $y - Zb$ perpendicular to every column of $Z$.
# That usually means solving equations, but principal components are uncorrelated, and
# it becomes easy. By {prf:ref}`thm-svd-pca` the scores are $Z = W \Sigma$, where $W$
# has $k$ orthonormal columns and $\Sigma$ is diagonal. Show that
# $b = \Sigma^{-1} W^\top y$ does the job:
#
# $$
# Z^\top (y - Zb) = 0.
# $$
#
# Call your chain `my_fit`, and begin it with `given.start(Z.T @ (y - Z @ b))`. The
# inverse is written `Sigma**-1`, and you may cite `orthonormal_W`.

# %% task="regression"
from pcalib.algebra import (
    Exercise,
    Given,
    equal,
    k,
    let,
    matrix,
    n,
    orthonormal,
    vector,
)

W, Sigma = matrix("W", n, k), matrix("Sigma", k, k, "diagonal", "positive")
y, orthonormal_W = vector("y", n), orthonormal(W)
Z, b = let("Z", W @ Sigma), let("b", Sigma**-1 @ W.T @ y)
given = Given(orthonormal_W)
regression = Exercise(
    given,
    equal(Z.T @ (y - Z @ b), 0),
    stops=[Z.T @ (y - W @ W.T @ y), Sigma @ (W.T @ y - W.T @ W @ W.T @ y)],
)
regression

# %% answer="regression"
my_fit = (
    # BEGIN SOLUTION
    given.start(Z.T @ (y - Z @ b))
    .equals(Z.T @ (y - W @ Sigma @ Sigma**-1 @ W.T @ y), why="the definitions")
    .equals(Z.T @ (y - W @ W.T @ y), why="the inverse cancels")
    .equals(Sigma @ (W.T @ y - W.T @ W @ W.T @ y), why=("definition of", Z))
    .equals(0, by=orthonormal_W)
    # END SOLUTION
)

# %% test="regression" points=4
assert regression.mark(my_fit), "Not answered yet."

# %% [markdown]
# ## 5. The forecast (4 marks)
#
# Write `forecast(past, outcomes, new, count)`. The table `past` has a row for each past
# year, and `outcomes` holds the number that followed in that year. Regress the centred
# outcomes on the first `count` scores of `past`, as in problem 4. Then return the
# predicted outcome for each row of the table `new`, in the original units.
#
# Remember {numref}`Chapter %s <ch-pitfalls>`: the new rows must play no part in finding
# the mean or the axes.


# %% answer="forecast"
def forecast(past, outcomes, new, count):
    # BEGIN SOLUTION
    mean = past.mean(axis=0)
    left, singular, right = np.linalg.svd(past - mean, full_matrices=False)
    kept = slice(0, count)
    coefficients = left[:, kept].T @ (outcomes - outcomes.mean()) / singular[kept]
    return outcomes.mean() + (new - mean) @ right[kept].T @ coefficients
    # END SOLUTION


# %% test="forecast" points=4
to_august, december = sea[:, :8], sea[:, 11]
print(f"the mean: out by {np.abs(december[:40].mean() - december[40:]).mean():.2f} °C")
for count in 1, 2, 3, 8:
    predicted = forecast(to_august[:40], december[:40], to_august[40:], count)
    assert np.shape(predicted) == (21,), "Return one number for each new row."
    print(f"k = {count}:    out by {np.abs(predicted - december[40:]).mean():.2f} °C")
# BEGIN HIDDEN TESTS
import pcalib

_rng = np.random.default_rng(9)
for _case in range(30):
    _rows, _width = _rng.integers(12, 30), _rng.integers(4, 9)
    _table = _rng.normal(size=(_rows, _width)) @ _rng.normal(size=(_width, _width))
    _table += _rng.normal(0, 5, _width)
    _past, _new, _count = _table[:10], _table[10:], _rng.integers(1, _width)
    _outcomes = _rng.normal(20, 3, 10)
    _fit = pcalib.pca(_past, _count)
    _slopes = np.linalg.lstsq(_fit.project(_past), _outcomes - _outcomes.mean())[0]
    assert check(
        forecast(_past.copy(), _outcomes.copy(), _new.copy(), int(_count)),
        _outcomes.mean() + _fit.project(_new) @ _slopes,
        hint="Centre the new rows with the past mean, and add the mean outcome back.",
    )
# END HIDDEN TESTS

# %% [markdown]
# ## To think about (no marks)
#
# The first axis has most of the variance of the eight months. Why does that not promise
# that it is the best single score for forecasting December? And if you now choose $k$
# from the errors above, is the error that you report for it still an honest one?
