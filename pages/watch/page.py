"""Watch K-Means run, half a step at a time."""

import streamlit as st

from pages.shared import controls, watch_controls, watching

row = st.container(horizontal=True, vertical_alignment="center")
with row:
    watch_controls.data_choice()
    controls.k_control()
    controls.fit_options()

film = watching.film()

with row:
    watch_controls.view_choice(film.analysis.prepared.columns)
    st.space("stretch")
    watch_controls.take_away(film)

watching.show(film)
