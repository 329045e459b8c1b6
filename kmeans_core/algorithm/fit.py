"""`kmeans` and `lloyd`: check the input, run the starts, and keep the best."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.algorithm.arrays import Progress, quietly
from kmeans_core.algorithm.checks import as_table, largest_value, random_source, whole_number
from kmeans_core.algorithm.lloyd import iterate
from kmeans_core.algorithm.means import too_few_rows
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.result import Result, steps_along
from kmeans_core.algorithm.runs import first_lowest
from kmeans_core.algorithm.seeding import SEEDINGS


@dataclass(frozen=True)
class Options:
    nstart: int = 10
    maxiter: int = 10
    init: str = "kmpp"
    refine: bool = True
    seed: int | None = 0

    def __post_init__(self) -> None:
        whole_number(self.nstart, "nstart", 1)
        whole_number(self.maxiter, "maxiter", 1)
        if not isinstance(self.init, str) or self.init not in SEEDINGS:
            raise ValueError(
                f"init must be one of {', '.join(SEEDINGS)}. "
                "To start from centroids of your own, call lloyd."
            )


def kmeans(
    data: ArrayLike,
    k: int,
    *,
    nstart: int = 10,
    maxiter: int = 10,
    init: str = "kmpp",
    refine: bool = True,
    seed: int | None = 0,
    progress: Progress | None = None,
) -> Result:
    """Cluster the rows of `data` into `k` groups. The data is used as given, never rescaled."""
    options = Options(nstart, maxiter, init, refine, seed)
    return fit(Points(as_table(data)), whole_number(k, "K", 1), options, progress or quietly)


def lloyd(data: ArrayLike, centroids: ArrayLike, maxiter: int = 300) -> Result:
    """One textbook run from the given centroids."""
    table, start = as_table(data), as_table(centroids, "The centroids").copy()
    if start.shape[1] != table.shape[1]:
        raise ValueError(
            f"Each centroid must have {table.shape[1]} values, one a column, not {start.shape[1]}."
        )
    points = Points(table, reach=largest_value(start, "The list of centroids"))
    runs = iterate(points, start[None], whole_number(maxiter, "maxiter", 1))
    history = steps_along(points, runs.path_of(0))
    history[-1].known_cluster = runs.clusters.labels[0]
    return Result(history, bool(runs.converged[0]))


def fit(points: Points, k: int, options: Options, progress: Progress) -> Result:
    if k > points.count:
        raise too_few_rows(points, k)
    luck = random_source(options.seed).random((options.nstart, k))
    runs = iterate(points, SEEDINGS[options.init](points, luck), options.maxiter)
    best = first_lowest(runs.withinss)
    starts = [
        Result(steps_along(points, runs.path_of(run)), bool(runs.converged[run]))
        for run in range(options.nstart)
    ]
    history, converged = list(starts[best].history), starts[best].converged
    if options.refine and not converged:
        more = iterate(points, np.array([history[-1].centroids]), 10_000)
        history += steps_along(points, more.path_of(0))[1:]
        converged = bool(more.converged[0])
    return Result(history, converged, best, lambda: starts)
