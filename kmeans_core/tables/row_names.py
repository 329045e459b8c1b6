"""What a table calls its rows."""

import re

import pandas as pd

from kmeans_core.arrays import Ints
from kmeans_core.tables.roles import words_of
from kmeans_core.tables.table import Table
from kmeans_core.tables.text_type import STR

NAMING = ("names or other text", "row labels", "an identifier")  # best first
_THINGS = {"cust": "customer", "client": "client", "user": "user", "patient": "patient"}


def name_column(table: Table) -> str | None:
    """A column that tells the rows apart: countries, say, or failing that an identifier."""
    for name in (name for kind in NAMING for name, why in table.left_out.items() if why == kind):
        some = table.frame[name].iloc[:: len(table.frame) // 2000 + 1]
        is_text = some.dtype == STR and not some.dropna().str.len().mean() > 60  # not remarks
        if is_text and some.nunique() > 0.9 * len(some):
            return name
    return None


def row_titles(table: Table, rows: Ints, named: bool = True) -> list[str]:
    """Such as "Texas" where the table has names, and otherwise "Row 43"."""
    return titles_from(table, name_column(table) if named else None, rows)


def titles_from(table: Table, column: str | None, rows: Ints) -> list[str]:
    names = as_names(table.frame[column].iloc[rows]).fillna("") if column else [""] * len(rows)
    return [name or f"Row {row + 1:,}" for name, row in zip(names, rows.tolist(), strict=True)]


def as_names(column: pd.Series) -> pd.Series:
    """A year reads "2003", even where gaps have made its column one of floats."""
    texts = column.astype(STR).where(column.notna())
    return texts.str.removesuffix(".0") if column.dtype.kind == "f" else texts


def row_noun(table: Table) -> str:
    """Such as "customer" for a table of customers, and otherwise "row"."""
    words = words_of(name_column(table) or "")
    return next((noun for word, noun in _THINGS.items() if re.match(word, words)), "row")
