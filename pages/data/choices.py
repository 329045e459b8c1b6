"""What to cluster: the columns, their scaling, and what to do about incomplete rows."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from kmeans_core.charts.text import markdown_text
from kmeans_core.tables.phrases import counted
from pages.shared import session, ui
from pages.shared.binding import bound

SCALINGS = {"standard": "Standard", "minmax": "Min-max", "robust": "Robust", "none": "None"}
MISSING = {"drop": "Leave out", "median": "Fill with median"}
MOST_CHECKBOXES = 100
CHECKBOXES_IN_VIEW = 7


def columns() -> None:
    table, chosen = session.work().table, session.work().preparation.features
    names = list(table.frame.columns)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Columns to cluster** · {len(chosen):,} of {len(names):,}", width="stretch")
        if len(names) > CHECKBOXES_IN_VIEW:
            st.button("Suggested", type="tertiary", on_click=_choose, args=[table.features])
            st.button("Clear", type="tertiary", on_click=_choose, args=[()])
    height: Any = 230 if len(names) > CHECKBOXES_IN_VIEW else "content"
    key = "long_column_list" if len(names) > 2 * CHECKBOXES_IN_VIEW else None
    with st.container(height=height, border=True, gap="xxsmall", key=key):
        if len(names) > MOST_CHECKBOXES:
            _column_list(names, chosen)
            return
        for position, name in enumerate(names):
            remark = _remark(name, name in chosen)
            label = markdown_text(name) + (f" :gray[· {markdown_text(remark)}]" if remark else "")
            st.checkbox(
                label, **bound(f"column_{position}", name in chosen, partial(_toggle, name))
            )


def _column_list(names: list[str], chosen: Collection[str]) -> None:
    """Hundreds of checkboxes would be slow, and hard to search."""
    left_out = session.work().table.left_out
    st.multiselect(
        "Columns to cluster",
        names,
        format_func=lambda name: f"{name} · {left_out[name]}" if name in left_out else name,
        label_visibility="collapsed",
        **bound("column_list", list(chosen), _choose),
    )


def _remark(name: str, included: bool) -> str:
    reason = session.work().table.left_out.get(name, "")
    return "one 0/1 column for each value" if included and reason == "a category" else reason


def _toggle(name: str, is_ticked: bool) -> None:
    chosen = set(session.work().preparation.features)
    _choose(chosen | {name} if is_ticked else chosen - {name})


def _choose(names: Collection[str]) -> None:
    work = session.work()
    features = tuple(name for name in work.table.frame.columns if name in names)
    wanted = replace(work, preparation=replace(work.preparation, features=features))
    session.make_room_for(wanted, lambda: work.prepare_with(features=features))


def treatment() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Scaling",
            SCALINGS,
            format_func=SCALINGS.__getitem__,
            required=True,
            help="K-Means measures distance, so unscaled, the column with the largest numbers "
            "decides. **Standard**: mean 0, deviation 1. **Min-max**: 0 to 1. "
            "**Robust**: by median and quartiles, which outliers do not move.",
            **_bound("scaling"),
        )
        st.toggle("Log", help="Take logarithms first, to pull in long tails.", **_bound("log"))
    if session.work().memory.remember("gaps", session.work().preparation.features, _has_gaps):
        st.segmented_control(
            "Incomplete rows",
            MISSING,
            format_func=MISSING.__getitem__,
            required=True,
            **_bound("missing"),
        )


def _has_gaps() -> bool:
    return any(
        session.work().table.frame[name].hasnans for name in session.work().preparation.features
    )


def _bound(choice: str) -> dict[str, Any]:
    value = getattr(session.work().preparation, choice)
    return bound(choice, value, lambda new: session.work().prepare_with(**{choice: new}))


def next_step() -> None:
    """What will be clustered, and where to go from here."""
    with ui.explained():
        prepared = session.work().prepared()
    with st.container(horizontal=True):
        if st.button("Choose K", type="primary", icon=":material/arrow_forward:"):
            st.switch_page("pages/choose_k/page.py")
        if st.button("Watch it run"):
            st.switch_page("pages/watch/page.py")
        if st.button("See results"):
            st.switch_page("pages/results/page.py")
    rows, width = prepared.points.shape
    ready = f"Ready: {counted(rows, 'row')} × {counted(width, 'column')}."
    st.markdown(markdown_text(" ".join([ready, *prepared.notes])))
