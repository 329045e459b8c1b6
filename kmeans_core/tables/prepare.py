"""From a table to the points that are clustered: missing cells, categories, log and scaling."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kmeans_core import limits
from kmeans_core.arrays import ALL, Rows
from kmeans_core.tables.coding import (
    Coding,
    Feature,
    Floats,
    cells_of,
    check_size_of_values,
    is_flag,
    kind_of,
    reading_notes,
    signed_log,
)
from kmeans_core.tables.phrases import counted, quoted
from kmeans_core.tables.table import Table

Scaling = Literal["standard", "minmax", "robust", "none"]
Missing = Literal["drop", "median"]
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)
MISSING: tuple[Missing, ...] = get_args(Missing)

MOST_ROWS_TO_LOSE = 0.25  # by default, gaps are filled sooner than lose more of the rows than this
DOMINANT_SHARE = 0.8
ROUND_OFF = 8 * np.finfo(np.float64).eps


@dataclass(frozen=True)
class Preparation:
    """The user's choices. Text columns among the features are one-hot coded."""

    features: tuple[str, ...]
    scaling: Scaling = "standard"
    log: bool = False
    missing: Missing = "drop"
    # Each feature's centre and spread, where they are to be kept and not learnt from the table.
    scales: tuple[tuple[float, float], ...] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", tuple(dict.fromkeys(self.features)))
        if self.scaling not in SCALINGS:
            raise ValueError(f"The scaling must be one of {', '.join(SCALINGS)}.")
        if self.missing not in MISSING:
            raise ValueError(f"The rule for missing values must be one of {', '.join(MISSING)}.")


@dataclass(frozen=True, eq=False)
class Prepared:
    preparation: Preparation
    coding: Coding
    cells: pd.DataFrame  # the chosen columns, in all of the table's rows
    points: Floats  # used rows × columns, after log and scaling: this is what is clustered
    rows: NDArray[np.intp]  # where each point stands in the table
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        return self.coding.columns

    def values_at(self, positions: Rows = ALL) -> Floats:
        """These points in original units."""
        return self.coding.values_of(self.cells, self.rows[positions])

    def to_points(self, values: Floats) -> Floats:
        return self.coding.to_points(values)

    def to_original(self, points: Floats) -> Floats:
        return self.coding.to_original(points)


def default_preparation(table: Table, features: Sequence[str] | None = None) -> Preparation:
    """Standardise, and leave out incomplete rows unless that would lose too much of the table."""
    features = tuple(table.features if features is None else features)
    if not features:
        return Preparation(features)
    empty = _chosen_cells(table, features).isna().to_numpy()
    usable = ~empty.all(axis=1)
    patchy = empty[usable].any(axis=1).sum() > MOST_ROWS_TO_LOSE * usable.sum()
    return Preparation(features, missing="median" if patchy else "drop")


def prepare(table: Table, preparation: Preparation) -> Prepared:
    cells = _chosen_cells(table, preparation.features)
    check_size_of_values(cells)
    _check_no_column_is_empty(cells)
    rows, notes = usable_rows(cells, preparation.missing)
    orders = {name: table.format_of(name).date_order for name in preparation.features}
    notes += reading_notes(
        {n: table.frame[n] for n in orders}, {n: cells[n] for n in orders}, orders
    )
    # Column by column, so that a large table is not copied whole.
    used: Rows = rows if len(rows) < len(cells) else ALL
    constant = [name for name in preparation.features if _is_constant(cells[name].iloc[used])]
    for name in constant:  # or scaling would blow its round-off up into a signal
        cells[name] = cells[name].iloc[used].dropna().iloc[0]
    if constant:
        notes.append(f"No effect, as every row used has the same value: {quoted(constant)}.")

    features = (
        _learn(table, name, cells[name].iloc[used], preparation) for name in preparation.features
    )
    coding = Coding(tuple(features))
    check_width(coding, len(rows))
    points = coding.points_of(cells, used)
    notes += _dominance(coding, points, preparation.scaling)
    return Prepared(preparation, coding, cells, points, rows, notes)


def usable_rows(cells: pd.DataFrame, missing: Missing) -> tuple[NDArray[np.intp], list[str]]:
    """Return the positions of the rows to use, and notes that account for all the others."""
    empty = cells.isna().to_numpy()
    # A row with no value at all is never filled: it would be an invention, not a record.
    lost = empty.any(axis=1) if missing == "drop" else empty.all(axis=1)
    if lost.all() and not empty.all():
        raise ValueError(
            f"Every row has an empty cell, most often in {_emptiest(cells, empty)}. "
            "Fill the gaps with the median, or cluster without those columns."
        )
    if lost.all():
        raise ValueError("No row has a value in the chosen columns.")

    notes = []
    if lost.any():
        why = "no value in any chosen column"
        if missing == "drop":
            why = f"an empty cell in {_emptiest(cells, empty)}"
        notes.append(f"Left out {lost.sum():,} of {len(cells):,} rows, for {why}.")
    filled = empty[~lost]
    if filled.any():
        patchy = cells.columns[np.flatnonzero(filled.any(axis=0))]
        has_text = any(cells[name].dtype == "str" for name in patchy)
        notes.append(
            f"Filled {counted(filled.sum(), 'empty cell')} in "
            f"{counted(filled.any(axis=1).sum(), 'row')} with the column's median"
            f"{' or commonest category' if has_text else ''}: {_emptiest(cells, filled)}."
        )
    return np.flatnonzero(~lost), notes


