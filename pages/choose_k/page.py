"""Choose K: the advice, and the curves and checks behind it."""

from pathlib import Path

import streamlit as st

from pages.choose_k import advice, sweeping, tabs
from pages.shared import controls, ui, watch_controls

VIEWS = {
    "Elbow and silhouette": tabs.show_curves,
    "More criteria": tabs.show_criteria,
    "Stability": tabs.show_stability,
    "How clusters split": tabs.show_splits,
}

st.html(Path(__file__).with_suffix(".css"))
with ui.rest_of_window():
    with st.container(horizontal=True, vertical_alignment="center"):
        watch_controls.data_choice()
        controls.k_control()
        sweeping.range_control()
        controls.fit_options()

    with st.container():
        sweep = sweeping.sweep()
        run = sweeping.current_run(sweep)
        advice.show(sweep)

    opened = st.tabs(list(VIEWS), key="choose_k_view", on_change="rerun", height="stretch")
    for tab, show in zip(opened, VIEWS.values(), strict=True):
        if tab.open:
            with tab:
                show(sweep, run)
