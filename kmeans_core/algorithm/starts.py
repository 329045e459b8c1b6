"""Step 6: run every start, and find the winner."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from kmeans_core.algorithm.arrays import Floats, Ints, Progress
from kmeans_core.algorithm.checks import whole_number
from kmeans_core.algorithm.clusters import Clusters
from kmeans_core.algorithm.lloyd import Runs, iterate
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.result import Result, steps_along
from kmeans_core.algorithm.seeding import SEEDINGS, Seeds

# SSEs this close differ by round-off alone, which must not decide anything.
TIE = 1e-9
BATCH_ROWS = 100_000  # starts × rows that advance together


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


@dataclass
class Starts:
    points: Points  # all rows
    sample: Points  # the rows that the starts ran on: the same, or a sample
    places: list[tuple[Seeds, Runs, int]]  # each start's batch, and its place in it
    centroids: Floats  # nstart × K × d, where each start ended
    labels: Ints  # nstart × the sample's rows
    withinss: Floats

    def converged(self, start: int) -> bool:
        _, runs, run = self.places[start]
        return runs.converged(run)

    def result_of(self, start: int) -> Result:
        seeds, runs, run = self.places[start]
        history = steps_along(self.points, runs.path_of(run), self.sample.sample_size)
        if seeds.partition is not None and self.sample is self.points:
            history[0].partition = seeds.partition[run]
        return Result(history, self.converged(start) and self.sample is self.points)

    def results(self) -> list[Result]:
        return [self.result_of(start) for start in range(len(self.places))]


def run_starts(
    points: Points, sample: Points, k: int, options: Options, random: Generator, progress: Progress
) -> Starts:
    places, endings = [], []
    together = max(BATCH_ROWS // sample.count, 1)
    for first in range(0, options.nstart, together):
        count = min(together, options.nstart - first)
        tick = partial(progress, first / options.nstart, "Running the starts")
        seeds = SEEDINGS[options.init](sample, count, k, random)
        clusters = Clusters(sample, seeds.centroids, tick)
        runs = iterate(clusters, options.maxiter)
        places += [(seeds, runs, run) for run in range(count)]
        endings.append((clusters.centroids, clusters.labels, clusters.compare(clusters.centroids)))
    return Starts(points, sample, places, *map(np.concatenate, zip(*endings, strict=True)))


def ranking(withinss: Floats) -> list[int]:
    """Best first. Among ties the earlier wins, so cluster numbers do not hang on round-off."""
    values, floor, levels = withinss.tolist(), -1.0, {}
    for value in sorted(values):
        floor = floor if value <= floor * (1 + TIE) else value
        levels[value] = floor
    return sorted(range(len(values)), key=lambda place: levels[values[place]])
