"""Read a file as people really save it: cells, then layout, then types, then roles."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import limits
from kmeans_core.tables.options import DateOrder, Findings, Reading, ReadOptions, Totals
from kmeans_core.tables.phrases import quoted
from kmeans_core.tables.reading.arff import read_arff
from kmeans_core.tables.reading.columns import Typed, type_columns
from kmeans_core.tables.reading.formats import format_of, unpacked
from kmeans_core.tables.reading.grid import TEXT, Grid, Rows, check_size, take
from kmeans_core.tables.reading.header import column_names
from kmeans_core.tables.reading.layout import find_layout
from kmeans_core.tables.reading.parquet import read_parquet
from kmeans_core.tables.reading.text_files import decoded, read_text
from kmeans_core.tables.reading.totals import find_totals
from kmeans_core.tables.reading.workbooks import read_workbook
from kmeans_core.tables.roles import reasons_to_leave_out
from kmeans_core.tables.table import Table

Written = Callable[[], pd.DataFrame]


def read_table(
    source: str | Path | BinaryIO,
    *,
    name: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    missing_codes: Sequence[str | float] | None = None,
    date_order: DateOrder | None = None,
    totals: Totals | None = None,
    answers: Sequence[Sequence[str]] | None = None,
    reserve: Callable[[int], None] = lambda size: None,
) -> Table:
    """Read a table from a path or a binary file, whose format is told by its content.

    Options that are None are worked out; see `ReadOptions`. Whatever was assumed or skipped is in
    the table's `notes`. `reserve` is told the bytes that each step needs, and may raise to refuse.
    """
    codes = None if missing_codes is None else tuple(map(str, missing_codes))
    orders = tuple(map(tuple, answers)) if answers else None
    options = ReadOptions(
        sheet, header_row, separator, decimal, encoding, codes, date_order, totals, orders
    )
    content, found = _content_of(source), Findings(reserve=reserve)
    digest = hashlib.sha256(repr(options).encode())
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(digest.update, content)
        typed, written = _by_format(unpacked(content, sheet, found), options, found)
    if typed.frame.size > limits.LARGE_CELLS:
        pa.default_memory_pool().release_unused()

    left_out = reasons_to_leave_out(typed.frame, typed.left_out, typed.reading.header_row != 0)
    path = source if isinstance(source, str | Path) else getattr(source, "name", "table")
    return Table(
        name=name or Path(str(path)).name,
        frame=typed.frame,
        features=[column for column in typed.frame.columns if column not in left_out],
        notes=found.notes + typed.found.notes,
        left_out=left_out,
        digest=digest.hexdigest(),
        options=options,
        reading=typed.reading,
        formats=typed.formats,
        questions=found.questions + typed.found.questions,
        size=found.size,
        written=written,
    )


def _content_of(source: str | Path | BinaryIO) -> bytes:
    if isinstance(source, str | Path):
        try:
            with Path(source).open("rb") as file:
                return _content_of(file)
        except OSError as error:
            raise ValueError(f"Cannot open “{source}”: {error.strerror}.") from None
    if source.seekable():
        source.seek(0)
    content = source.read(limits.MAX_FILE_BYTES + 1)
    if not isinstance(content, bytes):
        raise ValueError('Open the file in binary mode, as in open(path, "rb").')
    if len(content) > limits.MAX_FILE_BYTES:
        raise ValueError(
            f"The file is larger than {limits.MAX_FILE_BYTES // 2**20} MB. Save a part of it."
        )
    return content


def _by_format(content: bytes, options: ReadOptions, found: Findings) -> tuple[Typed, Written]:
    kind = format_of(content)
    if kind == "Parquet":
        return _from_columns(read_parquet(content, found), Reading(kind), options, found)
    if kind == "ARFF":
        data, encoding = decoded(content, options.encoding, found)
        table, nominal = read_arff(data.decode(), found)
        typed, written = _from_columns(table, Reading(kind, encoding=encoding), options, found)
        typed.left_out |= dict.fromkeys(nominal, "a category")
        return typed, written
    if kind == "text":
        return _from_grid(read_text(content, options, found), options, found)
    grid = read_workbook(content, kind, options.sheet, found)
    if kind == "workbook":
        return _from_grid(grid, options, found)
    rows, header = np.arange(1, len(grid)), list(grid.texts([0])[0])
    return _typed(grid, _named(header, found), rows, grid.reading, options)


def _from_grid(grid: Grid, options: ReadOptions, found: Findings) -> tuple[Typed, Written]:
    layout = find_layout(grid, options.header_row, found)
    names, rows = _named(layout.header, found), layout.rows
    reading = replace(grid.reading, header_row=layout.header_row)
    typed, written = _typed(grid, names, rows, reading, options)
    cells = [take(column, rows) for column in grid.columns[: len(names)]]
    is_total = find_totals(typed.frame, cells, rows, options.totals, found)
    if is_total.any():
        typed, written = _typed(grid, names, rows[~is_total], reading, options)
    check_size(*typed.frame.shape)
    return typed, written


def _typed(
    grid: Grid, names: list[str], rows: Rows, reading: Reading, options: ReadOptions
) -> tuple[Typed, Written]:
    if not len(rows):
        raise ValueError("The file has no rows of data.")
    cells = {name: take(column, rows) for name, column in zip(names, grid.columns, strict=False)}
    # Only the cells are kept for later, and not the grid with its trimmed copy of them.
    written = partial(_as_written, names, grid.stored or grid.written, rows)
    return type_columns(cells, rows, reading, options), written


def _from_columns(
    table: pa.Table, reading: Reading, options: ReadOptions, found: Findings
) -> tuple[Typed, Written]:
    if not table.num_rows or not table.num_columns:
        raise ValueError("The file has no rows of data.")
    # pandas stores an index that has no name under one like this.
    header = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    names, rows = _named(header, found), np.arange(table.num_rows)
    stored = [column.chunk(0) for column in table.combine_chunks().columns]
    cells = [pc.utf8_trim_whitespace(c).fill_null("") if c.type == TEXT else c for c in stored]
    typed = type_columns(dict(zip(names, cells, strict=True)), rows, reading, options)
    unnamed = [name for name, given in zip(names, header, strict=True) if not given]
    typed.left_out |= dict.fromkeys(unnamed, "row labels")
    return typed, partial(_as_written, names, stored, rows)


def _named(header: list[str], found: Findings) -> list[str]:
    names, repeated = column_names(header)
    if repeated:
        found.notes.append(f"Numbered the columns that share a name: {quoted(repeated)}.")
    return names


def _as_written(names: list[str], columns: list[Any], rows: Rows) -> pd.DataFrame:
    """A text file's cells come back as text, with no copy, and a workbook's as it stored them."""
    written = {}
    for name, cells in zip(names, columns, strict=False):
        if isinstance(cells, pa.Array):
            written[name] = pd.Series(pd.arrays.ArrowExtensionArray(take(cells, rows)))
        else:
            written[name] = pd.Series([_stored(cells[row]) for row in rows], dtype=object)
    return pd.DataFrame(written, copy=False)


def _stored(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)  # a workbook keeps 7 as 7.0
    return None if cell == "" else cell
