"""Turn one sheet of an xlsx, xls or ods workbook into a grid of cells."""

import io
import json
import pickle
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

import pyarrow as pa

from kmeans_core import limits
from kmeans_core.tables.options import Reading
from kmeans_core.tables.parsing.grid import SPARE_ROWS, TEXT, Grid, check_size
from kmeans_core.tables.parsing.spelling import TWO_WAYS
from kmeans_core.tables.phrases import quoted

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
_DAMAGED = (
    "The file is damaged or oversized, or is an archive or document and not a workbook. "
    "Save the table as CSV or xlsx."
)
_TOO_LARGE = (
    f"The sheet is too large: it may span {limits.MAX_SHEET_CELLS:,} cells. "
    "Delete any stray cell far from the table, or save the table as CSV."
)
_reads_two_ways = re.compile(f"-?{TWO_WAYS}").fullmatch


def read_workbook(content: bytes, sheet: str | None) -> Grid:
    size = _unpacked_size(content) if content.startswith(ZIP) else len(content)
    check_unpacked_size(size)
    # The less memory a small file may have, the sooner a far-away cell is refused.
    found = _read_apart(content, sheet, min(2**30 + 20 * size, limits.MAX_SHEET_MEMORY))
    sheets = tuple(found["sheets"])
    if "sheet" not in found:
        raise ValueError(f"There is no sheet called “{sheet}”. The workbook has {quoted(sheets)}.")
    stored = found["columns"] or [[""]]
    check_size(len(stored[0]), len(stored), SPARE_ROWS)
    columns = [pa.array(map(_as_text, column), TEXT) for column in stored]
    notes = []
    if sheet is None and (others := [name for name in sheets if name != found["sheet"]]):
        notes.append(f"Only sheet “{found['sheet']}” was read, not {quoted(others)}.")
    return Grid(columns, Reading("workbook", found["sheet"], sheets), notes, stored=stored)


def check_unpacked_size(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise ValueError(
            f"The file unpacks to more than {limits.MAX_UNPACKED_BYTES // 2**20:,} MB. "
            "Save a part of it."
        )


def _unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise ValueError(_DAMAGED) from None


def _read_apart(content: bytes, sheet: str | None, memory: int) -> dict[str, Any]:
    program = Path(__file__).with_name("sheet_process.py")
    request = json.dumps([sheet, limits.MAX_SHEET_CELLS, memory])
    try:
        done = subprocess.run(
            [sys.executable, "-P", str(program), request],
            input=content,
            capture_output=True,
            timeout=limits.MAX_SHEET_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ValueError(_TOO_LARGE) from None
    if done.returncode == 0:
        return dict(pickle.loads(done.stdout))
    if b"PasswordError" in done.stderr:
        raise ValueError("The workbook is protected by a password. Save a copy without one.")
    raise ValueError(_TOO_LARGE if re.search(rb"(?i)memory|limit", done.stderr) else _DAMAGED)


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # A stored 1.234 is never a thousand and more; written 1.2340, it cannot be taken for that.
    return text + "0" if text[-4:-3] == "." and _reads_two_ways(text) else text
