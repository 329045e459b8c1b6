"""The view of Results that takes it away.

A download is built only when its button is clicked, in memory.
"""

import re
import time
from collections.abc import Callable

import pandas as pd
import streamlit as st

from kmeans_core.analysis import Analysis
from kmeans_core.analysis.labelled import labelled_rows, silhouette_notes
from kmeans_core.analysis.model import model_of
from kmeans_core.analysis.model_file import model_json
from kmeans_core.charts.text import markdown_text
from kmeans_core.exports import spreadsheets
from kmeans_core.exports.report import report_html
from kmeans_core.exports.script import python_script
from kmeans_core.tables.table import Table
from pages.results import overview
from pages.shared import state

Rows = Callable[[], pd.DataFrame]

NAME_ON_ITS_WAY = 0.25  # seconds for a name to arrive that the same click has just sent


def main_download(analysis: Analysis) -> None:
    names = overview.latest_names(analysis)

    def rows() -> pd.DataFrame:
        time.sleep(NAME_ON_ITS_WAY)
        return labelled_rows(analysis.renamed(names))

    _csv_button("Download labelled rows", analysis.table, rows, primary=True)


def show(analysis: Analysis) -> None:
    table = analysis.table
    rows, report, model = st.columns(3, border=True)
    with rows:
        _heading(
            "Your rows",
            "All of them, in order, with cluster, name, distance and silhouette.",
            *silhouette_notes(analysis),
        )
        row_buttons(table, lambda: labelled_rows(analysis))
    with report:
        _heading("Report", "Charts, profiles, method and settings, in one file that opens offline.")
        _button("HTML report", _file_name(table, "report.html"), lambda: report_html(analysis))
    with model:
        _heading("Model", "Puts next month's file in these same named clusters, under New rows.")
        _button(
            "JSON model", _file_name(table, "model.json"), lambda: model_json(model_of(analysis))
        )

    source = state.source()
    # Points that were drawn by hand are in no file but the download.
    file = source.name if source.content else _file_name(table, "clusters.csv")
    beside = "" if source.sample else f" Run it in the folder that holds {file}."
    _heading("In Python", f"The same clusters, wherever K-Means Lab is installed.{beside}")
    st.code(python_script(analysis, file, source.sample), wrap_lines=True)


def _heading(title: str, *sentences: str) -> None:
    st.subheader(title)
    st.caption(markdown_text(" ".join(sentences)))


def row_buttons(table: Table, rows: Rows) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _csv_button("CSV", table, rows)
        try:
            spreadsheets.check_fits_xlsx(table)
        except ValueError as error:
            st.caption(str(error))
        else:
            name = _file_name(table, "clusters.xlsx")
            _button("Excel", name, lambda: spreadsheets.xlsx_bytes(rows(), table))


def _csv_button(label: str, table: Table, rows: Rows, primary: bool = False) -> None:
    name = _file_name(table, "clusters.csv")
    _button(label, name, lambda: spreadsheets.csv_bytes(rows(), table), primary)


def _button(label: str, name: str, build: Callable[[], bytes], primary: bool = False) -> None:
    st.download_button(
        label,
        build,
        name,
        on_click="ignore",
        icon=":material/download:",
        type="primary" if primary else "secondary",
    )


def _file_name(table: Table, ending: str) -> str:
    stem = re.sub(r"\W+", "_", table.name.rsplit(".", 1)[0]).strip("_")[:80]
    return f"{stem or 'table'}-{ending}"
