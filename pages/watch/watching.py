"""The current run as a film, and what the player's actions do to the visit."""

from dataclasses import replace

import streamlit as st

from kmeans_core.player.actions import STROKES, Action
from kmeans_core.player.edits import allowed_in, edited
from kmeans_core.player.film import Film, film_of
from kmeans_core.player.state import state_of
from pages.shared import player, session, ui
from pages.shared.work import Work

KEY = "watch"


def film_for(work: Work) -> Film:
    analysis, link = work.analysis(), work.link()
    if link and not analysis.given_names and not link.viewing.placed:
        return player.sample_film(link, analysis)
    key = work.run_key, work.viewing, analysis.names, work.chosen.k
    return work.memory.remember(
        "film", key, lambda: film_of(replace(state_of(analysis), settings=work.chosen))
    )


def film() -> Film:
    session.analysis()  # the slow part, with a progress bar
    with ui.explained(), st.spinner("Following the run…"):
        return film_for(session.work())


def hear() -> None:
    player.hear(
        KEY, lambda: film_for(session.work()), lambda: _allowed(film_for(session.work())), _act
    )


def show(shown: Film) -> None:
    player.show(shown, KEY, _allowed(shown), opens="playing", no_brush=_why_no_brush(shown))


def _why_no_brush(shown: Film) -> str:
    """Erasing would move the rows that are set aside to other places in the table."""
    work = session.work()
    aside = "The brush works only while no row is set aside." * bool(work.preparation.set_aside)
    return shown.state.data.why_no_brush or aside


def _allowed(shown: Film) -> list[str]:
    work, banned = session.work(), STROKES if _why_no_brush(shown) else ()
    kinds = [kind for kind in allowed_in(shown.state) if kind not in banned]
    return [*kinds, "restore"] if work.original else kinds


def _act(actions: list[Action], shown: Film) -> None:
    """The visit, and not the film, holds the way back from a drawing, with its table."""
    if any(action.kind == "restore" for action in actions):
        session.visit().undo_drawing()
    elif actions:
        session.visit().adopt(edited(shown, actions))
