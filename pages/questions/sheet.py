"""Put a question, its solution or its practice on the page."""

from typing import Any

import streamlit as st

from kmeans_core.player.exercises.files import web_file


def show(**data: Any) -> None:
    component = st.components.v2.component(
        "kmeans_sheet",
        html='<div class="km-sheet"></div>',
        css=web_file("sheet.css"),
        js=web_file("practice.js"),
    )
    component(data=data)
