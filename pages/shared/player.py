"""Put the player on a page, and hear what the visitor does in it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from kmeans_core.analysis.link import SampleLink
from kmeans_core.analysis.run import Analysis, analyse, watched
from kmeans_core.player import page
from kmeans_core.player.actions import Action
from kmeans_core.player.film import Film, film_of
from kmeans_core.player.state import state_of
from kmeans_core.tables.samples import load_sample
from pages.shared import session, ui

SHARED_FILMS = 48


@st.cache_resource(max_entries=SHARED_FILMS, show_spinner=False, hash_funcs={SampleLink: repr})
def sample_film(link: SampleLink, _analysis: Analysis | None = None) -> Film:
    """A sample's film is the same for everyone, so a whole class shares one.

    Pass the link's analysis if it is at hand. The underscore keeps it out of the cache's key.
    """
    analysis = _analysis or analyse(load_sample(link.sample), link.preparation, link.settings)
    return film_of(state_of(watched(analysis, link.viewing)))


def hear(
    key: str,
    film: Callable[[], Film],
    allowed: Callable[[], list[str]],
    act: Callable[[list[Action], Film], None],
) -> None:
    """Carry out what the player has sent, before the page is drawn."""
    session.visit().replies.hear(st.session_state.get(key, {}).get("actions"), film, allowed, act)


def show(film: Film, key: str, allowed: list[str], **extras: Any) -> None:
    component = st.components.v2.component(
        "kmeans_player",
        html=page.markup(),
        css=page.styles(),
        js=page.script("in_app.js"),
        isolate_styles=False,  # keys.js and the page's styles must be able to reach it
    )
    data = session.visit().replies.message(film, allowed)
    component(key=key, data=data | extras, on_actions_change=lambda: None)
    ui.script(page.WEB / "keys.js")
