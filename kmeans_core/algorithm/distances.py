"""Distances between plain arrays of any size, block by block."""

import numpy as np

from kmeans_core.algorithm import lloyd
from kmeans_core.arrays import Floats, Ints, blocks


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """n × K, from n × d points and K × d centroids."""
    parts = (np.ascontiguousarray(points[part]) for part in blocks(len(points), centroids.size))
    return np.concatenate([lloyd.squared_distance(part[:, None], centroids) for part in parts])


def squared_errors(points: Floats, centroids: Floats, labels: Ints) -> Floats:
    """Each point's squared distance from its own centroid."""
    parts = blocks(len(points), 4 * points.shape[1])
    return np.concatenate([lloyd.squared_errors(points[p], centroids, labels[p]) for p in parts])
