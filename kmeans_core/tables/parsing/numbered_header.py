"""Tell a header made of numbers, such as years or wavelengths, from a first row of data."""

import re

import numpy as np
from numpy.typing import NDArray

from kmeans_core.tables.parsing.grid import Grid, Mask, Rows
from kmeans_core.tables.parsing.spelling import is_number

Values = NDArray[np.float64]


def numbers_are_names(grid: Grid, rows: Rows, numeric: Mask) -> bool:
    """Judge the first of `rows` against those under it. In doubt, it is data."""
    if len(rows) < 2:
        return False
    cells = np.array(grid.texts(rows[:30]), dtype=object)
    texts = cells[:, numeric]
    values = np.array([[_plain_value(text) for text in row] for row in texts])
    plain = np.isfinite(values)
    if not plain[0].any():  # 100m and 400m, or 10% and 90%, over bare numbers
        with_units = all(is_number(text) for text in texts[0])
        return with_units and texts.shape[1] > 1 and bool(plain[1:].mean() > 0.9)

    labels, below = values[0, plain[0]], values[1:, plain[0]]
    steps = np.diff(labels)
    if not ((steps > 0).all() or (steps < 0).all()):
        return False
    if _are_years(labels).all():
        return _years_are_names(labels, below, beside_words=len(labels) < cells.shape[1])
    if len(labels) > 1 and labels[0] in (0, 1) and (steps == 1).all():
        # pandas numbers its columns, and writes a point in every decimal number.
        has_point = np.char.find(texts.astype(str), ".") >= 0
        over_decimals = not has_point[0].any() and has_point[1:][plain[1:]].all() and len(below) > 9
        over_index = list(cells[:3, 0]) == ["", "0", "1"]
        counts_too = (np.diff(below[0]) == 1).all()
        return bool(over_index or over_decimals or (len(labels) >= 8 and not counts_too))
    return _far_above(labels, below)


def _plain_value(text: str) -> float:
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d{1,20}([.,]\d+)?", text) else np.nan


def _are_years(values: Values) -> Mask:
    return np.isin(values, np.arange(1800, 2101))


def _years_are_names(years: Values, below: Values, beside_words: bool) -> bool:
    known = below[np.isfinite(below)]
    steps = np.abs(np.diff(years))
    if len(years) >= 3 and np.ptp(steps) == 0:
        return not (np.abs(np.diff(below[0])) == steps).all()
    if len(years) == 1:
        unlike = (np.abs(known) < 200).all() or (known % 1 > 0).mean() > 0.5
        return beside_words and known.size > 1 and bool(unlike)
    close = len(years) > 2 or steps[0] <= 10
    return bool(close and _are_years(known).sum() < known.size / 2)


def _far_above(labels: Values, below: Values) -> bool:
    """Wavelengths run evenly, and dwarf the readings under them."""
    known = below[np.isfinite(below)]
    if len(labels) < 5 or len(below) < 5 or not known.size:
        return False
    steps = np.diff(labels)
    even = np.ptp(steps) <= 0.5 * np.abs(steps).max()
    return bool(even and labels.min() > known.max() + np.ptp(known))
