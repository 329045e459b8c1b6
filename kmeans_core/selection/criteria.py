"""Numbers that say how well a clustering divides its rows. NaN where one is undefined."""

import math

import numpy as np

from kmeans_core.algorithm.distances import squared_distances, squared_errors
from kmeans_core.algorithm.result import Result
from kmeans_core.arrays import Floats
from kmeans_core.selection.separation import Separation

MARKDOWN = 0.5
MOST_SEGMENTS = 8  # a finer cut of a table with no gaps is of no use to anyone


def score(silhouette: float, separation: Separation) -> float:
    """What K is chosen by: silhouette × √(1 + the sum of the clusters' gaps).

    With no gaps, that is the silhouette. But the silhouette prefers two far-apart pairs of groups
    to the four groups themselves, so each cluster with a gap around it earns a bonus.
    """
    groups = separation.groups
    if groups < 2:
        return 0.0  # a few far rows against all the rest
    is_too_fine = groups > MOST_SEGMENTS and separation.strength == "none"
    markdown = MARKDOWN if separation.is_stray.any() or is_too_fine else 1
    return silhouette * math.sqrt(1 + separation.gaps.sum()) * markdown


def calinski_harabasz(total: float, withinss: Floats, ks: list[int], rows: int) -> Floats:
    """Variance between clusters over variance within them. Higher is better."""
    k = np.array(ks)
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = (total - withinss) / (k - 1) / (withinss / (rows - k))
    return np.where(k > 1, scores, np.nan)


def davies_bouldin(points: Floats, result: Result) -> float:
    """How much each cluster resembles the one most like it, on average. Lower is better."""
    if result.k == 1:
        return np.nan
    errors = squared_errors(points, result.centroids, result.labels)
    radii = np.bincount(result.labels, np.sqrt(errors)) / result.sizes
    apart = np.sqrt(squared_distances(result.centroids, result.centroids))
    np.fill_diagonal(apart, np.inf)
    return float(((radii[:, None] + radii) / apart).max(axis=1).mean())


def falls(withinss: dict[int, float]) -> dict[int, tuple[float, float]]:
    """For each K with both neighbours, the fall in log SSE on the way to it, and just after."""
    logs = {k: math.log(sse) for k, sse in withinss.items() if sse > 0}
    inner = [k for k in logs if k - 1 in logs and k + 1 in logs]
    return {k: (logs[k - 1] - logs[k], logs[k] - logs[k + 1]) for k in inner}
