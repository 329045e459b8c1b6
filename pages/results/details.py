"""The views of Results that explain the clusters: profiles, example rows and known labels."""

import pandas as pd
import streamlit as st

from kmeans_core.analysis import Analysis
from kmeans_core.analysis.agreement import agreement_with, label_columns
from kmeans_core.analysis.rows import examples_of
from kmeans_core.analysis.wording import describe
from kmeans_core.charts import result_charts, result_tables
from kmeans_core.charts.text import markdown_text
from pages.results import overview
from pages.shared import session, ui


def show_profiles(analysis: Analysis) -> None:
    profiles = overview.profiles(analysis)
    means, ranks = st.columns([7, 3], gap="medium")
    with means:
        st.subheader("Each cluster beside the whole")
        heat_map = result_charts.heat_map(profiles, analysis.names)
        ui.chart(heat_map, "results_heat_map")
        st.caption(result_tables.profile_caption(analysis, profiles))
    with ranks:
        st.subheader("What separates them")
        ui.chart(result_charts.ranking(profiles), "results_ranking")
        st.caption(result_tables.RANKING_CAPTION)
    st.subheader("All the figures")
    _figures(result_tables.profile_table(profiles, analysis.names))


def show_rows(analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.selectbox("Cluster", analysis.names, label_visibility="collapsed", width=260)
        cluster = analysis.names.index(name)
        st.caption(markdown_text(describe(overview.profiles(analysis), cluster)))
    typical, borderline = session.work().memory.remember(
        "examples",
        (overview.named_key(analysis), cluster),
        lambda: result_tables.example_tables(analysis, examples_of(analysis, cluster)),
    )
    st.markdown("**Typical**: nearest to the centroid")
    st.dataframe(typical, hide_index=True, row_height=30)
    if len(borderline):
        st.markdown("**Borderline**: nearly as close to another centroid")
        st.dataframe(borderline, hide_index=True, row_height=30)


def show_labels(analysis: Analysis) -> None:
    columns = session.work().memory.remember(
        "label columns", session.work().run_key, lambda: label_columns(analysis)
    )
    if not columns:
        st.info(
            "Where a table has a column of known groups, such as species, leave it out on the Data "
            "page and compare it with the clusters here. This table has no such column."
        )
        return
    column = st.selectbox("Compare the clusters with", columns, width=320)
    agreement = session.work().memory.remember(
        "agreement", (session.work().run_key, column), lambda: agreement_with(analysis, column)
    )
    st.markdown(markdown_text(agreement.summary))
    _figures(result_tables.cross_table(agreement, analysis.names))


def _figures(table: pd.DataFrame) -> None:
    """A table with labels in its first column, which stays in view."""
    layout = {name: st.column_config.Column(alignment="right") for name in table.columns}
    layout[table.columns[0]] = st.column_config.Column(pinned=True)
    st.dataframe(table, hide_index=True, column_config=layout, width="content")
