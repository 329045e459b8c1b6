"""Choose K: the advice, and the curves and checks behind it."""

from pathlib import Path

import streamlit as st

from pages.choose_k import advice, sweeping, tabs
from pages.shared import binding, controls, ui

VIEWS = {
    "Elbow and silhouette": tabs.show_curves,
    "More criteria": tabs.show_criteria,
    "Stability": tabs.show_stability,
    "How clusters split": tabs.show_splits,
}

st.html(Path(__file__).with_suffix(".css"))
sweeping.pick_by_clicking()
with ui.rest_of_window():
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        controls.data_choice(label_visibility="collapsed", width=200)
        controls.k_control()
        sweeping.range_control()
        controls.fit_options()

    with st.container():
        sweep = sweeping.sweep()
        run = sweeping.current_run(sweep)
        advice.show(sweep)

    name, tab = binding.tabs("choose_k", list(VIEWS), height="stretch")
    with tab:
        VIEWS[name](sweep, run)
