"""Seven lessons: each a question, a live experiment, and what to notice."""

import streamlit as st

from pages.lessons import classroom, experiments
from pages.shared import ui

with ui.rest_of_window():
    lesson = classroom.lesson_choice()
    words, experiment = st.columns([1, 3.3], gap="medium")

with words:
    st.subheader(lesson.question)
    st.markdown(lesson.experiment)
    case = classroom.case_choice(lesson)
    classroom.k_choice(lesson)
    classroom.what_to_notice(case)

with experiment:
    experiments.show(case)
