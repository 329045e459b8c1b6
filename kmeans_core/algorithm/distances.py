"""Squared distances from rows to centroids: quick estimates, checked against exact ones."""

from functools import cache

import numpy as np

from kmeans_core.algorithm.arrays import Estimates, Floats, Ints, Rows, blocks, pick, product
from kmeans_core.algorithm.points import Points


def squared_gap(these: Floats, those: Floats) -> Floats:
    """The definition: subtract, square, and add up the last axis. It keeps every digit."""
    squares: Floats = np.square(these - those, order="C").sum(axis=-1)
    return squares


def squared_distances(rows: Floats, centroids: Floats) -> Floats:
    """n × K exact squared distances, from n × d rows and K × d centroids."""
    parts = blocks(len(rows), centroids.size)
    return np.concatenate([squared_gap(rows[part, None], centroids) for part in parts])


def estimate(centroid_sketch: Estimates, row_sketch: Estimates) -> Estimates:
    """K × S × n estimated squared distances, in the sketch's units: one matrix product."""
    k, runs, width = centroid_sketch.shape
    return product(centroid_sketch.reshape(-1, width), row_sketch).reshape(k, runs, -1)


@cache
def cluster_numbers(k: int) -> Ints:
    """0 to K − 1, shaped K × 1 × 1. Labels are as narrow as K allows: less to read."""
    return np.arange(k, dtype=np.min_scalar_type(k))[:, None, None]


def nearest(
    points: Points, centroids: Floats, rows: Ints | None = None, margins: Estimates | None = None
) -> Ints:
    """S × n: each row's nearest centroid in each run, exactly. A tie goes to the lower number.

    `margins`, if given, is filled with how much farther the runner-up is, at least.
    """
    runs, k, _ = centroids.shape
    numbers, centroid_sketch = cluster_numbers(k), points.sketch_of(centroids)
    labels = np.empty((runs, points.count if rows is None else len(rows)), numbers.dtype)
    for block in blocks(labels.shape[1], k * runs):
        these = block if rows is None else rows[block]
        estimates = estimate(centroid_sketch, pick(points.sketch, these))
        # NumPy's `min` and a comparison are many times quicker than its `argmin`.
        bar = np.minimum.reduce(estimates)
        bar *= points.stretch
        bar += pick(points.slack, these)
        in_reach = estimates <= bar  # all that round-off leaves a chance of being nearest
        np.add.reduce(in_reach.view(np.uint8) * numbers, out=labels[:, block], dtype=labels.dtype)
        if margins is not None:
            margins[:, block] = _margins(points, estimates, bar, these)
        if np.count_nonzero(in_reach) > bar.size:
            run, place = np.nonzero(in_reach.sum(axis=0, dtype=labels.dtype) > 1)
            doubtful = pick(points.positions, these)[place]
            labels[:, block][run, place] = _settle(points, centroids, run, doubtful)
            if margins is not None:
                margins[:, block][run, place] = 0
    return labels


def _settle(points: Points, centroids: Floats, runs: Ints, rows: Ints) -> Ints:
    """The nearest centroid of each of these rows in its run, from exact differences."""
    return np.concatenate(
        [
            squared_gap(points.rows(rows[part, None]), centroids[runs[part]]).argmin(axis=1)
            for part in blocks(len(rows), centroids[0].size)
        ]
    )


def _margins(points: Points, estimates: Estimates, bar: Estimates, rows: Rows) -> Estimates:
    runner_up = lowest_above(estimates, bar)
    runner_up /= points.stretch
    runner_up -= pick(points.slack, rows)
    return np.sqrt(np.abs(runner_up)) - np.sqrt(bar)


def lowest_above(estimates: Estimates, bar: Estimates) -> Estimates:
    """The lowest of K estimates that is above the bar, if any is. It spoils `estimates`.

    Positive floats sort as their bits do. Read as unsigned integers, subtracting
    wraps those under the bar round to the top, out of the way of `min`.
    """
    integers = f"u{estimates.itemsize}"
    bits, above = estimates.view(integers), bar.view(integers) + 1
    bits -= above
    lowest: Estimates = (np.minimum.reduce(bits) + above).view(estimates.dtype)
    return lowest


def row_costs(points: Points, centroids: Floats, labels: Ints) -> Floats:
    """S × n exact squared distances from each row to its own centroid."""
    runs, k, width = centroids.shape
    by_column = np.ascontiguousarray(centroids.reshape(-1, width).T)
    first_of_run = np.arange(0, runs * k, k)[:, None]
    costs = np.empty(labels.shape)
    for block in blocks(points.count, 2 * runs * width):
        gaps = by_column.take(labels[:, block] + first_of_run, axis=1, mode="clip")
        gaps -= points.columns[:, None, block]
        np.einsum("dsn,dsn->sn", gaps, gaps, out=costs[:, block])
    return costs


def total_cost(points: Points, costs: Floats) -> Floats:
    """The SSE of each run, from its row costs."""
    total: Floats = (costs if points.sample_size is None else costs * points.weights).sum(axis=-1)
    return total
