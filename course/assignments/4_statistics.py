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
# Use NumPy, and not `pcalib.pca`, and do not scale the columns.

# %% tags=["marking"]
from functools import partial

import numpy as np

from course.marking import Property, agree, random_table, same_up_to_sign

# %%
import numpy as np

from pcalib import datasets
from pcalib.checks import check

fat = datasets.meats()["fat"].to_numpy()
spectra = datasets.meats().drop(columns=["water", "fat", "protein"]).to_numpy()
assert spectra.shape == (215, 100)

# %% [markdown]
# ## 1. An error bar without random numbers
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
# its own divisor. The test sets your answer beside that of Chapter 18 for a Gaussian
# population.


# %% tags=["answer"]
def jackknife(table):
    def largest(part):
        centred = part - part.mean(axis=0)
        return np.linalg.eigvalsh(centred.T @ centred / (len(part) - 1))[-1]

    count = len(table)
    tops = np.array([largest(np.delete(table, row, axis=0)) for row in range(count)])
    return np.sqrt((count - 1) / count * ((tops - tops.mean()) ** 2).sum())


# %% tags=["test"]
small = np.array([[1.0, 5], [1, 5], [4, 5]])
check(jackknife(small), 3, hint="The three smaller tables give 4.5, 4.5 and 0.")
gaussian = np.linalg.norm(np.cov(spectra.T), 2) * np.sqrt(2 / 215)
print(f"by the jackknife {jackknife(spectra):.2f}, by the Gaussian law {gaussian:.2f}")


# %% tags=["marking"]
def round_cloud(rng, centred=False):
    """With no dominant axis, an unsorted list of eigenvalues is often out of order."""
    table = rng.normal(0, 2, size=(rng.integers(12, 20), rng.integers(4, 7))).round(2)
    table[-1] -= table.sum(axis=0)
    return (table if centred else table + rng.integers(3, 9, table.shape[1]),)


def spreads(case, any_fit):
    """The root of the sum of squares: the right one, and then those of slips."""
    (table,) = case.arguments
    rows = len(table)
    yield case.wanted / np.sqrt((rows - 1) / rows)
    parts = np.array([np.delete(table, row, axis=0) for row in range(rows)])
    for part in (parts - parts.mean(axis=1, keepdims=True), parts) if any_fit else ():
        tops = np.linalg.eigvalsh(part.mT @ part)[:, -1]
        for divisor in rows - 2, rows - 1:
            yield np.linalg.norm(tops - tops.mean()) / divisor


def is_a_spread(case, any_fit=False, any_factor=False):
    rows = len(case.arguments[0])
    factors = [(rows - 1) / rows]
    if any_factor:
        factors += [1, 1 / rows, 1 / (rows - 1)]
    readings = [case.got**2, case.got] if any_factor else [case.got**2]
    return any(
        agree(reading, factor * spread**2)
        for spread in spreads(case, any_fit)
        for factor in factors
        for reading in readings
    )


properties = [
    Property(
        "Measures the spread of the largest eigenvalue, as each row is left out.",
        partial(round_cloud, centred=True),
        partial(is_a_spread, any_fit=True, any_factor=True),
    ),
    Property(
        "Multiplies by (n − 1)/n, and takes the root.",
        partial(round_cloud, centred=True),
        partial(is_a_spread, any_fit=True),
    ),
    Property(
        "Gives each smaller table its own mean and its own divisor.",
        round_cloud,
        partial(is_a_spread, any_factor=True),
    ),
    Property("Is right on any table.", round_cloud, calls=12),
]

# %% [markdown]
# ## 2. A fault that Q cannot see
#
# When the lamp dims, every absorbance rises by about the same amount, which moves a
# centred spectrum $x$ almost along the first axis. Suppose that a fault adds $cv$ to
# $x$, and that $v$ lies among the kept axes, so that $U U^\top v = v$. Show that the
# residual, and so its squared length $Q$, is just what it was:
#
# $$
# (I_d - U U^\top)(x + cv) = x - U U^\top x.
# $$

