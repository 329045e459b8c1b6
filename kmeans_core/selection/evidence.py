"""Everything that the verdict on K rests on, as one number for each K of a sweep."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.arrays import Floats, Ints, Progress
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.result import Result
from kmeans_core.selection import criteria
from kmeans_core.selection.noise import Gap, gap_between, noise_curves


@dataclass(frozen=True, eq=False)
class Evidence:
    rows: int
    is_exhaustive: bool  # whether the last K gives every distinct row its own cluster
    ks: Ints
    withinss: Floats
    silhouette: Floats
    calinski_harabasz: Floats
    sharpness: Floats  # of the elbow
    border: Floats  # the narrowest between two clusters
    sure_border: Floats
    smallest: Ints  # cluster, in rows
    noise: Floats  # the SSE of structureless data of the same spread
    lead: Gap  # over that noise


def gather_evidence(
    points: Points, results: list[Result], silhouette: Floats, progress: Progress
) -> Evidence:
    ks = np.array([result.k for result in results])
    withinss = np.array([result.withinss for result in results])
    total = float(withinss[0] if ks[0] == 1 else points.columns.var(axis=1).sum() * points.count)
    blur = criteria.rounding_blur(points)
    borders = np.array([criteria.narrowest_border(points, result, blur) for result in results])
    noise = noise_curves(points, ks.tolist(), total, progress) if total else np.zeros((2, 1))
    # The elbow's first step is from K = 1, whether or not the sweep began there.
    steps = np.append(1, ks[ks > 1]), np.append(total, withinss[ks > 1])
    return Evidence(
        rows=points.count,
        is_exhaustive=_is_exhaustive(points, results[-1], total),
        ks=ks,
        withinss=withinss,
        silhouette=silhouette,
        calinski_harabasz=criteria.calinski_harabasz(total, withinss, ks * 1.0, points.count),
        sharpness=criteria.sharpness(*steps)[-len(ks) :],
        border=borders[:, 0],
        sure_border=borders[:, 1],
        smallest=np.array([result.sizes.min() for result in results]),
        noise=noise.mean(axis=0),
        lead=gap_between(noise, withinss),
    )


def _is_exhaustive(points: Points, last: Result, total: float) -> bool:
    """Round-off can leave a trace of SSE even then, so where it is tiny the rows are counted."""
    return last.withinss <= 1e-12 * total and len(points.distinct_rows(last.k + 1)) == last.k
