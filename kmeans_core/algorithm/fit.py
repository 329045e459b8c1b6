"""`kmeans` and `lloyd`: check the input, run the starts, and keep the best."""

from numpy.typing import ArrayLike

from kmeans_core.algorithm.arrays import Floats, Progress, quietly
from kmeans_core.algorithm.checks import (
    as_table,
    column_names,
    in_order_of,
    largest_value,
    random_source,
    whole_number,
)
from kmeans_core.algorithm.clusters import Clusters
from kmeans_core.algorithm.lloyd import iterate
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.refine import refined_history
from kmeans_core.algorithm.result import Result, finish, steps_along
from kmeans_core.algorithm.sampling import Sampler
from kmeans_core.algorithm.starts import Options, ranking, run_starts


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
    points = Points(as_table(data), names=column_names(data))
    return fit(points, whole_number(k, "K", 1), options, progress or quietly)


def lloyd(data: ArrayLike, centroids: ArrayLike, maxiter: int = 300) -> Result:
    """One textbook run from the given centroids."""
    table, names = as_table(data), column_names(data)
    start = as_table(in_order_of(names, centroids, "The centroids"), "The centroids").copy()
    if start.shape[1] != table.shape[1]:
        raise ValueError(
            f"Each centroid must have {table.shape[1]} values, one a column, not {start.shape[1]}."
        )
    points = Points(table, reach=largest_value(start, "The list of centroids"), names=names)
    return run_from(points, start, whole_number(maxiter, "maxiter", 1))


def run_from(points: Points, centroids: Floats, maxiter: int) -> Result:
    clusters = Clusters(points, centroids[None])
    runs = iterate(clusters, maxiter)
    history = steps_along(points, runs.path_of(0))
    finish(history[-1], clusters.labels[0])
    return Result(history, runs.converged(0))


def fit(points: Points, k: int, options: Options, progress: Progress) -> Result:
    if k > points.count:
        raise points.too_few_for(k)
    random = random_source(options.seed)
    sampler = Sampler(points, k, points.lengths, random)
    sample = sampler.sample(sampler.first_size) if options.refine else points
    starts = run_starts(points, sample, k, options, random, progress)
    best = ranking(starts.withinss)[0]
    if options.refine:
        history, converged = refined_history(starts, sampler, progress)
    else:
        history, converged = starts.result_of(best).history, starts.converged(best)
        finish(history[-1], starts.labels[best])
    return Result(history, converged, best, starts.results)
