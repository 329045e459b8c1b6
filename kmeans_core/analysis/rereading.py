"""Read a later file's numbers as the model's own were read.

The reader saw that file alone. Where it had to guess, the model knows better.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from kmeans_core.analysis.profiles import label_text
from kmeans_core.tables.cells import cells_of, kind_of, reading_notes
from kmeans_core.tables.coding import Feature
from kmeans_core.tables.options import Format
from kmeans_core.tables.phrases import quoted
from kmeans_core.tables.reading.answers import counted_by
from kmeans_core.tables.reading.durations import LONG_CLOCK, SHORT_CLOCK
from kmeans_core.tables.reading.numbers import read_numbers
from kmeans_core.tables.table import Table
from kmeans_core.tables.text_type import STR

Read = tuple[pd.Series, list[str]]  # a column, and notes on it

# By the model's unit and the file's: a factor that may lie between them, and what it makes.
# A workbook stores 39% as 0.39, and beside 1:02:10, 59:30 is minutes.
CONVERSIONS = {
    ("%", ""): (100, "percentages"),
    ("", "%"): (1 / 100, "fractions"),
    (LONG_CLOCK, SHORT_CLOCK): (1 / 60, "hours"),
    (SHORT_CLOCK, LONG_CLOCK): (60, "minutes"),
}


def written_cells(table: Table, name: str) -> pd.Series:
    cells = table.as_written()[name].astype(object).map(label_text, na_action="ignore")
    return cells.astype(STR).str.strip()


def numbers_as_before(feature: Feature, table: Table, name: str) -> Read:
    before, now = feature.format or Format(), table.format_of(name)
    original, column = _typed_as_before(feature, table, name)
    if original.notna().any() and (kind_of(column) != feature.kind or column.isna().all()):
        examples = quoted(original.dropna().astype(STR).unique()[:3])
        raise ValueError(f"The model needs {feature.kind}s in “{name}”, which holds {examples}.")
    order = now.date_order or before.date_order
    cells = cells_of(column, order).astype("float64").rename(name)
    notes = reading_notes({name: original}, {name: cells}, {name: order})
    if not feature.format or feature.kind != "number":
        return cells, notes
    cells, on_gaps = _with_the_same_gaps(cells, feature.format, table)
    cells, on_unit = _in_the_same_unit(cells, feature, table)
    return cells, notes + on_gaps + on_unit


def _typed_as_before(feature: Feature, table: Table, name: str) -> tuple[pd.Series, pd.Series]:
    """The column's cells, and their values."""
    column = table.frame[name]
    if feature.format and feature.format.answers:
        written = written_cells(table, name).replace("", None)
        counted = pd.Series(
            counted_by(pa.array(written, pa.string()), feature.format.answers).values
        )
        is_worded = bool(table.format_of(name).answers) or kind_of(column) == "category"
        if is_worded or counted.notna().any():  # the answers may be digits, in another order
            return written, counted
    if feature.kind == "date" and not feature.format and column.dtype == STR:
        # A version 1 model was made without the times that have AM or PM.
        return column, column.str.replace(r"^([\d/.-]+) .*[AaPp][Mm]$", r"\1", regex=True)
    if feature.kind == "number" and kind_of(column) == "category":
        # It has too many words for the reader to have called it numbers.
        return column, pd.to_numeric(column, errors="coerce")
    return column, column


def _with_codes_kept(table: Table, name: str) -> pd.Series:
    numbers = read_numbers(pa.array(written_cells(table, name).fillna(""), pa.string()))
    decimal = (table.reading and table.reading.decimal) or "."
    return pd.Series(numbers.read_with(decimal) if numbers else np.nan, table.frame.index, float)


def _with_the_same_gaps(cells: pd.Series, before: Format, table: Table) -> Read:
    name, notes = str(cells.name), []
    guessed = () if table.options.missing_codes else table.format_of(name).missing_codes
    low, high = before.span or (np.inf, -np.inf)
    if real := [it for it in guessed if low <= it <= high and it not in before.missing_codes]:
        again = _with_codes_kept(table, name)
        cells = cells.fillna(again.where(again.isin(real)))
        notes.append(
            f"In “{name}”, {_listed(real)} was kept after all, as the model has such values."
        )
    if (is_code := cells.isin(before.missing_codes)).any():
        cells, codes = cells.mask(is_code), _listed(list(before.missing_codes))
        notes.append(f"In “{name}”, {codes} was taken for a gap, as in the model's own file.")
    return cells, notes


def _listed(codes: list[float]) -> str:
    return " and ".join(f"{code:g}" for code in codes)


def _in_the_same_unit(cells: pd.Series, feature: Feature, table: Table) -> Read:
    before, now = (feature.format or Format()).unit, table.format_of(str(cells.name)).unit
    if (before, now) in CONVERSIONS:
        factor, what = CONVERSIONS[before, now]
        if _is_nearer(cells * factor, cells, feature):
            return cells * factor, [f"“{cells.name}” was turned into {what}, as the model has it."]
    elif before and now and before.casefold() != now.casefold():
        raise ValueError(f"The model needs “{cells.name}” in “{before}”, and not in “{now}”.")
    return cells, []


def _is_nearer(these: pd.Series, those: pd.Series, feature: Feature) -> bool:
    """Whether the typical value of these is, as a ratio, nearer to the model's median."""
    usual = abs(float(feature.fill)) or feature.spread
    first, second = (abs(np.log(it[it != 0].abs().median() / usual)) for it in (these, those))
    return bool(first < second)
