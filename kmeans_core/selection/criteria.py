"""Numbers that say how well one clustering divides its rows. NaN where one is undefined."""

from typing import NamedTuple

import numpy as np

from kmeans_core.algorithm.arrays import Floats, Ints, product
from kmeans_core.algorithm.distances import row_costs, squared_distances
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.result import Result

MOST_ROWS = 2_000  # of one cluster, to measure its spread from
STRAY_ROWS = 5  # a cluster of fewer, that is also under a tenth of the largest, is only strays
FAR_BORDER = 4.0
SCALE_VALUES = 4  # a column with fewer different values is taken for categories, not a scale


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


def rounding_blur(points: Points) -> Floats:
    """For each column, the standard deviation that rounding hides.

    A rating of 3 stands for anything from 2.5 to 3.5, so the gap up to 4 is no sign of clusters.
    """
    steps = np.diff(np.sort(points.rows(_evenly_spaced(points.count)), axis=0), axis=0)
    is_scale = np.count_nonzero(steps, axis=0) + 1 >= SCALE_VALUES
    smallest = steps.min(axis=0, where=steps > 0, initial=np.inf)
    return np.where(is_scale, smallest / np.sqrt(12), 0)


def _evenly_spaced(count: int) -> Ints:
    return np.linspace(0, count - 1, min(count, MOST_ROWS)).astype(int)


def narrowest_border(points: Points, result: Result, blur: Floats) -> Border:
    """Look along the line between two centroids: their distance, over the two spreads added up.

    Cutting one bell-shaped lump in two gives 1.32 and cutting an even spread gives 1.73,
    so a width above 2 means that the rows really thin out between the clusters.
    No spread counts as less than the `blur` of its columns.
    """
    sizes, variances, squared_radii = result.sizes, *_spreads(points, result, blur)
    wobbles = squared_radii / sizes
    # Centroids of few rows in many columns lie apart by chance, and K-Means seeks out the
    # luckiest split, which about doubles that. So much of the distance does not count.
    by_chance = 2 * (wobbles[:, None] + wobbles)
    squared = squared_distances(result.centroids, result.centroids) - by_chance
    gaps, spreads = np.sqrt(squared.clip(min=0)), np.sqrt(variances) + np.sqrt(variances.T)
    widths = np.full_like(spreads, np.inf)
    np.divide(gaps, spreads, out=widths, where=spreads > 0)

    smaller = np.minimum(sizes[:, None], sizes)
    is_stray = smaller < min(STRAY_ROWS, sizes.max() / 10)
    # An outlier that takes a cluster for itself is no evidence for or against the others.
    # In many columns every row is far from its centroid, so an outlier must lie beyond that.
    rims = np.sqrt(np.maximum(squared_radii[:, None], squared_radii))
    is_outlier = is_stray & (gaps >= rims + FAR_BORDER * spreads)
    counted = ~is_outlier & ~np.eye(result.k, dtype=bool)
    if not counted.any():
        return Border(np.nan, np.nan)
    sure = np.where((smaller > 1) & ~is_stray, widths * (1 - 0.7 / np.sqrt(smaller)), 0)
    return Border(float(widths[counted].min()), float(sure[counted].min()))


def _spreads(points: Points, result: Result, blur: Floats) -> tuple[Floats, Floats]:
    """Each cluster's variance towards each other (K × K), and in all directions together (K)."""
    variances, squared_radii = np.empty((result.k, result.k)), np.empty(result.k)
    by_cluster = np.split(result.labels.argsort(kind="stable"), result.sizes.cumsum()[:-1])
    for cluster, members in enumerate(by_cluster):
        some = members[_evenly_spaced(len(members))]
        offsets = points.rows(some) - result.centroids[cluster]
        towards = result.centroids - result.centroids[cluster]
        lengths = np.linalg.norm(towards, axis=1, keepdims=True)
        towards /= np.where(lengths, lengths, 1)
        measured = np.square(product(offsets, towards.T)).sum(axis=0) / max(len(some) - 1, 1)
        variances[cluster] = np.maximum(measured, np.square(towards * blur).sum(axis=1))
        squared_radii[cluster] = np.square(offsets).sum() / max(len(some) - 1, 1)
    return variances, squared_radii


def sharpness(ks: Floats, withinss: Floats) -> Floats:
    """How many times more the step to each K gained than any later step does. NaN at both ends."""
    gains = -np.diff(withinss) / np.diff(ks)
    later = np.maximum.accumulate(gains[::-1])[::-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.concatenate([[np.nan], gains[:-1] / later[1:], [np.nan]])[: len(ks)]