def check_names(table: Table, names: Sequence[str]) -> None:
    columns = list(table.frame.columns)
    unknown = [name for name in names if name not in table.frame]
    if unknown:
        close = get_close_matches(unknown[0], columns)
        hint = f"The closest is {quoted(close[:1])}" if close else f"It has {quoted(columns)}"
        raise ValueError(f"The table has no column called {quoted(unknown)}. {hint}.")


def check_width(coding: Coding, rows: int) -> None:
    width = len(coding.columns)
    if width > limits.MAX_COLUMNS or width * rows > limits.MAX_CELLS:
        raise ValueError(
            f"With one column for each category, this makes {rows:,} rows × {width:,} columns; the "
            f"limits are {limits.MAX_COLUMNS:,} columns and {limits.MAX_CELLS:,} cells. "
            "Leave out a text column."
        )
    repeated = pd.Index(coding.columns).duplicated()
    if repeated.any():
        name = coding.columns[repeated.argmax()]
        raise ValueError(f"Two of the columns to cluster would be called “{name}”. Leave one out.")


def _chosen_cells(table: Table, features: Sequence[str]) -> pd.DataFrame:
    if not features:
        raise ValueError("There is no column to cluster. Choose at least one.")
    check_names(table, features)
    cells = {n: cells_of(table.frame[n], table.format_of(n).date_order) for n in features}
    return pd.DataFrame(cells, copy=False)


def _check_no_column_is_empty(cells: pd.DataFrame) -> None:
    empty = list(cells.columns[cells.count() == 0])
    if empty:
        raise ValueError(f"There are no values in {quoted(empty)}. Choose other columns.")


def _emptiest(cells: pd.DataFrame, empty: NDArray[np.bool_]) -> str:
    gaps = empty.sum(axis=0)
    return quoted([cells.columns[i] for i in np.argsort(-gaps, kind="stable") if gaps[i]])


def _is_constant(column: pd.Series) -> bool:
    low, high = column.min(), column.max()
    if column.dtype.kind != "f":
        return bool(low == high)
    return bool(high - low <= ROUND_OFF * max(abs(low), abs(high)))


def _learn(table: Table, name: str, cells: pd.Series, preparation: Preparation) -> Feature:
    kind = kind_of(table.frame[name])
    if kind == "category":
        return _learn_category(name, cells)
    fill = float(np.median(cells.dropna().to_numpy()))
    numbers = cells.fillna(fill).to_numpy(np.float64)
    log = preparation.log and kind == "number" and not is_flag(numbers)
    centre, spread = _scale(signed_log(numbers) if log else numbers, preparation.scaling)
    if preparation.scales:
        centre, spread = preparation.scales[preparation.features.index(name)]
    return Feature(name, kind, fill, log, centre, spread, format=table.format_of(name))


def _learn_category(name: str, cells: pd.Series) -> Feature:
    """One-hot columns stay 0 or 1: standardised, a rare category would outweigh everything."""
    counts = cells.value_counts()
    if len(counts) > limits.MAX_CATEGORIES:
        raise ValueError(
            f"“{name}” has {len(counts):,} different values, and a category can have at most "
            f"{limits.MAX_CATEGORIES}. Leave it out, or group its values first."
        )
    counts = counts.sort_index()
    return Feature(name, "category", fill=str(counts.idxmax()), categories=tuple(counts.index))


def _scale(numbers: Floats, scaling: Scaling) -> tuple[float, float]:
    """Return the centre to subtract and the spread to divide by."""
    if scaling == "none":
        return 0.0, 1.0
    low, span = float(numbers.min()), float(np.ptp(numbers))
    if scaling == "minmax" or span < 1 / np.finfo(np.float64).max:
        return low, span or 1.0
    deviation = float(((numbers - low) / span).std()) * span  # safe from underflow in any unit
    if scaling == "standard":
        return float(numbers.mean()), deviation
    lower, median, upper = np.percentile(numbers, [25, 50, 75]).tolist()
    # Where most cells are alike, the quartiles meet and say nothing of the spread.
    return median, upper - lower if upper - lower > ROUND_OFF * span else deviation


def _dominance(coding: Coding, points: Floats, scaling: Scaling) -> list[str]:
    """Name a column that decides the distances almost alone."""
    owners = [owner.name for owner in coding.owners]
    variances = pd.Series([(column - column[0]).var() for column in points.T]).groupby(owners).sum()
    if (variances > 0).sum() < 2 or variances.max() < DOMINANT_SHARE * variances.sum():
        return []
    share = min(variances.max() / variances.sum(), 0.999)
    advice = "" if scaling == "standard" else " Standard scaling gives each column an equal say."
    return [
        f"“{variances.idxmax()}” makes up {share:.1%} of the squared distance between rows, "
        f"so the other columns hardly count.{advice}"
    ]
