"""The Watch page's own state: which run is on show, and what the brush has done to the data."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from kmeans_core.analysis.link import SampleLink
from kmeans_core.analysis.viewing import Viewing
from kmeans_core.player.actions import STROKES, Action, viewing_after
from kmeans_core.player.brush import brushed, why_no_brush
from kmeans_core.player.film import Film, film_of
from kmeans_core.tables.prepare import Preparation
from kmeans_core.tables.table import Table
from pages.shared import player, state, ui


@dataclass(frozen=True)
class Original:
    """The data as it was before the brush."""

    source: state.Source
    table: Table
    preparation: Preparation
    k: int


def viewing() -> Viewing:
    """A choice of run lasts until the settings change, and one of columns until the data does."""
    chosen: Viewing = st.session_state.get("viewing", Viewing())
    prepared_key, analysis_key = st.session_state.get("viewing_of", (None, None))
    if analysis_key == state.analysis_key():
        return chosen
    return Viewing(columns=chosen.columns if prepared_key == state.prepared_key() else None)


def set_viewing(chosen: Viewing) -> None:
    st.session_state["viewing"] = chosen
    st.session_state["viewing_of"] = (state.prepared_key(), state.analysis_key())


def link() -> SampleLink | None:
    """What reproduces the present run for anyone; None if the data is the visitor's own."""
    sample = state.source().sample
    return SampleLink(sample, state.preparation(), state.settings(), viewing()) if sample else None


def film() -> Film:
    analysis, shared, chosen = state.analysis(), link(), viewing()
    with ui.explained(), st.spinner("Following the run…"):
        if shared and not analysis.given_names and not chosen.placed:
            return player.sample_film(shared, analysis)
        key = (state.analysis_key(), analysis.table.name, analysis.names, chosen)
        return state.remember("film", key, lambda: film_of(analysis, chosen))


def original() -> Original | None:
    digest, found = st.session_state.get("before_brush", (None, None))
    if digest != state.table().digest:
        st.session_state.pop("before_brush", None)  # so that a replaced upload is let go
        return None
    kept: Original = found
    return kept


def show(film: Film) -> None:
    no_brush = why_no_brush(state.table(), state.prepared())
    allowed = ["place", "start", *(() if no_brush else STROKES)]
    if original():
        allowed.append("restore")
    player.show(
        film,
        "watch",
        allowed,
        lambda actions: _act(actions, film),
        opens="playing",
        no_brush=no_brush,
    )


def _act(actions: list[Action], film: Film) -> None:
    if strokes := [action for action in actions if action.kind in STROKES]:
        _brush(strokes, film.run.k)
    for action in actions:
        if action.kind == "restore":
            _restore()
        elif action.kind not in STROKES:
            chosen = viewing_after(action, film)
            if chosen.placed and len(chosen.placed) != state.settings().k:
                state.change_settings(k=len(chosen.placed))
            set_viewing(chosen)


def _brush(strokes: list[Action], k: int) -> None:
    before = original() or Original(state.source(), state.table(), state.preparation(), k)
    prepared, placed = state.prepared(), viewing().placed
    table = brushed(state.table(), prepared, strokes)
    if table is state.table():
        return
    state.use_table(table, preparation=prepared.preparation)
    st.session_state["before_brush"] = (table.digest, before)
    # A first dab may hold fewer points than clusters: K gives way, and returns as points come.
    had, has = (len(np.unique(one.points, axis=0)) for one in (prepared, state.prepared()))
    fitting = min(max(k, before.k) if k == had else k, has)
    if fitting != k:
        state.change_settings(k=fitting)
    elif placed:  # they stay where they were put, though the scaling has shifted under them
        moved = state.prepared().to_points(prepared.to_original(np.array(placed)))
        set_viewing(replace(viewing(), placed=tuple(map(tuple, moved.tolist()))))


def _restore() -> None:
    if before := original():
        if before.source.sample:
            state.use_sample(before.source.sample)
            state.set_preparation(before.preparation)
        else:
            state.use_table(before.table, before.source.content, before.preparation)
        state.change_settings(k=before.k)
