"""The widgets above the player."""

from dataclasses import replace

import streamlit as st

from kmeans_core.charts.text import markdown_text
from kmeans_core.player.downloads import animation_html, iteration_csv
from kmeans_core.player.film import Film
from kmeans_core.tables.samples import SAMPLES
from pages.shared import state, watching

DRAWN_OVER = ""  # an edited sample's place among the samples' keys
LONGEST_NAME = 30


def data_choice() -> None:
    """A slip here must not cost anyone their upload, so with one loaded it only shows the name."""
    source, original = state.source(), watching.original()
    if not (original.source if original else source).sample:
        name = source.name[:LONGEST_NAME] + ("…" if len(source.name) > LONGEST_NAME else "")
        st.markdown(f":material/description: {markdown_text(name)}", width="content")
        return
    titles = {key: sample.title for key, sample in SAMPLES.items()}
    if not source.sample:
        titles = {DRAWN_OVER: source.name, **titles}
    # A quick second stroke can arrive with the picker's old value. Under one key, that would
    # look like a fresh choice of the sample, and wipe out the first stroke.
    picker = "watch_sample" if source.sample else "watch_drawing"
    st.session_state[picker] = source.sample or DRAWN_OVER
    st.selectbox(
        "Data",
        titles,
        format_func=titles.__getitem__,
        key=picker,
        on_change=lambda: state.use_sample(st.session_state[picker]),
        label_visibility="collapsed",
        width=180,
    )


def view_choice(columns: list[str]) -> None:
    if len(columns) <= 2:
        return
    shown = watching.viewing().columns
    st.session_state["watch_view"] = "Two columns" if shown else "Principal components"
    st.session_state["watch_x"], st.session_state["watch_y"] = shown or columns[:2]

    def store() -> None:
        x, y = (st.session_state.get(f"watch_{axis}", columns[0]) for axis in "xy")
        if x == y:  # one axis has taken the other's column, so they swap
            x, y = (shown or columns[:2])[::-1]
        chosen = (x, y) if st.session_state["watch_view"] == "Two columns" else None
        watching.set_viewing(replace(watching.viewing(), columns=chosen))

    with st.popover("View", icon=":material/visibility:"):
        st.radio("Axes", ["Principal components", "Two columns"], key="watch_view", on_change=store)
        st.selectbox("Across", columns, key="watch_x", on_change=store, disabled=not shown)
        st.selectbox("Up", columns, key="watch_y", on_change=store, disabled=not shown)


def take_away(film: Film) -> None:
    with st.popover("Share", icon=":material/ios_share:"), st.container(width=340):
        if watching.link():
            st.markdown(
                "**Copy the address bar** to give a class this very run: sample, settings and "
                "placed centroids. Uploaded or drawn data never goes in a link."
            )
        else:
            st.markdown(
                "**Uploaded or drawn data never goes in a link**, so the address bar does not "
                "share this run. The animation file does, and holds the points that it draws."
            )
        st.download_button(
            "Animation that plays offline (HTML)",
            lambda: animation_html(film),
            "kmeans-animation.html",
            "text/html",
            on_click="ignore",
            icon=":material/movie:",
            width="stretch",
        )
        st.download_button(
            "Iteration table (CSV)",
            lambda: iteration_csv(film),
            "kmeans-iterations.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/table:",
            width="stretch",
        )
