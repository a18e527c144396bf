# %% [markdown]
# # Assignment 2: Reading and forging digits
#
# *Chapters 4 to 7. Five problems, 20 marks, about three hours.*
#
# Axes that were fitted to handwritten 3s rebuild a 3 well, and a 7 badly. That is
# enough to make a machine that reads digits, and with a little more we can make one
# that writes them. First comes a problem for Lagrange, about the sea.
#
# Use NumPy, and not `pcalib.pca`.

# %% tags=["marking"]
from functools import partial
from itertools import combinations

import numpy as np

from course.marking import Property, agree, proportional, random_table, same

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
# ## 1. The steadiest average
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

# %% tags=["answer"]
my_multiplier = r"""
2 w^T S w
= w^T (2 S w)
= w^T (mu 1)
= mu 1^T w
= mu
"""

# %% tags=["marking"]
marks = 4
task = """
w: vector d
mu: number
S: symmetric d x d
given 2 S w = mu 1
given 1^T w = 1
show 2 w^T S w = mu
"""

# %% [markdown]
# ## 2. Find the weights
#
# This time Lagrange's condition is no eigenvalue problem. It is a set of linear
# equations, and the constraint fixes the one number that they leave open. Write
# `steadiest(table)`, which returns the weights. You may assume that $S$ is invertible,
# and `np.linalg.solve` will be useful.


# %% tags=["answer"]
def steadiest(table):
    centred = table - table.mean(axis=0)
    cov = centred.T @ centred / (len(table) - 1)
    unscaled = np.linalg.solve(cov, np.ones(len(cov)))
    return unscaled / unscaled.sum()


# %% tags=["test"]
small = np.array([[1.0, 5], [2, 2], [3, 5], [2, 0], [2, 3]])
check(steadiest(small), [0.9, 0.1], hint="These two columns are uncorrelated.")
print(f"plain average: {sea.mean(axis=1).var(ddof=1):.3f} °C²")
print(f"your weights:  {(sea @ steadiest(sea)).var(ddof=1):.3f} °C²")


# %% tags=["marking"]
def uncorrelated(rng):
    perpendicular = np.linalg.qr(random_table(rng, 8, 3, centred=True)).Q
    return (perpendicular * rng.uniform(2, 9, 3),)


properties = [
    Property(
        "Weighs uncorrelated columns in inverse proportion to their variances.",
        uncorrelated,
        proportional,
    ),
    Property("Makes those weights add up to 1.", uncorrelated),
    Property(
        "Solves Lagrange's equations for a centred table.",
        lambda rng: (random_table(rng, centred=True),),
        proportional,
    ),
    Property(
        "Is right on any table, centred or not.",
        lambda rng: (random_table(rng),),
        calls=12,
    ),
]

# %% [markdown]
# ## 3. A machine that reads
#
# Write `misses(known, new, count)`. It finds the mean and the first `count` axes of the
# table `known`, and uses them to encode and decode each row of the table `new`. It
# returns the squared length of each row's residual. Do not scale the columns. Take care
# over which mean you subtract: the new rows must have no say in it.


# %% tags=["answer"]
def misses(known, new, count):
    mean = known.mean(axis=0)
    _, eigenvectors = np.linalg.eigh((known - mean).T @ (known - mean))
    axes = eigenvectors[:, ::-1][:, :count]
    residuals = (new - mean) - (new - mean) @ axes @ axes.T
    return (residuals**2).sum(axis=1)


# %% tags=["test"]
on_a_line = np.array([[1.0, 5], [2, 5], [6, 5]])
check(
    misses(on_a_line, np.array([[9.0, 8], [0, 3], [4, 6]]), 1),
    [9, 4, 1],
    hint="Draw the known rows, and then the new ones.",
)


# %% tags=["marking"]
def known_and_new(rng, centred=False, same_mean=False):
    known = random_table(rng, 10, 5, centred=centred)
    new = random_table(rng, 4, 5, centred=centred or same_mean)
    if same_mean:
        new = (new + known.mean(axis=0)).round(3)
    return known, new, rng.integers(1, 5)


def leaves_out_some_axes(case):
    known, new, count = case.arguments
    squares = (new @ np.linalg.eigh(known.T @ known).eigenvectors) ** 2
    for left_out in combinations(range(5), 5 - count):
        lost = case._replace(wanted=squares[:, left_out].sum(axis=1))
        if proportional(lost) or proportional(lost._replace(got=case.got**2)):
            return True
    return False


