"""Questions: do K-Means by hand and be checked, or set a question for a class."""

from kmeans_core.player.exercises.practice import sheet_of
from kmeans_core.player.exercises.working import solution_html
from pages.questions import sheet, toolbar, writing
from pages.shared import binding, session, ui

toolbar.show()
name, tab = binding.tabs("questions", ["Practise", "Solution", "Write your own"])
with tab:
    if name == "Write your own":
        writing.show()
    else:
        with ui.explained():
            question = session.visit().desk.draft.question()
        if name == "Practise":
            sheet.show(sheet=sheet_of(question))
        else:
            sheet.show(html=solution_html(question))
