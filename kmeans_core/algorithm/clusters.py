"""Who belongs to which cluster, kept up to date with as little work as possible."""

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Floats, Ints, Tick, pick
from kmeans_core.algorithm.distances import nearest, row_costs, squared_gap, total_cost
from kmeans_core.algorithm.means import cluster_totals, means_of, refill
from kmeans_core.algorithm.points import Points

# Each saving has a fixed price, and pays from about this many distances an iteration.
WORTH_TRANSFERRING = 15_000
WORTH_SKIPPING = 60_000


class Clusters:
    """The rows' nearest centroids, and each cluster's totals, in S runs at once."""

    def __init__(self, points: Points, centroids: Floats, tick: Tick = lambda: None) -> None:
        runs, self.k, _ = centroids.shape
        self.points = points
        self.tick = tick
        self.centroids = centroids  # S × K × d
        self.work = runs * self.k * points.count
        worth_it = runs == 1 and self.k > 1 and self.work >= WORTH_SKIPPING
        self.bounds = Bounds(points, centroids) if worth_it else None
        self.labels = self._measure(None)  # S × n
        self.totals = cluster_totals(points, self.k, self.labels)

    def means(self) -> Floats:
        return means_of(self.points, self.totals)

    def assign_to(self, centroids: Floats) -> Flags:
        """Give each row to its nearest centroid. Return, for each run, whether any switched."""
        self.tick()
        self.centroids = centroids
        rows = self.bounds.unsettled(centroids) if self.bounds else None
        before = self.labels if rows is None else pick(self.labels, rows)
        after = self._measure(rows)
        switched = before != after
        if self.work < WORTH_TRANSFERRING:
            self.labels, self.totals = after, cluster_totals(self.points, self.k, after)
        else:
            places = np.logical_or.reduce(switched).nonzero()[0]
            moved = places if rows is None else rows[places]
            former, labels = pick(before, places), pick(after, places)
            if rows is None:
                self.labels = after
            else:
                self.labels[0][moved] = labels[0]
            self._transfer(moved, former, labels)
        any_switched: Flags = np.logical_or.reduce(switched, axis=1)
        return any_switched

    def relabel(self, labels: Ints) -> None:
        """Put the rows in these clusters, nearest or not."""
        self.labels, self.totals = labels, cluster_totals(self.points, self.k, labels)
        self.bounds = None

    def fill_empty(self) -> Floats:
        """Return the centroids, moving any that have no rows until all have some."""
        while not (sizes := self.totals[..., -1]).all():
            self.assign_to(refill(self.points, self.centroids, sizes == 0))
        return self.centroids

    def compare(self, centroids: Floats) -> Floats:
        """Each run's SSE about these centroids, to ten digits: enough to rank the runs by.

        It follows from the totals, with no pass over the rows, unless too much cancels.
        """
        sums, sizes = self.totals[..., :-1], self.totals[..., -1:]
        withinss: Floats = self.points.sum_of_squares - np.einsum(
            "skd,skd->s", centroids, 2 * sums - sizes * centroids
        )
        if withinss.min() > 1e-4 * self.points.sum_of_squares:
            return withinss
        return total_cost(self.points, row_costs(self.points, centroids, self.labels))

    def _measure(self, rows: Ints | None) -> Ints:
        if self.bounds:
            return self.bounds.measure(rows)
        return nearest(self.points, self.centroids)

    def _transfer(self, rows: Ints, former: Ints, labels: Ints) -> None:
        """Move the rows that switched from one cluster's totals to another's."""
        if len(rows) < 0.7 * self.points.count:
            change = cluster_totals(self.points, self.k, labels, rows, former)
            self.totals += change
            # Taking away nearly all of a total would leave mostly round-off.
            if not np.count_nonzero(np.abs(change) > 1e5 * np.abs(self.totals)):
                return
        self.totals = cluster_totals(self.points, self.k, self.labels)


class Bounds:
    """Which rows of one run need measuring again. Skipping changes the time, never the answer.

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
