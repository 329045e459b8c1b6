"""The mean update, and what to do with a cluster that has no rows to take the mean of."""

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Floats, Ints, blocks, product
from kmeans_core.algorithm.distances import cluster_numbers, nearest, row_costs
from kmeans_core.algorithm.points import Points


def cluster_totals(values: Floats, k: int, labels: Ints, former: Ints | None = None) -> Floats:
    """Add up m × n values over each cluster of S × n labels, to S × K × m totals.

    Given the rows' `former` labels too, it is the change in those totals.
    """
    numbers, totals = cluster_numbers(k), np.zeros((k * len(labels), len(values)))
    for block in blocks(labels.shape[1], 2 * len(totals)):
        is_member = (labels[:, block] == numbers).view(np.int8)
        if former is not None:
            is_member -= (former[:, block] == numbers).view(np.int8)
        members = is_member.reshape(len(totals), -1).astype(values.dtype)
        totals += product(members, values[:, block].T)
    return totals.reshape(k, len(labels), -1).swapaxes(0, 1)


def means_of(points: Points, totals: Floats, polish_with: Ints | None = None) -> Floats:
    """S × K × d centroids: each cluster's column totals divided by its size, the last total.

    With the labels to `polish_with`, the round-off in those totals is measured and taken out.
    """
    sums, sizes = totals[..., :-1], totals[..., -1:]
    all_have_rows = np.count_nonzero(sizes) == sizes.size
    divisors = sizes if all_have_rows else np.where(sizes, sizes, 1)
    means = sums / divisors
    if polish_with is not None:
        means += _leftovers(points, means, polish_with) / divisors
    return means if all_have_rows else refill(points, means, sizes[..., 0] == 0)


def _leftovers(points: Points, means: Floats, labels: Ints) -> Floats:
    """Each cluster's summed differences from its mean: zero, but for the mean's round-off."""
    sums = np.zeros_like(means)
    for run, centroids in enumerate(means):
        for block in blocks(points.count, points.width):
            own = labels[run, block]
            gaps = (points.columns[:, block] - centroids[own].T) * points.weights[block]
            sums[run] += cluster_totals(gaps, len(centroids), own[None])[0]
    return sums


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
