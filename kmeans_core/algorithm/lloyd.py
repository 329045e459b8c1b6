"""Lloyd's algorithm: the loop at the heart of K-Means.

1. Choose K starting centroids.                                    (seeding.py)
2. Assign every point to its nearest centroid.
3. Record the within-cluster sum of squares (SSE).
4. Move each centroid to the mean of its points.
5. Repeat 2 to 4 until nothing changes, at most `maxiter` times.
6. Do all of it `nstart` times and keep the lowest SSE.            (fit.py)
"""

import numpy as np

from kmeans_core.algorithm.arrays import Floats
from kmeans_core.algorithm.clusters import Clusters
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.runs import Runs


def iterate(points: Points, centroids: Floats, maxiter: int) -> Runs:
    """Steps 2 to 5 from S × K × d starting centroids: S runs that advance side by side."""
    clusters = Clusters(points, centroids)  # assign each point to its nearest centroid
    path, changes = [centroids], []
    for _ in range(maxiter):
        centroids = clusters.means()  # move each centroid to the mean of its points
        changed = clusters.assign_to(centroids)  # assign each point again
        path.append(centroids)  # the centroids are the record: labels and SSE follow from them
        changes.append(changed)
        if not changed.any():
            break
    path[-1] = clusters.fill_empty()  # a run that was cut short still ends with K clusters
    return Runs(path, np.array(changes), clusters)
