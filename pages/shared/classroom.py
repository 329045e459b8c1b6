"""A visitor's place in the lessons, and the widgets that change it. Their data is untouched."""

from dataclasses import replace

import streamlit as st

from kmeans_core.analysis.link import LessonLink
from kmeans_core.lessons import catalogue
from kmeans_core.lessons.catalogue import LESSONS
from kmeans_core.lessons.lesson import Case, Lesson, Photo, Play


def link() -> LessonLink:
    place: LessonLink = st.session_state.get("lesson_link", LessonLink(next(iter(LESSONS))))
    return place


def follow(place: LessonLink) -> None:
    catalogue.check(place)
    st.session_state["lesson_link"] = place


def lesson_choice() -> Lesson:
    titles = {
        key: f"{n}&nbsp; {lesson.title}" for n, (key, lesson) in enumerate(LESSONS.items(), 1)
    }
    st.session_state["lesson"] = link().lesson
    st.segmented_control(
        "Lesson",
        titles,
        format_func=titles.__getitem__,
        required=True,
        key="lesson",
        on_change=lambda: follow(LessonLink(st.session_state["lesson"])),
        label_visibility="collapsed",
        width="stretch",
    )
    return LESSONS[link().lesson]


def case_choice(lesson: Lesson) -> Case:
    name, key = link().lesson, f"case_{link().lesson}"
    if len(lesson.cases) > 1:
        st.session_state[key] = link().case
        st.radio(
            "Experiment",
            range(len(lesson.cases)),
            format_func=lambda case: lesson.cases[case].label,
            key=key,
            on_change=lambda: follow(LessonLink(name, st.session_state[key])),
            label_visibility="collapsed",
        )
    return lesson.cases[link().case]


def k_choice(lesson: Lesson, case: Case) -> None:
    if lesson.ks and isinstance(case, Play | Photo):
        place, key = link(), f"k_{link().lesson}"
        st.session_state[key] = (
            place.k or (case.link().settings if isinstance(case, Play) else case).k
        )
        st.select_slider(
            "K",
            lesson.ks,
            key=key,
            on_change=lambda: follow(replace(place, k=st.session_state[key], viewing=None)),
        )
