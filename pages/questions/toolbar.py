"""A fresh question, and the ways to hand one out."""

import contextlib
from collections.abc import Callable

import streamlit as st

from kmeans_core import limits
from kmeans_core.exports import answer_keys
from kmeans_core.player.exercises import files
from kmeans_core.player.exercises.fresh import fresh_question
from kmeans_core.player.exercises.question import Question
from kmeans_core.player.exercises.typed import FIRST_DRAFT, draft_of
from pages.shared import session, ui
from pages.shared.binding import bound

FILES: dict[str, tuple[str, Callable[[Question], bytes | str]]] = {
    "Practice that works offline (HTML)": ("kmeans-practice.html", files.practice_page),
    "The question, to print (HTML)": ("kmeans-question.html", files.question_page),
    "The solution, to print (HTML)": ("kmeans-solution.html", files.solution_page),
    "Answer key (CSV)": ("kmeans-key.csv", answer_keys.key_csv),
}


def show() -> None:
    visit = session.visit()
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        st.button("Fresh question", icon=":material/casino:", on_click=_next_seed)
        with ui.labelled("Seed"):
            st.number_input(
                "Seed",
                1,
                limits.MAX_SEED,
                value=None,
                label_visibility="collapsed",
                width=ui.NUMBER_WIDTH,
                **bound("question_seed", visit.question_seed, _use_seed),
            )
        if visit.own_draft and visit.own_draft != visit.draft:
            st.button("Back to my question", type="tertiary", on_click=_back)
        st.space("stretch")
        with contextlib.suppress(ValueError):  # with no question, there is nothing to hand out
            visit.draft.question()
            _share()


def _next_seed() -> None:
    _use_seed((session.visit().question_seed or 0) % limits.MAX_SEED + 1)


def _use_seed(seed: int | None) -> None:
    visit, like = session.visit(), FIRST_DRAFT.question()
    visit.question_seed = seed
    with contextlib.suppress(ValueError):
        like = visit.draft.question()
    if seed:
        visit.draft = draft_of(fresh_question(seed, like))


def _back() -> None:
    visit = session.visit()
    visit.draft, visit.question_seed = visit.own_draft or visit.draft, None


def _share() -> None:
    with (
        st.popover("Share", icon=":material/ios_share:", key="share"),
        st.container(width=340, gap="xsmall"),
    ):
        st.markdown(f"**Copy the address bar** to give a class this question. {files.FOR_PRACTICE}")
        for label, (name, write) in FILES.items():
            _download(label, name, write)
        count = st.number_input(
            "A fresh question for each of so many students", 1, limits.MAX_CLASS_SET, 30
        )
        first = session.visit().question_seed or 1
        _download(
            f"Seeds {first} to {first + count - 1}, with a key (ZIP)",
            "kmeans-class-set.zip",
            lambda question: answer_keys.class_set(question, first, count),
        )


def _download(label: str, name: str, write: Callable[[Question], bytes | str]) -> None:
    session.download(label, name, lambda visit: write(visit.draft.question()), width="stretch")
