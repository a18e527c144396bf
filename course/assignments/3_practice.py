# %% [markdown]
# # Assignment 3: Forecasting the sea
#
# *Chapters 8 to 13. Five problems, 20 marks, about three hours.*
#
# It is the end of August, and the fishing fleets of Peru want to know how warm the sea
# will be in December. You have 61 years of monthly temperatures. Before you trust a
# forecast made from their axes, you should find out how far those axes depend on a few
# unusual years.
#
# Use NumPy, and not `pcalib.pca`, and do not scale the columns.

# %% tags=["marking"]
from functools import partial

import numpy as np

from course.marking import Property, agree, random_table, same

# %%
import numpy as np

from pcalib import datasets
from pcalib.checks import check

years, sea = datasets.elnino().index.to_numpy(), datasets.elnino().to_numpy()
assert sea.shape == (61, 12)

# %% [markdown]
# ## 1. Which years pull hardest?
#
# Take the SVD of the centred table, $X_c = W \Sigma V^\top$, and keep the first $k$
# columns of $W$. Row $i$ of what is left belongs to observation $i$. Its squared length
# is called the **leverage** of that observation. It is large when the observation lies
# far out along the kept axes, compared with the others.
#
# Write `leverages(table, count)`, which returns the leverage of every row when `count`
# columns are kept.


# %% tags=["answer"]
def leverages(table, count):
    centred = table - table.mean(axis=0)
    left = np.linalg.svd(centred, full_matrices=False).U
    return (left[:, :count] ** 2).sum(axis=1)


# %% tags=["test"]
small = np.array([[1.0, 5], [3, 6], [3, 4], [5, 5]])
check(leverages(small, 1), [0.5, 0, 0, 0.5], hint="Draw these four points.")
print("greatest leverage:", years[np.argsort(leverages(sea, 2))[::-1][:3]])


# %% tags=["marking"]
def table_and_count(rng, centred=False, keeps_all=False):
    table = random_table(rng, centred=centred)
    width = table.shape[1]
    return table, width if keeps_all else rng.integers(1, width)


def squared_or_not(case):
    return same(case) or agree(case.got**2, case.wanted)


properties = [
    Property(
        "Gives the squared lengths of the rows of W.",
        partial(table_and_count, centred=True, keeps_all=True),
    ),
    Property(
        "Keeps the columns with the largest singular values.",
        partial(table_and_count, centred=True),
        squared_or_not,
    ),
    Property(
        "Centres the table.", partial(table_and_count, keeps_all=True), squared_or_not
    ),
    Property("Is right on any table.", table_and_count, calls=12),
]

# %% [markdown]
# ## 2. A fair share
#
# To call a leverage large, we need to know what is usual. In this problem $W$ stands
# for the $k$ kept columns, which are orthonormal, and $w_i$ is its row $i$, stood up as
# a column. Show that
#
# $$
# \sum_{i=1}^n \lVert w_i \rVert^2 = k,
# $$
#
# so that the average leverage is $k/n$.

# %% tags=["answer"]
my_share = r"""
sum_i |w_i|^2
= sum_i tr(w_i w_i^T)
= tr(sum_i w_i w_i^T)
= tr(W^T W)
= k
"""

# %% tags=["marking"]
marks = 4
task = """
W: matrix n x k
w_i: rows of W
given W^T W = I
show sum_i |w_i|^2 = k
"""

# %% [markdown]
# ## 3. Leave one year out
#
# A year with great leverage *could* turn an axis. To see whether it does, delete it and
# fit again. Write `turns(table)`, which returns one angle for each row, in degrees: the
# angle between the first axis of the whole table and the first axis of the table
# without that row.
#
# Each smaller table has its own mean. And an axis is a line, which may come back with
# either sign, so no angle should exceed 90°.


# %% tags=["answer"]
def turns(table):
    def first_axis(part):
        centred = part - part.mean(axis=0)
        return np.linalg.svd(centred, full_matrices=False).Vh[0]

    others = [first_axis(np.delete(table, row, axis=0)) for row in range(len(table))]
    cosines = np.abs(np.array(others) @ first_axis(table))
    return np.degrees(np.arccos(np.minimum(cosines, 1)))


# %% tags=["test"]
small = np.array([[1.0, 1], [5, 1], [3, 3]])
check(turns(small), [45, 45, 0], atol=1e-3, hint="Draw these three points.")
angles = turns(sea)
print(f"without {years[np.argmax(angles)]}, the axis turns {np.max(angles):.1f}°")


# %% tags=["marking"]
def one_table(rng, centred=False):
    return (random_table(rng, 10, 4, centred=centred),)


def are_close(got, wanted):
    """The arccosine of a number near 1 has few right digits."""
    return np.abs(got - wanted).max() < 1e-3


def without_centring_again(table):
    parts = [table, *(np.delete(table, row, axis=0) for row in range(len(table)))]
    first, *others = (np.linalg.eigh(part.T @ part)[1][:, -1] for part in parts)
    return np.degrees(np.arccos(np.minimum(np.abs(np.array(others) @ first), 1)))


