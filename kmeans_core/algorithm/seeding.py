"""Step 1: four textbook ways to choose starting centroids, each for S starts at once.

Every method gets S × K `luck`, uniform between 0 and 1 and drawn beforehand, so a start
does not depend on which others it is computed with.
"""

from collections.abc import Callable

import numpy as np

from kmeans_core.algorithm.arrays import Estimates, Floats, Ints
from kmeans_core.algorithm.distances import close_estimates
from kmeans_core.algorithm.means import cluster_totals, means_of, too_few_rows
from kmeans_core.algorithm.points import Points


def kmeans_plus_plus(points: Points, luck: Floats) -> Floats:
    """A row's chance grows with its squared distance from the centroids so far.

    Arthur and Vassilvitskii, "k-means++: the advantages of careful seeding", 2007.
    """
    return _one_at_a_time(points, luck, lambda gaps: gaps)


def random_rows(points: Points, luck: Floats) -> Floats:
    """Every row that is not a centroid yet has the same chance (Forgy, 1965)."""
    return _one_at_a_time(points, luck, np.sign)


def farthest_first(points: Points, luck: Floats) -> Floats:
    """After a random first row, always the farthest from those so far (Gonzalez, 1985)."""

    def only_the_farthest(gaps: Estimates) -> Estimates:
        chances: Estimates = gaps * (gaps == gaps.max(axis=1, keepdims=True))
        return chances

    return _one_at_a_time(points, luck, only_the_farthest)


def random_partition(points: Points, luck: Floats) -> Floats:
    """Deal the rows into K heaps at random, and start from the heaps' means."""
    k = luck.shape[1]
    heaps = np.arange(points.count) % k
    shufflers = (np.random.default_rng(int(chance * 2**53)) for chance in luck[:, 0])
    labels = np.array([shuffler.permutation(heaps) for shuffler in shufflers])
    return means_of(points, cluster_totals(points, labels, k))


SEEDINGS = {
    "kmpp": kmeans_plus_plus,
    "random": random_rows,
    "farthest": farthest_first,
    "partition": random_partition,
}


def _one_at_a_time(
    points: Points, luck: Floats, chances_from: Callable[[Estimates], Estimates]
) -> Floats:
    starts, k = luck.shape
    centroids = np.empty((starts, k, points.width))
    centroids[:, 0] = points.rows(draw(points.weights.cumsum(), luck[:, 0]))
    gaps = np.full((starts, points.count), np.inf, np.float32)  # squared, to the nearest so far
    for cluster in range(1, k):
        np.minimum(gaps, close_estimates(points, centroids[:, cluster - 1, None])[0], out=gaps)
        running = (chances_from(gaps) * points.weights).cumsum(axis=1)
        if not running[:, -1].all():
            raise too_few_rows(points, k)
        chosen = (running > luck[:, cluster, None] * running[:, -1:]).argmax(axis=1)
        centroids[:, cluster] = points.rows(chosen)
    return centroids


def draw(running: Floats, luck: Floats) -> Ints:
    """Draw one position for each `luck`, given the running total of the positions' chances."""
    return running.searchsorted(luck * running[-1], side="right")
