"""The recipe that turns a table's cells into points, learnt once and applied to any later file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kmeans_core.tables.dates import holds_dates, order_notes, years_of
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

    def values_of(self, cells: pd.DataFrame) -> Floats:
        """Return rows × columns in original units, with empty cells filled."""
        values = np.empty((len(self.columns), len(cells)))
        at = 0
        for feature in self.features:
            column = cells[feature.name].fillna(feature.fill)
            if feature.kind == "category":
                codes = pd.Index(feature.categories).get_indexer(pd.Index(column))
                block = codes == np.arange(len(feature.categories))[:, None]
            else:
                block = column.to_numpy()[None]
            values[at : at + len(block)] = block
            at += len(block)
        return values.T

    def to_points(self, values: Floats) -> Floats:
        logged, centres, spreads = self._scales
        points = np.array(values, dtype=np.float64, order="C")
        points[..., logged] = signed_log(points[..., logged])
        points -= centres
        points /= spreads
        return points

    def to_original(self, points: Floats) -> Floats:
        logged, centres, spreads = self._scales
        values = np.asarray(points) * spreads + centres
        logs = values[..., logged]
        values[..., logged] = np.sign(logs) * np.expm1(np.abs(logs))
        return values

    @cached_property
    def _scales(self) -> tuple[NDArray[np.intp], Floats, Floats]:
        return (
            np.flatnonzero([owner.log for owner in self.owners]),
            np.array([owner.centre for owner in self.owners]),
            np.array([owner.spread for owner in self.owners]),
        )


def signed_log(values: Floats) -> Floats:
    """log(1 + x), mirrored below zero, so that zeros and debts need no special case."""
    return np.asarray(np.sign(values) * np.log1p(np.abs(values)))


def is_flag(numbers: Floats) -> bool:
    """Whether a column holds only 0 and 1, so that its mean is a share of the rows."""
    return bool(((numbers == 0) | (numbers == 1)).all())


def kind_of(column: pd.Series) -> Kind:
    if holds_dates(column):
        return "date"
    return "number" if pd.api.types.is_numeric_dtype(column) else "category"


def cells_of(column: pd.Series) -> pd.Series:
    """Return a column as text or as floats, with NaN for a cell that cannot be clustered."""
    kind = kind_of(column)
    if kind == "category":
        return column.astype("str")
    if kind == "date":
        return years_of(column)
    numbers = column.astype("float64")
    infinite = np.isinf(numbers)
    return numbers.mask(infinite) if infinite.any() else numbers


def reading_notes(original: pd.DataFrame, cells: pd.DataFrame) -> list[str]:
    """Say what `cells_of` had to assume or give up on."""
    lost = list(cells.columns[cells.count().to_numpy() < original.count().to_numpy()])
    notes = order_notes(original)
    if lost:
        notes.append(f"Infinite or unreadable values count as empty cells: {quoted(lost)}.")
    return notes


def check_size_of_values(cells: pd.DataFrame) -> None:
    for name, column in cells.select_dtypes("number").items():
        if max(column.max(), -column.min()) > LARGEST_VALUE:
            raise ValueError(
                f"“{name}” holds a value beyond {LARGEST_VALUE:.0e}, too large to measure "
                "distances with. Empty that cell, or leave the column out."
            )
