"""Squared distances from rows to centroids: quick estimates, checked against exact ones."""

import numpy as np

from kmeans_core.algorithm.arrays import ALL, Estimates, Floats, Ints, Rows, blocks, pick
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
    return (centroid_sketch.reshape(-1, width) @ row_sketch).reshape(k, runs, -1)


def close_estimates(points: Points, centroids: Floats) -> Estimates:
    """Like `estimate`, but always within a percent, and zero for a row on a centroid."""
    found = estimate(points.sketch_of(centroids), points.sketch)
    spoilt = (found < 128 * points.slack).ravel().nonzero()[0]
    for part in blocks(len(spoilt), points.width):
        cluster, run, row = np.unravel_index(spoilt[part], found.shape)
        exact = squared_gap(points.rows(row), centroids[run, cluster])
        found[cluster, run, row] = exact * points.scale * points.scale
    return found


def nearest(
    points: Points, centroids: Floats, rows: Rows = ALL
) -> tuple[Ints, Estimates, Estimates]:
    """Find each row's nearest centroid, exactly, in each of S runs.

    Returns three S × n arrays: that centroid, and in the sketch's units at most the
    squared distance to it and at least that to any other. A tie goes to the lower number.
    """
    runs, k, _ = centroids.shape
    centroid_sketch, row_sketch = points.sketch_of(centroids), pick(points.sketch, rows)
    lowest = np.empty((2, runs, row_sketch.shape[1]), np.uint32)
    number_bits = (1 << (k - 1).bit_length()) - 1
    for block in blocks(row_sketch.shape[1], k * runs):
        _two_lowest(estimate(centroid_sketch, row_sketch[:, block]), number_bits, lowest[..., block])

    labels = lowest[0].view(np.int32) & number_bits
    near, far = lowest.view(np.float32)
    far *= 1 - 5 * points.error - number_bits * 2.0**-21
    far -= pick(points.slack, rows)
    doubtful = (far <= near).ravel().nonzero()[0]
    if k > 1:
        for part in blocks(len(doubtful), k * points.width):
            run, place = np.divmod(doubtful[part], labels.shape[1])
            exact_rows = points.rows(place if isinstance(rows, slice) else rows[place])
            labels[run, place] = squared_gap(exact_rows[:, None], centroids[run]).argmin(axis=1)
    return labels, near, far


def _two_lowest(estimates: Estimates, number_bits: int, out: np.ndarray) -> None:
    """Write the lowest two of K estimates to `out`, each with its centroid's number.

    NumPy's `min` is many times quicker than its `argmin`. Positive floats sort as their
    bits do, so we put each centroid's number in the last bits and let `min` carry it along.
    """
    bits = estimates.view(np.uint32)
    bits &= 0xFFFFFFFF - number_bits
    bits |= np.arange(len(bits), dtype=np.uint32)[:, None, None]
    first, second = out
    np.minimum.reduce(bits, out=first)
    # Subtracting first + 1 wraps the winner round to the top, which uncovers the runner-up.
    beyond = first + 1
    bits -= beyond
    np.minimum.reduce(bits, out=second)
    second += beyond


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
