"""Cluster one table for a range of K."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from kmeans_core.algorithm.arrays import Progress
from kmeans_core.algorithm.fit import kmeans
from kmeans_core.algorithm.result import Result
from kmeans_core.selection.silhouette import silhouettes_of


@dataclass(frozen=True)
class Verdict:
    k: int
    headline: str
    reasons: tuple[str, ...]


@dataclass
class Sweep:
    results: dict[int, Result]
    verdict: Verdict
    grown: frozenset[int] = frozenset()


def sweep_k(
    data: ArrayLike,
    ks: Iterable[int] = range(1, 11),
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Sweep:
    results = {k: kmeans(data, k, **options) for k in ks}
    several = [k for k in results if k > 1]
    means = [found.mean for found in silhouettes_of(data, [results[k].cluster for k in several])]
    k = several[means.index(max(means))]
    return Sweep(results, Verdict(k, f"K = {k} has the best silhouette.", ()))
