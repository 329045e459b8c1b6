"""Download buttons. A file is built at the click, in memory, from the visit as it then is."""

import re
import threading
from collections.abc import Callable

import pandas as pd
import streamlit as st

from kmeans_core.analysis.labelled import labelled_rows
from kmeans_core.exports import spreadsheets
from kmeans_core.tables.table import Table
from pages.shared import session
from pages.shared.visit import Visit

Rows = tuple[pd.DataFrame, Table]  # with the table that they came from
LONGEST_WAIT = 10  # seconds, should the click itself get lost


def labelled(visit: Visit) -> Rows:
    return labelled_rows(visit.work.analysis()), visit.work.table


@st.fragment
def main_button(label: str, table_name: str, rows: Callable[[Visit], Rows]) -> None:
    """The click on this may also be what leaves a name's field, and so sends the name.

    The request for the file can overtake that. But the click reaches the page after the name, so
    the file waits for the click.
    """
    clicks = st.session_state.setdefault("download_clicks", threading.Semaphore(0))

    def build(visit: Visit) -> bytes:
        clicks.acquire(timeout=LONGEST_WAIT)
        return spreadsheets.csv_bytes(*rows(visit))

    name = file_name(table_name, "clusters.csv")
    session.download(
        label, name, build, on_click=clicks.release, type="primary", key="main_download"
    )


def row_buttons(
    table: Table, rows: Callable[[Visit], Rows], workbook: Callable[[Visit], bytes]
) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        name = file_name(table.name, "clusters")
        session.download("CSV", f"{name}.csv", lambda visit: spreadsheets.csv_bytes(*rows(visit)))
        try:
            spreadsheets.check_fits_xlsx(table)
        except ValueError as error:
            st.caption(str(error))
        else:
            session.download("Excel", f"{name}.xlsx", workbook)


def file_name(table_name: str, ending: str) -> str:
    stem = re.sub(r"\W+", "_", table_name.rsplit(".", 1)[0]).strip("_")[:80]
    return f"{stem or 'table'}-{ending}"
