"""Watch K-Means run, half a step at a time."""

import streamlit as st

from pages.shared import controls
from pages.watch import toolbar, watching

watching.hear()
row = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
with row:
    controls.data_choice(label_visibility="collapsed", width=200)
    controls.k_control()
    controls.fit_options()

film = watching.film()

with row:
    toolbar.view_choice(film.state.data.columns)
    st.space("stretch")
    toolbar.take_away()

watching.show(film)
