"""Weighted samples that stand in for a large table while good centroids are being sought."""

from functools import cached_property

import numpy as np
from numpy.random import Generator

from kmeans_core.algorithm.arrays import Estimates, Floats, Ints
from kmeans_core.algorithm.points import Points

LEAST_ROWS = 1_000
ROWS_PER_CLUSTER = 100  # or twice the columns, if that is more
FAR = 20  # times the mean squared distance to a centroid


class Sampler:
    """Draws half of the rows evenly and half by cost, so that small, far groups are kept.

    A drawn row is weighted by how many rows it stands for, so a sample's SSE estimates the
    table's (Bachem, Lucic and Krause, "Scalable k-means clustering via lightweight coresets").
    """

    def __init__(
        self, points: Points, k: int, costs: Floats | Estimates, random: Generator
    ) -> None:
        """`costs` are squared distances: from the table's middle, or from the centroids so far."""
        self.points, self.k, self.costs, self.random = points, k, costs, random
        self.first_size = max(LEAST_ROWS, max(ROWS_PER_CLUSTER, 2 * points.width) * k)
        self.is_large = points.count > 10 * self.first_size
        self.last_size = points.count

    @cached_property
    def running(self) -> Floats:
        """The running total of the rows' chances."""
        chances = self.costs.astype(np.float64)
        chances += chances.mean() or 1.0
        return chances.cumsum(out=chances)

    def sample(self, size: int) -> Points:
        """About `size` rows, with at least K different ones; or all, if that saves little."""
        if 2 * size >= self.points.count:
            self.last_size = self.points.count
            return self.points
        self.last_size = size
        drawn = draw(self.running, size, self.random)
        if len(np.unique(self.costs[drawn])) < self.k:  # then perhaps too few differ at all
            drawn = np.append(drawn, _different_rows(self.points, drawn, self.k))
        rows, times = np.unique(drawn, return_counts=True)
        return self.points.sample(rows, times * self._weights(rows))

    def second_sample(self) -> Points:
        """Enough rows to judge between close rivals: all of them, unless the table is large."""
        count = self.points.count
        size = min(max(4 * self.first_size, count // 8), 40 * self.first_size, count // 4)
        return self.sample(size if self.is_large else count)

    def overlooked(self, costs: Floats, withinss: float) -> bool:
        """Whether the last sample may have missed far rows that deserve a centroid."""
        if self.last_size == self.points.count:
            return False
        far = (costs > FAR * withinss / len(costs)).nonzero()[0]
        seldom_drawn = costs[far] * self._weights(far) > withinss / 500
        return bool(costs[far[seldom_drawn]].sum() > withinss / 100)

    def _weights(self, rows: Ints) -> Floats:
        """How many rows each of these stands for, each time that the last sample drew it."""
        chances = self.running[rows] - np.where(rows, self.running[rows - 1], 0)
        weights: Floats = self.running[-1] / self.last_size / chances
        return weights


def _different_rows(points: Points, drawn: Ints, k: int) -> Ints:
    """Rows to add, so that a sample of a table with many repeats has K that differ."""
    if len(np.unique(points.rows(drawn), axis=0)) >= k:
        return drawn[:0]
    rows = points.distinct_rows(k)
    if len(rows) < k:
        raise points.too_few_for(k)
    return rows


def draw(running: Floats, count: int, random: Generator) -> Ints:
    """Draw positions by their chances, given as a running total: one from each equal share."""
    marks = (np.arange(count) + random.random(count)) * (running[-1] / count)
    positions: Ints = running[:-1].searchsorted(marks, side="right")
    return positions
