"""Notice rows that are alike because they were measured side by side."""

import re

import numpy as np
import pandas as pd
import scipy

from pcalib.tables.likeness import linkage
from pcalib.tables.table import as_numbers

COORDINATES = (
    re.compile(r"(?i)(x|col(umn)?|lon(g|gitude)?|east(ing)?)([ _.].*)?"),
    re.compile(r"(?i)(y|row|range|lat(itude)?|north(ing)?)([ _.].*)?"),
)


def neighbours_are_alike(Z: np.ndarray, labels: pd.DataFrame) -> bool:
    """Go by two labels that are called coordinates, if there are such."""
    coordinates = []
    for pattern in COORDINATES:
        named = (as_numbers(labels[x]) for x in labels if pattern.fullmatch(str(x)))
        coordinates += [x for x in named if x is not None and x.notna().all()][:1]
    if len(coordinates) < 2:
        return False
    places, at = np.unique(np.column_stack(coordinates), axis=0, return_index=True)
    if len(places) < 10:
        return False
    nearest = scipy.spatial.KDTree(places).query(places, k=[2])[1][:, 0]
    own = Z[at]
    correlation = (own * own[nearest]).sum() / (own**2).sum()
    luck = np.sqrt(2 / len(places)) * linkage(Z) / Z.shape[1]
    return bool(correlation > max(0.15, 2.5 * luck))
