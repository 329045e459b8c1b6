"""Who belongs to which cluster, kept up to date with as little measuring as possible."""

import numpy as np

from kmeans_core.algorithm.arrays import ALL, Flags, Floats, Ints, Rows, pick
from kmeans_core.algorithm.distances import nearest, row_costs, squared_gap, total_cost
from kmeans_core.algorithm.means import cluster_totals, means_of, refill
from kmeans_core.algorithm.points import Points

# With fewer distances than this in an iteration, measuring all is quicker than choosing.
WORTH_SKIPPING = 40_000


class Clusters:
    """The rows' nearest centroids, in S runs at once.

    A row whose nearest centroid leads the runner-up by some margin cannot switch until
    centroids have drifted that far, so until then it is not measured again (Hamerly,
    "Making k-means even faster", 2010). Skipping changes the time, never the answer.
    """

    def __init__(self, points: Points, centroids: Floats) -> None:
        runs, self.k, _ = centroids.shape
        self.points = points
        self.centroids = centroids  # S × K × d
        self.skips = self.k > 1 and runs * self.k * points.count >= WORTH_SKIPPING
        self.drift = np.zeros((runs, 1))  # the most that any margin has shrunk, so far
        self.safe_until = np.empty((runs, points.count), np.float32)  # a drift
        self.labels = self._measure(ALL)  # S × n
        self.totals = cluster_totals(points, self.labels, self.k)

    def means(self) -> Floats:
        return means_of(self.points, self.totals)

    def assign_to(self, centroids: Floats) -> Flags:
        """Give each row to its nearest centroid. Return, for each run, whether any switched."""
        rows = self._unsettled(centroids) if self.skips else ALL
        self.centroids = centroids
        before, after = pick(self.labels, rows), self._measure(rows)
        switched = before != after
        if self.skips:
            places = switched.any(axis=0).nonzero()[0]
            moved = places if isinstance(rows, slice) else rows[places]
            self._transfer(moved, pick(before, places), pick(after, places))
        else:
            self.labels, self.totals = after, cluster_totals(self.points, after, self.k)
        any_switched: Flags = switched.any(axis=1)
        return any_switched

    def fill_empty(self) -> Floats:
        """Return the centroids, moving any that have no rows until all have some."""
        while not (sizes := self.totals[..., -1]).all():
            self.assign_to(refill(self.points, self.centroids, sizes == 0))
        return self.centroids

    def costs(self) -> Floats:
        return row_costs(self.points, self.centroids, self.labels)

    def withinss(self) -> Floats:
        return total_cost(self.points, self.costs())

    def _unsettled(self, centroids: Floats) -> Rows:
        """The rows that may switch in some run. At worst, two centroids eat into one margin."""
        moves = np.sqrt(squared_gap(centroids, self.centroids))
        moves.sort()
        self.drift += (moves[:, -1:] + moves[:, -2:-1]) * self.points.scale
        generous = (self.drift * (1 + 2.0**-20)).astype(np.float32)
        due = self.safe_until <= generous
        rows = (due[0] if len(due) == 1 else due.any(axis=0)).nonzero()[0]
        return rows if 2 * len(rows) < self.points.count else ALL

    def _measure(self, rows: Rows) -> Ints:
        labels, near, far = nearest(self.points, self.centroids, rows)
        if self.skips:
            margin = np.sqrt(np.maximum(far, near, out=far), out=far)
            margin -= np.sqrt(near, out=near)
            margin += self.drift.astype(np.float32)
            self.safe_until[:, rows] = margin
        return labels

    def _transfer(self, rows: Ints, old: Ints, new: Ints) -> None:
        """Move these rows from one cluster's totals to another's."""
        self.labels[:, rows] = new
        if 3 * len(rows) < self.points.count:
            both = cluster_totals(self.points, np.concatenate([old, new]), self.k, rows)
            leaving, arriving = both[: len(old)], both[len(old) :]
            self.totals += arriving - leaving
            # Taking away nearly all of a total would leave mostly round-off.
            if (np.abs(leaving) <= 1e4 * np.abs(self.totals)).all():
                return
        self.totals = cluster_totals(self.points, self.labels, self.k)
