"""Draws vectors and matrices whose arithmetic can be done with a pencil."""

import itertools
import math
from functools import cache
from typing import NamedTuple

import numpy as np

from course.problems.dice import Dice
from course.problems.drawing import require

# Their squared lengths are 5, 10 and 25, so dividing by one leaves a short decimal.
TIDY = [(1, 2), (2, 1), (1, 3), (3, 1), (3, 4), (4, 3)]
SMALL = [*TIDY, (2, 3), (3, 2), (1, 4), (4, 1)]


class Eigen(NamedTuple):
    """A 2 by 2 covariance matrix of whole numbers, with whole eigenvalues."""

    S: np.ndarray
    largest: int
    smallest: int
    direction: np.ndarray  # of the first axis, in whole numbers


def direction(dice: Dice, among: list[tuple[int, int]] = SMALL) -> np.ndarray:
    first, second = dice.pick(among)
    return np.array([first, dice.pick([second, -second])])


def perpendicular(vector: np.ndarray) -> np.ndarray:
    return np.array([-vector[1], vector[0]])


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.sqrt(vector @ vector)


def eigen(dice: Dice, among: list[tuple[int, int]] = SMALL) -> Eigen:
    along = direction(dice, among)
    smallest, stretch = dice.whole(1, 15), dice.whole(1, 5)
    largest = smallest + stretch * int(along @ along)
    require(largest <= 40)
    S = smallest * np.eye(2, dtype=int) + stretch * np.outer(along, along)
    return Eigen(S, largest, smallest, along)


def covariance_matrix(dice: Dice) -> np.ndarray:
    """Any small one, of two correlated measurements."""
    first, second = dice.wholes(2, 2, 12)
    between = dice.signed(1, 6)
    require(between**2 < first * second)
    return np.array([[first, between], [between, second]])


def deviations(dice: Dice, count: int, most: int) -> np.ndarray:
    """Whole numbers that add up to zero."""
    while True:
        others = dice.wholes(count - 1, -most, most)
        if others.any() and abs(others.sum()) <= most:
            return np.append(others, -others.sum())


def triangle(dice: Dice) -> tuple[np.ndarray, Eigen]:
    """Three centred points in whole numbers, and their covariance matrix."""
    first, second, gap = dice.pick(_triangles())
    points = np.column_stack([first, second])
    S = points.T @ points // 2
    largest = (int(np.trace(S)) + gap) // 2
    along = np.array([abs(S[0, 1]), np.sign(S[0, 1]) * (largest - S[0, 0])])
    along //= math.gcd(*along)
    require(abs(along).max() <= 4)
    return points, Eigen(S, largest, largest - gap, along)


@cache
def _triangles() -> list[tuple[tuple[int, ...], tuple[int, ...], int]]:
    """Pairs of columns whose eigenvalues are whole, with the gap between those."""
    triples = itertools.product(range(-7, 8), repeat=3)
    columns = [column for column in triples if sum(column) == 0]
    scatter = (np.array(columns) @ np.array(columns).T).tolist()
    found = []
    for one, other in itertools.permutations(range(len(columns)), 2):
        a, b, c = scatter[one][one], scatter[one][other], scatter[other][other]
        squared_gap = (a - c) ** 2 // 4 + b * b
        gap = math.isqrt(squared_gap)
        if gap * gap == squared_gap and b % 2 == 0 and 0 < b * b < a * c and a != c:
            found.append((columns[one], columns[other], gap))
    return found


def eigenvalues(dice: Dice, count: int) -> np.ndarray:
    """Whole numbers, largest first, whose total makes percentages easy."""
    total = dice.pick([25, 40, 50, 80, 100])
    others = dice.descending(count - 1, 1, total // 3)
    require(total - others.sum() > others[0])
    return np.array([total - others.sum(), *others])


def two_directions(dice: Dice) -> np.ndarray:
    """Perpendicular rows of length 5. Their matrix is not symmetric."""
    first = direction(dice, [(3, 4), (4, 3)])
    return np.array([first, perpendicular(first)])


def three_directions(dice: Dice) -> np.ndarray:
    """Perpendicular rows of length 3."""
    return _rearranged(dice, np.array([[1, 2, 2], [2, 1, -2], [2, -2, 1]]))


def four_directions(dice: Dice) -> np.ndarray:
    """Perpendicular rows of length 10."""
    a, b, c, d = dice.pick([(2, 4, 4, 8), (1, 3, 3, 9), (1, 5, 5, 7)])
    rows = [[a, b, c, d], [-b, a, -d, c], [-c, d, a, -b], [-d, -c, b, a]]
    return _rearranged(dice, np.array(rows))


def squares_adding_to(
    totals: list[int], count: int, most: int
) -> list[tuple[int, ...]]:
    """Every list of different whole numbers, largest first, with such a total."""
    lists = itertools.combinations(range(most, 0, -1), count)
    return [roots for roots in lists if sum(root**2 for root in roots) in totals]


def _rearranged(dice: Dice, rows: np.ndarray) -> np.ndarray:
    size = len(rows)
    shuffled = rows[dice.shuffled(range(size))][:, dice.shuffled(range(size))]
    return shuffled * np.outer(dice.signs(size), dice.signs(size))
