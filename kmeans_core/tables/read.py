"""Read a file as a table."""

import io
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from kmeans_core.tables.options import ReadOptions
from kmeans_core.tables.table import Table, table_from_frame

__all__ = ["ReadOptions", "read_table"]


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
    """Read a path or an open binary file."""
    content = Path(source).read_bytes() if isinstance(source, str | Path) else source.read()
    frame = pd.read_csv(io.BytesIO(content), sep=separator or ",", decimal=decimal or ".")
    table = table_from_frame(frame, name or Path(str(getattr(source, "name", source))).name)
    return replace(table, options=ReadOptions(sheet, header_row, separator, decimal, encoding))
