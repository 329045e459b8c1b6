"""Cluster one table for a range of K, and keep every run with its history."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.algorithm.arrays import Floats, Progress, part_of, quietly
from kmeans_core.algorithm.checks import TooFewRowsError, as_table, whole_number
from kmeans_core.algorithm.distances import row_costs
from kmeans_core.algorithm.fit import fit, run_from
from kmeans_core.algorithm.points import Points
from kmeans_core.algorithm.refine import UNTIL_CONVERGED
from kmeans_core.algorithm.result import Result
from kmeans_core.algorithm.starts import Options
from kmeans_core.selection.evidence import Evidence, gather_evidence
from kmeans_core.selection.silhouette import Silhouettes, silhouettes_of
from kmeans_core.selection.verdict import Verdict, judge


@dataclass(eq=False, repr=False)
class Sweep:
    """The curves are ready at once. The evidence behind the verdict is gathered when asked for."""

    points: Points
    results: dict[int, Result]
    silhouettes: dict[int, Silhouettes]
    grown: frozenset[int]  # each K whose run was grown from the K before, as that did better
    known_evidence: Evidence | None = field(default=None, init=False)

    @property
    def ks(self) -> list[int]:
        return list(self.results)

    @property
    def withinss(self) -> Floats:
        return np.array([result.withinss for result in self.results.values()])

    @property
    def silhouette(self) -> Floats:
        """The mean silhouette for each K; NaN for K = 1."""
        return np.array([found.mean for found in self.silhouettes.values()])

    def evidence(self, progress: Progress | None = None) -> Evidence:
        if self.known_evidence is None:
            self.known_evidence = gather_evidence(
                self.points, list(self.results.values()), self.silhouette, progress or quietly
            )
        return self.known_evidence

    @property
    def verdict(self) -> Verdict:
        return judge(self.evidence())

    @property
    def suggested_k(self) -> int:
        """1 means that no clusters were found."""
        return self.verdict.k

    def __repr__(self) -> str:
        curves = zip(self.ks, self.withinss, self.silhouette, strict=True)
        lines = [f"{k:>3} {withinss:>12.6g} {mean:>11.3f}" for k, withinss, mean in curves]
        if not self.silhouettes[self.ks[-1]].exact:
            error = np.nanmax([0] + [found.error for found in self.silhouettes.values()])
            lines.append(f"Silhouettes are estimated from samples; standard error ≤ {error:.3f}.")
        return "\n".join(["  K     withinss  silhouette", *lines])


def sweep_k(
    data: ArrayLike,
    ks: Iterable[int] = range(1, 11),
    *,
    nstart: int = 10,
    maxiter: int = 10,
    init: str = "kmpp",
    refine: bool = True,
    seed: int | None = 0,
    progress: Progress | None = None,
) -> Sweep:
    """Run `kmeans` for each K, as far as there are distinct rows. The SSE never rises with K."""
    if not isinstance(ks, Iterable) or not (ks := sorted({whole_number(k, "K", 1) for k in ks})):
        raise ValueError("Give the values of K to try as a list or range, such as range(1, 11).")
    points, progress = Points(as_table(data)), progress or quietly
    options = Options(nstart, maxiter, init, refine, seed)
    results, grown = _fit_each(points, ks, options, part_of(progress, 0, 1, 0.7))
    labelings = [result.labels for result in results.values()]
    found = silhouettes_of(points.columns.T, labelings, progress=part_of(progress, 0.7, 1, 0.3))
    return Sweep(points, results, dict(zip(results, found, strict=True)), frozenset(grown))


def _fit_each(
    points: Points, ks: list[int], options: Options, progress: Progress
) -> tuple[dict[int, Result], list[int]]:
    results: dict[int, Result] = {}
    grown, last = [], None
    for done, k in enumerate(ks):
        try:
            result = fit(
                points, k, options, part_of(progress, done, len(ks), what=f"Trying K = {k}")
            )
        except TooFewRowsError:
            if not results:
                raise
            break
        if last and result.withinss > last.withinss:
            result = _grow(points, last, k, UNTIL_CONVERGED if options.refine else options.maxiter)
            grown.append(k)
        results[k] = last = result
    return results, grown


def _grow(points: Points, smaller: Result, k: int, maxiter: int) -> Result:
    """Add centroids to a run with fewer, at its worst-served rows. That cannot raise the SSE."""
    costs = row_costs(points, smaller.centroids[None], smaller.labels[None])[0]
    worst = points.rows(costs.argsort(kind="stable")[smaller.k - k :])
    return run_from(points, np.vstack([smaller.centroids, worst]), maxiter)
