"""The view of Results that puts a later file's rows in existing clusters."""

from dataclasses import asdict

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from kmeans_core import limits
from kmeans_core.analysis import Analysis
from kmeans_core.analysis.model import assign, model_of
from kmeans_core.analysis.model_file import read_model
from kmeans_core.charts import result_tables
from kmeans_core.charts.text import markdown_text
from kmeans_core.tables.options import ReadOptions
from kmeans_core.tables.read import read_table
from kmeans_core.tables.table import Table
from pages.results import export
from pages.shared import reading_options, ui


def show(analysis: Analysis) -> None:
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
        table = _read(upload)
        with st.spinner("Assigning rows…"):
            assignment = assign(model, table)

    sizes, notes = st.columns(2, gap="medium")
    with sizes:
        export.row_buttons(assignment.table, assignment.labelled_rows)
        st.dataframe(result_tables.size_table(assignment), hide_index=True)
    with notes:
        for note in assignment.notes:
            st.warning(markdown_text(note))
        for note in assignment.table.notes:
            st.caption(markdown_text(note))


def _read(upload: UploadedFile) -> Table:
    """Read the file, and offer the options for reading it otherwise, even if it is refused."""
    key = f"new_rows_options_{upload.file_id}"
    options, table = st.session_state.get(key, ReadOptions()), None

    def change(chosen: ReadOptions) -> None:
        st.session_state[key] = chosen

    try:
        table = read_table(upload, name=upload.name, **asdict(options))
    finally:
        with st.container(horizontal=True, vertical_alignment="center"):
            reading_options.Menu("Reading options", options, table, change).show()
            st.caption(markdown_text(str(table.reading if table else "")))
    reading_options.ask(table, (), change)
    return table
