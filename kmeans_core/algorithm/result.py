"""What `kmeans` and `lloyd` return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.algorithm.arrays import Floats, Ints
from kmeans_core.algorithm.checks import as_table, in_order_of, largest_value
from kmeans_core.algorithm.distances import nearest, row_costs, total_cost
from kmeans_core.algorithm.points import Points

Stage = Literal["start", "iteration", "relocation", "single moves", "long strides"]


@dataclass(eq=False)
class Step:
    """One moment of a run. It stores centroids; labels and SSE are worked out when asked for.

    Both are always of all rows, even where the stage itself ran on a sample.
    """

    points: Points = field(repr=False)
    centroids: Floats
    stage: Stage
    sample_size: int | None = None
    known_labels: Ints | None = field(default=None, repr=False)
    partition: Ints | None = field(default=None, repr=False)  # the labels of a random partition

    @property
    def labels(self) -> Ints:
        """`cluster` in as few bytes as will do, which arithmetic would overflow."""
        if self.known_labels is not None:
            return self.known_labels
        labels: Ints = nearest(self.points, self.centroids[None])[0]
        return labels

    @property
    def cluster(self) -> Ints:
        return self.labels.astype(int)

    @cached_property
    def withinss(self) -> float:
        costs = row_costs(self.points, self.centroids[None], self.labels[None])
        return float(total_cost(self.points, costs)[0])


@dataclass(eq=False, repr=False)
class Result:
    """A clustering and the steps that led to it. The last step is the result."""

    history: list[Step]
    converged: bool
    best_start: int = 0
    list_starts: Callable[[], Sequence["Result"]] | None = None

    @cached_property
    def starts(self) -> Sequence["Result"]:
        """Every start as it stood before refinement, each with its own history."""
        return self.list_starts() if self.list_starts else [self]

    @property
    def centroids(self) -> Floats:
        return self.history[-1].centroids

    @cached_property
    def cluster(self) -> Ints:
        return self.history[-1].cluster

    @property
    def labels(self) -> Ints:
        return self.history[-1].labels

    @property
    def withinss(self) -> float:
        return self.history[-1].withinss

    @property
    def k(self) -> int:
        return len(self.centroids)

    @property
    def iter(self) -> int:
        return len(self.history) - 1

    @property
    def partition(self) -> Ints | None:
        return self.history[0].partition

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.labels, minlength=self.k)

    @cached_property
    def cluster_withinss(self) -> Floats:
        """Each cluster's own part of the SSE."""
        costs = row_costs(self.history[-1].points, self.centroids[None], self.labels[None])[0]
        return np.bincount(self.labels, costs, self.k).astype(float)

    @cached_property
    def explained(self) -> float:
        """The share of the rows' squared distance from their mean that the clusters account for."""
        # Measured from the first row, so that a constant column has exactly no spread.
        columns = self.history[-1].points.columns
        total = sum(len(column) * float((column - column[0]).var()) for column in columns)
        return 1 - self.withinss / total if total else 0.0

    def predict(self, rows: ArrayLike) -> Ints:
        """The nearest centroid of each new row. A DataFrame's columns are matched by name."""
        rows = in_order_of(self.history[-1].points.names, rows, "The rows")
        table, width = as_table(rows), self.centroids.shape[1]
        if np.ndim(rows) == 1 and len(table) == width:
            table = table.T  # one row, given flat
        if table.shape[1] != width:
            raise ValueError(f"The rows must have {width} columns, not {table.shape[1]}.")
        points = Points(table, reach=largest_value(self.centroids))
        return Step(points, self.centroids, "iteration").cluster

    def __repr__(self) -> str:
        ending = "converged" if self.converged else "not converged"
        centroids = np.array2string(self.centroids, precision=4, prefix=" " * 13, threshold=200)
        return (
            f"K-Means with K = {self.k} on {self.sizes.sum():,} rows\n"
            f"  withinss   {self.withinss:.8g}\n"
            f"  iter       {self.iter} ({ending})\n"
            f"  sizes      {', '.join(map(str, self.sizes))}\n"
            f"  centroids  {centroids}"
        )


def finish(step: Step, labels: Ints) -> Floats:
    """Store the labels and SSE of a run's last step, and return each row's share of that SSE."""
    costs: Floats = row_costs(step.points, step.centroids[None], labels[None])[0]
    step.known_labels, step.withinss = labels, float(costs.sum())
    return costs


def steps_along(points: Points, path: list[Floats], sample_size: int | None = None) -> list[Step]:
    """The steps of one Lloyd run: its start, then each iteration."""
    return [
        Step(points, centroids, "iteration" if number else "start", sample_size)
        for number, centroids in enumerate(path)
    ]
