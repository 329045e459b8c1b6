"""Seven lessons: each a question, a live experiment, and what to notice."""

import streamlit as st

from pages.shared import classroom, experiments

lesson = classroom.lesson_choice()
words, experiment = st.columns([1, 3.3], gap="medium")

with words:
    st.subheader(lesson.question)
    st.markdown(lesson.experiment)
    case = classroom.case_choice(lesson)
    classroom.k_choice(lesson, case)
    st.info(f"**What to notice**  \n{case.notice}")

with experiment:
    experiments.show(case)
