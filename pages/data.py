"""Data: bring a table, see how it was read, and choose what to cluster."""

from pathlib import Path

import streamlit as st

from pages.shared import data_choices, data_preview, data_source

st.html(Path(__file__).parent / "shared" / "data.css")
data_source.read_waiting_file()
data_source.pickers()
data_source.refusal()

table_side, choice_side = st.columns([5, 3], gap="medium")
with table_side:
    data_preview.heading()
    data_source.ambiguity()
    data_preview.rows()
    data_preview.notes()
with choice_side:
    data_choices.columns()
    data_choices.treatment()
    data_choices.next_step()
