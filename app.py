"""K-Means Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.shared import address, player, server, ui


def main() -> None:
    st.set_page_config("K-Means Lab", page_icon=ui.ICON, layout="wide")
    page = st.navigation(
        [
            st.Page("pages/watch/page.py", title="Watch", url_path="watch", default=True),
            st.Page("pages/data/page.py", title="Data", url_path="data"),
            st.Page("pages/choose_k/page.py", title="Choose K", url_path="choose_k"),
            st.Page("pages/results/page.py", title="Results", url_path="results"),
            st.Page("pages/lessons/page.py", title="Lessons", url_path="lessons"),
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
