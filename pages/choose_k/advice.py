"""The visitor's sweep over K, the verdict on it, and picking a K from it."""

from collections.abc import Hashable

import streamlit as st

from kmeans_core import limits
from kmeans_core.analysis import Analysis
from kmeans_core.analysis.run import from_sweep
from kmeans_core.selection.sweep import Sweep, sweep_k
from kmeans_core.selection.verdict import Verdict
from pages.shared import state, ui

VERDICT_HEIGHT = 104  # pixels, held while the verdict is awaited so that the charts do not jump
BADGES = {"strong": "green", "moderate": "blue", "weak": "orange", "none": "gray"}


def range_control() -> None:
    for label, key, default in (("Try from", "k_from", 1), ("to", "k_to", 10)):
        st.session_state.setdefault(key, default)
        with ui.labelled(label):
            st.number_input(
                f"{label} K",
                1,
                limits.MAX_K,
                key=key,
                persist_state="session",
                label_visibility="collapsed",
                width=ui.NUMBER_WIDTH,
            )


def _ks() -> range:
    first, last = sorted([st.session_state["k_from"], st.session_state["k_to"]])
    return range(first, last + 1)


def sweep_key() -> Hashable:
    return state.prepared_key(), _ks(), tuple(state.settings().options.items())


def sweep() -> Sweep:
    ks, options = _ks(), state.settings().options

    def compute() -> Sweep:
        return sweep_k(state.prepared().points, ks, **options, progress=report)

    with ui.explained(), ui.progress() as report:
        return state.remember("sweep", sweep_key(), compute)


def analysis_from(sweep: Sweep) -> Analysis:
    """The current analysis, which is the sweep's own run wherever the sweep has that K."""
    settings = state.settings()
    if settings.k in sweep.results:
        state.use_analysis(from_sweep(state.table(), state.prepared(), settings, sweep, settings.k))
    return state.analysis()


def pick(k: int) -> None:
    state.change_settings(k=k)


def gather_evidence(sweep: Sweep) -> None:
    with st.container(border=True, height=VERDICT_HEIGHT):
        st.caption("Weighing the evidence…")
        with ui.progress() as report:
            sweep.evidence(report)


def show_verdict(sweep: Sweep) -> None:
    verdict = sweep.verdict
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="verdict"):
        with st.container(gap="xxsmall"):
            st.markdown(f"#### :{BADGES[verdict.strength]}[{verdict.headline}]")
            st.markdown(" ".join(verdict.reasons))
        with st.container(width="content", gap="xsmall"):
            _next_steps(verdict, sweep)


def _next_steps(verdict: Verdict, sweep: Sweep) -> None:
    if verdict.k in (1, state.settings().k):
        st.page_link(
            "pages/results/page.py", label="See the results", icon=":material/arrow_forward:"
        )
    else:
        st.button(f"Use K = {verdict.k}", type="primary", on_click=pick, args=[verdict.k])
    further = min(2 * sweep.ks[-1], limits.MAX_K)
    if verdict.may_be_higher and further > sweep.ks[-1]:
        st.button(f"Try up to {further}", on_click=_widen, args=[sweep.ks[0], further])


def _widen(first: int, last: int) -> None:
    st.session_state.update(k_from=first, k_to=last)
