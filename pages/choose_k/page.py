"""Choose K: one verdict, and the curves and checks behind it."""

import streamlit as st

from pages.choose_k import advice, tabs
from pages.shared import controls, ui, watch_controls

VIEWS = {
    "Elbow and silhouette": tabs.show_curves,
    "More criteria": tabs.show_criteria,
    "Stability": tabs.show_stability,
    "How clusters split": tabs.show_splits,
}

with ui.rest_of_window():
    with st.container(horizontal=True, vertical_alignment="center"):
        watch_controls.data_choice()
        controls.k_control()
        advice.range_control()
        controls.fit_options()

    verdict_place = st.container()
    with verdict_place:
        sweep = advice.sweep()
        analysis = advice.analysis_from(sweep)
        if sweep.known_evidence:
            advice.show_verdict(sweep)

    opened = st.tabs(list(VIEWS), key="choose_k_view", on_change="rerun", height="stretch")
    for tab, show in zip(opened, VIEWS.values(), strict=True):
        if tab.open:
            with tab:
                show(sweep, analysis)

# The curves are on screen by now; the slower evidence follows.
if not sweep.known_evidence:
    with verdict_place:
        advice.gather_evidence(sweep)
    st.rerun()
