"""Where the data comes from: an upload or a sample."""

import io
from dataclasses import asdict, dataclass, replace

import streamlit as st

from kmeans_core.analysis import Settings
from kmeans_core.charts.text import markdown_text
from kmeans_core.tables.options import ReadOptions
from kmeans_core.tables.read import read_table
from kmeans_core.tables.samples import SAMPLES
from kmeans_core.tables.table import Table
from pages.shared import reading_options, state

NO_MEASUREMENTS = "It has no column of measurements."


@dataclass(frozen=True)
class Attempt:
    """A file on its way in. It replaces the current data only once it has been read."""

    name: str
    content: bytes
    options: ReadOptions
    problem: str | None = None
    table: Table | None = None  # read, but with nothing to cluster by default

    def read_again(self, options: ReadOptions) -> None:
        st.session_state["attempt"] = Attempt(self.name, self.content, options)


def pickers() -> None:
    upload_side, sample_side = st.columns([5, 3], gap="medium")
    key = f"upload_{st.session_state.get('uploads_cleared', 0)}"
    upload_side.file_uploader(
        "Upload a table: CSV, Excel, Parquet, SPSS, Stata, ARFF and more",
        key=key,
        on_change=_receive,
        args=[key],
    )
    st.session_state["data_sample"] = state.source().sample
    sample_side.selectbox(
        "Or pick a sample",
        SAMPLES,
        index=None,
        format_func=lambda key: SAMPLES[key].title,
        placeholder="Samples",
        key="data_sample",
        on_change=_use_sample,
    )


def _receive(key: str) -> None:
    if file := st.session_state[key]:
        st.session_state["attempt"] = Attempt(file.name, file.getvalue(), ReadOptions())


def _use_sample() -> None:
    if key := st.session_state["data_sample"]:
        state.use_sample(key)
        _forget_attempt()


def _forget_attempt() -> None:
    st.session_state.pop("attempt", None)
    # An uploader can be emptied only by giving it a new key.
    st.session_state["uploads_cleared"] = st.session_state.get("uploads_cleared", 0) + 1


def read_waiting_file() -> None:
    attempt: Attempt | None = st.session_state.get("attempt")
    with st.empty():  # always there, so that the rest of the page keeps its place
        if attempt and not attempt.problem:
            with st.spinner("Reading the file…"):
                _read(attempt)


def _read(attempt: Attempt) -> None:
    try:
        file = io.BytesIO(attempt.content)
        table = read_table(file, name=attempt.name, **asdict(attempt.options))
    except ValueError as error:
        st.session_state["attempt"] = replace(attempt, problem=str(error))
        return
    except Exception:
        _forget_attempt()  # or the page would fail again on every visit
        raise
    if table.features:
        _accept(table, attempt.content)
    else:
        st.session_state["attempt"] = replace(attempt, problem=NO_MEASUREMENTS, table=table)


def _accept(table: Table, content: bytes) -> None:
    before = state.table()
    same_file = content is state.source().content
    same_columns = (table.features, table.left_out) == (before.features, before.left_out)
    if state.source().sample:  # its K, or a lesson's single poor start, would not suit this file
        state.change_settings(**asdict(Settings()))
    state.use_table(table, content, state.preparation() if same_file and same_columns else None)
    st.session_state.pop("attempt", None)


def refusal() -> None:
    """Say why a file was not taken, and offer the options that may rescue it."""
    attempt: Attempt | None = st.session_state.get("attempt")
    with st.container():
        if not attempt or not attempt.problem:
            return
        sentence = f"“{attempt.name}” was not loaded. {attempt.problem} Your data is as it was."
        st.error(markdown_text(sentence))
        with st.container(horizontal=True):
            is_current = attempt.content is state.source().content
            table = attempt.table or (state.table() if is_current else None)
            reading_options.Menu(
                "Try other options", attempt.options, table, attempt.read_again
            ).show()
            if attempt.table:
                st.button("Open it anyway", on_click=_accept, args=(attempt.table, attempt.content))
            st.button("Dismiss", type="tertiary", on_click=_forget_attempt)


def current_file() -> Attempt | None:
    source = state.source()
    return Attempt(source.name, source.content, state.table().options) if source.content else None


def ambiguity() -> None:
    with st.container():
        if file := current_file():
            reading_options.ask(state.table(), state.preparation().features, file.read_again)
