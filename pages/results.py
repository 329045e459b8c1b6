"""Results: what the clusters are, and the user's rows with a cluster beside each."""

import streamlit as st

from kmeans_core.views.result_tables import summary
from kmeans_core.views.text import markdown_text
from pages.shared import (
    controls,
    results_details,
    results_export,
    results_new_rows,
    results_overview,
    state,
)

VIEWS = {
    "Clusters": results_overview.show,
    "Profiles": results_details.show_profiles,
    "Typical rows": results_details.show_rows,
    "Known labels": results_details.show_labels,
    "Export": results_export.show,
    "New rows": results_new_rows.show,
}

toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    controls.k_control()
    controls.fit_options()

analysis = state.analysis()

with toolbar:
    st.caption(markdown_text(f"{analysis.table.name}: {summary(analysis)}"))
    results_export.main_download(analysis)

# Only the open tab runs, so the first view never waits for the others.
tabs = st.tabs(list(VIEWS), key="results_view", on_change="rerun")
for tab, show in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            show(analysis)
