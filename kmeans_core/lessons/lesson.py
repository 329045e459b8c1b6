"""What a lesson is made of. A case is one prepared experiment, with what to notice in it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from kmeans_core.analysis.link import SampleLink, sample_link
from kmeans_core.analysis.viewing import Viewing

PENGUIN_COLUMNS = ("Bill length (mm)", "Flipper length (mm)")


@dataclass(frozen=True)
class Case:
    label: str
    notice: str


@dataclass(frozen=True)
class Play(Case):
    """A run in the player."""

    sample: str
    settings: dict[str, Any] = field(default_factory=dict)
    viewing: Viewing = field(default_factory=Viewing)
    seed: Callable[[], int] = lambda: 0
    # Or "playing"; "starts" for all of them side by side; or "asking": with the centroids in
    # place, and the outcome hidden until it is reached.
    opens: str = "paused"

    def link(self, k: int | None = None, viewing: Viewing | None = None) -> SampleLink:
        link = sample_link(
            self.sample, seed=self.seed(), **self.settings, **({"k": k} if k else {})
        )
        return replace(link, viewing=viewing or self.viewing)


@dataclass(frozen=True)
class Compare(Case):
    """Charts side by side. `comparisons.py` draws each kind."""


@dataclass(frozen=True)
class SeedingRace(Compare):
    sample: str


@dataclass(frozen=True)
class Units(Compare):
    in_metres: str | None  # one of PENGUIN_COLUMNS


@dataclass(frozen=True)
class KCurves(Compare):
    samples: tuple[str, ...]


@dataclass(frozen=True)
class Photo(Case):
    """A photograph beside its copy in K colours."""

    k: int


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str
    experiment: str
    cases: tuple[Case, ...]
    ks: tuple[int, ...] = ()  # what K can be changed to
