"""Which run of an analysis is being watched, and from which side."""

from dataclasses import dataclass

from kmeans_core.algorithm.kmeans import lloyd
from kmeans_core.algorithm.result import Result
from kmeans_core.analysis.settings import Settings
from kmeans_core.arrays import Floats


@dataclass(frozen=True)
class Viewing:
    """By default, the analysis's own run, seen whole or through its principal components."""

    start: int | None = None  # one of the starts instead, counted from 0
    placed: tuple[tuple[float, ...], ...] = ()  # or a run from these centroids, in prepared units
    columns: tuple[str, str] | None = None
    arrows: bool = False  # whether a projection shows the columns' directions

    def other_run(self, best: Result, points: Floats, settings: Settings) -> Result | None:
        """The run that is watched in place of the best, if any is."""
        if self.placed:
            return lloyd(points, self.placed, settings.maxiter_when_placed)
        return None if self.start is None else best.starts[self.start]

    def check(self, columns: list[str], settings: Settings) -> None:
        """Raise ValueError unless this makes sense for these columns and settings."""
        if self.start is not None and not 0 <= self.start < settings.nstart:
            raise ValueError(f"The start to watch must be from 1 to {settings.nstart}.")
        if self.start is not None and self.placed:
            raise ValueError("Either a start or placed centroids can be watched, but not both.")
        k, width = settings.k or 0, len(columns)
        if self.placed and [len(centroid) for centroid in self.placed] != [width] * k:
            raise ValueError(f"There must be {k} placed centroids of {width} values each.")
        if self.columns and len(set(self.columns) & set(columns)) != 2:
            raise ValueError("The view needs two different columns from among the clustered ones.")