# %% tags=["answer"]
my_lamp = r"""
(I - U U^T) (x + c v)
= (I - U U^T) x + c (I - U U^T) v
= x - U U^T x + c (v - U U^T v)
= x - U U^T x + c (v - v)
= x - U U^T x
"""

# %% tags=["marking"]
marks = 4
task = """
x, v: vector d
c: number
U: matrix d x k
given U U^T v = v
show (I - U U^T) (x + c v) = x - U U^T x
"""

# %% [markdown]
# ## 3. Dead channels
#
# Some channels have stopped working. Find the mean and the first `count` axes of the
# good spectra in `known`. For a new spectrum, choose the scores whose reconstruction
# comes closest to it, by least squares, *in the channels that still work*. That
# reconstruction also says what the dead channels should have read.
#
# Write `mend(known, new, is_dead, count)`, where `is_dead` holds `True` or `False` for
# each column. Return the table `new` with its dead columns replaced, and the others as
# they were. Take care: the axes are no longer orthonormal once entries are left out.


# %% tags=["answer"]
def mend(known, new, is_dead, count):
    mean = known.mean(axis=0)
    axes = np.linalg.svd(known - mean, full_matrices=False).Vh[:count].T
    offsets = (new - mean)[:, ~is_dead]
    scores = np.linalg.lstsq(axes[~is_dead], offsets.T)[0].T
    return np.where(is_dead, mean + scores @ axes.T, new)


# %% tags=["test"]
on_a_line = np.array([[1.0, 1, 7], [2, 2, 9], [3, 3, 11]])
check(
    mend(on_a_line, np.array([[4.0, 6, 0]]), np.array([False, False, True]), 1),
    [[4, 6, 15]],
    hint="Which point of the line comes closest in the first two channels?",
)
is_dead = (np.arange(100) >= 35) & (np.arange(100) < 45)
for count in 1, 3, 6:
    mended = mend(spectra[:170], np.where(is_dead, 0, spectra[170:]), is_dead, count)
    out_by = np.abs(mended - spectra[170:])[:, is_dead].mean()
    print(f"k = {count}: out by {out_by:.4f}")


# %% tags=["marking"]
def damaged(rng, centred=False, is_flat=False):
    known, new = random_table(rng, 12, 7, centred), random_table(rng, 4, 7, centred)
    count = rng.integers(1, 4)
    if is_flat:
        recipes = rng.integers(1, 5, (count, 7)) + 20 * np.eye(count, 7)
        known, new = known[:, :count] @ recipes, new[:, :count] @ recipes
    is_dead = rng.permutation(7) < rng.integers(1, 3)
    return known, new * ~is_dead, is_dead, count


def mends_the_dead(case):
    is_dead = case.arguments[2]
    return agree(case.got[:, is_dead], case.wanted[:, is_dead])


def leaves_the_living(case):
    _, new, is_dead, _ = case.arguments
    differ_by_row = np.ptp(case.got[:, is_dead], axis=0).min() > 1e-9
    return differ_by_row and agree(case.got[:, ~is_dead], new[:, ~is_dead])


properties = [
    Property(
        "Recovers a row that lies exactly among the axes of a centred table.",
        partial(damaged, centred=True, is_flat=True),
        mends_the_dead,
    ),
    Property(
        "Fits the scores to the working channels, by least squares.",
        partial(damaged, centred=True),
        mends_the_dead,
    ),
    Property(
        "Fills in each row's dead channels, and changes no others.",
        damaged,
        leaves_the_living,
    ),
    Property("Is right on any tables, centred or not.", damaged, calls=12),
]

# %% [markdown]
# ## 4. What ridge leaves behind
#
# Let $X$ and $y$ be centred. Ridge regression takes the coefficients $b$ that solve
# $(X^\top X + \alpha I_d)\, b = X^\top y$. With $\alpha = 0$ that is least squares, and
# Pythagoras splits $\lVert y \rVert^2$ into the fit and the errors. Show that ridge
# leaves something over:
#
# $$
# \lVert y \rVert^2 - \lVert y - Xb \rVert^2
# = \lVert Xb \rVert^2 + 2 \alpha \lVert b \rVert^2.
# $$

