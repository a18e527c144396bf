"""Centre the data with care, then find its axes by one of five routes.

Every solver takes the centred data and k. It returns the k largest variances,
their axes as columns, and the total variance.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcalib.inputs import require_in_range

Solution = tuple[np.ndarray, np.ndarray, float]


def blocks(X: np.ndarray, rows: int = 4096) -> Iterator[np.ndarray]:
    """Yield X a few thousand rows at a time, so that it is never copied whole."""
    for start in range(0, len(X), rows):
        yield X[start : start + rows]


def column_sums(block: np.ndarray) -> np.ndarray:
    """Add up the rows in float64, whatever type they are stored in."""
    return np.ones(len(block)) @ block


def product(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return A @ B, judged by its result: on an Apple M4, NumPy warns without cause."""
    with np.errstate(all="ignore"):
        result = np.matmul(A, B)
    if not np.isfinite(result).all():
        raise ValueError("The values are too large to multiply: change their units.")
    return result


def rough_mean(X: np.ndarray) -> np.ndarray:
    """Return the mean of about 1,000 rows, which is exact for a constant column."""
    sample, first = X[:: 1 + len(X) // 1024], X[0].astype(float)
    return first + column_sums(sample - first) / len(sample)


class Centred(NamedTuple):
    """The recipe for Xc = (X - mean) / scale, and the divisor, usually n - 1.

    The mean starts as a guess, so subtracting it leaves a little behind: the drift.
    `matrix` and `covariance` remove that too, and correct the mean as they do.
    """

    X: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    divisor: int

    def matrix(self) -> np.ndarray:
        """Return Xc itself, as a new array."""
        Xc = self.X - self.mean
        drift = Xc.mean(axis=0)
        Xc -= drift
        self.mean[:] += drift
        Xc /= self.scale
        require_in_range(np.linalg.norm(Xc) ** 2 / self.divisor)
        return Xc

    def covariance(self, along: np.ndarray | None = None) -> np.ndarray:
        """Return the covariance of Xc, or of Xc @ along, from one block at a time."""
        n, d = self.X.shape
        scatter, drift = np.zeros((d, d)), np.zeros(d)
        # Short blocks stay in the cache. Long ones add to a large S less often.
        rows = 3072 if d > 100 and along is None else 1024
        room = np.empty((min(n, rows), d))  # Reusing it is quicker than new memory.
        for block in blocks(self.X, rows):
            block = np.subtract(block, self.mean, out=room[: len(block)])
            if np.any(self.scale != 1):
                block /= self.scale
            if along is not None:
                block = block @ along
            scatter += block.T @ block
            drift += column_sums(block) / n
        S = (scatter - n * np.outer(drift, drift)) / self.divisor
        require_in_range(np.trace(S))
        if along is None:
            self.mean[:] += drift * self.scale
        return S

    def standardised(self) -> "Centred":
        """Replace a rough scale for each column by its standard deviation."""
        squares = drift = np.zeros(len(self.mean))
        for block in blocks(self.X):
            block = (block - self.mean) / self.scale
            squares = squares + column_sums(block**2)
            drift = drift + column_sums(block) / len(self.X)
        variances = (squares - len(self.X) * drift**2) / self.divisor
        return self._replace(scale=self.scale * np.sqrt(variances))


def svd(data: Centred, k: int) -> Solution:
    """Factorise Xc itself. This is the slowest route and the most accurate."""
    Xc = data.matrix()
    _, singular_values, Vt = np.linalg.svd(Xc, full_matrices=False)
    variances = singular_values**2 / data.divisor
    return variances[:k], Vt[:k].T, variances.sum()


def eigen(A: np.ndarray, k: int) -> Solution:
    """Return the k largest eigenvalues of a symmetric A, their vectors, the trace."""
    values, vectors = np.linalg.eigh(A)
    values[values < 1e-14 * values[-1]] = 0  # Rounding noise, which may be negative.
    return values[::-1][:k], vectors[:, ::-1][:, :k], values.sum()


def covariance(data: Centred, k: int) -> Solution:
    """Diagonalise the d × d covariance matrix, which is quick for tall data."""
    return eigen(data.covariance(), k)


def refined(data: Centred, k: int) -> Solution:
    """Match the SVD's accuracy without copying X, by a second pass over its scores."""
    rough = np.linalg.eigh(data.covariance()).eigenvectors
    # Small scores now have columns of their own, where large ones cannot swamp them.
    S = data.covariance(along=rough)
    spreads = np.sqrt(S.diagonal().clip(min=1e-307))
    values, root = np.linalg.eigh(S / spreads / spreads[:, None])
    root *= spreads[:, None] * np.sqrt(values.clip(min=0))  # root @ root.T is S.
    turn, deviations = np.linalg.svd(root)[:2]
    return deviations[:k] ** 2, rough @ turn[:, :k], np.trace(S)


def gram(data: Centred, k: int) -> Solution:
    """Diagonalise the n × n matrix of inner products, which is quick for wide data."""
    Xc = data.matrix()
    variances, weights, total = eigen(Xc @ Xc.T / data.divisor, k)
    # Each axis is a weighted sum of the rows. QR normalises even those of length 0.
    axes = np.linalg.qr(Xc.T @ weights).Q
    return variances, axes, total


def randomized(data: Centred, k: int) -> Solution:
    """Approximate the leading axes, by power iteration on k + 10 random directions."""
    Xc = data.matrix()
    # The directions are kept as rows, with which the products are quicker.
    basis = np.random.default_rng(0).standard_normal((Xc.shape[1], k + 10)).T
    for _ in range(10):
        scores = np.linalg.qr((basis @ Xc.T).T).Q
        basis = scores.T @ Xc
    _, singular_values, Vt = np.linalg.svd(basis, full_matrices=False)
    variances = singular_values**2 / data.divisor
    return variances[:k], Vt[:k].T, float(np.linalg.norm(Xc) ** 2 / data.divisor)
