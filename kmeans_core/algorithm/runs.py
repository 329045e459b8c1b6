"""What the Lloyd loop leaves behind: the paths of several runs, and where they ended."""

from functools import cached_property

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Floats
from kmeans_core.algorithm.clusters import Clusters

# SSEs this close differ by round-off alone, which must not decide anything.
TIE = 1e-10


class Runs:
    def __init__(self, path: list[Floats], changes: Flags, clusters: Clusters) -> None:
        """`path` has S × K × d centroids for each step, and `changes` S flags for each iteration."""
        self.path = path
        self.clusters = clusters
        self.converged: Flags = ~changes[-1]
        self.iterations = changes.sum(axis=0) + self.converged

    @cached_property
    def withinss(self) -> Floats:
        return self.clusters.withinss()

    def path_of(self, run: int) -> list[Floats]:
        """One run's K × d centroids, from its start to its own last iteration."""
        return [centroids[run] for centroids in self.path[: self.iterations[run] + 1]]


def first_lowest(withinss: Floats) -> int:
    """The winner. Among ties it is the first, so that cluster numbers do not hang on round-off."""
    return int(np.argmax(withinss <= withinss.min() * (1 + TIE)))
