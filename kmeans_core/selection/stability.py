"""Whether clusters survive a change of rows, and how they split as K grows."""

import numpy as np

from kmeans_core.algorithm.arrays import Floats, Ints, Progress, part_of
from kmeans_core.algorithm.checks import TooFewRowsError, random_source
from kmeans_core.algorithm.fit import fit
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.result import Result
from kmeans_core.algorithm.starts import Options

RESAMPLES = 30
STABLE, DISSOLVED = 0.75, 0.5  # Hennig's rules of thumb for the mean Jaccard


def stability(data: Floats, result: Result, progress: Progress) -> Floats:
    """Each cluster's mean Jaccard similarity to its best match in bootstrap resamples.

    As in Hennig's `clusterboot` ("Cluster-wise assessment of cluster stability", 2007): a row
    drawn twice is compared once, and a resample that misses a cluster does not count for it.
    """
    random = random_source(0)
    sums, counts = np.zeros(result.k), np.zeros(result.k)
    for done in range(RESAMPLES):
        times = np.bincount(random.integers(len(data), size=len(data)), minlength=len(data))
        told = part_of(progress, done, RESAMPLES, what="Clustering resamples")
        try:
            again = fit(Points(data.repeat(times, axis=0)), result.k, Options(seed=done), told)
        except TooFewRowsError:
            continue
        drawn = times > 0
        shared = shared_rows(
            result.labels[drawn], again.labels[times.cumsum()[drawn] - 1], result.k
        )
        sizes = shared.sum(axis=1)
        sums += (shared / (sizes[:, None] + shared.sum(axis=0) - shared)).max(axis=1)
        counts += sizes > 0
    return sums / np.where(counts, counts, np.nan)


def shared_rows(first: Ints, second: Ints, k: int) -> Ints:
    """How many rows each of the `k` clusters of one labeling shares with each of another's."""
    other_k = int(second.max()) + 1
    pairs = first.astype(int) * other_k + second
    return np.bincount(pairs, minlength=k * other_k).reshape(k, other_k)
