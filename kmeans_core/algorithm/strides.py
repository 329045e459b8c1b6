"""Get to where Lloyd's algorithm is heading in fewer iterations."""

import numpy as np

from kmeans_core.algorithm.arrays import Floats
from kmeans_core.algorithm.clusters import Clusters

STRIDE = 1.9


class StridingClusters(Clusters):
    """A centroid that keeps going the same way steps past its mean (after Jancey, 1966).

    Any stride under 2 lands nearer the mean than it set out, so the SSE still never rises.
    """

    striding = True
    last_step: Floats | None = None

    def means(self) -> Floats:
        means = super().means()
        if self.striding:
            step, last_step = means - self.centroids, self.last_step
            self.last_step = step
            if last_step is not None:
                # Not just "> 0": the last step of a centroid that stood still is round-off.
                same_way = np.vecdot(step, last_step - 1e-4 * step) > 0
                means += step * (same_way[..., None] * (STRIDE - 1))
        return means
