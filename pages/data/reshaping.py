"""The menu that transposes a file, or makes one row for each value of a column."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from kmeans_core.tables.prepare import default_preparation
from kmeans_core.tables.reshaping import Reshaping, reshape
from kmeans_core.tables.reshaping_hints import amounts_of, date_columns, suggested_grouping
from kmeans_core.tables.table import Table
from pages.shared import session
from pages.shared.binding import bound

MOST_OFFERED = 300


def menu() -> None:
    source, current = _source(), session.work().table.reshaping
    dates = date_columns(source)
    keys = [name for name in source.left_out if name not in dates][:MOST_OFFERED]
    with st.popover("Reshape", type="tertiary", icon=":material/pivot_table_chart:", key="reshape"):
        is_transposed = bool(current and current.transpose)
        st.toggle("Swap rows and columns", **bound("transpose", is_transposed, _transpose))
        key = current.group_by if current else None
        _choice("One row for each", keys, "Not grouped", bound("group_by", key, _group_by))
        if not current or not key:
            return
        others = [name for name in keys if name != key]
        _choice("Count the different", others, "Rows", _bound(current, "count"))
        if dates:
            _choice("Days since the last", dates, "No date", _bound(current, "last_date"))
        amounts = [*current.sums, *current.means, *amounts_of(source)[:MOST_OFFERED]]
        for label, kind in (("Totals of", "sums"), ("Means of", "means")):
            chosen = bound(kind, list(getattr(current, kind)), partial(_change, kind))
            options = list(dict.fromkeys(amounts))
            st.multiselect(label, options, format_func=" × ".join, width=340, **chosen)


def _choice(label: str, names: list[str], unchosen: str, binding: dict[str, Any]) -> None:
    st.selectbox(label, names, index=None, placeholder=unchosen, width=340, **binding)


def _bound(current: Reshaping, part: str) -> dict[str, Any]:
    return bound(part, getattr(current, part), partial(_change, part))


def _transpose(is_on: bool) -> None:
    use(Reshaping(transpose=True) if is_on else None)


def _group_by(key: str | None) -> None:
    use(suggested_grouping(_source(), key) if key else None)


def _change(part: str, value: Any) -> None:
    if current := session.work().table.reshaping:
        use(replace(current, **{part: value}))


def use(reshaping: Reshaping | None) -> None:
    work = session.work()
    try:
        table = reshape(_source(), reshaping) if reshaping else _source()
    except ValueError as error:
        session.visit().notices.append(str(error))
        return
    wanted = replace(work, table=table, preparation=default_preparation(table))
    session.make_room_for(wanted, lambda: work.start_over_with(table))


def _source() -> Table:
    table = session.work().table
    return table.source or table
