"""The controls for K and for how K-Means runs. They show and change the one shared Settings."""

from typing import Any

import streamlit as st

from kmeans_core import limits
from pages.shared import state, ui

INITS = {
    "kmpp": "k-means++",
    "random": "Random rows",
    "farthest": "Farthest first",
    "partition": "Random partition",
}


def k_control() -> None:
    with ui.labelled("**K**"):
        st.number_input(
            "K", 1, limits.MAX_K, label_visibility="collapsed", width=ui.NUMBER_WIDTH, **_bound("k")
        )


def fit_options() -> None:
    with st.popover("Run settings", icon=":material/tune:"):
        st.selectbox(
            "Starting centroids (init)", INITS, format_func=INITS.__getitem__, **_bound("init")
        )
        st.number_input("Starts (nstart)", 1, limits.MAX_NSTART, **_bound("nstart"))
        st.number_input("Most iterations (maxiter)", 1, limits.MAX_MAXITER, **_bound("maxiter"))
        st.number_input("Seed", 0, limits.MAX_SEED, **_bound("seed"))
        st.toggle(
            "Refine the best start",
            help="Carry it on to convergence, and move centroids to where they do more good.",
            **_bound("refine"),
        )


def _bound(setting: str) -> dict[str, Any]:
    """Widget arguments that tie it to a setting, which a link or another page may also change."""
    key = f"setting_{setting}"
    st.session_state[key] = getattr(state.settings(), setting)

    def store() -> None:
        state.change_settings(**{setting: st.session_state[key]})

    return {"key": key, "on_change": store}
