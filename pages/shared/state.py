"""One visitor's data, settings and results, which all pages share.

Everything lives in the visitor's own session, so no one sees another's data.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from kmeans_core import limits
from kmeans_core.analysis import Analysis, Settings
from kmeans_core.analysis.advice import KRange
from kmeans_core.analysis.names import checked_names
from kmeans_core.analysis.run import runs_of
from kmeans_core.selection.runs import Runs
from kmeans_core.tables.prepare import Preparation, Prepared, default_preparation, prepare
from kmeans_core.tables.samples import FIRST_SAMPLE, SAMPLES, load_sample
from kmeans_core.tables.table import Table
from pages.shared import ui

T = TypeVar("T")
REMEMBERED = 6  # results kept in each slot; of a large table, only the last


@dataclass(frozen=True)
class Source:
    name: str
    sample: str | None = None  # a key of SAMPLES
    content: bytes | None = None  # an upload's bytes, to read again with other options


@dataclass
class Visit:
    source: Source
    table: Table
    preparation: Preparation
    settings: Settings
    k_range: KRange = field(default_factory=KRange)
    names: dict[Hashable, tuple[str, ...]] = field(default_factory=dict)  # by analysis key
    memory: dict[str, dict[Hashable, Any]] = field(default_factory=dict)


def _visit() -> Visit:
    if "visit" not in st.session_state:
        use_sample(FIRST_SAMPLE)
    visit: Visit = st.session_state["visit"]
    return visit


def _begin(source: Source, table: Table, preparation: Preparation, **changes: Any) -> None:
    """Start afresh on new data, keeping how the visitor likes K-Means to run."""
    before = st.session_state["visit"].settings if "visit" in st.session_state else Settings()
    after = replace(before, **changes)
    st.session_state["visit"] = Visit(source, table, preparation, after)


def use_sample(key: str) -> None:
    table, sample = load_sample(key), SAMPLES[key]
    _begin(Source(table.name, sample=key), table, sample.preparation, k=sample.k)


def use_table(
    table: Table, content: bytes | None = None, preparation: Preparation | None = None
) -> None:
    _begin(Source(table.name, content=content), table, preparation or default_preparation(table))


def source() -> Source:
    return _visit().source


def table() -> Table:
    return _visit().table


def preparation() -> Preparation:
    return _visit().preparation


def set_preparation(preparation: Preparation) -> None:
    _visit().preparation = preparation


def k_range() -> KRange:
    return _visit().k_range


def set_k_range(ks: KRange) -> None:
    _visit().k_range = ks


def settings() -> Settings:
    return _visit().settings


def change_settings(**changes: Any) -> None:
    _visit().settings = replace(settings(), **changes)


def prepared_key() -> Hashable:
    return table().digest, preparation()


def runs_key() -> Hashable:
    return prepared_key(), replace(settings(), k=None)


def analysis_key() -> Hashable:
    return prepared_key(), settings()


def remember(slot: str, key: Hashable, compute: Callable[[], T]) -> T:
    """Compute a value once. Each slot keeps the few that were used last."""
    kept = _visit().memory.setdefault(slot, {})
    value: T = kept.pop(key) if key in kept else compute()
    kept[key] = value
    for oldest in list(kept)[: -1 if table().frame.size > limits.LARGE_CELLS else -REMEMBERED]:
        kept.pop(oldest, None)
    return value


def prepared() -> Prepared:
    """The points to cluster. Raises ValueError where the preparation leaves none."""
    data, choices = table(), preparation()
    return remember("prepared", (data.digest, choices), lambda: prepare(data, choices))


def runs() -> Runs:
    return remember("runs", runs_key(), lambda: runs_of(prepared(), settings()))


def analysis() -> Analysis:
    """The current analysis. Where there can be none, the page says why and stops."""
    with ui.explained(), ui.progress() as report:
        result = runs().result(settings().k or 1, report)
    return Analysis(table(), prepared(), settings(), result, _visit().names.get(analysis_key(), ()))


def set_names(names: Sequence[str]) -> None:
    """Name the current clusters. Raises ValueError, and changes nothing, if the names won't do."""
    k = settings().k or len(names)
    _visit().names[analysis_key()] = checked_names(names, k)
