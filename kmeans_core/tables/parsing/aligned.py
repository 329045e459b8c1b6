"""Rewrite text whose cells are separated by spaces, so that single tabs separate them."""

import re
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core.tables.options import WHITESPACE
from kmeans_core.tables.parsing.grid import NUMBER, TEXT, kind_of
from kmeans_core.tables.parsing.separators import (
    SPACED_CELL,
    is_several_numbers,
    split_lines,
    usual_width,
)

_SEARCHED_CHARACTERS = 2**19


def spaces_to_tabs(text: str) -> str:
    """Cut at fixed positions if cells are blank or hold spaces, and otherwise at every gap."""
    head = text[:_SEARCHED_CHARACTERS].split("\n")
    if len(text) > _SEARCHED_CHARACTERS:
        head.pop()  # cut short
    table = [line for line in head if _has_number(line) and not line.startswith("#")]
    rows = split_lines(table, WHITESPACE)
    width = usual_width(rows)
    header = head[head.index(table[0]) - 1] if table and head.index(table[0]) else ""
    names = re.findall(SPACED_CELL, header.lstrip("#"))
    if header.startswith("#") and len(names) == width:  # as NumPy and gnuplot write it
        text = text.replace(header, header.replace("#", " ", 1), 1)
    elif (len(names) not in (0, width) or any(len(row) != width for row in rows)) and (
        cuts := _fixed_cuts([header, *table], width) or _fixed_cuts(table, width)
    ):
        return "\n".join(_cut(line, cuts) for line in text.split("\n"))

    # A comment stays one cell, and the tab after each line's last cell is taken off again.
    cell = rf"(?m)[ \t]*(^#[ #][^\t\n]*|{SPACED_CELL})[ \t]*"
    tabbed = pc.replace_substring_regex(pa.array([text], TEXT), cell, "\\1\t")
    return str(tabbed[0].as_py()).replace("\t\n", "\n").removesuffix("\t")


def _has_number(line: str) -> bool:
    return any(kind_of(word) == NUMBER for word in line.split())


def _fixed_cuts(lines: list[str], width: int) -> list[int]:
    """Return where each column starts, if there are gaps that run down through all the lines."""
    text = "\n".join(lines)
    if "\t" in text or '"' in text or "  " not in text:
        return []
    used = np.zeros(max(map(len, lines), default=0) + 1, dtype=bool)
    for line in lines:
        used[: len(line)] |= np.frombuffer(line.encode("ascii", "replace"), "S1") != b" "
    cuts = [0, *(np.flatnonzero(used[1:] & ~used[:-1]) + 1).tolist()]
    if not used[0]:
        del cuts[1:2]
    rows = [_cut(line, cuts).split("\t") for line in lines[1:]]
    # With nothing under it, a word is the first part of the next column's name.
    unused = [not any(column) for column in zip(*rows, strict=False)]
    cuts = [cut for cut, merged in zip(cuts, [False, *unused], strict=False) if not merged]
    cells = [cell for row in rows for cell in row]
    glued = any(map(is_several_numbers, cells))
    return [] if glued or len(cuts) < max(2, width / 2) else cuts


def _cut(line: str, cuts: list[int]) -> str:
    if any(line[cut - 1 : cut + 1].isalnum() for cut in cuts[1:] if cut < len(line)):
        # A title, or a row that is out of line: a cut would fall inside a word or number.
        return "\t".join(line.split()) if _has_number(line) else line
    return "\t".join(line[start:stop].strip() for start, stop in pairwise([*cuts, len(line)]))
