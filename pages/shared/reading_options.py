"""Controls that override how a file is read, for the Data page and for new rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from kmeans_core import limits
from kmeans_core.charts.text import markdown_text
from kmeans_core.tables.options import DECIMALS, ENCODINGS, SEPARATORS, Reading, ReadOptions
from kmeans_core.tables.parsing.columns import meaning

Change = Callable[[ReadOptions], None]  # is given the options to read the file with next


def menu(label: str, options: ReadOptions, reading: Reading | None, change: Change) -> None:
    """The overrides that suit this kind of file; all of them, if its kind is not known."""
    kind = reading.kind if reading else None

    def bound(option: str) -> dict[str, Any]:
        key = f"{label}_{option}"
        st.session_state[key] = getattr(options, option)
        return {
            "key": key,
            "on_change": lambda: change(_with(options, option, st.session_state[key])),
        }

    def choose(title: str, option: str, values: Sequence[Any], name: Callable[[Any], str]) -> None:
        st.selectbox(
            title,
            [None, *values],
            format_func=lambda value: "Automatic" if value is None else name(value),
            placeholder="Automatic",
            **bound(option),
        )

    with st.popover(label, icon=":material/tune:", type="tertiary"):
        if reading and len(reading.sheets) > 1:
            choose("Sheet", "sheet", reading.sheets, str)
        elif reading is None:
            st.text_input("Sheet", placeholder="Automatic", **bound("sheet"))
        if kind != "Parquet":
            st.number_input(
                "Header row (0 for none)",
                0,
                limits.MAX_ROWS,
                value=None,
                placeholder="Automatic",
                **bound("header_row"),
            )
        choose("Decimal mark", "decimal", list(DECIMALS), lambda mark: DECIMALS[mark].title())
        if kind in ("text", None):
            choose("Separator", "separator", list(SEPARATORS), lambda s: SEPARATORS[s].capitalize())
            choose("Encoding", "encoding", list(ENCODINGS), ENCODINGS.__getitem__)


def question(options: ReadOptions, reading: Reading | None, change: Change) -> None:
    """Ask what 1,234 means, where nothing in the file tells."""
    if not reading or not reading.ambiguous:
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        asked = f"What does {reading.example} mean in “{reading.ambiguous[0]}”?"
        st.markdown(f":orange[:material/help:] {markdown_text(asked)}", width="content")
        for mark in DECIMALS:
            assumed = " (assumed)" if mark == reading.decimal else ""
            st.button(
                markdown_text(meaning(reading.example, mark) + assumed),
                key=f"settle_{DECIMALS[mark]}",
                on_click=change,
                args=[replace(options, decimal=mark)],
            )


def _with(options: ReadOptions, option: str, value: Any) -> ReadOptions:
    changes = {option: None if value == "" else value}
    if option == "sheet":
        changes["header_row"] = None  # it belonged to the other sheet
    return replace(options, **changes)
