"""The views of Results that take it away: downloads, and assigning a later file.

A download is built only when its button is clicked, in memory.
"""

import re
import time
from collections.abc import Callable

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from kmeans_core import limits
from kmeans_core.analysis import Analysis
from kmeans_core.analysis.labelled import labelled_rows, silhouette_notes
from kmeans_core.analysis.model import assign, model_of
from kmeans_core.analysis.model_file import model_json, read_model
from kmeans_core.tables.options import DECIMALS
from kmeans_core.tables.read import read_table
from kmeans_core.tables.table import Table
from kmeans_core.views import result_tables, spreadsheets
from kmeans_core.views.report import report_html
from kmeans_core.views.script import python_script
from kmeans_core.views.text import markdown_text
from pages.shared import results_overview, state, ui

Rows = Callable[[], pd.DataFrame]

NAME_ON_ITS_WAY = 0.25  # seconds for a name to arrive that the same click has just sent


def main_download(analysis: Analysis) -> None:
    names = results_overview.latest_names(analysis)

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
        _row_buttons(table, lambda: labelled_rows(analysis))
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


def show_new_rows(analysis: Analysis) -> None:
    st.caption("Put the rows of another file in existing clusters, which stay as they are.")
    left, right = st.columns(2, gap="medium")
    upload = left.file_uploader("The file with new rows")
    saved = right.file_uploader(
        "A saved model (without one, the clusters on this page are used)",
        type="json",
        max_upload_size=limits.MAX_MODEL_BYTES // 2**20,
    )
    with ui.explained():
        model = read_model(saved.getvalue()) if saved else model_of(analysis)
        if not upload:
            return
        with st.spinner("Assigning rows…"):
            assignment = assign(model, _read_new_rows(upload))

    sizes, notes = st.columns(2, gap="medium")
    with sizes:
        _row_buttons(assignment.table, assignment.labelled_rows)
        st.dataframe(result_tables.size_table(assignment), hide_index=True)
    with notes:
        for note in assignment.notes:
            st.warning(markdown_text(note))
        for note in assignment.table.notes:
            st.caption(markdown_text(note))


def _read_new_rows(upload: UploadedFile) -> Table:
    """Read the file, and offer whatever choice it leaves open."""
    sheet_key, decimal_key = f"new_sheet_{upload.file_id}", f"new_decimal_{upload.file_id}"
    sheet, decimal = st.session_state.get(sheet_key), st.session_state.get(decimal_key)
    table = read_table(upload, name=upload.name, sheet=sheet, decimal=decimal)
    reading = table.reading
    if reading and len(reading.sheets) > 1:
        st.session_state[sheet_key] = reading.sheet
        st.selectbox("Sheet", reading.sheets, key=sheet_key, width=260)
    if reading and (reading.ambiguous or decimal):
        st.session_state[decimal_key] = reading.decimal
        st.radio(
            "Decimal mark", DECIMALS, format_func=DECIMALS.get, key=decimal_key, horizontal=True
        )
    return table


def _heading(title: str, *sentences: str) -> None:
    st.subheader(title)
    st.caption(markdown_text(" ".join(sentences)))


def _row_buttons(table: Table, rows: Rows) -> None:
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
