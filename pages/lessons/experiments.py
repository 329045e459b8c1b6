"""Show a lesson's experiment. What is the same for every visitor is computed once."""

from dataclasses import replace

import streamlit as st

from kmeans_core import limits
from kmeans_core.charts.text import markdown_text
from kmeans_core.lessons import photo
from kmeans_core.lessons.catalogue import LESSONS
from kmeans_core.lessons.lesson import Case, Compare, Panel, Photo, Play
from kmeans_core.player.actions import Action, viewing_after
from kmeans_core.player.film import film_of
from pages.shared import classroom, player, state, ui


def show(case: Case) -> None:
    if isinstance(case, Play):
        _play(case)
    elif isinstance(case, Photo):
        _photo(classroom.link().k or case.k)
    else:
        _compare()


def _play(case: Play) -> None:
    place = classroom.link()
    run = case.link(place.k, place.viewing)
    if place.viewing and place.viewing.placed:  # one visitor's own, so not worth sharing
        analysis = player.sample_film(case.link(place.k)).analysis
        film = state.remember("lesson film", run, lambda: film_of(analysis, run.viewing))
    else:
        film = player.sample_film(run)

    def act(actions: list[Action]) -> None:
        for action in actions:
            viewing = None if action.kind == "restore" else viewing_after(action, film)
            if viewing and viewing.placed and len(viewing.placed) != film.run.k:
                raise ValueError(f"This lesson needs all {film.run.k} centroids.")
            classroom.follow(replace(place, viewing=viewing))

    key = f"lesson_player_{place.lesson}_{place.case}"
    allowed = ["place", "start", "restore"] if place.viewing else ["place", "start"]
    player.show(film, key, allowed, act, opens=case.opens)


@st.cache_resource(max_entries=16, show_spinner="Running the experiment…")
def _panels(lesson: str, number: int) -> list[Panel]:
    case = LESSONS[lesson].cases[number]
    assert isinstance(case, Compare)
    return case.panels()


def _compare() -> None:
    place = classroom.link()
    panels = _panels(place.lesson, place.case)
    in_rows = len(panels[0].figures) > 1  # so that like charts stand one above the other
    boxes = [st.container() for _ in panels] if in_rows else st.columns(len(panels), gap="medium")
    for box, panel in zip(boxes, panels, strict=True):
        box.markdown(f"**{panel.title}**  \n{markdown_text(panel.finding)}")
        for number, column in enumerate(box.columns(len(panel.figures))):
            with column:
                ui.chart(panel.figures[number], f"{panel.title} {number}", height="stretch")


@st.cache_resource(max_entries=16, show_spinner="Clustering the pixels…")
def _sample_photo(k: int) -> photo.Compressed:
    return photo.compress(photo.open_photo(photo.SAMPLE_PHOTO.read_bytes()), k)


def _photo(k: int) -> None:
    pictures = st.container()
    upload = st.file_uploader(
        "Try a photo of your own. It stays in memory, and never goes in a link.",
        type=["jpg", "jpeg", "png", "webp"],
        max_upload_size=limits.MAX_IMAGE_BYTES // 2**20,
    )
    with pictures, ui.explained():
        if upload is None:
            found = _sample_photo(k)
        else:
            own = state.remember(
                "photo", upload.file_id, lambda: photo.open_photo(upload.getvalue())
            )
            with ui.progress() as report:
                key = (upload.file_id, k)
                found = state.remember("compressed", key, lambda: photo.compress(own, k, report))
        left, right = st.columns(2)
        left.image(found.original, width="stretch")
        left.markdown(found.before)
        if upload is None:
            left.caption(photo.CREDIT)
        right.image(found.picture, width="stretch", output_format="PNG")
        right.markdown(found.after)
        caption = "The centroids, each as wide as its cluster is large"
        st.image(found.palette, caption, width="stretch", output_format="PNG")
