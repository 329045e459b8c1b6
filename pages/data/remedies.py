"""What would spoil the result, each with a remedy; and the remedies in use, each with an undo."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from kmeans_core.charts.text import markdown_text
from kmeans_core.tables.remedies import (
    Remedy,
    remedies_for,
    remedies_in_use,
    rows_set_aside,
    why_reshape,
)
from kmeans_core.tables.reshaping_hints import suggested_reshaping
from pages.data import reshaping
from pages.shared import session

Line = tuple[str, str, str, Callable[[], None]]  # a key, a sentence, an action and what it does


def show() -> int:
    """Return how many lines there are."""
    offered, in_use = _lines()
    with st.container(gap="xxsmall", key="remedies"):
        for line in offered:
            _line(":orange[:material/warning:]", *line, kind="secondary")
        for line in in_use:
            _line(":green[:material/check:]", *line, kind="tertiary")
    return len(offered) + len(in_use)


def _lines() -> tuple[list[Line], list[Line]]:
    work = session.work()
    offered, in_use = map(_as_lines, work.memory.remember("remedies", work.preparation, _remedies))
    if not work.file:  # a sample or a drawing cannot be reshaped
        return offered, in_use
    if done := work.table.reshaping:
        what = f"One row for each “{done.group_by}”." if done.group_by else "Transposed."
        in_use.insert(0, ("Undo_reshape", what, "Undo", partial(reshaping.use, None)))
    else:
        (hint,) = work.memory.remember("hint", None, lambda: [suggested_reshaping(work.table)])
        if hint:
            action = "One row for each" if hint.group_by else "Transpose"
            offered.insert(0, ("reshape", why_reshape(hint), action, partial(reshaping.use, hint)))
    return offered, in_use


def _as_lines(remedies: list[Remedy]) -> list[Line]:
    return [(f"{r.action}_{r.kind}", r.sentence, r.action, partial(_apply, r)) for r in remedies]


def _remedies() -> tuple[list[Remedy], list[Remedy]]:
    table = session.work().table
    try:
        prepared = session.work().prepared()
    except ValueError:  # the page says why, and too many rows set aside may be why
        return [], rows_set_aside(table, session.work().preparation.set_aside)
    return remedies_for(table, prepared), remedies_in_use(table, prepared)


def _apply(remedy: Remedy) -> None:
    session.work().prepare_with(**remedy.changes)


def _line(
    icon: str, key: str, sentence: str, action: str, act: Callable[[], None], kind: Any
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"{icon} {markdown_text(sentence)}", width="stretch")
        st.button(action, key=f"remedy_{key}", type=kind, on_click=act)
