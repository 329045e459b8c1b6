"""What to cluster: the columns, their scaling, and what to do about incomplete rows."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import streamlit as st

from kmeans_core.charts.text import markdown_text
from kmeans_core.tables.phrases import counted
from pages.shared import state, ui

SCALINGS = {"standard": "Standard", "minmax": "Min-max", "robust": "Robust", "none": "None"}
MISSING = {"drop": "Leave out", "median": "Fill with median"}
MOST_CHECKBOXES = 100
CHECKBOXES_IN_VIEW = 7


def columns() -> None:
    table, chosen = state.table(), state.preparation().features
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
            key = f"column_{position}"
            st.session_state[key] = name in chosen
            remark = _remark(name, name in chosen)
            label = markdown_text(name) + (f" :gray[· {markdown_text(remark)}]" if remark else "")
            st.checkbox(label, key=key, on_change=_toggle, args=(name, key))


def _column_list(names: list[str], chosen: Collection[str]) -> None:
    """Hundreds of checkboxes would be slow, and hard to search."""
    left_out = state.table().left_out
    st.session_state["column_list"] = list(chosen)
    st.multiselect(
        "Columns to cluster",
        names,
        format_func=lambda name: f"{name} · {left_out[name]}" if name in left_out else name,
        label_visibility="collapsed",
        key="column_list",
        on_change=lambda: _choose(st.session_state["column_list"]),
    )


def _remark(name: str, included: bool) -> str:
    reason = state.table().left_out.get(name, "")
    return "one 0/1 column for each value" if included and reason == "a category" else reason


def _toggle(name: str, key: str) -> None:
    chosen = set(state.preparation().features)
    _choose(chosen | {name} if st.session_state[key] else chosen - {name})


def _choose(names: Collection[str]) -> None:
    features = tuple(name for name in state.table().frame.columns if name in names)
    state.set_preparation(replace(state.preparation(), features=features))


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
    if state.remember("gaps", state.prepared_key(), _has_gaps):
        st.segmented_control(
            "Incomplete rows",
            MISSING,
            format_func=MISSING.__getitem__,
            required=True,
            **_bound("missing"),
        )


def _has_gaps() -> bool:
    return any(state.table().frame[name].hasnans for name in state.preparation().features)


def _bound(choice: str) -> dict[str, Any]:
    key = f"preparation_{choice}"
    st.session_state[key] = getattr(state.preparation(), choice)

    def store() -> None:
        state.set_preparation(replace(state.preparation(), **{choice: st.session_state[key]}))

    return {"key": key, "on_change": store}


def next_step() -> None:
    """What will be clustered, and where to go from here."""
    with ui.explained():
        prepared = state.prepared()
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
