"""Put the player on a page, and hear what the visitor does in it."""

import gzip
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import streamlit as st
from plotly.offline import get_plotlyjs, get_plotlyjs_version
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kmeans_core.analysis.link import SampleLink
from kmeans_core.analysis.run import Analysis, analyse, watched
from kmeans_core.player import page
from kmeans_core.player.actions import Action, read_actions, unanswered
from kmeans_core.player.facts import facts_of
from kmeans_core.player.film import Film, film_of
from kmeans_core.player.state import state_of
from kmeans_core.tables.samples import load_sample
from pages.shared import session, ui

PLOTLY = f"plotly-{get_plotlyjs_version()}.js"
SHARED_FILMS = 48


@cache
def _packed_plotly() -> bytes:
    return gzip.compress(get_plotlyjs().encode(), compresslevel=3)


def _send_plotly(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_packed_plotly(), media_type="text/javascript", headers=headers)


# As a file, which the browser keeps. Inside the component it would be sent with every film.
ROUTES = [Route(f"/{{base:path}}{PLOTLY}", _send_plotly)]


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
    """Carry out what the player has sent, before the page is drawn.

    `act` gets the actions of the `allowed` kinds, and may refuse them with a ValueError.
    """
    replies = session.visit().replies
    if not (fresh := unanswered(st.session_state.get(key, {}).get("actions"), replies.answered)):
        return
    replies.notice = ""
    try:
        shown = film()
        actions = read_actions(fresh, shown, [*allowed(), "inspect"])
        if points := [action.number for action in actions if action.kind == "inspect"]:
            replies.facts = facts_of(shown, np.array(points[-1:]))
        act([action for action in actions if action.kind != "inspect"], shown)
    except ValueError as error:
        replies.notice = str(error)
    replies.answered = max(sent["serial"] for sent in fresh)


def show(film: Film, key: str, allowed: list[str], **extras: Any) -> None:
    replies = session.visit().replies
    if replies.about != hash(film.json):
        replies.about, replies.facts, replies.notice = hash(film.json), {}, ""
    component = st.components.v2.component(
        "kmeans_player",
        html=page.markup(),
        css=page.styles(),
        js=page.script("in_app.js"),
        isolate_styles=False,  # Plotly cannot work inside a shadow root
    )
    data = {**vars(replies), "film": film.json, "allowed": [*allowed, "inspect"], "plotly": PLOTLY}
    component(key=key, data=data | extras, on_actions_change=lambda: None)
    ui.script(ui.SHARED / "keys.js")
