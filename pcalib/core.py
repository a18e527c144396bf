"""Principal component analysis: `pca`, and the fit that it returns."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcalib import inputs, solvers

SOLVERS = {
    "svd": solvers.svd,
    "refined": solvers.refined,
    "covariance": solvers.covariance,
    "gram": solvers.gram,
    "randomized": solvers.randomized,
}


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The result of `pca`. It cannot be changed, and nor can its arrays.

    Attributes
    ----------
    mean, scale : ndarray of shape (d,)
        What is subtracted from each column, and what it is then divided by.
    axes : ndarray of shape (d, k)
        Orthonormal columns, each with its largest entry positive.
    variances, explained : ndarray of shape (k,)
        The variance along each axis, largest first, and its share of the total.
    columns : tuple or None
        The column names, if the data was a DataFrame.
    """

    mean: np.ndarray
    scale: np.ndarray
    axes: np.ndarray
    variances: np.ndarray
    explained: np.ndarray
    columns: inputs.Names

    def __post_init__(self) -> None:
        for array in self.mean, self.scale, self.axes, self.variances, self.explained:
            array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()  # Unpickling and copying make arrays writable again.

    @property
    def loadings(self) -> np.ndarray:
        """Each axis times its standard deviation, of shape (d, k)."""
        return self.axes * np.sqrt(self.variances)

    def project(self, X: Any) -> np.ndarray:
        """Return the k scores of each row, or of one row. Names match the columns."""
        X = inputs.as_rows(X, len(self.mean), self.columns)
        return solvers.product((X - self.mean) / self.scale, self.axes)

    def whiten(self, X: Any) -> np.ndarray:
        """Return the scores, each divided by its axis's standard deviation."""
        usable = np.count_nonzero(self.explained > 1e-20)
        if usable < len(self.variances):
            raise ValueError(f"Axis {usable + 1} has no variance: fit with k={usable}.")
        return self.project(X) / np.sqrt(self.variances)

    def reconstruct(self, Z: Any) -> np.ndarray:
        """Return the rows, in the original units, that the scores Z stand for."""
        Z = inputs.as_rows(Z, len(self.variances))
        return self.mean + solvers.product(Z, self.axes.T) * self.scale

    def __repr__(self) -> str:
        (d, k), share = self.axes.shape, self.explained.sum()
        return f"PCA fit: d = {d}, k = {k}, {share:.1%} of the variance kept"

    def _repr_html_(self) -> str:
        from pcalib._display import as_html

        return as_html(self)


def pca(
    X: Any,
    k: int | None = None,
    *,
    variance: float | None = None,
    scale: bool = False,
    ddof: int = 1,
    method: str = "auto",
) -> Fit:
    """Find the directions along which the rows of X vary most, and return a `Fit`.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n, d)
        One observation in each row. X is never changed; the work is in float64.
    k : int, optional
        How many axes to keep. The default is all min(n - 1, d) of them.
    variance : float, optional
        Instead of k: keep the fewest axes that reach this share, to within 1e-12.
    scale : bool
        Whether to divide each column by its standard deviation first.
    ddof : {1, 0}
        Variances are sums of squares divided by n - ddof.
    method : {"auto", "svd", "refined", "covariance", "gram", "randomized"}
        With "auto", every variance down to 1e-18 of the largest agrees with "svd"
        to six digits. So does "refined", which never copies a tall X whole.
        "covariance" and "gram" blur small variances, and give 0 below 1e-14 of
        the largest. "randomized" is approximate, and seeded.
    """
    X, names = inputs.as_table(X)
    n, d = X.shape
    k = inputs.most_axes(n, d, k, variance)
    if method not in ("auto", *SOLVERS):
        raise ValueError(f"method={method!r} is unknown: use auto or {list(SOLVERS)}.")
    if scale not in (False, True) or ddof not in (0, 1):
        raise ValueError("scale must be True or False, and ddof must be 0 or 1.")

    with np.errstate(all="ignore"):  # Overflow gets an error of its own.
        try:
            data = centre(X, names, scale, n - ddof)
            variances, axes, total = solve(data, k, variance, method)
        except ValueError:
            inputs.require_finite(X, names)  # A gap spoils the sums, and is named here.
            raise
        variances[variances < 1e-26 * total] = 0  # Rounding noise, even for the SVD.
    explained = variances / total
    return Fit(data.mean, data.scale, fix_signs(axes), variances, explained, names)


def centre(
    X: np.ndarray, names: inputs.Names, scale: bool, divisor: int
) -> solvers.Centred:
    """Work out what to subtract from each column, and what to divide it by."""
    mean = solvers.rough_mean(X)
    if all((block == X[0]).all() for block in solvers.blocks(X, rows=64)):
        raise ValueError("The rows are all equal, so there is no variance: add others.")
    if not scale:
        return solvers.Centred(X, mean, np.ones(len(mean)), divisor)
    # Dividing by the range first makes the squares safe in any units.
    ranges = X.max(axis=0).astype(float) - X.min(axis=0)
    if not ranges.all():
        constant = inputs.column(ranges.argmin(), names)
        raise ValueError(f"{constant} is constant: drop it, or use scale=False.")
    return solvers.Centred(X, mean, ranges, divisor).standardised()


def solve(
    data: solvers.Centred, k: int, variance: float | None, method: str
) -> solvers.Solution:
    """Run the chosen solver. For "auto", try a quick one, then a careful one."""
    n, d = data.X.shape
    quick, careful = ("covariance", "refined") if n >= d else ("gram", "svd")
    variances, axes, total = SOLVERS[quick if method == "auto" else method](data, k)
    if variance is not None:
        falls_short = np.cumsum(variances / total) < variance - 1e-12
        kept = np.count_nonzero(falls_short) + 1
        variances, axes = variances[:kept], axes[:, :kept]
    # The quick routes err by about 1e-15 of the total, which swamps a small variance.
    if method == "auto" and variances[-1] < 1e-7 * total:
        del axes  # It may be large.
        return solve(data, k, variance, careful)
    return variances, axes, total


def fix_signs(axes: np.ndarray) -> np.ndarray:
    """Make the largest entry of each axis positive. The first wins a near-tie."""
    sizes = np.abs(axes)
    nearly_largest = sizes >= (1 - 1e-6) * sizes.max(axis=0)
    leaders = axes[nearly_largest.argmax(axis=0), range(axes.shape[1])]
    return axes * np.sign(leaders) + 0.0  # Adding 0.0 turns -0.0 into 0.0.
