"""Make a table whose rows are the things to cluster: swap rows and columns, or group the rows."""

import hashlib
import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from kmeans_core import limits
from kmeans_core.tables.cells import cells_of, kind_of
from kmeans_core.tables.dates import days_of
from kmeans_core.tables.options import DateOrder
from kmeans_core.tables.phrases import counted, quoted
from kmeans_core.tables.reading.header import column_names
from kmeans_core.tables.roles import words_of
from kmeans_core.tables.row_names import NAMING, as_names, name_column, titles_from
from kmeans_core.tables.table import Table, check_names
from kmeans_core.tables.text_type import STR

Amount = tuple[str, ...]  # one column, or two to multiply

SAMPLE = "Sample"  # a transposed table's first column
_DATES = ("dates or times", "part of a date")
_NO_SAMPLE = ("row numbers", "empty", *_DATES)
QUANTITY, PRICE = r"(.* )?(quantity|qty|units)( .*)?", r"(.* )?price( .*)?"


@dataclass(frozen=True)
class Reshaping:
    """Either `transpose`, or one row for each value of `group_by`, with the rest as its columns."""

    transpose: bool = False
    group_by: str | None = None
    count: str | None = None  # count this column's different values, and not the rows
    last_date: str | None = None
    sums: tuple[Amount, ...] = ()
    means: tuple[Amount, ...] = ()
    date_order: DateOrder | None = None  # for a later file whose dates could be read both ways

    def __post_init__(self) -> None:
        for kind in ("sums", "means"):
            object.__setattr__(self, kind, tuple(dict.fromkeys(map(tuple, getattr(self, kind)))))
        if self.transpose and self.columns:
            raise ValueError("A table can be transposed or grouped, but not both.")
        if not self.transpose and not self.group_by:
            raise ValueError("Name the column to group the rows by.")
        if any(len(amount) not in (1, 2) for amount in (*self.sums, *self.means)):
            raise ValueError("An amount is one column, or two to multiply.")

    @property
    def amounts(self) -> list[str]:
        return list(dict.fromkeys(name for amount in (*self.sums, *self.means) for name in amount))

    @property
    def columns(self) -> list[str]:
        named = [self.group_by, self.count, self.last_date, *self.amounts]
        return list(dict.fromkeys(filter(None, named)))


def reshape(table: Table, reshaping: Reshaping) -> Table:
    """The new table keeps the old one as its `source`."""
    check_names(table, reshaping.columns)
    if reshaping.last_date and (order := table.format_of(reshaping.last_date).date_order):
        reshaping = replace(reshaping, date_order=order)
    if reshaping.group_by:
        frame, left_out, notes = _grouped(table, reshaping.group_by, reshaping)
    else:
        frame, left_out, notes = _transposed(table)
    return replace(
        table,
        frame=frame,
        features=[name for name in frame.columns if name not in left_out],
        notes=[*table.notes, *notes],
        left_out=left_out,
        digest=hashlib.sha256(f"{table.digest} {reshaping}".encode()).hexdigest(),
        formats={name: table.format_of(name) for name in left_out if reshaping.group_by},
        size=table.size + limits.bytes_to_hold(frame.size, 0),
        written=None,
        source=table,
        reshaping=reshaping,
    )


def amount_name(amount: Amount) -> str:
    return "spend" if is_spend(amount) else " × ".join(amount)


def is_spend(amount: Amount) -> bool:
    words = list(map(words_of, amount))
    return all(any(re.fullmatch(kind, one) for one in words) for kind in (QUANTITY, PRICE))


Groups = pd.Series  # each row's group, as a category
Reshaped = tuple[pd.DataFrame, dict[str, str], list[str]]  # with `left_out`, and notes


def _transposed(table: Table) -> Reshaped:
    count, label = len(table.frame), name_column(table) or _axis_column(table)
    if count >= limits.MAX_COLUMNS:
        raise ValueError(
            f"Transposed, this would have {count + 1:,} columns, and the limit is "
            f"{limits.MAX_COLUMNS:,}. Keep fewer rows."
        )
    numbers = table.frame.select_dtypes("number")
    samples = [
        name
        for name in numbers.columns
        if name != label and table.left_out.get(name) not in _NO_SAMPLE
    ]
    if not samples:
        raise ValueError("There are no columns of numbers to turn into rows.")
    first, *names = column_names([SAMPLE, *titles_from(table, label, np.arange(count))])[0]
    frame = pd.DataFrame(numbers[samples].to_numpy(np.float64).T, columns=pd.Index(names))
    is_flat = ~(frame.max() > frame.min())
    left_out = {first: "names or other text"}
    left_out |= dict.fromkeys(frame.columns[is_flat.to_numpy()], "one value, or none")
    frame.insert(0, first, pd.Series(samples, dtype=STR))
    notes = [f"Transposed: the file's {counted(len(samples), 'column')} of numbers are the rows."]
    if others := table.frame.columns.difference([*samples, *filter(None, [label])]).tolist():
        notes.append(f"Not carried over, as they hold no measurements: {quoted(others)}.")
    return frame, left_out, notes