def in_any_form(got, wanted):
    forms = [np.minimum(angles, 180 - angles) for angles in (got, np.degrees(got))]
    return any(are_close(form, wanted) for form in forms)


def about_either_mean(case, compare):
    if compare(case.got, case.wanted):
        return True
    return compare(case.got, without_centring_again(*case.arguments))


properties = [
    Property(
        "Compares the first axes, with and without each row.",
        partial(one_table, centred=True),
        partial(about_either_mean, compare=in_any_form),
    ),
    Property(
        "Gives degrees, from 0 to 90.",
        partial(one_table, centred=True),
        partial(about_either_mean, compare=are_close),
    ),
    Property(
        "Centres each smaller table by its own mean.",
        one_table,
        lambda case: in_any_form(case.got, case.wanted),
    ),
    Property(
        "Is right on any table.",
        lambda rng: (random_table(rng),),
        lambda case: are_close(case.got, case.wanted),
        calls=20,
    ),
]

# %% [markdown]
# ## 4. Regression on the scores
#
# To predict a centred column $y$ from a table of scores $Z$, least squares looks for
# coefficients $b$ that leave the errors $y - Zb$ perpendicular to every column of $Z$.
# That usually means solving equations, but principal components are uncorrelated, and
# it becomes easy. By Chapter 8, the scores are $Z = W \Sigma$, where $W$ has $k$
# orthonormal columns and $\Sigma$ is diagonal. Show that $b = \Sigma^{-1} W^\top y$
# does the job:
#
# $$
# Z^\top (y - Zb) = (W \Sigma)^\top (y - W \Sigma \Sigma^{-1} W^\top y) = 0.
# $$

# %% tags=["answer"]
my_fit = r"""
(W Sigma)^T (y - W Sigma Sigma^-1 W^T y)
= (W Sigma)^T (y - W W^T y)
= Sigma W^T (y - W W^T y)
= Sigma (W^T y - W^T W W^T y)
= Sigma (W^T y - W^T y)
= 0
"""

# %% tags=["marking"]
marks = 4
task = """
W: matrix n x k
Sigma: diagonal positive k x k
y: vector n
given W^T W = I
show (W Sigma)^T (y - W Sigma Sigma^-1 W^T y) = 0
"""

# %% [markdown]
# ## 5. The forecast
#
# Write `forecast(past, outcomes, new, count)`. The table `past` has a row for each past
# year, and `outcomes` holds the number that followed in that year. Regress the centred
# outcomes on the first `count` scores of `past`, as in problem 4. Then return the
# predicted outcome for each row of the table `new`, in the original units.
#
# Remember Chapter 13: the new rows must play no part in finding the mean or the axes.


# %% tags=["answer"]
def forecast(past, outcomes, new, count):
    mean = past.mean(axis=0)
    left, singular, right = np.linalg.svd(past - mean, full_matrices=False)
    kept = slice(0, count)
    coefficients = left[:, kept].T @ (outcomes - outcomes.mean()) / singular[kept]
    return outcomes.mean() + (new - mean) @ right[kept].T @ coefficients


# %% tags=["test"]
small = np.array([[1.0, 5], [3, 6], [3, 4], [5, 5]])
check(
    forecast(small, np.array([10.0, 17, 11, 18]), np.array([[6.0, 9], [2, 0]]), 1),
    [20, 12],
    hint="The first score is the first column, less its mean.",
)
to_august, december = sea[:, :8], sea[:, 11]
print(f"the mean: out by {np.abs(december[:40].mean() - december[40:]).mean():.2f} °C")
for count in 1, 2, 3, 8:
    predicted = forecast(to_august[:40], december[:40], to_august[40:], count)
    print(f"k = {count}:    out by {np.abs(predicted - december[40:]).mean():.2f} °C")


# %% tags=["marking"]
def history(rng, centred=False, level=20, keeps_all=False):
    past, new = random_table(rng, 10, 5, centred), random_table(rng, 4, 5, centred)
    outcomes = level + random_table(rng, 10, 1, centred=True)[:, 0]
    return past, outcomes, new, 5 if keeps_all else rng.integers(1, 5)


properties = [
    Property(
        "Regresses centred outcomes on all the scores of a centred table.",
        partial(history, centred=True, level=0, keeps_all=True),
    ),
    Property(
        "Uses only as many scores as it is told to.",
        partial(history, centred=True, level=0),
    ),
    Property(
        "Adds the mean outcome back.", partial(history, centred=True, keeps_all=True)
    ),
    Property("Centres both tables by the mean of the past.", history, calls=12),
]

# %% [markdown]
# ## To think about (no marks)
#
# The first axis has most of the variance of the eight months. Why does that not promise
# that it is the best single score for forecasting December? And if you now choose $k$
# from the errors above, is the error that you report for it still an honest one?
