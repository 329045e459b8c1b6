"""The elbow and silhouette curves as they stood at any iteration, read from the stored history."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.algorithm.distances import squared_errors
from kmeans_core.algorithm.predict import nearest
from kmeans_core.algorithm.result import Result, Step
from kmeans_core.arrays import Floats, Progress, quietly
from kmeans_core.checks import random_source
from kmeans_core.selection.silhouette import (
    EXACT_UP_TO,
    Silhouettes,
    draw_by,
    sampling_chances,
    silhouettes_of,
)
from kmeans_core.selection.sweep import Sweep


@dataclass(frozen=True, eq=False)
class Curves:
    ks: list[int]
    withinss: Floats  # of the winning start
    best_start: Floats  # the lowest SSE among all starts at that moment
    worst_start: Floats
    silhouette: Floats
    error: Floats  # the silhouette's standard error; 0 where it is exact
    silhouettes: dict[int, Silhouettes]


def last_iteration(sweep: Sweep) -> int:
    """The most iterations that any winning start took."""
    return max(result.starts[result.best_start].iter for result in sweep.results.values())


def highest_sse(sweep: Sweep) -> float:
    """A little above every winning start's first SSE: one scale for all iterations."""
    return 1.05 * max(
        run.starts[run.best_start].history[0].withinss for run in sweep.results.values()
    )


def curves_at(sweep: Sweep, iteration: int | None = None, progress: Progress = quietly) -> Curves:
    """The curves after that many iterations, or with None the final ones."""
    results = list(sweep.results.values())
    steps = [step_at(result, iteration) for result in results]
    if iteration is None:
        found = list(sweep.silhouettes.values())
    else:
        labelings = [step.labels for step in steps]
        found = silhouettes_of(sweep.runs.table, labelings, progress=progress)
    points, weights = _some_rows(sweep)
    spreads = [
        _among_starts(points, weights, result, step, iteration)
        for result, step in zip(results, steps, strict=True)
    ]
    return Curves(
        sweep.ks,
        np.array([step.withinss for step in steps]),
        np.array([spread.min() for spread in spreads]),
        np.array([spread.max() for spread in spreads]),
        np.array([one.mean for one in found]),
        np.array([one.error for one in found]),
        dict(zip(sweep.ks, found, strict=True)),
    )


def step_at(result: Result, iteration: int | None) -> Step:
    """Where a run's winning start stood after that many iterations; with None, the result."""
    if iteration is None:
        return result.history[-1]
    return _step(result.starts[result.best_start], iteration)


def _step(start: Result, iteration: int | None) -> Step:
    return start.history[-1 if iteration is None else min(iteration, start.iter)]


def _some_rows(sweep: Sweep) -> tuple[Floats, Floats]:
    """All rows; or of a large table, a sample that keeps every cluster. With their weights."""
    table = sweep.runs.table
    if len(table) <= EXACT_UP_TO:
        return table, np.ones(len(table))
    chances = sampling_chances([result.labels for result in sweep.results.values()], EXACT_UP_TO)
    rows = draw_by(chances, random_source(0))
    return np.asfortranarray(table[rows]), 1 / chances[rows]


def _among_starts(
    points: Floats, weights: Floats, result: Result, step: Step, iteration: int | None
) -> Floats:
    """Every start's SSE. From a sample, each is scaled by how far off it is for `step`."""
    sets = [one.centroids for one in [step, *(_step(s, iteration) for s in result.starts)]]
    own, *others = (
        (weights * squared_errors(points, centroids, labels)).sum()
        for centroids, labels in zip(sets, nearest(points, sets), strict=True)
    )
    withinss: Floats = np.array(others) * (step.withinss / own if own else 1)
    return withinss
