"""Small matrices of fractions. SymPy's own are too slow for a phone to try many."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul, sub

from . import reals
from .reals import Real, Undefined, precise, reciprocal, sign, tidy

Scaled = tuple[list[int], int]  # numerators, and their common denominator


@dataclass(frozen=True)
class Matrix:
    rows: tuple[tuple[Real, ...], ...]

    @classmethod
    def of(cls, rows: Iterable[Iterable[Real]]) -> Matrix:
        return cls(tuple(map(tuple, rows)))

    @classmethod
    def by(cls, shape: tuple[int, int], entry: Callable[[int, int], Real]) -> Matrix:
        height, width = shape
        return cls.of([entry(i, j) for j in range(width)] for i in range(height))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def T(self) -> Matrix:
        return Matrix(tuple(zip(*self.rows, strict=True)))

    @property
    def number(self) -> Real:
        """Of a 1 × 1 matrix."""
        return self.rows[0][0]

    @property
    def diagonal(self) -> list[Real]:
        return [self.rows[at][at] for at in range(min(self.shape))]

    def __iter__(self) -> Iterator[Real]:
        return (entry for row in self.rows for entry in row)

    def __getitem__(self, at: tuple[int, int]) -> Real:
        return self.rows[at[0]][at[1]]

    def __add__(self, other: Matrix) -> Matrix:
        pairs = zip(self.rows, other.rows, strict=True)
        return Matrix.of([a + b for a, b in zip(*pair, strict=True)] for pair in pairs)

    def __sub__(self, other: Matrix) -> Matrix:
        pairs = zip(self.rows, other.rows, strict=True)
        return Matrix.of(map(sub, *pair) for pair in pairs)

    def __mul__(self, factor: Real) -> Matrix:
        return self.map(lambda entry: tidy(entry * factor))

    def __matmul__(self, other: Matrix) -> Matrix:
        rows = map(_over_one_denominator, self.rows)
        columns = list(map(_over_one_denominator, other.T.rows))
        return Matrix.of([_dot(row, column) for column in columns] for row in rows)

    def map(self, function: Callable[[Real], Real]) -> Matrix:
        return Matrix.of(map(function, row) for row in self.rows)

    def determinant(self) -> Real:
        _, pivots, determinant = eliminate(self.rows, len(self.rows))
        return determinant if len(pivots) == len(self.rows) else 0

    def inverse(self) -> Matrix:
        size = len(self.rows)
        both = [a + b for a, b in zip(self.rows, eye(size, size).rows, strict=True)]
        rows, pivots, _ = eliminate(both, size)
        if len(pivots) < size:
            raise Undefined
        return Matrix.of(row[size:] for row in rows)

    def power(self, exponent: Real) -> Matrix:
        """Of a diagonal matrix, or of one that is positive definite."""
        if self == diagonal(self.diagonal):
            return diagonal([reals.power(x, exponent) for x in self.diagonal])
        if not self.is_positive():
            raise Undefined
        entries = [[reals.as_precise(x) for x in row] for row in self.rows]
        values, vectors = precise.eigsy(precise.matrix(entries))
        raised = precise.diag([x ** reals.as_precise(exponent) for x in values])
        result = (vectors * raised * vectors.T).tolist()
        return Matrix.of(map(reals.as_fraction, row) for row in result).map(
            reals.snapped
        )

    def layers(self) -> list[tuple[Real, Matrix]] | None:
        """Weights w > 0 and columns v with this as Σ w v vᵀ, if it is semidefinite."""
        if any(map(sign, self - self.T)):
            return None
        rest, found = self, []
        for at in range(len(self.rows)):
            weight, column = rest[at, at], Matrix.of([x] for x in rest.rows[at])
            if sign(weight) <= 0:
                if any(map(sign, column)):
                    return None
                continue
            column *= reciprocal(weight)
            found.append((weight, column))
            rest -= column @ column.T * weight
        return found

    def is_positive(self, or_zero: bool = False) -> bool:
        layers = self.layers()
        return layers is not None and (or_zero or len(layers) == len(self.rows))


def number(x: Real) -> Matrix:
    return Matrix(((tidy(x),),))


def filled(shape: tuple[int, int], entry: Real) -> Matrix:
    return Matrix.by(shape, lambda i, j: entry)


def eye(height: int, width: int) -> Matrix:
    return Matrix.by((height, width), lambda i, j: int(i == j))


def unit(shape: tuple[int, int], row: int, column: int = 0) -> Matrix:
    return Matrix.by(shape, lambda i, j: int((i, j) == (row, column)))


def diagonal(entries: list[Real]) -> Matrix:
    size = len(entries)
    return Matrix.by((size, size), lambda i, j: entries[i] if i == j else 0)


def _over_one_denominator(entries: tuple[Real, ...]) -> Scaled:
    """1/2, 1/3 → (3, 2) over 6. Whole numbers are far quicker to multiply."""
    bottom = lcm(*(x.denominator for x in entries))
    return [x.numerator * (bottom // x.denominator) for x in entries], bottom


def _dot(row: Scaled, column: Scaled) -> Real:
    top, bottom = sum(map(mul, row[0], column[0])), row[1] * column[1]
    return Fraction(top, bottom) if top % bottom else top // bottom


def eliminate(
    given: Iterable[Iterable[Real]], width: int
) -> tuple[list[list[Real]], list[int], Real]:
    """Gauss and Jordan's method, on the first `width` columns.

    Returns the rows, the columns that have a pivot, and the signed product of those.
    """
    rows = [list(row) for row in given]
    pivots: list[int] = []
    determinant: Real = 1
    for column in range(width):
        top = len(pivots)
        at = next((i for i in range(top, len(rows)) if sign(rows[i][column])), None)
        if at is None:
            continue
        rows[top], rows[at] = rows[at], rows[top]
        pivot = rows[top][column]
        determinant *= pivot if at == top else -pivot
        scale = reciprocal(pivot)
        leader = rows[top] = [tidy(x * scale) for x in rows[top]]
        for i, row in enumerate(rows):
            if i != top and (factor := row[column]):
                pairs = zip(row, leader, strict=True)
                rows[i] = [x - factor * y if y else x for x, y in pairs]
        pivots.append(column)
    return rows, pivots, tidy(determinant)
