"""A table's columns as numbers or categories, and from there as points."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from kmeans_core import limits
from kmeans_core.algorithm.points import new_table
from kmeans_core.arrays import ALL, BLOCK, Floats, Rows
from kmeans_core.tables.coding import Coding, Kind
from kmeans_core.tables.dates import holds_dates, is_ambiguous, years_of
from kmeans_core.tables.options import DateOrder
from kmeans_core.tables.phrases import quoted
from kmeans_core.tables.text_type import STR


def values_of(coding: Coding, cells: pd.DataFrame, rows: Rows = ALL) -> Floats:
    """Return rows × columns in original units, with empty cells filled."""
    values = new_table(len(cells.index[rows]), len(coding.columns))
    fills = {one.name: one.fill for one in coding.features if one.kind != "category"}
    for names, block in number_blocks(cells, list(fills), rows):
        fill = np.array([fills[name] for name in names])[:, None]
        np.copyto(block, fill, where=np.isnan(block))
        values.T[[coding.places[name] for name in names]] = block
    for feature in (one for one in coding.features if one.kind == "category"):
        column, at = cells[feature.name].iloc[rows], coding.places[feature.name]
        codes = pd.Index(feature.categories).get_indexer(pd.Index(column.fillna(feature.fill)))
        count = len(feature.categories)
        values.T[at : at + count] = codes == np.arange(count)[:, None]
    return values


def points_of(coding: Coding, cells: pd.DataFrame, rows: Rows) -> Floats:
    return coding.scaled_in_place(values_of(coding, cells, rows))


def number_blocks(
    cells: pd.DataFrame, names: Sequence[str], rows: Rows = ALL
) -> Iterator[tuple[Sequence[str], Floats]]:
    """These columns as the lines of fresh arrays: many at once if short, one by one if long."""
    places, step = cells.columns.get_indexer(pd.Index(names)), max(BLOCK // len(cells), 1)
    for first in range(0, len(names), step):
        block = cells.iloc[:, places[first : first + step]].to_numpy(np.float64).T
        yield names[first : first + step], np.array(block[:, rows], order="C")


def kind_of(column: pd.Series) -> Kind:
    """An identifier is kept as text, but if it is chosen all the same, its digits are a number."""
    if pd.api.types.is_numeric_dtype(column):
        return "number"
    if holds_dates(column):
        return "date"
    first = column.iloc[:1000].dropna().iloc[:100].astype(STR)
    return "number" if first.str.fullmatch(r"\d+(\.0)?").mean() > 0.8 else "category"


def cells_of(column: pd.Series, order: DateOrder | None = None) -> pd.Series:
    """Return a column as text or as numbers, with NaN for a cell that cannot be clustered."""
    kind = kind_of(column)
    if kind == "category":
        return column.astype(STR)
    if kind == "date":
        return years_of(column, order)
    if column.dtype not in (np.int64, np.float64):
        column = pd.to_numeric(column, errors="coerce").astype("float64")
    infinite = np.isinf(column.to_numpy())
    return column.mask(infinite) if infinite.any() else column


def reading_notes(
    original: Mapping[str, pd.Series],
    cells: Mapping[str, pd.Series],
    orders: Mapping[str, DateOrder | None],
) -> list[str]:
    """Say what `cells_of` had to assume or give up on."""
    notes = []
    if unsure := [name for name in cells if not orders[name] and is_ambiguous(original[name])]:
        notes.append(
            f"The dates in {quoted(unsure)} could be day first or month first, and were read day "
            "first. Set the date order to settle it."
        )
    if lost := [name for name in cells if _lost_some(original[name], cells[name])]:
        notes.append(f"Infinite or unreadable values count as empty cells: {quoted(lost)}.")
    return notes


def _lost_some(original: pd.Series, cells: pd.Series) -> bool:
    return cells is not original and cells.count() < original.count()


def check_size_of_values(cells: pd.DataFrame) -> None:
    for names, block in number_blocks(cells, cells.columns[cells.dtypes == "float64"].tolist()):
        if (too_large := (np.abs(block) > limits.MAX_VALUE).any(axis=1)).any():
            raise ValueError(
                f"“{names[int(too_large.argmax())]}” holds a value beyond {limits.MAX_VALUE:.0e}, "
                "too large to measure distances with. Empty that cell, or leave the column out."
            )
