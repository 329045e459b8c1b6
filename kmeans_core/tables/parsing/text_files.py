"""Turn CSV, TSV and space-aligned text into a grid of cells."""

import re
from dataclasses import replace

import charset_normalizer
import numpy as np
import pyarrow as pa

from kmeans_core.tables.options import ONE_COLUMN, WHITESPACE, Reading, ReadOptions
from kmeans_core.tables.parsing.aligned import spaces_to_tabs
from kmeans_core.tables.parsing.delimited import count_lines, split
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

_HEAD_BYTES = 2**18
_HEAD_LINES = 200
_UNUSED = "\x1f"  # splitting at a character that text never holds leaves one column


def read_text(content: bytes, options: ReadOptions) -> Grid:
    data, encoding = _as_utf8(content, options.encoding)
    if b"\0" in data:  # padding in fixed-width exports
        data = data.replace(b"\0", b"")
    data = data.removeprefix("\ufeff".encode()).removesuffix(b"\x1a") or b"\n"
    head, lines = _first_lines(data), count_lines(data)
    _check_is_table("\n".join(head)[:2000])
    separator, notes = (options.separator, []) if options.separator else find_separator(head)
    delimiter = {WHITESPACE: "\t", ONE_COLUMN: _UNUSED}.get(separator, separator)
    check_size(lines, 1, SPARE_ROWS)

    if separator == WHITESPACE:
        data = spaces_to_tabs(_with_plain_line_ends(data.decode())).encode() or b"\n"
    elif separator == ONE_COLUMN:
        data = re.sub(rb'(?m)^""(?=\r?$)', b"NA", data)  # an empty cell, and not a blank line
    elif any(f'{separator} "' in line for line in head):  # Arrow wants the quote first
        data = re.sub(f'(?<={re.escape(separator)}) +(?="[^"])'.encode(), b"", data)
    width = usual_width(split_lines(_first_lines(data), delimiter))
    check_size(lines, width, SPARE_ROWS)
    columns, widths = split(data, delimiter, width, lines)
    grid = Grid(columns, Reading("text", separator=separator, encoding=encoding), notes, widths)
    return _with_row_names(grid, widths, quoted=any(line.startswith('"') for line in head))


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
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
    return content if match.encoding == "utf_8" else str(match).encode(), match.encoding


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


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _first_lines(data: bytes) -> list[str]:
    text = _with_plain_line_ends(data[:_HEAD_BYTES].decode(errors="ignore"))
    lines = text.lstrip("\n").split("\n")
    if len(data) > _HEAD_BYTES and len(lines) > 1:
        lines.pop()  # cut short
    del lines[_HEAD_LINES // 2 : -_HEAD_LINES // 2]  # the later ones are past any long preamble
    return lines


def _with_row_names(grid: Grid, widths: Rows, quoted: bool) -> Grid:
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
