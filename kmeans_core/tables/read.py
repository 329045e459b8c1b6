"""Read a file as people really save it: cells, then layout, then types, then roles."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import limits
from kmeans_core.tables.options import Reading, ReadOptions
from kmeans_core.tables.parsing.columns import Typed, type_columns
from kmeans_core.tables.parsing.grid import TEXT, Grid, Rows, check_size, take
from kmeans_core.tables.parsing.header import column_names
from kmeans_core.tables.parsing.layout import find_layout
from kmeans_core.tables.parsing.parquet import PARQUET, read_parquet
from kmeans_core.tables.parsing.text_files import read_text
from kmeans_core.tables.parsing.totals import find_totals
from kmeans_core.tables.parsing.workbooks import OLD_EXCEL, ZIP, read_workbook
from kmeans_core.tables.phrases import quoted, row_numbers
from kmeans_core.tables.roles import reasons_to_leave_out
from kmeans_core.tables.table import Table

__all__ = ["ReadOptions", "read_table"]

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
) -> Table:
    """Read delimited or aligned text, xlsx, xls, ods or Parquet from a path or a binary file.

    The kind of file is told by its content. Options that are None are worked out; see
    `ReadOptions`. Whatever was assumed or skipped is in the table's `notes`.
    """
    options = ReadOptions(sheet, header_row, separator, decimal, encoding)
    content = _content_of(source)
    digest = hashlib.sha256(repr(options).encode())
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(digest.update, content)
        typed, written = _by_kind(content, options)

    left_out = reasons_to_leave_out(typed.frame, typed.left_out, typed.reading.header_row != 0)
    path = source if isinstance(source, str | Path) else getattr(source, "name", "table")
    return Table(
        name=name or Path(str(path)).name,
        frame=typed.frame,
        features=[column for column in typed.frame.columns if column not in left_out],
        notes=typed.notes,
        left_out=left_out,
        digest=digest.hexdigest(),
        options=options,
        reading=typed.reading,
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


def _by_kind(content: bytes, options: ReadOptions) -> tuple[Typed, Written]:
    if content.startswith(PARQUET) and content.endswith(PARQUET):
        return _from_parquet(read_parquet(content), options)
    if content.startswith((ZIP, OLD_EXCEL)):
        return _from_grid(read_workbook(content, options.sheet), options)
    return _from_grid(read_text(content, options), options)


def _from_grid(grid: Grid, options: ReadOptions) -> tuple[Typed, Written]:
    layout = find_layout(grid, options.header_row)
    grid = layout.grid
    names, notes = _named(layout.header)
    reading = replace(grid.reading, header_row=layout.header_row)
    if not layout.header_row and options.header_row is None:
        notes.append("No header was found, so the first row is data and the columns are numbered.")

    def cells_in(rows: Rows) -> dict[str, pa.Array]:
        return {name: take(cells, rows) for name, cells in zip(names, grid.columns, strict=False)}

    rows = layout.rows
    cells = cells_in(rows)
    typed = type_columns(cells, rows, reading, options.decimal)
    totals = find_totals(typed.frame, list(cells.values()))
    if totals.any():
        notes.append(f"Skipped {row_numbers(rows[totals])} (totals or statistics of other rows).")
        rows = rows[~totals]
        typed = type_columns(cells_in(rows), rows, reading, options.decimal)
    check_size(len(rows), len(names))
    typed.notes[:0] = grid.notes + layout.notes + notes
    # Only the cells are kept for later, and not the grid with its trimmed copy of them.
    return typed, partial(_as_written, names, grid.stored or grid.written, rows)


def _from_parquet(table: pa.Table, options: ReadOptions) -> tuple[Typed, Written]:
    if not table.num_rows or not table.num_columns:
        raise ValueError("The file has no rows of data.")
    # pandas stores an index that has no name under one like this.
    header = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    names, notes = _named(header)
    stored = [column.combine_chunks() for column in table.columns]
    cells = [pc.utf8_trim_whitespace(c).fill_null("") if c.type == TEXT else c for c in stored]
    rows = np.arange(table.num_rows)
    columns = dict(zip(names, cells, strict=True))
    typed = type_columns(columns, rows, Reading("Parquet"), options.decimal)
    typed.notes[:0] = notes
    unnamed = [name for name, given in zip(names, header, strict=True) if not given]
    typed.left_out |= dict.fromkeys(unnamed, "row labels")
    return typed, partial(_as_written, names, stored, rows)


def _named(header: list[str]) -> tuple[list[str], list[str]]:
    names, repeated = column_names(header)
    if not repeated:
        return names, []
    return names, [f"Numbered the columns that share a name: {quoted(repeated)}."]


def _as_written(names: list[str], columns: list[pa.Array], rows: Rows) -> pd.DataFrame:
    """A text file's cells come back as text, and a workbook's with the types that it stored."""
    written = {}
    for name, cells in zip(names, columns, strict=False):
        if isinstance(cells, pa.Array):
            written[name] = take(cells, rows).to_pandas(integer_object_nulls=True)
        else:
            written[name] = pd.Series([_stored(cells[row]) for row in rows], dtype=object)
    return pd.DataFrame(written)


def _stored(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)  # a workbook keeps 7 as 7.0
    return None if cell == "" else cell
