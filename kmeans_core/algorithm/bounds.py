"""Skip the rows that cannot have switched. That changes the time, never the answer."""

import numpy as np

from kmeans_core.algorithm.arrays import Floats, Ints
from kmeans_core.algorithm.distances import nearest, squared_gap
from kmeans_core.algorithm.points import Points


class Bounds:
    """Which rows of one run need measuring again.

    A row whose nearest centroid leads the runner-up by some margin cannot switch until the
    centroids have drifted that far (Hamerly, "Making k-means even faster", 2010).
    """

    def __init__(self, points: Points, centroids: Floats) -> None:
        self.points, self.centroids = points, centroids
        self.drift = 0.0  # the most that any margin can have shrunk since the start
        self.safe_until = np.empty(points.count, np.float32)  # a drift, for each row

    def unsettled(self, centroids: Floats) -> Ints | None:
        """The rows that these new centroids may cause to switch, or None for most of them."""
        moves = np.sqrt(squared_gap(centroids[0], self.centroids[0]))
        moves.sort()
        # At worst a row's own centroid moves straight away, and another straight towards it.
        self.drift += float(moves[-1] + moves[-2]) * self.points.scale
        self.centroids = centroids
        rows = (self.safe_until <= self.drift * (1 + 1e-6)).nonzero()[0]
        return rows if len(rows) < 0.4 * self.points.count else None

    def measure(self, rows: Ints | None) -> Ints:
        """Label these rows, or all, and note how long each label is safe."""
        margins = np.empty((1, self.points.count if rows is None else len(rows)), np.float32)
        labels = nearest(self.points, self.centroids, rows, margins)
        margins += self.drift
        if rows is None:
            self.safe_until = margins[0]
        else:
            self.safe_until[rows] = margins[0]
        return labels
