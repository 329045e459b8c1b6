"""Small pieces that every page uses: the frame, charts, progress and explanations."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kmeans_core.algorithm.arrays import Progress
from kmeans_core.charts import text, theme

ICON = str(Path(__file__).with_name("icon.svg"))
STYLE = Path(__file__).with_name("style.css")
NUMBER_WIDTH = 130  # pixels: any narrower, and Streamlit drops the − and + buttons
PATIENCE = 0.3  # seconds before a progress bar is worth its flicker, and between its updates


def frame() -> None:
    st.logo(ICON)
    st.html(STYLE)


def chart(figure: go.Figure, key: str, **options: Any) -> Any:
    return st.plotly_chart(figure, key=key, config=theme.CONFIG, **options)


def rest_of_window() -> DeltaGenerator:
    """A container for a whole page, whose charts of height="stretch" then fill the window."""
    return st.container(key="rest_of_window")


@contextmanager
def labelled(label: str) -> Iterator[None]:
    """Put a label beside a control instead of above it, to save a row."""
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.markdown(label, width="content")
        yield


@contextmanager
def explained() -> Iterator[None]:
    """Turn a ValueError into its sentence, and end the page there."""
    try:
        yield
    except ValueError as error:
        st.error(text.markdown_text(str(error)))
        st.stop()


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar that appears once work turns out to be slow.

    Updating it is also what lets Streamlit stop work that a newer click has made pointless.
    """
    place = st.empty()
    last_shown = time.monotonic()

    def report(share_done: float, what: str) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown > PATIENCE:
            place.progress(min(share_done, 1.0), text.markdown_text(f"{what}…"))
            last_shown = time.monotonic()

    try:
        yield report
    finally:
        place.empty()


def apologise(error: Exception) -> bool:
    """For a fault of our own. Streamlit has already logged the traceback."""
    if isinstance(error, MemoryError):
        st.error("This needs more memory than the computer has. Try fewer rows or columns.")
    else:
        st.error("K-Means Lab could not finish this page. Your data is still loaded.")
    return True
