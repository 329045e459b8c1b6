"""Move single points to another cluster where that lowers the SSE (Hartigan, 1975).

Lloyd's algorithm overlooks that a centroid follows a point that joins it, and backs away
from one that leaves. Joining n others costs only n/(n+1) of the squared distance, and
leaving a cluster of n saves n/(n−1) of it. That matters where clusters are small.
"""

import numpy as np

from kmeans_core.algorithm.points import Points
from kmeans_core.arrays import TIE, Floats, Ints


def move_single_points(points: Points, labels: Ints, k: int, rounds: int) -> Ints:
    """Better S × n labels; or the same array, if there are none."""
    for _ in range(rounds):
        run, row, target = _best_moves(points, labels, points.totals(labels, k))
        if not len(run):
            break
        labels = labels.copy()
        labels[run, row] = target
    return labels


def _best_moves(points: Points, labels: Ints, totals: Floats) -> tuple[Ints, Ints, Ints]:
    """Moves that lower the SSE. No two touch one cluster, so their gains simply add up."""
    runs, k, _ = totals.shape
    sizes, means = totals[..., -1].ravel(), points.means_from(totals, labels)
    costs = points.distances(means.reshape(runs * k, -1))  # all the runs' clusters × n
    own = labels + np.arange(0, runs * k, k)[:, None]
    own_place = own * points.count + np.arange(points.count)

    leaving = (sizes > 1) * sizes / np.maximum(sizes - 1, 1)
    saved = costs.take(own_place) * leaving[own]
    costs *= (sizes / (sizes + 1))[:, None]
    costs.put(own_place, np.inf)
    costs = costs.reshape(runs, k, -1)
    gains = saved * (1 - 10 * TIE) - costs.min(axis=1)

    run, row = np.nonzero(gains > 0)
    target = costs[run, :, row].argmin(axis=1)
    rank = gains[run, row].argsort(kind="stable").argsort()
    touched = np.array([own[run, row], target + run * k])
    highest = np.zeros(runs * k, np.intp)
    np.maximum.at(highest, touched.ravel(), np.concatenate([rank, rank]))
    chosen = (highest[touched] == rank).all(axis=0)
    return run[chosen], row[chosen], target[chosen]
