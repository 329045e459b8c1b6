"""K-Means Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.shared import address, player, server, ui


def main() -> None:
    st.set_page_config("K-Means Lab", page_icon=ui.ICON, layout="wide")
    page = st.navigation(
        [
            st.Page("pages/watch.py", title="Watch", default=True),
            st.Page("pages/data.py", title="Data"),
            st.Page("pages/choose_k.py", title="Choose K"),
            st.Page("pages/results.py", title="Results"),
            st.Page("pages/lessons.py", title="Lessons"),
        ],
        position="top",
    )
    ui.frame()
    address.read()
    address.write(page.title)  # here too, as a page may stop early
    page.run()
    address.write(page.title)


# Given a script instead of an App, a cold server would answer a deep link without this navigation.
app = st.App(main, routes=player.ROUTES, lifespan=server.lifespan, on_script_error=ui.apologise)
