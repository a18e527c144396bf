"""Draws small matrices at random, each with the traits of its symbol."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..expressions.terms import Term
from .matrices import Matrix, diagonal, eye
from .reals import Real, size_of

ENTRIES = [-2, -1, 1, 2, 3]
SQUARES = [1, 4, 9, 16, 25]  # so that their roots are whole
FRACTIONS = [Fraction(1, 2), Fraction(1, 4), Fraction(1, 3), Fraction(3, 4)]
COS, SIN = Fraction(3, 5), Fraction(4, 5)


class Manner(NamedTuple):
    """One way to draw. Later ways give up some generality, to satisfy more."""

    turns: int = 4  # how far each orthonormal matrix is turned from a shared one
    aligned: int = 0  # so many directions are eigenvectors of every matrix
    is_small: bool = False  # numbers are below 1
    is_shuffled: bool = False  # the equations are solved for other symbols
    is_wild: bool = False  # what looks like a variance may be negative
    is_plain: bool = False  # orthonormal columns are whole numbers


def draw(
    symbol: Term, shape: tuple[int, int], random: Random, manner: Manner
) -> Matrix:
    """Unless wild, a symmetric matrix could be a covariance, and a number is > 0."""
    if symbol.is_diagonal:
        return _diagonal(symbol, shape[0], random, manner)
    while True:
        value = Matrix.by(shape, lambda i, j: random.choice(ENTRIES))
        value = structured(symbol, _aligned(value, manner.aligned))
        is_tame = "symmetric" in symbol.traits and not manner.is_wild
        if is_tame or "positive" in symbol.traits:
            value = _dominant(value, random)
        if "square" in symbol.traits:
            value @= value
        if has_traits(symbol, value):
            return value * Fraction(1, 4) if manner.is_small else value


def draw_bare(symbol: Term, shape: tuple[int, int], random: Random) -> Matrix:
    return structured(symbol, Matrix.by(shape, lambda i, j: random.choice([0, 1, -1])))


def _diagonal(symbol: Term, size: int, random: Random, manner: Manner) -> Matrix:
    choices: list[Real] = [*range(1, 7)]
    if manner.is_small:
        choices = [*FRACTIONS]
    elif "positive" in symbol.traits:
        choices = [*SQUARES]
    elif manner.is_wild:
        return diagonal(random.choices([-3, -2, -1, 1, 2, 3], k=size))
    entries = random.sample(choices * (1 + size // len(choices)), size)
    return diagonal(entries if manner.is_wild else sorted(entries, reverse=True))


def _aligned(value: Matrix, count: int) -> Matrix:
    """With the first rows and columns cleared, but for the diagonal."""
    if count and 1 in value.shape:
        return eye(*value.shape)

    def entry(i: int, j: int) -> Real:
        if min(i, j) >= count:
            return value[i, j]
        return size_of(value[i, j]) if i == j else 0

    return Matrix.by(value.shape, entry)


def _dominant(value: Matrix, random: Random) -> Matrix:
    """A diagonal that outweighs the rest of each row makes it positive definite."""
    rest = value - diagonal(value.diagonal)
    weights: list[Real] = [
        sum(map(size_of, row)) + random.randint(1, 3) for row in rest.rows
    ]
    return rest + diagonal(weights)


def structured(symbol: Term, value: Matrix) -> Matrix:
    if "diagonal" in symbol.traits:
        return diagonal(value.diagonal)
    if "symmetric" in symbol.traits:
        return Matrix.by(value.shape, lambda i, j: value[min(i, j), max(i, j)])
    return value


def has_traits(symbol: Term, value: Matrix) -> bool:
    if "positive" in symbol.traits and not value.is_positive():
        return False
    if "invertible" in symbol.traits and value.determinant() == 0:
        return False
    return value == structured(symbol, value)


def rotation(size: int, turns: int, random: Random, is_plain: bool) -> Matrix:
    """An orthogonal matrix, from 3-4-5 triangles or, if plain, of whole numbers."""
    result = diagonal(random.choices([1, -1], k=size))
    if is_plain:
        return Matrix.of(random.sample(result.rows, size)) if turns else result
    for _ in range(turns if size > 2 else min(turns, size - 1)):
        a, b = random.sample(range(size), 2)
        turn = [list(row) for row in eye(size, size).rows]
        turn[a][a], turn[a][b], turn[b][a], turn[b][b] = COS, -SIN, SIN, COS
        result @= Matrix.of(turn)
    return result
