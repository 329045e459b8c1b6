"""The mean update, and what to do with a cluster that has no rows to take the mean of."""

import numpy as np

from kmeans_core.algorithm.arrays import ALL, Flags, Floats, Ints, Rows, blocks, pick, product
from kmeans_core.algorithm.distances import cluster_numbers, nearest, row_costs
from kmeans_core.algorithm.points import Points


def cluster_totals(
    points: Points, k: int, labels: Ints, rows: Rows = ALL, former: Ints | None = None
) -> Floats:
    """S × K × (d + 1): each cluster's column totals and, last, its size, over these rows.

    Given the rows' `former` labels too, it is the change in those totals.
    """
    numbers, summands = cluster_numbers(k), pick(points.summands, rows)
    totals = np.zeros((k * len(labels), len(summands)))
    for block in blocks(labels.shape[1], 2 * len(totals)):
        is_member = (labels[:, block] == numbers).view(np.int8)
        if former is not None:
            is_member -= (former[:, block] == numbers).view(np.int8)
        totals += product(is_member.reshape(len(totals), -1).astype(float), summands[:, block].T)
    return totals.reshape(k, len(labels), -1).swapaxes(0, 1)


def means_of(points: Points, totals: Floats) -> Floats:
    """S × K × d centroids: each cluster's totals divided by its size."""
    sums, sizes = totals[..., :-1], totals[..., -1:]
    if np.count_nonzero(sizes) == sizes.size:
        return sums / sizes
    return refill(points, sums / np.where(sizes, sizes, 1), sizes[..., 0] == 0)


def refill(points: Points, centroids: Floats, empty: Flags) -> Floats:
    """Move the centroid of each empty cluster to the row that is farthest from all others."""
    centroids, placed = centroids.copy(), ~empty
    for run, cluster in np.argwhere(empty):
        others = centroids[run, placed[run]][None]
        costs = row_costs(points, others, nearest(points, others))[0]
        if not costs.any():
            raise points.too_few_for(centroids.shape[1])
        centroids[run, cluster] = points.rows(costs.argmax())
        placed[run, cluster] = True
    return centroids
