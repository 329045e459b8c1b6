"""Refinement: from the best start to a converged result with a lower SSE.

The search begins on the rows that the starts ran on. If those were a sample it moves on to
more rows, and its last rivals race on all of them. The leader is then carried to convergence.
"""

from functools import partial

import numpy as np

from kmeans_core.algorithm.arrays import Floats, Progress, Tick
from kmeans_core.algorithm.clusters import Clusters
from kmeans_core.algorithm.lloyd import iterate
from kmeans_core.algorithm.result import Step, finish, steps_along
from kmeans_core.algorithm.sampling import Sampler
from kmeans_core.algorithm.search import ITERATIONS, MOST_RIVALS, Effort, Rival, Search
from kmeans_core.algorithm.single_moves import move_single_points
from kmeans_core.algorithm.starts import TIE, Starts, ranking
from kmeans_core.algorithm.strides import StridingClusters

UNTIL_CONVERGED = 100_000  # iterations: only round-off could keep a run going this long
PLAIN_ITERATIONS = 10  # granted to the best start before anything cleverer is tried
AGREEING_STARTS = 4  # when this many end at one SSE, a search seldom finds a lower one
SINGLE_MOVES_BELOW = 100  # rows a cluster: above this, they gain next to nothing
TINY_TABLE = 300  # rows: below this, even a thorough search takes next to no time

# How hard to search. More trials or patience buy a lower SSE now and then, and always cost time.
ON_TINY_TABLE = Effort(trials=16, patience=3)
ON_SMALL_TABLE = Effort(trials=6, patience=2)
ON_FIRST_SAMPLE = Effort(trials=8, patience=1)
ON_MIDDLE_TABLE = Effort(trials=4, patience=1)
ON_SECOND_SAMPLE = Effort(trials=4, patience=2)


def refined_history(
    starts: Starts, sampler: Sampler, progress: Progress
) -> tuple[list[Step], bool]:
    """The winning start and all that follows it, and whether it ends converged."""
    tick = partial(progress, 0.5, "Refining")
    order = ranking(starts.withinss)
    history = starts.result_of(order[0]).history
    rivals = [
        Rival(starts.centroids[start], float(starts.withinss[start]), starts.converged(start))
        for start in order[:MOST_RIVALS]
    ]
    if starts.sample is starts.points and not rivals[0].is_settled:
        rivals[0] = _carry_on(history, tick)
    moves = []
    if sampler.k > 1 and not _is_agreed(starts, sampler):
        moves = _search(Search(starts.sample, rivals, sampler.random), sampler, tick)
    history += moves

    tick = partial(progress, 0.8, "Converging on all rows")
    ending, converged, costs = _converge(history[-1], tick)
    if starts.sample is starts.points and rivals[0].is_settled and len(moves + ending) == 1:
        finish(history[-1], ending[0].labels)
        if history[-1].withinss <= ending[0].withinss * (1 + TIE):
            return history, True  # it had converged already, and one more step would say nothing
    history += ending

    if sampler.overlooked(costs, history[-1].withinss):
        return _look_again(history, costs, sampler, tick) or (history, converged)
    return history, converged


def _carry_on(history: list[Step], tick: Tick) -> Rival:
    """Let a start that `maxiter` cut short go on, in iterations that a student can follow."""
    clusters = Clusters(history[-1].points, history[-1].centroids[None], tick)
    runs = iterate(clusters, PLAIN_ITERATIONS)
    history += steps_along(clusters.points, runs.path_of(0))[1:]
    withinss = float(clusters.compare(clusters.centroids)[0])
    return Rival(history[-1].centroids, withinss, runs.converged(0))


def _is_agreed(starts: Starts, sampler: Sampler) -> bool:
    """Whether to spare a mid-sized table the search. On others it costs too little to matter."""
    is_mid_sized = max(TINY_TABLE, 30 * sampler.k) <= starts.points.count and not sampler.is_large
    agreeing = np.count_nonzero(starts.withinss <= starts.withinss.min() * 1.0001)
    return bool(is_mid_sized and agreeing >= AGREEING_STARTS)


def _search(search: Search, sampler: Sampler, tick: Tick) -> list[Step]:
    points = sampler.points
    if search.points is points:
        search.improve(ON_TINY_TABLE if points.count < TINY_TABLE else ON_SMALL_TABLE, tick)
    else:
        search.improve(ON_FIRST_SAMPLE, tick)
        if len(search.rivals) > 1 or not search.is_clear_cut:
            search.move_to(sampler.second_sample())
            search.improve(ON_SECOND_SAMPLE if sampler.is_large else ON_MIDDLE_TABLE, tick)
        if search.points is not points:
            search.move_to(points)
        search.race(1 if sampler.is_large else ITERATIONS, tick)
    return [Step(points, *move) for move in search.moves]


def _converge(last: Step, tick: Tick) -> tuple[list[Step], bool, Floats]:
    """The steps from `last` to convergence on all rows, whether it came, and each row's cost."""
    points, k = last.points, len(last.centroids)
    clusters = StridingClusters(points, last.centroids[None], tick)
    steps = []
    path = iterate(clusters, UNTIL_CONVERGED).path
    clusters.striding = False
    if len(path) > 2:
        steps.append(Step(points, clusters.centroids[0], "long strides"))
    if points.count < SINGLE_MOVES_BELOW * k:
        labels = clusters.labels
        move_single_points(clusters, rounds=25)
        if clusters.labels is not labels:
            clusters.assign_to(clusters.means())
            steps.append(Step(points, clusters.centroids[0], "single moves"))
    runs = iterate(clusters, UNTIL_CONVERGED)
    steps += steps_along(points, runs.path_of(0))[1:]
    return steps, runs.converged(0), finish(steps[-1], clusters.labels[0])


def _look_again(
    history: list[Step], costs: Floats, sampler: Sampler, tick: Tick
) -> tuple[list[Step], bool] | None:
    """Search a new sample, drawn by what each row costs now. None if that finds nothing better."""
    last, points = history[-1], sampler.points
    sample = Sampler(points, sampler.k, costs, sampler.random).sample(sampler.last_size)
    search = Search(sample, [Rival(last.centroids, last.withinss, False)], sampler.random)
    search.improve(ON_FIRST_SAMPLE, tick)
    if all(move.stage != "relocation" for move in search.moves):
        return None
    moves = [Step(points, *move) for move in search.moves]
    ending, converged, _ = _converge(moves[-1], tick)
    is_better = ending[-1].withinss < last.withinss * (1 - TIE)
    return (history + moves + ending, converged) if is_better else None
