"""A program that reads a workbook from standard input and writes one sheet's rows as a pickle.

Calamine fills the whole rectangle up to a sheet's farthest cell, and aborts if that memory is
refused. A file of a few kilobytes can ask for 500 GB, so it is read apart from the server.
"""

import contextlib
import io
import json
import pickle
import sys
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_ENOUGH_NUMBERS = 30  # to tell a table from a cover sheet


def cap_memory(most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would put the file on disk
        with contextlib.suppress(ValueError):  # a lower cap is in force already
            resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def count_numbers(sheet: CalamineSheet) -> int:
    cells = (cell for row in sheet.to_python(nrows=200) for cell in row)
    return sum(isinstance(cell, int | float) or str(cell)[-1:].isdigit() for cell in cells)


def first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Return the first sheet with a table of numbers or, failing that, the nearest thing."""
    tried = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        numbers = count_numbers(sheet)
        if numbers >= _ENOUGH_NUMBERS:
            return sheet
        tried.append((numbers, sheet))
    return max(tried, key=lambda pair: pair[0])[1]


def read_sheet(content: bytes, wanted: str | None, most_cells: int) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None and wanted not in names:
        return {"sheets": names}
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    sheet = first_table(book, [wanted] if wanted else visible or names)
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > most_cells:
        raise MemoryError
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    columns = [
        [cell.value if isinstance(cell, CellError) else cell for cell in column]
        for column in zip(*rows, strict=True)
    ]
    return {"sheets": names, "sheet": sheet.name, "columns": columns}


if __name__ == "__main__":
    wanted, most_cells, most_bytes = json.loads(sys.argv[1])
    cap_memory(most_bytes)
    pickle.dump(read_sheet(sys.stdin.buffer.read(), wanted, most_cells), sys.stdout.buffer)
