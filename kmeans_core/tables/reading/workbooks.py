"""Read workbooks, and SPSS and Stata files, by way of a process of their own."""

import datetime
import json
import pickle
import re
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa

from kmeans_core import limits
from kmeans_core.tables.options import Findings, Reading
from kmeans_core.tables.phrases import counted, duration_text, quoted
from kmeans_core.tables.reading.formats import DAMAGED
from kmeans_core.tables.reading.grid import SPARE_ROWS, TEXT, Grid, check_size
from kmeans_core.tables.reading.spelling import TWO_WAYS
from kmeans_core.tables.reading.watched import run_within

_WAY_OUT = "Delete any stray cell far from the table, or save the table as CSV."
_TOO_LARGE = f"The sheet is too large: it may span {limits.MAX_SHEET_CELLS:,} cells. {_WAY_OUT}"
_TOO_HEAVY = (
    f"The file is too large: it may take {limits.MAX_SHEET_SECONDS} seconds and "
    f"{limits.MAX_SHEET_MEMORY / 2**30:.0f} GB to unpack. {_WAY_OUT}"
)
_UNSEEN = {
    "hidden row": "The sheet has {}, read like the others.",
    "hidden column": "The sheet has {}, read like the others.",
    "formula": "The sheet has {} with no saved value. Open and save it in a spreadsheet program.",
    "merged cell": "The value of {} was repeated in each row that it spans.",
}
_reads_two_ways = re.compile(f"-?{TWO_WAYS}").fullmatch


def read_workbook(content: bytes, kind: str, sheet: str | None, found: Findings) -> Grid:
    """An SPSS or Stata file comes as a sheet too, with its names in the first row."""
    read = _read_apart(content, kind, sheet, found)
    sheets = tuple(read["sheets"])
    if "columns" not in read:
        raise ValueError(f"There is no sheet called “{sheet}”. The workbook has {quoted(sheets)}.")
    stored = read["columns"] or [[""]]
    check_size(len(stored[0]), len(stored), SPARE_ROWS)
    found.expect(len(stored[0]), len(stored), 0)
    columns = [pa.array(map(_as_text, column), TEXT) for column in stored]
    if sheet is None and (others := [name for name in sheets if name != read["sheet"]]):
        found.notes.append(f"Only sheet “{read['sheet']}” was read, not {quoted(others)}.")
    found.notes += [
        _UNSEEN[what].format(counted(n, what)) for what, n in read["unseen"].items() if n
    ]
    if read.get("coded"):
        found.notes.append(f"The file's own codes for missing are gaps in {quoted(read['coded'])}.")
    return Grid(columns, Reading(kind, read["sheet"], sheets), stored=stored)


def _read_apart(content: bytes, kind: str, sheet: str | None, found: Findings) -> dict[str, Any]:
    program = Path(__file__).with_name("unpack_process.py")
    request = json.dumps([kind, sheet, limits.MAX_SHEET_CELLS, limits.MAX_SHEET_MEMORY])
    command = [sys.executable, "-P", str(program), request]
    done = run_within(command, content, limits.MAX_SHEET_SECONDS, limits.MAX_SHEET_MEMORY)
    if done is None:
        raise ValueError(_TOO_HEAVY)
    if done.returncode == 0:
        found.expect(0, 0, limits.BYTES_A_PYTHON_CELL * len(done.stdout) // 9)  # 9 bytes a number
        return dict(pickle.loads(done.stdout))
    if b"PasswordError" in done.stderr:
        raise ValueError("The workbook is protected by a password. Save a copy without one.")
    raise ValueError(_TOO_LARGE if re.search(rb"(?i)memory|limit", done.stderr) else DAMAGED)


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime.timedelta):
        return duration_text(cell)
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # A stored 1.234 is never a thousand and more; written 1.2340, it cannot be taken for that.
    return text + "0" if text[-4:-3] == "." and _reads_two_ways(text) else text
