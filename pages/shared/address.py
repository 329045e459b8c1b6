"""Keep the address bar in step with the page, so that copying it shares the run."""

import streamlit as st

from kmeans_core.analysis.link import LessonLink, query_of, read_link
from kmeans_core.lessons import catalogue
from kmeans_core.player.exercises import typed
from pages.shared import session


def follow() -> None:
    """Open what the address names. One that names nothing leaves the visit as it is."""
    visit, query = session.visit(), st.query_params.to_dict()
    try:
        link = read_link(query)
        if "points" in query:
            visit.draft = visit.own_draft = typed.draft_from(query)
        elif isinstance(link, LessonLink):
            catalogue.check(link)
            visit.lesson = link
        elif query_of(link) or "sample" in query:
            visit.follow(link)
    except ValueError as error:
        visit.notices.append(f"That link could not be used. {error}")


def write(page_title: str) -> None:
    visit = session.visit()
    link = visit.lesson if page_title == "Lessons" else None if visit.is_lost else visit.work.link()
    query = query_of(link) if link else {}
    if page_title == "Questions":
        query = typed.query_of(visit.draft)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
