"""The recipe that turns a table's cells into points, learnt once and applied to any later file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kmeans_core.algorithm.points import new_table
from kmeans_core.arrays import ALL, BLOCK, Flags, Rows
from kmeans_core.tables.dates import holds_dates, is_ambiguous, years_of
from kmeans_core.tables.options import DateOrder, Format
from kmeans_core.tables.phrases import quoted

Floats = NDArray[np.float64]
Kind = Literal["number", "date", "category"]

LARGEST_VALUE = 1e100  # far enough below the largest float that sums of squares cannot overflow


@dataclass(frozen=True)
class Feature:
    """How one column of the table is coded. A category becomes one 0/1 column for each value."""

    name: str
    kind: Kind
    fill: float | str  # stands in for an empty cell: the median, or the commonest category
    log: bool = False
    centre: float = 0.0
    spread: float = 1.0
    categories: tuple[str, ...] = ()
    format: Format | None = None  # how the column was read; a version 1 model does not say

    @property
    def columns(self) -> list[str]:
        if self.kind == "category":
            return [f"{self.name} = {category}" for category in self.categories]
        return [f"{self.name} (year)" if self.kind == "date" else self.name]


@dataclass(frozen=True)
class Coding:
    features: tuple[Feature, ...]

    @cached_property
    def owners(self) -> list[Feature]:
        """The feature that each column of the points came from."""
        return [feature for feature in self.features for _ in feature.columns]

    @cached_property
    def columns(self) -> list[str]:
        return [column for feature in self.features for column in feature.columns]

    @cached_property
    def places(self) -> dict[str, int]:
        """Each feature's first column among the points."""
        return {owner.name: at for at, owner in reversed(list(enumerate(self.owners)))}

    @property
    def scales(self) -> tuple[tuple[float, float], ...]:
        return tuple((feature.centre, feature.spread) for feature in self.features)

    def values_of(self, cells: pd.DataFrame, rows: Rows = ALL) -> Floats:
        """Return rows × columns in original units, with empty cells filled."""
        values = new_table(len(cells.index[rows]), len(self.columns))
        fills = {one.name: one.fill for one in self.features if one.kind != "category"}
        for names, block in number_blocks(cells, list(fills), rows):
            fill = np.array([fills[name] for name in names])[:, None]
            np.copyto(block, fill, where=np.isnan(block))
            values.T[[self.places[name] for name in names]] = block
        for feature in (one for one in self.features if one.kind == "category"):
            column, at = cells[feature.name].iloc[rows], self.places[feature.name]
            codes = pd.Index(feature.categories).get_indexer(pd.Index(column.fillna(feature.fill)))
            count = len(feature.categories)
            values.T[at : at + count] = codes == np.arange(count)[:, None]
        return values

    def points_of(self, cells: pd.DataFrame, rows: Rows) -> Floats:
        return self._scaled_in_place(self.values_of(cells, rows))

    def to_points(self, values: Floats) -> Floats:
        return self._scaled_in_place(np.array(values, dtype=np.float64))

    def _scaled_in_place(self, values: Floats) -> Floats:
        logged, centres, spreads = self._by_column
        for column in logged:
            values[..., column] = signed_log(values[..., column])
        values -= centres
        values /= spreads
        return values

    def to_original(self, points: Floats) -> Floats:
        logged, centres, spreads = self._by_column
        values = np.asarray(points) * spreads + centres
        logs = values[..., logged]
        values[..., logged] = np.sign(logs) * np.expm1(np.abs(logs))
        return values

    @cached_property
    def _by_column(self) -> tuple[NDArray[np.intp], Floats, Floats]:
        return (
            np.flatnonzero([owner.log for owner in self.owners]),
            np.array([owner.centre for owner in self.owners]),
            np.array([owner.spread for owner in self.owners]),
        )


def signed_log(values: Floats) -> Floats:
    """log(1 + x), mirrored below zero, so that zeros and debts need no special case."""
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))


def is_flag(numbers: Floats) -> Flags:
    """Whether a column, or each line, holds only 0 and 1, so that its mean is a share."""
    return np.asarray(((numbers == 0) | (numbers == 1) | np.isnan(numbers)).all(axis=-1))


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
    first = column.iloc[:1000].dropna().iloc[:100].astype("str")
    return "number" if first.str.fullmatch(r"\d+(\.0)?").mean() > 0.8 else "category"


def cells_of(column: pd.Series, order: DateOrder | None = None) -> pd.Series:
    """Return a column as text or as numbers, with NaN for a cell that cannot be clustered."""
    kind = kind_of(column)
    if kind == "category":
        return column.astype("str")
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
        if (too_large := (np.abs(block) > LARGEST_VALUE).any(axis=1)).any():
            raise ValueError(
                f"“{names[int(too_large.argmax())]}” holds a value beyond {LARGEST_VALUE:.0e}, too "
                "large to measure distances with. Empty that cell, or leave the column out."
            )
