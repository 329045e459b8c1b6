"""Put the player on a page, and hear what the visitor does in it."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import streamlit as st
from plotly.offline import get_plotlyjs, get_plotlyjs_version
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kmeans_core.analysis import analyse
from kmeans_core.analysis.link import SampleLink
from kmeans_core.tables.samples import load_sample
from kmeans_core.views.player import page
from kmeans_core.views.player.actions import Action, read_action, unanswered
from kmeans_core.views.player.facts import facts_of
from kmeans_core.views.player.film import Film, film_of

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
def sample_film(link: SampleLink) -> Film:
    """A sample's film is the same for everyone, so a whole class shares one."""
    return film_of(analyse(load_sample(link.sample), link.preparation, link.settings), link.viewing)


@dataclass
class Replies:
    """What has come of a player's actions, apart from a new film."""

    answered: int = 0  # the serial number of the last one
    notice: str = ""  # why it was refused
    facts: dict[str, Any] = field(default_factory=dict)  # of the selected point
    film: int = 0  # a hash of the film that these are about


def show(
    film: Film, key: str, allowed: list[str], act: Callable[[list[Action]], None], **extras: Any
) -> None:
    """`act` gets the actions of the `allowed` kinds, and may refuse them with a ValueError."""
    replies: Replies = st.session_state.setdefault(f"{key}_replies", Replies())
    if replies.film != hash(film.json):
        replies.film, replies.facts, replies.notice = hash(film.json), {}, ""
    allowed = [*allowed, "inspect"]

    def receive() -> None:
        replies.notice = ""
        try:
            fresh = unanswered(st.session_state[key].get("actions", []), replies.answered)
            replies.answered = max([replies.answered, *(sent["serial"] for sent in fresh)])
            actions = [read_action(sent, film, allowed) for sent in fresh]
            if points := [action.number for action in actions if action.kind == "inspect"]:
                replies.facts = facts_of(film, np.array(points[-1:]))
            act([action for action in actions if action.kind != "inspect"])
        except ValueError as error:
            replies.notice = str(error)

    component = st.components.v2.component(
        "kmeans_player",
        html=page.markup(),
        css=page.styles(),
        js=page.script("in_app.js"),
        isolate_styles=False,  # Plotly cannot work inside a shadow root
    )
    data = {**vars(replies), "film": film.json, "allowed": allowed, "plotly": PLOTLY, **extras}
    component(key=key, data=data, on_actions_change=receive)
