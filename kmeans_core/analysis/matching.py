"""Find a model's columns in a later file, and read them as the first file's were read."""

import numpy as np
import pandas as pd
import pyarrow as pa

from kmeans_core.analysis.profiles import label_text
from kmeans_core.tables.cells import cells_of, kind_of, reading_notes
from kmeans_core.tables.coding import Feature
from kmeans_core.tables.options import Format
from kmeans_core.tables.phrases import counted, quoted
from kmeans_core.tables.reading.answers import counted_by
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
        read = _categories if feature.kind == "category" else _numbers
        cells[feature.name], note = read(feature, table, str(found[feature.name]))
        notes += note
    return pd.DataFrame(cells, copy=False), notes


def has_columns(table: Table, features: tuple[Feature, ...]) -> bool:
    return {_plain(feature.name) for feature in features} <= set(map(_plain, table.frame.columns))


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _written(table: Table, name: str) -> pd.Series:
    cells = table.as_written()[name].astype(object).map(label_text, na_action="ignore")
    return cells.astype(STR).str.strip()


def _categories(feature: Feature, table: Table, name: str) -> tuple[pd.Series, list[str]]:
    column = table.frame[name]
    if pd.api.types.is_numeric_dtype(column):  # this time every value happens to read as a number
        written = _written(table, name)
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


def _numbers(feature: Feature, table: Table, name: str) -> tuple[pd.Series, list[str]]:
    original = column = table.frame[name]
    before, now = feature.format or Format(), table.format_of(name)
    if before.answers and (now.answers or kind_of(column) == "category"):
        original = _written(table, name).replace("", None)
        column = pd.Series(counted_by(pa.array(original, pa.string()), before.answers).values)
    elif feature.kind == "number" and kind_of(column) == "category":
        # It has too many words for the reader to have called it numbers.
        column = pd.to_numeric(column, errors="coerce")
    if original.notna().any() and (kind_of(column) != feature.kind or column.isna().all()):
        examples = quoted(original.dropna().astype(STR).unique()[:3])
        raise ValueError(f"The model needs {feature.kind}s in “{name}”, which holds {examples}.")
    order = now.date_order or before.date_order
    cells = cells_of(column, order).astype("float64")
    notes = reading_notes({name: original}, {name: cells}, {name: order})
    if (is_code := cells.isin(before.missing_codes)).any():
        cells = cells.mask(is_code)
        codes = " and ".join(f"{code:g}" for code in before.missing_codes)
        notes.append(f"In “{name}”, {codes} was taken for a gap, as in the model's own file.")
    if feature.format and feature.kind == "number" and before.unit != now.unit:
        return _in_the_same_unit(cells.rename(name), feature, before.unit, now.unit, notes)
    return cells, notes


def _in_the_same_unit(
    cells: pd.Series, feature: Feature, before: str, now: str, notes: list[str]
) -> tuple[pd.Series, list[str]]:
    """A workbook stores 39% as 0.39, and a bare 39 may be the same. The model's median tells."""
    if before and now and before.casefold() != now.casefold():
        raise ValueError(f"The model needs “{cells.name}” in “{before}”, and not in “{now}”.")
    if "%" not in (before, now):
        return cells, notes
    factor = 100 if before == "%" else 1 / 100
    usual, typical = abs(float(feature.fill)) or feature.spread, cells[cells != 0].abs().median()
    if not typical > 0 or abs(np.log(typical * factor / usual)) >= abs(np.log(typical / usual)):
        return cells, notes
    how = "percentages" if before == "%" else "fractions"
    return cells * factor, [*notes, f"“{cells.name}” was turned into {how}, as the model has it."]
