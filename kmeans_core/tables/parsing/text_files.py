"""Turn CSV, TSV and space-aligned text into a grid of cells."""

import csv
import io
import re
from dataclasses import replace
from itertools import zip_longest

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from kmeans_core.tables.options import ONE_COLUMN, WHITESPACE, Reading, ReadOptions
from kmeans_core.tables.parsing.aligned import spaces_to_tabs
from kmeans_core.tables.parsing.grid import (
    NUMBER,
    SPARE_ROWS,
    TEXT,
    WORD,
    Grid,
    Rows,
    check_size,
    has_text,
)
from kmeans_core.tables.parsing.separators import find_separator, split_lines, usual_width

_HEAD_CHARACTERS = 2**18
_HEAD_LINES = 200
_UNUSED = "\x1f"  # splitting at a character that text never holds leaves one column


def read_text(content: bytes, options: ReadOptions) -> Grid:
    text, encoding = _decode(content, options.encoding)
    text = text.removeprefix("\ufeff").replace("\0", "").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    _check_is_table(text[:2000])
    line_count = text.count("\n") + (not text.endswith("\n"))
    check_size(line_count, 1, SPARE_ROWS)

    head = _first_lines(text)
    separator, notes = (options.separator, []) if options.separator else find_separator(head)
    delimiter = {WHITESPACE: "\t", ONE_COLUMN: _UNUSED}.get(separator, separator)
    if separator == WHITESPACE:
        check_size(line_count, usual_width(split_lines(head, separator)), SPARE_ROWS)
        text = spaces_to_tabs(text)
    elif separator == ONE_COLUMN:
        text = re.sub('(?m)^""$', "NA", text)  # an empty cell, and not a blank line
    elif any(f'{separator} "' in line for line in head):  # Arrow wants the quote first
        text = re.sub(f'(?<={re.escape(separator)}) +(?="[^"])', "", text)
    columns, widths = _split(text, delimiter, line_count)
    if len(widths) < line_count:
        _check_quotes(text, delimiter)
    grid = Grid(columns, Reading("text", separator=separator, encoding=encoding), notes, widths)
    return _with_row_names(grid, widths)


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    # Judged as prose, a table's symbols look like a wrong decoding. With next to nothing to
    # judge, the first encoding that fits every byte wins.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=99,
    ).best()
    if match is None:
        raise ValueError(
            f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows Western'}. "
            "Choose its encoding, or save it as CSV UTF-8 or xlsx."
        )
    return str(match), match.encoding


def _check_is_table(start: str) -> None:
    if re.match(r"\s*<(!doctype|html|table|\?xml|meta|head)", start, re.IGNORECASE):
        found = "a web page or XML"
    elif re.match(r'\s*(\{\s*"|\[\s*[\[{])', start):
        found = "JSON"
    elif start.startswith("%PDF"):
        found = "a PDF"
    elif len(re.findall(r"[\x01-\x08\x0e-\x19]", start)) > len(start) / 100:
        found = "not a kind of table that can be read"
    else:
        return
    raise ValueError(f"The file is {found}. Save the table as CSV or xlsx.")


def _first_lines(text: str) -> list[str]:
    lines = text[:_HEAD_CHARACTERS].lstrip("\n").split("\n")
    if len(text) > _HEAD_CHARACTERS and len(lines) > 1:
        lines.pop()  # cut short
    return lines[:_HEAD_LINES]


def _split(text: str, delimiter: str, line_count: int) -> tuple[list[pa.Array], Rows]:
    """Return the columns, and how many cells each row had.

    Arrow splits the rows of the usual width, and hands over the others: titles, notes, damage.
    """
    width = usual_width(split_lines(_first_lines(text), delimiter))
    check_size(line_count, width, SPARE_ROWS)
    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text.encode() or b"\n"),
            # Arrow knows the number of an odd row only when it reads on one thread.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**22),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT), check_utf8=False),
        )
    except pa.ArrowInvalid:
        _check_quotes(text, delimiter)
        raise ValueError("A row is far too long to be part of a table.") from None
    columns = [column.combine_chunks() for column in table.columns]
    widths = np.full(len(table) + len(odd), width)
    if odd:
        check_size(len(widths), max(row.count(delimiter) for row in odd.values()), SPARE_ROWS)
        rows = [_split_odd_row(row, delimiter, width) for row in odd.values()]
        widths[list(odd)] = [len(row) for row in rows]
        columns = _with_rows(columns, rows, np.array(list(odd)))
    return columns, widths


def _split_odd_row(row: str, delimiter: str, width: int) -> list[str]:
    cells = split_lines([row], delimiter)[0]
    filled = [cell for cell in cells if cell]
    # People press Tab twice to line up a column.
    return filled if delimiter == "\t" and len(filled) == width else cells


def _with_rows(columns: list[pa.Array], rows: list[list[str]], positions: Rows) -> list[pa.Array]:
    """Put the odd rows back in their places, padding whatever is short with empty cells."""
    is_odd = np.zeros(len(columns[0]) + len(rows), dtype=bool)
    is_odd[positions] = True
    order = np.empty(len(is_odd), dtype=np.intp)
    order[np.argsort(is_odd, kind="stable")] = np.arange(len(is_odd))
    merged = []
    for usual, extra in zip_longest(columns, zip_longest(*rows, fillvalue="")):
        parts = [
            pa.repeat(pa.scalar("", TEXT), len(columns[0])) if usual is None else usual,
            pa.array(extra or [""] * len(rows), TEXT),
        ]
        merged.append(pc.take(pa.concat_arrays(parts), order))
    return merged


def _with_row_names(grid: Grid, widths: Rows) -> Grid:
    """R writes no name over its row names, so its header belongs one column to the right."""
    width = len(grid.written)
    header = int((widths == width).argmax()) - 1
    if header < 0 or widths[header] != width - 1 or grid.blank[header]:
        return grid
    names, first = grid.kinds(np.array([header, header + 1]))
    labels, last = (grid.columns[position][header + 1 :] for position in (0, -1))
    start = labels[0].as_py()
    if (
        (names == WORD).sum() < width / 2
        or NUMBER not in first[1:]
        or not (first[0] == WORD or start in ("0", "1") or (width > 2 and start.isdigit()))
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


def _check_quotes(text: str, delimiter: str) -> None:
    """A cell may hold line breaks, but a stray quote must not swallow the rows after it."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    lines_read = 0
    try:
        for _ in reader:
            lines_read = reader.line_num
    except csv.Error:
        raise ValueError(
            f'Line {lines_read + 1} has a quote (") that is not closed properly. '
            "Close it or remove it."
        ) from None
