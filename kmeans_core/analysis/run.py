"""Cluster a prepared table with frozen settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from kmeans_core import limits
from kmeans_core.algorithm.arrays import Floats, Progress, quietly
from kmeans_core.algorithm.checks import whole_number
from kmeans_core.algorithm.result import Result
from kmeans_core.algorithm.starts import Options
from kmeans_core.analysis.advice import KRange, sweep_over
from kmeans_core.analysis.names import checked_names
from kmeans_core.selection.runs import Runs
from kmeans_core.selection.separation import separation_of
from kmeans_core.selection.verdict import NO_GAP, Verdict
from kmeans_core.tables.prepare import Preparation, Prepared, prepare
from kmeans_core.tables.table import Table


@dataclass(frozen=True)
class Settings:
    k: int | None = 3  # None asks for the suggested K
    init: str = "kmpp"
    nstart: int = 10
    maxiter: int = 10
    refine: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value, least, most in (
            ("K", self.k, 1, limits.MAX_K),
            ("nstart", self.nstart, 1, limits.MAX_NSTART),
            ("maxiter", self.maxiter, 1, limits.MAX_MAXITER),
            ("seed", self.seed, 0, limits.MAX_SEED),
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

    def renamed(self, names: Sequence[str]) -> "Analysis":
        return replace(self, given_names=checked_names(names, self.result.k))


def analyse(
    table: Table, preparation: Preparation, settings: Settings, progress: Progress = quietly
) -> Analysis:
    prepared = prepare(table, preparation)
    runs, k, verdict = runs_of(prepared, settings), settings.k, None
    if k is None:
        verdict = sweep_over(runs, KRange(), progress).verdict
        k = verdict.k
    result = runs.result(k, progress)
    return Analysis(table, prepared, replace(settings, k=k), result, verdict=verdict)


def runs_of(prepared: Prepared, settings: Settings) -> Runs:
    return Runs(prepared.points, Options(**settings.options), copy=False)


def gap_notes(analysis: Analysis) -> list[str]:
    """One line, where the clusters are only a cut through the rows."""
    result = analysis.result
    has_no_gap = result.k > 1 and separation_of(analysis.prepared.points, result).strength == "none"
    return [NO_GAP] if has_no_gap else []
