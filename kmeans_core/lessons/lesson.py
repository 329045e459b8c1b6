"""What a lesson is made of. A case is one prepared experiment, with what to notice in it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import plotly.graph_objects as go

from kmeans_core.analysis.link import SampleLink, sample_link
from kmeans_core.analysis.run import analyse
from kmeans_core.analysis.viewing import Viewing
from kmeans_core.tables.samples import load_sample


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
class Panel:
    title: str
    finding: str  # in real numbers, from this very run
    figures: list[go.Figure]


@dataclass(frozen=True)
class Compare(Case):
    """Charts side by side."""

    panels: Callable[[], list[Panel]]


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


@cache
def unlucky_seed() -> int:
    """The first seed whose first random start misses one island, though another start does not.

    One missed island multiplies the SSE by about 7; two, by more than 10.
    """

    def is_unlucky(seed: int) -> bool:
        link = sample_link("islands", init="random", refine=False, seed=seed)
        result = analyse(load_sample("islands"), link.preparation, link.settings).result
        first = result.starts[0]
        return first.converged and 3 < first.withinss / result.withinss < 9

    return next(filter(is_unlucky, range(100)))