properties = [
    Property(
        "Measures what is lost by encoding and decoding with so many axes.",
        partial(known_and_new, centred=True),
        leaves_out_some_axes,
    ),
    Property(
        "Keeps the axes of greatest variance, and gives squared lengths.",
        partial(known_and_new, centred=True),
    ),
    Property(
        "Centres the tables.",
        partial(known_and_new, same_mean=True),
        lambda case: same(case) or agree(case.got**2, case.wanted),
    ),
    Property("Gives the new rows no say in the mean.", known_and_new, calls=20),
]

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
# ## 4. The scores say nothing about the residual
#
# Could a cleverer decoder use the scores to guess the residual, and add its guess on? A
# linear one could not, because every entry of the residual is uncorrelated with every
# score. Let the columns of $U$ be the first $k$ axes, so that $S U = U \Lambda$, with
# their variances in the diagonal matrix $\Lambda$. The matrix of those covariances is
# then on the left below. Show that
#
# $$
# (I_d - U U^\top) S U = 0.
# $$

# %% tags=["answer"]
my_silence = r"""
(I - U U^T) S U
= (I - U U^T) U Lambda
= (U - U U^T U) Lambda
= (U - U) Lambda
= 0
"""

# %% tags=["marking"]
marks = 4
task = """
S: symmetric d x d
U: matrix d x k
Lambda: diagonal k x k
given S U = U Lambda
given U^T U = I
show (I - U U^T) S U = 0
"""

# %% [markdown]
# ## 5. A machine that writes
#
# Whitening (Chapter 7) turns real digits into uncorrelated numbers of variance 1.
# Random numbers of that kind are easy to come by. If we run whitening backwards on
# them, we should get digits that nobody wrote.
#
# Write `forge(table, white)`. Each row of `white` holds $k$ numbers. Treat them as
# whitened scores along the first $k$ axes of `table`, and return the observations that
# they stand for, one to a row. The signs of your axes do not matter.


# %% tags=["answer"]
def forge(table, white):
    mean, count = table.mean(axis=0), white.shape[1]
    cov = (table - mean).T @ (table - mean) / (len(table) - 1)
    eigenvalues, eigenvectors = np.linalg.eigh(cov)
    axes = eigenvectors[:, ::-1][:, :count]
    return mean + (white * np.sqrt(eigenvalues[::-1][:count])) @ axes.T


# %% tags=["test"]
on_a_line = np.array([[1.0, 5], [4, 5], [7, 5]])
either_way = np.sort(forge(on_a_line, np.array([[-1.0], [0], [1]])), axis=0)
check(either_way, on_a_line, hint="These rows have whitened scores of -1, 0 and 1.")
forged = forge(threes, rng.normal(size=(8, 10)))
plt.imshow(np.hstack(forged.reshape(8, 8, 8)), cmap="gray_r", vmin=0, vmax=16)
plt.axis("off")
plt.show()


# %% tags=["marking"]
def table_and_white(rng, centred=False):
    """The first rows of `white` take one step along each axis."""
    table = random_table(rng, centred=centred)
    count = rng.integers(2, table.shape[1])
    return table, np.vstack([np.eye(count), rng.normal(size=(3, count)).round(2)])


def steps(rows, case):
    table, white = case.arguments
    return (rows - table.mean(axis=0))[: white.shape[1]]


def follows_the_axes(case):
    got, wanted = steps(case.got, case), steps(case.wanted, case)
    lengths = np.linalg.norm(got, axis=1) * np.linalg.norm(wanted, axis=1)
    return agree(np.abs((got * wanted).sum(axis=1)) / lengths, 1)


def starts_from_the_mean(case):
    table, white = case.arguments
    each = steps(case.got, case)
    is_linear = agree(case.got - table.mean(axis=0), white @ each)
    return is_linear and np.linalg.matrix_rank(each, tol=1e-6) == len(each)


def is_right(case):
    pairs = zip(steps(case.got, case), steps(case.wanted, case), strict=True)
    are_right = all(agree(got, step) or agree(-got, step) for got, step in pairs)
    return are_right and starts_from_the_mean(case)


properties = [
    Property(
        "Moves along the first axes, in their order.",
        partial(table_and_white, centred=True),
        follows_the_axes,
    ),
    Property(
        "Stretches each score by its standard deviation.",
        partial(table_and_white, centred=True),
        is_right,
    ),
    Property(
        "Starts from the mean, and uses every score.",
        table_and_white,
        starts_from_the_mean,
    ),
    Property("Is right on any table.", table_and_white, is_right, calls=20),
]

# %% [markdown]
# ## To think about (no marks)
#
# More axes never make a reconstruction worse. Why, then, does the machine of problem 3
# read worse with 50 axes than with 10? What would it do with all 64?
