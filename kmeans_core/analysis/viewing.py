"""Which run of an analysis is being watched, and from which side."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import limits
from kmeans_core.algorithm.fit import lloyd
from kmeans_core.algorithm.result import Result
from kmeans_core.analysis.run import Analysis, Settings
from kmeans_core.tables.prepare import Prepared


@dataclass(frozen=True)
class Viewing:
    """By default, the analysis's own run, seen whole or through its principal components."""

    start: int | None = None  # one of the starts instead, counted from 0
    placed: tuple[tuple[float, ...], ...] = ()  # or a run from these centroids, in prepared units
    columns: tuple[str, str] | None = None

    def check(self, prepared: Prepared, settings: Settings) -> None:
        """Raise ValueError unless this makes sense for these points and settings."""
        if self.start is not None and not 0 <= self.start < settings.nstart:
            raise ValueError(f"The start to watch must be from 1 to {settings.nstart}.")
        if self.start is not None and self.placed:
            raise ValueError("Either a start or placed centroids can be watched, but not both.")
        k, width = settings.k or 0, len(prepared.columns)
        if self.placed and [len(centroid) for centroid in self.placed] != [width] * k:
            raise ValueError(f"There must be {k} placed centroids of {width} values each.")
        if self.columns and len(set(self.columns) & set(prepared.columns)) != 2:
            raise ValueError("The view needs two different columns from among the clustered ones.")


def watched_run(analysis: Analysis, viewing: Viewing) -> Result:
    settings, best = analysis.settings, analysis.result
    if viewing.placed:
        # With refinement on, the best run goes on to convergence; to be fair, so does this one.
        maxiter = limits.MAX_MAXITER if settings.refine else settings.maxiter
        return lloyd(analysis.prepared.points, np.array(viewing.placed), maxiter)
    return best if viewing.start is None else best.starts[viewing.start]
