"""Seven lessons: each a question, a live experiment, and what to notice."""

import streamlit as st

from pages.lessons import experiments
from pages.shared import classroom, ui

with ui.rest_of_window():
    lesson = classroom.lesson_choice()
    words, experiment = st.columns([1, 3.3], gap="medium")

with words:
    st.subheader(lesson.question)
    st.markdown(lesson.experiment)
    case = classroom.case_choice(lesson)
    classroom.k_choice(lesson, case)
    # It gives the answer away, so a lecturer can keep it shut until the class has guessed.
    with st.expander("**What to notice**", expanded=True, key="notice"):
        st.markdown(case.notice)

with experiment:
    experiments.show(case)
