"""Rows of a text file that have more or fewer cells than the header."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.tables.options import WHITESPACE
from kmeans_core.tables.parsing.grid import (
    NUMBER,
    TEXT,
    WORD,
    Grid,
    Mask,
    Rows,
    has_text,
    kind_of,
    take,
)
from kmeans_core.tables.phrases import row_numbers

_TOP_ROWS = 50  # searched for the header


def rejoined(grid: Grid, rows: Rows, numeric: Mask) -> Grid:
    """Mend rows in which a text such as Lee, Ann was cut in two for want of quotes."""
    if grid.widths is None or grid.widths[rows].min() == len(grid.written):
        return grid
    width = _table_width(grid, grid.widths, rows)
    if width == len(grid.written) or numeric[:width].all():
        return grid
    long = rows[has_text(take(grid.columns[width], rows))]
    separator = " " if grid.reading.separator == WHITESPACE else str(grid.reading.separator)
    written = zip(*(column.take(long).to_pylist() for column in grid.written), strict=True)
    mended = {}
    for row, cells in zip(long.tolist(), written, strict=True):
        fit = _only_fit(cells[: grid.widths[row]], numeric[:width], separator)
        if fit and _is_among_data(grid, row):
            mended[row] = fit + [""] * (len(cells) - width)
    if not mended:
        return grid

    is_mended = np.isin(np.arange(len(grid)), list(mended))
    columns = [
        pc.replace_with_mask(column, pa.array(is_mended), pa.array(cells, TEXT))
        for column, cells in zip(grid.written, zip(*mended.values(), strict=True), strict=True)
    ]
    note = f"Joined the words of a text that was cut at a separator: {row_numbers(list(mended))}."
    widths = np.where(is_mended, width, grid.widths)
    return replace(grid, written=columns, widths=widths, notes=[*grid.notes, note])


def _table_width(grid: Grid, widths: Rows, rows: Rows) -> int:
    """The header may be wider than most rows, if they leave out an empty last cell."""
    first = int((grid.kinds(rows[:_TOP_ROWS]) == NUMBER).any(axis=1).argmax())
    above = widths[rows[first - 1]] if first else 0
    return int(max(np.bincount(widths[rows]).argmax(), above))


def _is_among_data(grid: Grid, row: int) -> bool:
    """A title or a source line can end in a year, but is not a row."""
    beside = np.array([at for at in (row - 1, row + 1) if 0 <= at < len(grid)])
    return NUMBER in grid.kinds(beside) and not re.search("^#|: ", grid.texts([row])[0][0])


def _only_fit(cells: tuple[str, ...], numeric: Mask, separator: str) -> list[str] | None:
    """Join adjacent words, if just one way of doing so puts the numbers in their columns.

    Digits are never joined: 45,6,100 could be 45.6 and 100, or 45 and 6,100.
    """
    extra = len(cells) - len(numeric)
    kinds = np.array([kind_of(cell.strip()) for cell in cells])
    fits = []
    for at in np.flatnonzero(~numeric).tolist():
        pieces = slice(at, at + extra + 1)
        numbers = np.delete(kinds, slice(at + 1, pieces.stop))[numeric]
        if (kinds[pieces] == WORD).all() and NUMBER in numbers and WORD not in numbers:
            fits.append(pieces)
    if len(fits) > 1:  # in prose, a space follows the comma
        fits = [at for at in fits if all(cell.startswith(" ") for cell in cells[at][1:])]
    if len(fits) != 1:
        return None
    return [*cells[: fits[0].start], separator.join(cells[fits[0]]), *cells[fits[0].stop :]]


def check_widths(grid: Grid, rows: Rows, header: int | None, numeric: Mask) -> list[str]:
    """Refuse a row whose cells cannot be matched to the columns, and return notes on others."""
    if grid.widths is None:
        return []
    widths = grid.widths[rows]
    usual = int(np.bincount(widths).argmax())
    named = usual if header is None else int(grid.widths[header])
    spaced = grid.reading.separator == WHITESPACE
    expected = usual if spaced else named

    uneven = (widths < expected) & spaced  # between spaces, any cell could be the missing one
    for column in grid.columns[expected:]:
        uneven |= has_text(take(column, rows))
    for row in rows[uneven]:
        if not _ends_in_remark(grid.kinds(np.array([row]))[0], numeric[:expected]):
            raise ValueError(
                f"Row {row + 1} has {grid.widths[row]} cells where {expected} are expected, so "
                "they cannot be matched to the columns. Put quotes around any cell that holds the "
                "separator, write NA for a missing one, or set the separator and header row."
            )
    if spaced and named != usual:
        return [f"The header has {named} words for {usual} columns: check the names."]
    if len(short := rows[widths < min(usual, named)]):
        return [f"Too few cells in {row_numbers(short)}: the last ones count as missing."]
    return []


def _ends_in_remark(kinds: NDArray[np.int8], numeric: Mask) -> bool:
    """Words typed after a row's last number can have a column of their own."""
    own, extra = kinds[: len(numeric)], kinds[len(numeric) :]
    in_place = numeric[-1] and (own[numeric] == NUMBER).all() and NUMBER not in own[~numeric]
    return bool(in_place and WORD in extra and NUMBER not in extra)


def with_row_names(grid: Grid, widths: Rows, quoted: bool) -> Grid:
    """R writes no name over its row names, so its header belongs one column to the right."""
    width = len(grid.written)
    header = int((widths == width).argmax()) - 1
    if header < 0 or widths[header] != width - 1 or (widths[header + 1 :] != width).any():
        return grid
    names, first = grid.kinds(np.array([header, header + 1]))
    labels, last = (grid.columns[position][header + 1 :] for position in (0, -1))
    start = labels[0].as_py()
    # Between bare commas, one cell too many is more likely a number such as 1,5 cut in two.
    is_label = (quoted or grid.reading.separator != ",") and (
        first[0] == WORD or (width > 2 and start.isdigit())
    )
    if (
        not (quoted or WORD in names)
        or NUMBER not in first[1:]
        or not (is_label or labels[:3].to_pylist() in (["0", "1", "2"], ["1", "2", "3"]))
        or not has_text(last).any()  # the rows merely end in a separator
        or len(labels.unique()) < has_text(labels).sum()
    ):
        return grid
    texts = ["", *grid.texts([header])[0][:-1]]
    widths[header] = width
    written = [
        pa.concat_arrays([column[:header], pa.array([text], TEXT), column[header + 1 :]])
        for column, text in zip(grid.written, texts, strict=True)
    ]
    note = "The header is one name short, so the first column was taken for row names."
    return replace(grid, written=written, notes=[*grid.notes, note])
