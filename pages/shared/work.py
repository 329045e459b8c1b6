"""One table, and all that a visitor has chosen for it. Whatever follows from that is derived."""

import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from kmeans_core import limits
from kmeans_core.algorithm.result import Result
from kmeans_core.analysis.advice import KRange, sweep_over
from kmeans_core.analysis.link import SampleLink
from kmeans_core.analysis.names import Names
from kmeans_core.analysis.run import Analysis, runs_of, watched
from kmeans_core.analysis.settings import Settings
from kmeans_core.analysis.shares import usual_total
from kmeans_core.analysis.viewing import Viewing
from kmeans_core.arrays import Progress, quietly
from kmeans_core.selection.runs import Runs
from kmeans_core.selection.sweep import Sweep
from kmeans_core.tables.cells import kind_of
from kmeans_core.tables.options import ReadOptions
from kmeans_core.tables.preparation import Preparation
from kmeans_core.tables.prepare import Prepared, default_preparation, prepare
from kmeans_core.tables.table import Table

T = TypeVar("T")
REMEMBERED = 4  # results kept in each slot; of a large table, only the last


@dataclass(frozen=True)
class File:
    """An upload. Its bytes are kept, to read again with other options."""

    name: str
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass
class Memory:
    """Results that are slow to derive. Each slot keeps the few that were used last."""

    most: int = REMEMBERED
    slots: dict[str, dict[Hashable, Any]] = field(default_factory=dict)

    def remember(self, slot: str, key: Hashable, compute: Callable[[], T]) -> T:
        kept = self.slots.setdefault(slot, {})
        value: T | None = kept.pop(key, None)
        if value is None:
            for oldest in list(kept)[: max(len(kept) + 1 - self.most, 0)]:  # make room first
                kept.pop(oldest, None)
            value = compute()
        kept[key] = value
        return value


@dataclass(eq=False)
class Work:
    table: Table
    preparation: Preparation
    chosen: Settings
    sample: str | None = None  # a key of SAMPLES
    file: File | None = None
    original: "Work | None" = None  # of a drawing: the work as it was before the brush
    names: Names = field(default_factory=Names)
    k_range: KRange = field(default_factory=KRange)
    viewing: Viewing = field(default_factory=Viewing)
    share_of: tuple[str, ...] | None = None  # None leaves it to `usual_total`
    reports_names: bool = False  # whether the report names the rows

    def __post_init__(self) -> None:
        self.key = self.sample or secrets.token_hex(4)  # to pick it from a list by
        self.forget()

    def forget(self) -> None:
        self.memory = Memory(1 if self.table.frame.size > limits.LARGE_CELLS else REMEMBERED)

    # What the visitor can change.

    def prepare_with(self, **changes: Any) -> None:
        self.preparation = replace(self.preparation, scales=None, **changes)
        self.viewing = Viewing()
        if self.memory.most == 1:
            self.forget()

    def start_over_with(self, table: Table) -> None:
        """Its rows and columns are other things, so no choice about them still holds."""
        self.table, self.preparation = table, default_preparation(table)
        self.names, self.viewing, self.share_of = Names(), Viewing(), None
        self.forget()

    def set_aside(self, rows: Sequence[int]) -> None:
        self.prepare_with(set_aside=(*self.preparation.set_aside, *rows))

    def bring_back(self, rows: Sequence[int]) -> None:
        self.prepare_with(set_aside=tuple(sorted(set(self.preparation.set_aside) - set(rows))))

    def change(self, **settings: Any) -> None:
        """Any choice of K or settings also returns to the best run."""
        self.chosen = replace(self.chosen, **settings)
        self.view(start=None, placed=())

    def view(self, **changes: Any) -> None:
        self.viewing = replace(self.viewing, **changes)

    def try_ks(self, **ends: Any) -> None:
        self.k_range = replace(self.k_range, **ends)

    def rename(self, names: Sequence[str]) -> None:
        """Raises ValueError, and changes nothing, if the names won't do."""
        self.names.give(names, self.prepared().rows, self.analysis().result)

    # What follows. These raise ValueError where the choices leave nothing to cluster.

    @property
    def settings(self) -> Settings:
        if self.original is None:
            return self.chosen
        frame, features = self.table.frame, self.preparation.features
        distinct = self.memory.remember(
            "distinct", features, lambda: len(frame[list(features)].dropna().drop_duplicates())
        )
        return self.chosen.for_rows(distinct)

    @property
    def k(self) -> int:
        return self.settings.k or 1

    @property
    def width(self) -> int:
        """How many columns are clustered. A category becomes one for each of its values."""
        frame, features = self.table.frame, self.preparation.features

        def count() -> int:
            texts = [name for name in features if kind_of(frame[name]) == "category"]
            values = (min(frame[name].nunique(), limits.MAX_CATEGORIES) for name in texts)
            return len(features) - len(texts) + sum(values)

        return self.memory.remember("width", features, count)

    @property
    def runs_key(self) -> Hashable:
        return self.preparation, replace(self.chosen, k=None)

    @property
    def run_key(self) -> Hashable:
        return self.runs_key, self.k, self.viewing.start, self.viewing.placed

    def prepared(self) -> Prepared:
        table, preparation = self.table, self.preparation
        return self.memory.remember("prepared", preparation, lambda: prepare(table, preparation))

    def runs(self) -> Runs:
        return self.memory.remember(
            "runs", self.runs_key, lambda: runs_of(self.prepared(), self.chosen)
        )

    def analysis(self, progress: Progress = quietly) -> Analysis:
        """The one current run, which every page shows and every download holds."""

        def compute() -> Analysis:
            best = self.runs().result(self.k, progress)
            return watched(Analysis(self.table, self.prepared(), self.settings, best), self.viewing)

        found = self.memory.remember("analysis", self.run_key, compute)
        (usual,) = self.memory.remember("total", None, lambda: [usual_total(self.table)])
        share_of, names = (
            usual if self.share_of is None else self.share_of,
            self.names_of(found.result),
        )
        return replace(found, viewing=self.viewing, given_names=names, share_of=share_of)

    def sweep(self, progress: Progress = quietly) -> Sweep:
        key = self.runs_key, self.k_range
        return self.memory.remember(
            "sweep", key, lambda: sweep_over(self.runs(), self.k_range, progress)
        )

    def names_of(self, result: Result) -> tuple[str, ...]:
        return self.names.of(self.prepared().rows, result)

    def link(self) -> SampleLink | None:
        """What reproduces the current run for anyone; None if the data is the visitor's own."""
        if self.sample is None:
            return None
        return SampleLink(self.sample, self.preparation, self.chosen, self.viewing)
