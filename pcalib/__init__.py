"""Principal component analysis, in NumPy. The rest of the library is in its modules."""

from pcalib.core import Fit, pca

__all__ = ["Fit", "pca"]
