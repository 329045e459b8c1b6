"""The view of Results that takes it away."""

import streamlit as st

from kmeans_core.analysis import Analysis
from kmeans_core.analysis.labelled import silhouette_notes
from kmeans_core.analysis.model import model_of
from kmeans_core.analysis.model_file import model_json
from kmeans_core.charts.text import markdown_text
from kmeans_core.exports.report import report_html
from kmeans_core.exports.script import python_script
from pages.results import downloads
from pages.shared import session


def show(analysis: Analysis) -> None:
    name = analysis.table.name
    rows, report, model = st.columns(3, border=True)
    with rows:
        _heading(
            "Your rows",
            "All of them, in order, with cluster, name, distance and silhouette.",
            *silhouette_notes(analysis),
        )
        downloads.row_buttons(analysis.table, downloads.labelled)
    with report:
        _heading("Report", "Charts, profiles, method and settings, in one file that opens offline.")
        downloads.button(
            "HTML report",
            downloads.file_name(name, "report.html"),
            lambda visit: report_html(visit.work.analysis()),
        )
    with model:
        _heading("Model", "Puts next month's file in these same named clusters, under New rows.")
        downloads.button(
            "JSON model",
            downloads.file_name(name, "model.json"),
            lambda visit: model_json(model_of(visit.work.analysis())),
        )

    work = session.work()
    # Points that were drawn by hand are in no file but the download.
    file = name if work.file else downloads.file_name(name, "clusters.csv")
    beside = "" if work.sample else f" Run it in the folder that holds {file}."
    _heading("In Python", f"The same clusters, wherever K-Means Lab is installed.{beside}")
    st.code(python_script(analysis, file, work.sample), wrap_lines=True)


def _heading(title: str, *sentences: str) -> None:
    st.subheader(title)
    st.caption(markdown_text(" ".join(sentences)))
