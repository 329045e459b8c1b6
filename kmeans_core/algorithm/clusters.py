"""Who belongs to which cluster, kept up to date with as little work as possible."""

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Floats, Ints, Tick, pick
from kmeans_core.algorithm.bounds import Bounds
from kmeans_core.algorithm.distances import nearest, row_costs, total_cost
from kmeans_core.algorithm.means import cluster_totals, means_of, refill
from kmeans_core.algorithm.points import Points

# Each saving has a fixed price, and pays from about this many distances an iteration.
WORTH_TRANSFERRING = 15_000
WORTH_SKIPPING = 60_000
# With an SSE below this share of the squared values, the last digits of a mean matter.
LAST_DIGITS = 1e-12


class Clusters:
    """The rows' nearest centroids, and each cluster's totals, in S runs at once."""

    def __init__(self, points: Points, centroids: Floats, tick: Tick = lambda: None) -> None:
        runs, self.k, _ = centroids.shape
        self.points, self.tick = points, tick
        self.centroids = centroids  # S × K × d
        self.work = runs * self.k * points.count
        worth_it = runs == 1 and self.k > 1 and self.work >= WORTH_SKIPPING
        self.bounds = Bounds(points, centroids) if worth_it else None
        self.labels = self._measure(None)  # S × n
        self._count_afresh()
        self.updates, self.needs_polish = 0, False

    def means(self) -> Floats:
        """The mean of each cluster."""
        if self.updates % 16 == 0:  # looking every time would slow small tables down
            lowest = self._quick_withinss(self.centroids).min()
            self.needs_polish = lowest < LAST_DIGITS * self.points.sum_of_squares
        self.updates += 1
        return means_of(self.points, self.totals, self.labels if self.needs_polish else None)

    def assign_to(self, centroids: Floats) -> Flags:
        """Give each row to its nearest centroid. Return, for each run, whether any switched."""
        self.tick()
        self.centroids = centroids
        rows = self.bounds.unsettled(centroids) if self.bounds else None  # None is all rows
        before = self.labels if rows is None else pick(self.labels, rows)
        after = self._measure(rows)
        if rows is None:
            self.labels = after
        else:
            self.labels[0][rows] = after[0]
        switched = before != after
        if self.work < WORTH_TRANSFERRING or not self._transfer(rows, before, after, switched):
            self._count_afresh()
        any_switched: Flags = np.logical_or.reduce(switched, axis=1)
        return any_switched

    def relabel(self, labels: Ints) -> None:
        """Put the rows in these clusters, nearest or not."""
        self.labels, self.bounds = labels, None
        self._count_afresh()

    def fill_empty(self) -> Floats:
        """Return the centroids, moving any that have no rows until all have some."""
        while not (sizes := self.totals[..., -1]).all():
            self.assign_to(refill(self.points, self.centroids, sizes == 0))
        return self.centroids

    def compare(self, centroids: Floats) -> Floats:
        """Each run's SSE about these centroids, to ten digits: enough to rank the runs by."""
        withinss = self._quick_withinss(centroids)
        if withinss.min() > 1e-4 * self.points.sum_of_squares:
            return withinss
        return total_cost(self.points, row_costs(self.points, centroids, self.labels))

    def _quick_withinss(self, centroids: Floats) -> Floats:
        """Σ(x − c)² = Σx² − c(2Σx − nc) needs no pass over the rows, but cancels digits."""
        sums, sizes = self.totals[..., :-1], self.totals[..., -1:]
        explained: Floats = np.vecdot(centroids, 2 * sums - sizes * centroids).sum(axis=1)
        return self.points.sum_of_squares - explained

    def _measure(self, rows: Ints | None) -> Ints:
        return self.bounds.measure(rows) if self.bounds else nearest(self.points, self.centroids)

    def _count_afresh(self) -> None:
        self.totals = cluster_totals(self.points.summands, self.k, self.labels)

    def _transfer(self, rows: Ints | None, before: Ints, after: Ints, switched: Flags) -> bool:
        """Move the rows that switched between the clusters' totals. False if that will not do."""
        places = np.logical_or.reduce(switched).nonzero()[0]
        if len(places) > 0.7 * self.points.count:
            return False
        summands = pick(self.points.summands, places if rows is None else rows[places])
        change = cluster_totals(summands, self.k, pick(after, places), pick(before, places))
        self.totals += change
        # Taking away nearly all of a total leaves mostly round-off.
        return not np.count_nonzero(np.abs(change) > 1e5 * np.abs(self.totals))