# %% tags=["answer"]
my_ridge = r"""
|y|^2 - |y - X b|^2
= |y|^2 - (|y|^2 - 2 b^T X^T y + |X b|^2)
= 2 b^T X^T y - |X b|^2
= 2 b^T (X^T X + alpha I) b - |X b|^2
= 2 |X b|^2 + 2 alpha b^T b - |X b|^2
= |X b|^2 + 2 alpha |b|^2
"""

# %% tags=["marking"]
marks = 4
task = """
X: matrix n x d
y: vector n
b: vector d
alpha: positive
given X^T y = (X^T X + alpha I) b
show |y|^2 - |y - X b|^2 = |X b|^2 + 2 alpha |b|^2
"""

# %% [markdown]
# ## 5. The error to promise
#
# The factory will calibrate once, and then measure meat that it has not yet seen. To
# imitate that, never let a fit see a later row than the one that it predicts.
#
# Write `next_errors(table, outcomes, alpha, start)`. For each row from the one at
# position `start` on, fit the ridge regression of problem 4 to *all the rows before
# it*, centred by their own means, and predict that row's outcome. Return the errors,
# each the outcome minus its prediction.


# %% tags=["answer"]
def next_errors(table, outcomes, alpha, start):
    errors = []
    for row in range(start, len(table)):
        past, results = table[:row], outcomes[:row]
        mean = past.mean(axis=0)
        centred = past - mean
        penalised = centred.T @ centred + alpha * np.eye(len(mean))
        slopes = np.linalg.solve(penalised, centred.T @ (results - results.mean()))
        errors.append(outcomes[row] - results.mean() - (table[row] - mean) @ slopes)
    return np.array(errors)


# %% tags=["test"]
small = np.array([[1.0], [3], [5], [6]])
check(
    next_errors(small, np.array([2.0, 6, 10, 9]), 2, 2),
    [3, -1.8],
    hint="The first fit has a slope of 1, and the second of 1.6.",
)
for penalty in 1e-4, 1e-2, 1:
    misses = next_errors(spectra, fat, penalty, 130)
    print(f"α = {penalty}: typically out by {np.sqrt(np.mean(np.square(misses))):.1f}")


# %% tags=["marking"]
def one_step(rng, alpha=None):
    """The earlier rows and their outcomes are centred, and one row follows them."""
    both = np.vstack([random_table(rng, 12, 5, centred=True), random_table(rng, 1, 5)])
    return both[:, 1:], both[:, 0], alpha or rng.uniform(1, 20), 12


def many_steps(rng):
    table = random_table(rng, rng.integers(15, 20))
    outcomes = rng.normal(20, 3, len(table)).round(2)
    return table, outcomes, rng.uniform(1, 20), rng.integers(10, 14)


def about_any_means(case):
    table, outcomes, alpha, _ = case.arguments
    for x in table, table - table.mean(axis=0):
        for y in outcomes, outcomes - outcomes.mean():
            penalised = x[:-1].T @ x[:-1] + alpha * np.eye(4)
            error = y[-1] - x[-1] @ np.linalg.solve(penalised, x[:-1].T @ y[:-1])
            if agree(np.abs(case.got), abs(error)):
                return True
    return False


properties = [
    Property(
        "Predicts a row by regression on those before it.",
        partial(one_step, alpha=1e-10),
        about_any_means,
    ),
    Property("Applies the penalty as problem 4 does.", one_step, about_any_means),
    Property(
        "Fits afresh for each row, with the means of the earlier rows alone.",
        many_steps,
        same_up_to_sign,
    ),
    Property("Gives each outcome minus its prediction.", many_steps),
]

# %% [markdown]
# ## To think about (no marks)
#
# Which distance of Chapter 19 *would* notice the dimming lamp, and how far must it dim
# first? And if you choose $\alpha$ from the errors above, may you still promise the
# smallest of them?