def _axis_column(table: Table) -> str | None:
    """A first column of dates, or one that runs in even steps as wavelengths do, names the rows."""
    name = str(table.frame.columns[0])
    column, why = table.frame[name], table.left_out.get(name)
    if not column.is_unique or why == "row numbers":
        return None
    if why in _DATES:
        return name
    if column.dtype.kind not in "iuf" or len(column) < 5:  # in fewer, even steps may be chance
        return None
    steps = np.diff(column.to_numpy(np.float64))
    return name if np.allclose(steps, steps[0], rtol=0.05, atol=0) else None


def _grouped(table: Table, key: str, reshaping: Reshaping) -> Reshaped:
    codes, keys = pd.factorize(table.frame[key])
    if not len(keys):
        raise ValueError(f"There are no values in {quoted([key])} to group the rows by.")
    groups = pd.Series(pd.Categorical.from_codes(codes, categories=pd.RangeIndex(len(keys))))
    notes = [f"One row for each “{key}”: {counted(len(keys), 'row')} from {len(codes):,}."]
    if lost := int((codes < 0).sum()):
        notes.append(f"Left out {counted(lost, 'row')} of the file, for no “{key}”.")

    measures = _measures(table, reshaping, groups)
    descriptions = {key: as_names(pd.Series(keys)), **_constant_texts(table, reshaping, groups)}
    names = column_names([*descriptions, *(name for name, _ in measures)])[0]
    columns = [*descriptions.values(), *(column for _, column in measures)]
    frame = pd.DataFrame({n: c.array for n, c in zip(names, columns, strict=True)})
    left_out = {name: table.left_out.get(name, "an identifier") for name in descriptions}
    if left_out[key] not in (*NAMING, "dates or times"):  # whatever it was, it now names the rows
        left_out[key] = "an identifier"
    return frame, left_out, notes


def _measures(table: Table, reshaping: Reshaping, groups: Groups) -> list[tuple[str, pd.Series]]:
    def grouped(column: pd.Series) -> Any:
        return column.groupby(groups, observed=False)

    measures = [("Row count", grouped(groups).size())]
    if reshaping.count:
        thing = re.sub(r"(?i)(?<=...)[\W_]*(id|no|nr|number)\W*$", "", reshaping.count)
        measures = [(f"{thing} count", grouped(table.frame[reshaping.count]).nunique())]
    if date := reshaping.last_date:
        if kind_of(table.frame[date]) != "date":
            raise ValueError(f"{quoted([date])} does not hold dates.")
        days = days_of(table.frame[date], reshaping.date_order)
        measures.append(("Days since last", _whole(days.max() - grouped(days).max())))
    for amount in reshaping.sums:
        total = grouped(_amount(table, amount)).sum(min_count=1)
        measures.append((f"Total {amount_name(amount)}", _tidied(total)))
    for amount in reshaping.means:
        mean = grouped(_amount(table, amount)).mean()
        measures.append((f"Mean {amount_name(amount)}", _tidied(mean)))
    return measures


def _whole(days: pd.Series) -> pd.Series:
    return days if days.hasnans else days.astype("int64")


def _amount(table: Table, amount: Amount) -> pd.Series:
    for name in amount:
        if kind_of(table.frame[name]) != "number":
            raise ValueError(f"{quoted([name])} does not hold amounts.")
    first, *other = (cells_of(table.frame[name]).astype("float64") for name in amount)
    return first * other[0] if other else first


def _tidied(values: pd.Series) -> pd.Series:
    """To 15 digits of the largest, so that a sum of prices does not end in 000002."""
    largest = values.abs().max()
    return values.round(14 - int(np.floor(np.log10(largest)))) if 0 < largest < np.inf else values


def _constant_texts(table: Table, reshaping: Reshaping, groups: Groups) -> dict[str, pd.Series]:
    """Text that is the same in all of a group's rows, such as a customer's name, comes along."""
    texts: pd.DataFrame = table.frame.drop(columns=reshaping.columns).select_dtypes("string")
    by_group = {name: texts[name].groupby(groups, observed=False) for name in texts.columns}
    return {name: one.first() for name, one in by_group.items() if one.nunique().max() == 1}
