"""Numbers that say how well one clustering divides its rows. NaN where one is undefined."""

from typing import NamedTuple

import numpy as np

from kmeans_core.algorithm.arrays import Floats
from kmeans_core.algorithm.distances import row_costs, squared_distances
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.result import Result

MOST_ROWS = 2_000  # of one cluster, to measure its spread from
STRAY_ROWS = 5  # a cluster of fewer, that is also under 2% of the table, is only strays
FAR_BORDER = 4.0


class Border(NamedTuple):
    """The narrowest border between any two clusters."""

    width: float
    sure_width: float  # marked down for the luck that small clusters can have


def calinski_harabasz(total: float, withinss: Floats, ks: Floats, rows: int) -> Floats:
    """Variance between clusters over variance within them. Higher is better."""
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = (total - withinss) / (ks - 1) / (withinss / (rows - ks))
    return np.where(ks > 1, scores, np.nan)


def davies_bouldin(points: Points, result: Result) -> float:
    """How much each cluster resembles the one most like it, on average. Lower is better."""
    if result.k == 1:
        return np.nan
    costs = row_costs(points, result.centroids[None], result.labels[None])[0]
    radii = np.bincount(result.labels, np.sqrt(costs)) / result.sizes
    apart = np.sqrt(squared_distances(result.centroids, result.centroids))
    np.fill_diagonal(apart, np.inf)
    return float(((radii[:, None] + radii) / apart).max(axis=1).mean())


def narrowest_border(points: Points, result: Result) -> Border:
    """Look along the line between two centroids: their distance, over the two spreads added up.

    Cutting one bell-shaped lump in two gives 1.32 and cutting an even spread gives 1.73,
    so a width above 2 means that the rows really thin out between the clusters.
    """
    sizes, variances, wobbles = result.sizes, *_spreads(points, result)
    # Centroids of few rows in many columns lie apart by chance alone; that part does not count.
    squared = squared_distances(result.centroids, result.centroids) - wobbles[:, None] - wobbles
    spreads = np.sqrt(variances) + np.sqrt(variances.T)
    widths = np.full_like(spreads, np.inf)
    np.divide(np.sqrt(squared.clip(min=0)), spreads, out=widths, where=spreads > 0)

    smaller = np.minimum(sizes[:, None], sizes)
    is_stray = smaller < min(STRAY_ROWS, points.count / 50)
    # An outlier that takes a cluster for itself is no evidence for or against the others.
    counted = ~(is_stray & (widths >= FAR_BORDER)) & ~np.eye(result.k, dtype=bool)
    if not counted.any():
        return Border(np.nan, np.nan)
    widths, smaller = widths[counted], smaller[counted]
    sure = np.where(smaller > 1, widths * (1 - 0.7 / np.sqrt(smaller)), 0)
    return Border(float(widths.min()), float(sure.min()))


def _spreads(points: Points, result: Result) -> tuple[Floats, Floats]:
    """Each cluster's variance towards each other (K × K), and that of its centroid (K)."""
    variances, wobbles = np.empty((result.k, result.k)), np.empty(result.k)
    by_cluster = np.split(result.labels.argsort(kind="stable"), result.sizes.cumsum()[:-1])
    for cluster, members in enumerate(by_cluster):
        some = np.linspace(0, len(members) - 1, min(len(members), MOST_ROWS)).astype(int)
        offsets = points.rows(members[some]) - result.centroids[cluster]
        towards = result.centroids - result.centroids[cluster]
        lengths = np.linalg.norm(towards, axis=1)
        along = offsets @ towards.T / np.where(lengths, lengths, 1)
        variances[cluster] = np.square(along).sum(axis=0) / max(len(some) - 1, 1)
        wobbles[cluster] = np.square(offsets).sum() / max(len(some) - 1, 1) / len(members)
    return variances, wobbles


def sharpness(ks: Floats, withinss: Floats) -> Floats:
    """How many times more the step to each K gained than any later step does. NaN at both ends."""
    gains = -np.diff(withinss) / np.diff(ks)
    later = np.maximum.accumulate(gains[::-1])[::-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.concatenate([[np.nan], gains[:-1] / later[1:], [np.nan]])[: len(ks)]
