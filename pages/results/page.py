"""Results: what the clusters are, and the user's rows with a cluster beside each."""

import streamlit as st

from kmeans_core.charts.result_tables import summary
from kmeans_core.charts.text import markdown_text
from pages.results import details, export, new_rows, overview
from pages.shared import controls, state

VIEWS = {
    "Clusters": overview.show,
    "Profiles": details.show_profiles,
    "Typical rows": details.show_rows,
    "Known labels": details.show_labels,
    "Export": export.show,
    "New rows": new_rows.show,
}

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    controls.k_control()
    controls.fit_options()

analysis = state.analysis()

with toolbar:
    st.caption(markdown_text(f"{analysis.table.name}: {summary(analysis)}"))
    export.main_download(analysis)

# Only the open tab runs, so the first view never waits for the others.
tabs = st.tabs(list(VIEWS), key="results_view", on_change="rerun")
for tab, show in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            show(analysis)
