"""Step 1: four textbook ways to choose K starting centroids, each for several starts at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmeans_core.algorithm.arrays import Floats, Ints
from kmeans_core.algorithm.distances import cluster_numbers, estimate, squared_distances
from kmeans_core.algorithm.means import cluster_totals, means_of
from kmeans_core.algorithm.points import Points

# Turns each row's squared distance from the centroids so far into its chance of being next.
Chances = Callable[[Floats], Floats]


class Seeds(NamedTuple):
    centroids: Floats  # starts × K × d, in the order they were picked
    partition: Ints | None = None  # starts × n, for a random partition


def kmeans_plus_plus(points: Points, starts: int, k: int, random: Generator) -> Seeds:
    """A row's chance is in proportion to its squared distance from the centroids so far.

    Arthur and Vassilvitskii, "k-means++: the advantages of careful seeding", 2007.
    """
    return _pick_rows(points, starts, k, random, lambda gaps: gaps)


def random_rows(points: Points, starts: int, k: int, random: Generator) -> Seeds:
    """Every row that is not a centroid yet has the same chance (Forgy, 1965)."""
    return _pick_rows(points, starts, k, random, np.sign)


def farthest_first(points: Points, starts: int, k: int, random: Generator) -> Seeds:
    """After a random first row, always the farthest from those so far (Gonzalez, 1985)."""

    def only_the_farthest(gaps: Floats) -> Floats:
        return np.where(gaps == gaps.max(axis=1, keepdims=True), gaps, 0)

    return _pick_rows(points, starts, k, random, only_the_farthest)


def random_partition(points: Points, starts: int, k: int, random: Generator) -> Seeds:
    """Split the rows into K groups at random, and start from the groups' means."""
    labels = np.resize(cluster_numbers(k), points.count)
    partition = np.array([random.permutation(labels) for _ in range(starts)])
    return Seeds(means_of(points, cluster_totals(points.summands, k, partition)), partition)


SEEDINGS = {
    "kmpp": kmeans_plus_plus,
    "random": random_rows,
    "farthest": farthest_first,
    "partition": random_partition,
}


def _pick_rows(points: Points, starts: int, k: int, random: Generator, chances: Chances) -> Seeds:
    """Pick with estimated distances, and again with exact ones if a pick hung on round-off."""

    def estimated(centroids: Floats) -> Floats:
        gaps: Floats = estimate(points.sketch_of(centroids[:, None]), points.sketch)[0]
        return gaps

    def exact(centroids: Floats) -> Floats:
        return squared_distances(points.columns.T, centroids).T

    fuses = random.standard_exponential((starts, points.count))
    fuses /= points.weights
    rows, gaps = _one_at_a_time(points, k, fuses.astype(np.float32), chances, estimated)
    if (gaps <= 4 * points.slack[rows]).any():
        rows, gaps = _one_at_a_time(points, k, fuses, chances, exact)
        if not gaps.all():
            raise points.too_few_for(k)
    return Seeds(points.rows(rows))


@np.errstate(divide="ignore", invalid="ignore", over="ignore")  # a chance may be zero
def _one_at_a_time(
    points: Points, k: int, fuses: Floats, chances: Chances, measure: Callable[[Floats], Floats]
) -> tuple[Ints, Floats]:
    """Return the S × K rows picked, and each one's squared distance from the earlier picks.

    Every row has a fuse of random, exponential length that burns as fast as its chance,
    and the first to burn out is picked. That is a draw in proportion to the chances, and
    what is left of the other fuses is as good as new for the next pick.
    """
    each = np.arange(len(fuses))
    gaps, speeds = np.full_like(fuses, np.inf), np.ones_like(fuses)
    picks, pick_gaps = [], []
    while True:
        times = fuses / speeds
        rows = times.argmin(axis=1)
        picks.append(rows)
        pick_gaps.append(gaps[each, rows])
        if len(picks) == k:
            return np.array(picks).T, np.array(pick_gaps).T
        fuses -= speeds * times[each, rows, None]
        fuses[each, rows] = np.inf
        np.minimum(gaps, measure(points.rows(rows)), out=gaps)
        speeds = chances(gaps)
