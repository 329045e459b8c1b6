"""Turn CSV, TSV and space-aligned text into a grid of cells."""

import re

import charset_normalizer

from kmeans_core.tables.options import ONE_COLUMN, WHITESPACE, Reading, ReadOptions
from kmeans_core.tables.parsing.aligned import spaces_to_tabs
from kmeans_core.tables.parsing.delimited import count_lines, split
from kmeans_core.tables.parsing.grid import (
    SPARE_ROWS,
    WORD,
    Grid,
    check_size,
    kind_of,
)
from kmeans_core.tables.parsing.separators import find_separator, split_lines, usual_width
from kmeans_core.tables.parsing.uneven import with_row_names

_HEAD_BYTES = 2**18
_HEAD_LINES = 200
_UNUSED = "\x1f"  # splitting at a character that text never holds leaves one column
_is_quoted_row = re.compile(r'(?=.*[,;])"(?:[^"]|"")*"').fullmatch


def read_text(content: bytes, options: ReadOptions) -> Grid:
    data, encoding = _as_utf8(content, options.encoding)
    data = data.replace(b"\0", b"").removesuffix(b"\x1a") or b"\n"  # old programs' padding
    if _has_quoted_rows(_first_lines(data)):
        data = re.sub(rb'(?m)^"|"(?=\r?$)', b"", data).replace(b'""', b'"')
    head, lines = _first_lines(data), count_lines(data)
    _check_is_table("\n".join(head)[:2000])
    separator, notes = (options.separator, []) if options.separator else find_separator(head)
    delimiter = {WHITESPACE: "\t", ONE_COLUMN: _UNUSED}.get(separator, separator)
    check_size(lines, 1, SPARE_ROWS)

    if separator == WHITESPACE:
        data = spaces_to_tabs(_with_plain_line_ends(data)) or b"\n"
    elif separator == ONE_COLUMN:
        data = re.sub(rb'(?m)^""(?=\r?$)', b"NA", data)  # an empty cell, and not a blank line
    elif any(f'{separator} "' in line for line in head):  # Arrow wants the quote first
        data = re.sub(f'(?<={re.escape(separator)}) +(?="[^"])'.encode(), b"", data)
    width = usual_width(split_lines(_first_lines(data), delimiter))
    check_size(lines, width, SPARE_ROWS)
    columns, widths = split(data, delimiter, width, lines)
    grid = Grid(columns, Reading("text", separator=separator, encoding=encoding), notes, widths)
    return with_row_names(grid, widths, quoted=any(line.startswith('"') for line in head))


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
    return str(match).encode(), match.encoding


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


def _has_quoted_rows(lines: list[str]) -> bool:
    """Excel, set for another separator, puts each row in one cell and saves it in quotes."""
    lines = [line for line in lines if line]
    if len(lines) < 2 or not all(map(_is_quoted_row, lines)):
        return False
    return all(kind_of(line.strip('"')) == WORD for line in lines)  # and not "1,5"


def _with_plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _first_lines(data: bytes) -> list[str]:
    text = _with_plain_line_ends(data[:_HEAD_BYTES]).decode(errors="ignore")
    lines = text.lstrip("\n").split("\n")
    if len(data) > _HEAD_BYTES and len(lines) > 1:
        lines.pop()  # cut short
    del lines[_HEAD_LINES // 2 : -_HEAD_LINES // 2]  # the later ones are past any long preamble
    return lines
