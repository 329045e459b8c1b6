"""Find rows that sum up the other rows. A label alone is not enough: Total is also a company."""

import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.tables.parsing.grid import Mask, matches

Values = NDArray[np.float64]
_SUM = r"(?:sub-?|grand )?totals?|sums?|summe|gesamt|insgesamt|totaa?le?|somme|suma|итого|合计|合計"
_STATISTICS: dict[str, Callable[..., Any]] = {
    "mean|average|avg|mittelwert|moyenne|media|promedio|overall": np.nanmean,
    "median": np.nanmedian,
    "min|minimum": np.nanmin,
    "max|maximum": np.nanmax,
    r"sd|std|st\.? ?dev|std\.? ?dev|standard deviation": partial(np.nanstd, ddof=1),
    "count|n": lambda values, axis: np.isfinite(values).sum(axis),
}
_MOST_LABELLED = 500  # more than that, and "Total" is one of the categories


def find_totals(frame: pd.DataFrame, cells: list[pa.Array]) -> Mask:
    """Mark totals, subtotals and closing statistics. `cells` is the frame's text."""
    found = np.zeros(len(frame), dtype=bool)
    numeric = frame.select_dtypes("number")
    if numeric.empty or len(frame) < 3:
        return found
    is_text = [name not in numeric for name in frame.columns]
    labels = [column for column, text in zip(cells, is_text, strict=True) if text][:3]
    labelled = found.copy()
    for column in labels:
        labelled |= matches(column, rf"(?i)(^|\s)({_SUM})($|[\s:])")
    closing = _closing_rows(cells[:1] + labels)
    labelled[list(closing)] = True
    if 0 < labelled.sum() <= _MOST_LABELLED and not labelled.all():
        values = numeric.to_numpy(np.float64)
        with warnings.catch_warnings(action="ignore"):  # about columns with no numbers
            found = _confirmed(values, labelled, closing)
    if not found.any():
        blank_label = bool(labels) and not any(column[-1].as_py() for column in labels)
        if len(frame) > (3 if blank_label else 6):
            found[-1] = _sums_the_rest(numeric, -1)
            found[0] = bool(labels) and _sums_the_rest(numeric, 0)
    return found


def _closing_rows(columns: list[pa.Array]) -> dict[int, str]:
    """Return the last rows, as far as each is labelled with a statistic of its own."""
    closing: dict[int, str] = {}
    names = "|".join([_SUM, *_STATISTICS])
    for row in range(len(columns[0]) - 1, 0, -1):
        for column in columns:
            label = column[row].as_py().lower().rstrip(":.")
            # "Average" in many rows is a rating.
            if re.fullmatch(names, label) and pc.equal(column, column[row]).true_count == 1:
                closing[row] = label
        if row not in closing:
            break
    return closing


def _confirmed(values: Values, labelled: Mask, closing: dict[int, str]) -> Mask:
    """Keep the labelled rows whose numbers bear the label out."""
    found = np.zeros(len(values), dtype=bool)
    data = values[~labelled]
    sums, lowest, highest = np.nansum(data, 0), np.nanmin(data, 0), np.nanmax(data, 0)
    group_start = 0
    for row in np.flatnonzero(labelled).tolist():
        own, group = values[row], values[group_start:row]
        group_start = row + 1
        label = closing.get(row, "")
        statistic = next((f for name, f in _STATISTICS.items() if re.fullmatch(name, label)), None)
        if statistic:
            # Max is also a name, so it takes more than one chance agreement.
            agree = np.isclose(own, statistic(data, axis=0), rtol=0.01, atol=0.005)
            found[row] = agree.sum() > np.isfinite(own).sum() / 2
            continue
        subtotal = _equal(own, np.nansum(group, 0)) & (len(group) > 1 or found.any())
        grand = _equal(own, sums) & (own != highest)
        unlike_the_data = not ((own >= lowest) & (own <= highest)).any()
        found[row] = (
            grand.any()
            or subtotal.sum() >= np.isfinite(own).sum() / 2 > 0
            or (bool(label) and (unlike_the_data or (own > 2 * np.abs(highest)).any()))
        )
    return found


def _equal(values: Values, sums: Values) -> Mask:
    return np.asarray(np.isclose(values, sums, rtol=0.002, atol=0) & (sums != 0))


def _sums_the_rest(numeric: pd.DataFrame, row: int) -> bool:
    """With no label to go by, two or more columns must add up, and none may disagree."""
    agreeing = 0
    for name in numeric.columns:
        values = numeric[name].to_numpy(np.float64)
        own, rest = values[row], values[1:] if row == 0 else values[:-1]
        if np.isnan(own):
            continue
        if not np.isclose(own, np.nansum(rest), rtol=1e-4, atol=0):
            return False
        agreeing += bool(own > 1.5 * np.fmax.reduce(rest) > 0)
    return agreeing >= 2
