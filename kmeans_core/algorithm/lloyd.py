"""Lloyd's algorithm: the loop at the heart of K-Means.

1. Choose K starting centroids.                                    (seeding.py)
2. Assign every point to its nearest centroid.                     (clusters.py)
3. Record the within-cluster sum of squares (SSE).
4. Move each centroid to the mean of its points.
5. Repeat 2 to 4 until nothing changes, at most `maxiter` times.
6. Do all of it `nstart` times and keep the lowest SSE.            (starts.py)
"""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Floats
from kmeans_core.algorithm.clusters import Clusters


@dataclass
class Runs:
    """The record of S runs. Labels and SSE follow from the centroids, so they are not kept."""

    path: list[Floats]  # S × K × d centroids for the start, and after each iteration
    changes: Flags  # iterations × S: whether any point switched

    def converged(self, run: int) -> bool:
        return not self.changes[-1, run]

    def path_of(self, run: int) -> list[Floats]:
        """One run's centroids, up to its own last iteration."""
        iterations = np.count_nonzero(self.changes[:, run]) + self.converged(run)
        return [centroids[run] for centroids in self.path[: iterations + 1]]


def iterate(clusters: Clusters, maxiter: int) -> Runs:
    """Repeat steps 2 to 4 from a first assignment, for S runs that advance side by side."""
    path, changes = [clusters.centroids], []
    for _ in range(maxiter):
        centroids = clusters.means()  # move each centroid to the mean of its points
        changed = clusters.assign_to(centroids)  # give each point to its nearest centroid
        path.append(centroids)
        changes.append(changed)
        if not np.count_nonzero(changed):  # no point switched, so nothing will move again
            break
    path[-1] = clusters.fill_empty()  # a run that was cut short still ends with K clusters
    return Runs(path, np.array(changes))
