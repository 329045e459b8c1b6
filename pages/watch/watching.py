"""The current run as a film, and what the player's actions do to the visit."""

import streamlit as st

from kmeans_core.player.actions import STROKES, Action, viewing_after
from kmeans_core.player.brush import brushed, why_no_brush
from kmeans_core.player.film import Film, film_of
from pages.shared import player, session, ui
from pages.shared.work import Work

KEY = "watch"


def film_for(work: Work) -> Film:
    analysis, link = work.analysis(), work.link()
    if link and not analysis.given_names and not link.viewing.placed:
        return player.sample_film(link, analysis)
    key = work.run_key, work.viewing, analysis.names
    return work.memory.remember("film", key, lambda: film_of(analysis, work.viewing))


def film() -> Film:
    session.analysis()  # the slow part, with a progress bar
    with ui.explained(), st.spinner("Following the run…"):
        return film_for(session.work())


def hear() -> None:
    player.hear(KEY, lambda: film_for(session.work()), _allowed, _act)


def show(shown: Film) -> None:
    work = session.work()
    no_brush = why_no_brush(work.table, work.prepared())
    player.show(shown, KEY, _allowed(), opens="playing", no_brush=no_brush)


def _allowed() -> list[str]:
    work = session.work()
    strokes = () if why_no_brush(work.table, work.prepared()) else STROKES
    return ["place", "start", *strokes, *(["restore"] if work.original else [])]


def _act(actions: list[Action], shown: Film) -> None:
    visit = session.visit()
    if strokes := [action for action in actions if action.kind in STROKES]:
        table = brushed(visit.work.table, visit.work.prepared(), strokes)
        if table is not visit.work.table:
            visit.draw(table)
    for action in actions:
        if action.kind == "restore":
            visit.undo_drawing()
        elif action.kind not in STROKES:
            viewing = viewing_after(action, shown)
            if viewing.placed and len(viewing.placed) != visit.work.k:
                visit.work.change(k=len(viewing.placed))
            visit.work.viewing = viewing
