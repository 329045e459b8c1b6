"""Which run of an analysis is being watched, and from which side."""

from dataclasses import dataclass

from kmeans_core.analysis.settings import Settings
from kmeans_core.tables.prepare import Prepared


@dataclass(frozen=True)
class Viewing:
    """By default, the analysis's own run, seen whole or through its principal components."""

    start: int | None = None  # one of the starts instead, counted from 0
    placed: tuple[tuple[float, ...], ...] = ()  # or a run from these centroids, in prepared units
    columns: tuple[str, str] | None = None
    arrows: bool = False  # whether a projection shows the columns' directions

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
