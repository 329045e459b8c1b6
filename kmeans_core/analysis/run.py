"""Cluster a prepared table with frozen settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kmeans_core import limits
from kmeans_core.algorithm.arrays import Floats, Progress
from kmeans_core.algorithm.checks import whole_number
from kmeans_core.algorithm.fit import kmeans
from kmeans_core.algorithm.result import Result
from kmeans_core.analysis.names import checked_names
from kmeans_core.selection.sweep import Sweep, sweep_k
from kmeans_core.selection.verdict import Verdict
from kmeans_core.tables.prepare import Preparation, Prepared, prepare
from kmeans_core.tables.table import Table

LAST_KS = (10, 20, 40, limits.MAX_K)  # where a search for K ends, until one is far enough
NEAR_THE_END = 0.7


@dataclass(frozen=True)
class Settings:
    k: int | None = 3  # None asks for the suggested K
    init: str = "kmpp"
    nstart: int = 10
    maxiter: int = 10
    refine: bool = True
    seed: int = 0
    # Set when a sweep from this K upwards gave another run than `kmeans` alone would.
    swept_from: int | None = None

    def __post_init__(self) -> None:
        for name, value, least, most in (
            ("K", self.k, 1, limits.MAX_K),
            ("nstart", self.nstart, 1, limits.MAX_NSTART),
            ("maxiter", self.maxiter, 1, limits.MAX_MAXITER),
            ("seed", self.seed, 0, limits.MAX_SEED),
            ("The sweep's first K", self.swept_from, 1, self.k or 1),
        ):
            if value is not None and whole_number(value, name, least) > most:
                raise ValueError(f"{name} can be at most {most:,}, not {value:,}.")

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments for `kmeans` and `sweep_k`."""
        names = ("init", "nstart", "maxiter", "refine", "seed")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    prepared: Prepared
    settings: Settings
    result: Result
    given_names: tuple[str, ...] = ()
    verdict: Verdict | None = None  # only where K was suggested

    @property
    def names(self) -> tuple[str, ...]:
        return self.given_names or checked_names([""] * self.result.k, self.result.k)

    @property
    def centroids(self) -> Floats:
        """K × columns, in original units."""
        return self.prepared.to_original(self.result.centroids)

    @property
    def swept(self) -> range | None:
        """The sweep that reproduces the result, where `kmeans` alone does not."""
        first = self.settings.swept_from
        return None if first is None else range(first, self.result.k + 1)

    def renamed(self, names: Sequence[str]) -> "Analysis":
        return replace(self, given_names=checked_names(names, self.result.k))


def analyse(
    table: Table, preparation: Preparation, settings: Settings, progress: Progress | None = None
) -> Analysis:
    return analyse_prepared(table, prepare(table, preparation), settings, progress)


def analyse_prepared(
    table: Table, prepared: Prepared, settings: Settings, progress: Progress | None = None
) -> Analysis:
    options = {**settings.options, "progress": progress}
    if settings.k is None:
        sweep = _wide_enough_sweep(prepared, settings, progress)
        chosen = from_sweep(table, prepared, settings, sweep, sweep.verdict.k)
        return replace(chosen, verdict=sweep.verdict)
    if settings.swept_from is not None:
        sweep = sweep_k(prepared.points, range(settings.swept_from, settings.k + 1), **options)
        return from_sweep(table, prepared, settings, sweep, settings.k)
    return Analysis(table, prepared, settings, kmeans(prepared.points, settings.k, **options))


def _wide_enough_sweep(prepared: Prepared, settings: Settings, progress: Progress | None) -> Sweep:
    """Try more K for as long as the verdict says that the range may end too soon."""
    for last in LAST_KS:
        sweep = sweep_k(prepared.points, range(1, last + 1), progress=progress, **settings.options)
        sweep.evidence(progress)
        # Skewed data gains on noise at any K, so the best runs must also lie near the end.
        best = sweep.ks[int(np.nan_to_num(sweep.silhouette, nan=-1).argmax())]
        if not sweep.verdict.may_be_higher or max(best, sweep.verdict.k) < NEAR_THE_END * last:
            break
    return sweep


def from_sweep(
    table: Table, prepared: Prepared, settings: Settings, sweep: Sweep, k: int
) -> Analysis:
    """Make one of a sweep's runs the analysis, with no refit."""
    if k not in sweep.results:
        raise ValueError(f"There are too few distinct rows for {k} clusters.")
    first = min(sweep.results) if k in sweep.grown else None
    return Analysis(table, prepared, replace(settings, k=k, swept_from=first), sweep.results[k])
