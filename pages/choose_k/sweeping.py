"""The visitor's range of K, the sweep over it, and picking a K from it."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from kmeans_core import limits
from kmeans_core.algorithm.result import Result
from kmeans_core.analysis.advice import sweep_over
from kmeans_core.analysis.names import checked_names
from kmeans_core.selection.sweep import Sweep
from pages.shared import state, ui


def range_control() -> None:
    for label, end in (("Try from", "first"), ("to", "last")):
        key = f"k_{end}"
        st.session_state[key] = getattr(state.k_range(), end)
        with ui.labelled(label):
            st.number_input(
                f"{label} K",
                1,
                limits.MAX_K,
                value=None if end == "last" else "min",
                placeholder="Automatic",
                key=key,
                on_change=lambda end=end, key=key: state.set_k_range(
                    replace(state.k_range(), **{end: st.session_state[key]})
                ),
                label_visibility="collapsed",
                width=ui.NUMBER_WIDTH + 35 * (end == "last"),
            )


def sweep_key() -> Hashable:
    return state.runs_key(), state.k_range()


def sweep() -> Sweep:
    """The sweep that the advice rests on: of a very large table, the one on its sample."""
    with ui.explained(), ui.progress() as report:
        whole = state.remember(
            "sweep", sweep_key(), lambda: sweep_over(state.runs(), state.k_range(), report)
        )
    return whole.sample or whole


def current_run(sweep: Sweep) -> Result:
    """The run for the current K, on the sweep's own rows."""
    with ui.explained(), ui.progress() as report:
        return sweep.runs.result(state.settings().k or 1, report)


def names(sweep: Sweep) -> tuple[str, ...]:
    """A run on a sample numbers its clusters in its own way, so the user's names do not fit."""
    k = current_run(sweep).k
    return state.analysis().names if sweep.runs is state.runs() else checked_names([""] * k, k)


def pick(k: int) -> None:
    state.change_settings(k=k)
