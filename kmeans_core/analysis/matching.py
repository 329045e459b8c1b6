"""Find a model's columns and categories in a later file."""

import re

import pandas as pd

from kmeans_core.analysis.rereading import numbers_as_before, written_cells
from kmeans_core.tables.coding import Feature
from kmeans_core.tables.phrases import counted, quoted
from kmeans_core.tables.table import Table
from kmeans_core.tables.text_type import STR


def matching_cells(features: tuple[Feature, ...], table: Table) -> tuple[pd.DataFrame, list[str]]:
    """Find the model's columns by name, in any order, forgiving capitals and spacing."""
    alike = {_plain(name): name for name in reversed(table.frame.columns)}
    found = {
        feature.name: feature.name
        if feature.name in table.frame
        else alike.get(_plain(feature.name))
        for feature in features
    }
    absent = [wanted for wanted, name in found.items() if name is None]
    if absent:
        raise ValueError(f"The model needs {quoted(absent)}, which this file lacks.")

    cells, notes = {}, []
    for feature in features:
        read = _categories if feature.kind == "category" else numbers_as_before
        cells[feature.name], note = read(feature, table, str(found[feature.name]))
        notes += note
    return pd.DataFrame(cells, copy=False), notes


def has_columns(table: Table, features: tuple[Feature, ...]) -> bool:
    return {_plain(feature.name) for feature in features} <= set(map(_plain, table.frame.columns))


def _plain(name: str) -> str:
    """Also without the apostrophe that our own CSV puts before a text such as -ve."""
    return " ".join(re.sub(r"^'(?=\s*[=+@-])", "", name).casefold().split())


def _categories(feature: Feature, table: Table, name: str) -> tuple[pd.Series, list[str]]:
    column = table.frame[name]
    if pd.api.types.is_numeric_dtype(column):  # this time every value happens to read as a number
        written = written_cells(table, name)
        column = written.where(column.notna() | written.isin(feature.categories))
    cells = column.astype(STR)
    known = {_plain(category): category for category in feature.categories}
    strangers = cells[~cells.isin(feature.categories)].dropna().unique()
    cells = cells.replace(
        {cell: known[_plain(cell)] for cell in strangers if _plain(cell) in known}
    )
    unseen = cells[~cells.isin(feature.categories)].dropna()
    if unseen.empty:
        return cells, []
    return cells, [
        f"“{name}” has values that the model has not seen, in {counted(len(unseen), 'row')}: "
        f"{quoted(unseen.unique())}. They count as none of its categories."
    ]
