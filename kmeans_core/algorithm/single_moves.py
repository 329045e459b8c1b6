"""Move single points to another cluster where that lowers the SSE (Hartigan, 1975).

Lloyd's algorithm overlooks that a centroid follows a point that joins it, and backs away
from one that leaves. Joining n others costs only n/(n+1) of the squared distance, and
leaving a cluster of n saves n/(n−1) of it. That matters where clusters are small.
"""

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Ints
from kmeans_core.algorithm.clusters import Clusters
from kmeans_core.algorithm.distances import estimate


def move_single_points(clusters: Clusters, rounds: int) -> Flags:
    """Improve the clusters of S runs in place. Return, for each, whether it was still improving."""
    for _ in range(rounds):
        run, row, target = _best_moves(clusters)
        if not len(run):
            break
        labels = clusters.labels.copy()
        labels[run, row] = target
        clusters.relabel(labels)
    return np.bincount(run, minlength=len(clusters.labels)) > 0


def _best_moves(clusters: Clusters) -> tuple[Ints, Ints, Ints]:
    """Moves that lower the SSE. No two touch one cluster, so their gains simply add up."""
    points, labels, k = clusters.points, clusters.labels, clusters.k
    sizes = clusters.totals[..., -1].astype(np.float32)
    costs = estimate(points.sketch_of(clusters.means()), points.sketch)
    own_place = labels * np.intp(labels.size) + np.arange(labels.size).reshape(labels.shape)
    own_cluster = labels + np.arange(0, sizes.size, k)[:, None]

    leaving = (sizes > 1) * sizes / np.maximum(sizes - 1, 1) / points.stretch**2
    saved = (costs.take(own_place) - points.slack) * leaving.take(own_cluster)
    costs *= (sizes / (sizes + 1)).T[..., None]
    costs.put(own_place, np.inf)
    gains = saved - costs.min(axis=0)

    run, row = np.nonzero(gains > 0)
    gain, target = gains[run, row], costs[:, run, row].argmin(axis=0)
    rank = gain.argsort(kind="stable").argsort()
    touched = np.array([own_cluster[run, row], target + run * k])
    highest = np.zeros(sizes.size, np.intp)
    np.maximum.at(highest, touched.ravel(), np.concatenate([rank, rank]))
    chosen = (highest[touched] == rank).all(axis=0)
    return run[chosen], row[chosen], target[chosen]
