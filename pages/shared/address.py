"""Keep the address bar in step with the page, so that copying it shares the run."""

from dataclasses import asdict

import streamlit as st

from kmeans_core.analysis.link import LessonLink, SampleLink, query_of, read_link
from kmeans_core.charts.text import markdown_text
from pages.shared import classroom, state, watching

# Streamlit adds a history entry whenever the query changes. Only a change of page deserves one,
# or the Back button would have to undo every click on K before it did anything.
ONE_ENTRY_A_PAGE = """<script>
history.pushState = (state, title, url) => {
  const isSamePage = new URL(url, location).pathname === location.pathname;
  History.prototype[isSamePage ? "replaceState" : "pushState"].call(history, state, title, url);
};
</script>"""


def read() -> None:
    """Only on arrival: later, the Back button must not replace an upload with a sample."""
    with st.container(key="unseen"):
        st.html(ONE_ENTRY_A_PAGE, unsafe_allow_javascript=True)
    if st.session_state.get("address_read"):
        return
    st.session_state["address_read"] = True
    try:
        link = read_link(st.query_params.to_dict())
        if isinstance(link, LessonLink):
            classroom.follow(link)
        else:
            _follow(link)
    except ValueError as error:
        st.toast(markdown_text(f"That link could not be used. {error}"), duration="infinite")


def _follow(link: SampleLink) -> None:
    state.use_sample(link.sample)
    state.set_preparation(link.preparation)
    state.change_settings(**asdict(link.settings))
    watching.set_viewing(link.viewing)


def write(page_title: str) -> None:
    link = classroom.link() if page_title == "Lessons" else watching.link()
    query = query_of(link) if link else {}
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
