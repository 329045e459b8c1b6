"""Compare two ways of labelling the same rows."""

import numpy as np
from numpy.typing import NDArray

from kmeans_core.algorithm.arrays import Ints


def count_table(first: Ints, second: Ints, shape: tuple[int, int]) -> NDArray[np.intp]:
    """Count the rows that have each pair of labels."""
    pairs = first.astype(np.intp) * shape[1] + second
    return np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)
