"""Find the table in a grid: its header, its rows, and the titles and notes to leave out."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from kmeans_core.tables.parsing.grid import (
    EMPTY,
    MISSING,
    NUMBER,
    WORD,
    Grid,
    Rows,
    has_text,
    kind_of,
    matches,
    take,
)
from kmeans_core.tables.parsing.header import Pattern, after_units, find_header
from kmeans_core.tables.parsing.stacked import one_table
from kmeans_core.tables.parsing.uneven import check_widths, rejoined
from kmeans_core.tables.phrases import quoted, row_numbers

_LONGEST_FOOTER = 200
_is_remark = re.compile(
    r"(?i)(sources?|notes?|footnotes?|quelle|fuente|copyright|generated|exported|last updated?)\b"
    r"|[*©†]|```|[-+=]{3}|\(?\d+ rows?\b|end of |.*:(\s|$)"
).match


@dataclass(frozen=True)
class Layout:
    grid: Grid  # with uneven rows mended
    header_row: int  # counts from 1; 0 if there is none
    header: list[str]  # one text for each column that is kept
    rows: Rows
    notes: list[str]


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    if grid.blank.all():
        raise ValueError("The sheet is empty." if grid.stored else "The file is empty.")
    if header_row and (header_row > len(grid) or grid.blank[header_row - 1]):
        raise ValueError(f"Row {header_row} is empty, so it cannot be the header.")
    everything = np.flatnonzero(~grid.blank)
    rows = one_table(grid, everything, header_row)
    comments = _comments(grid, rows)
    pattern = Pattern.of(grid, _without(rows, comments))
    if (mended := rejoined(grid, rows, pattern.numeric)) is not grid:
        grid, pattern = mended, Pattern.of(mended, _without(rows, comments))

    headings: list[int] = []
    if header_row is None:
        header, headings, start = find_header(grid, _with_header(grid, rows, comments), pattern)
    elif header_row:
        header, start = header_row - 1, after_units(grid, header_row - 1, pattern)
    else:
        header, start = None, int(rows[0])
    rows, comments = rows[np.searchsorted(rows, start) :], comments[comments >= start]
    repeats = _repeats(grid, rows, header, pattern)
    rows = _without(_without(rows, comments), repeats)
    rows = rows[: len(rows) - _footer_length(grid, rows, pattern)]
    if not len(rows):
        raise ValueError("The file has a header or a title, but no rows of data under it.")

    if len(grid.columns) == 1:
        rows = _with_empty_cells(grid, rows, header)

    top = start if header is None else header
    before, after = np.searchsorted(everything, [start, rows[-1] + 1])
    above, below = everything[:before], _without(everything[after:], np.r_[comments, repeats])
    blanks = _without(np.flatnonzero(grid.blank[rows[0] : rows[-1]]) + rows[0], rows)
    skipped = {
        "above the table": above[above < top],
        "units or a second heading": above[above > top],
        "comments": comments,
        "the header again": repeats,
        "blank": blanks,
        "below the table": below,
    }
    notes = [_skip_note(grid, at, why) for why, at in skipped.items() if len(at)]
    names = _header_texts(grid, header, headings)
    if header_row is None and sum(kind_of(name) == NUMBER for name in names) >= len(names) / 2:
        notes.append(f"The numbers in {row_numbers(top)} were taken for column names.")
    notes += check_widths(grid, rows, header, pattern.numeric)
    while not names[-1] and not has_text(take(grid.columns[len(names) - 1], rows)).any():
        names.pop()  # left by separators at the ends of lines
    return Layout(grid, 0 if header is None else header + 1, names, rows, notes)


def _without(rows: Rows, unwanted: Rows) -> Rows:
    return rows[~np.isin(rows, unwanted)] if len(unwanted) else rows


def _with_empty_cells(grid: Grid, rows: Rows, header: int | None) -> Rows:
    """In a lone column a blank line is a missing value, unless every line has one after it."""
    lines = rows if header is None else np.r_[header, rows]
    gaps = np.diff(lines)
    if len(gaps) > 1 and (gaps > 1).all():
        return rows
    return np.union1d(rows, np.flatnonzero(grid.blank[lines[0] : lines[-1]]) + lines[0])


def _skip_note(grid: Grid, rows: Rows, why: str) -> str:
    start = " ".join(filter(None, grid.texts(rows[:1])[0]))
    return f"Skipped {row_numbers(rows)} ({why}){': ' + quoted([start]) if start else ''}."


def _comments(grid: Grid, rows: Rows) -> Rows:
    """Return the rows that start with "# ", or that hold only a remark after a "#"."""
    marked = rows[np.asarray(pc.starts_with(grid.columns[0], "#"))[rows]]
    cells = grid.columns[0].take(marked)
    alone = ~matches(cells, r"^#(\d|[^ ]*[!?]$|N/?[ADV]$)")  # not "#1" or "#DIV/0!"
    for column in grid.columns[1:]:
        alone &= ~has_text(column.take(marked))
    spaced = matches(cells, r"^#[ #]+\D")
    found: Rows = marked[alone | spaced]
    return found if len(found) < len(rows) else found[:0]


def _with_header(grid: Grid, rows: Rows, comments: Rows) -> Rows:
    """Leave out the comments, but for one just above the rest, which may be "# x,y,z"."""
    rest = _without(rows, comments)
    if rest[0] - 1 in comments:
        comment, first = (grid.kinds(np.array([rest[0] - 1, rest[0]])) != EMPTY).sum(axis=1)
        if comment >= first > 1:
            return np.concatenate([rest[:1] - 1, rest])
    return rest


def _repeats(grid: Grid, rows: Rows, header: int | None, pattern: Pattern) -> Rows:
    """Return the rows that repeat the header, as in files that were joined end to end."""
    if header is None or WORD not in (kinds := grid.kinds(np.array([header]))[0]):
        return rows[:0]
    named = pattern.numeric & (kinds == WORD)
    for position in np.flatnonzero(named if named.any() else kinds != EMPTY):
        column = grid.columns[position]
        rows = rows[np.asarray(pc.equal(take(column, rows), column[header]))]
    return rows


def _footer_length(grid: Grid, rows: Rows, pattern: Pattern) -> int:
    """Count the last rows that are notes. A name with nothing beside it is still a row."""
    length = 0
    for count, row in enumerate(rows[::-1][:_LONGEST_FOOTER].tolist(), start=1):
        kinds = grid.kinds(np.array([row]))[0]
        numbers, words, full = pattern.count(kinds)
        texts = [text for text in grid.texts([row])[0] if text]
        prose = any(len(text.split()) > 4 for text in texts)
        remark = bool(_is_remark(texts[0])) and kinds[kinds != EMPTY][0] == WORD
        values = numbers + int((kinds[pattern.numeric] == MISSING).sum())
        if values and (full or len(texts) > 2 or not (remark or prose)) and not words > values:
            break
        if full and not pattern.numeric.any():
            break
        narrow = grid.widths is not None and grid.widths[row] != grid.widths[rows[0]]
        lone_word = words == len(texts) == 1 and not full
        sentence = prose and len(texts) == 1 and (texts[0].endswith(".") or len(kinds) == 1)
        set_apart = grid.blank[row - 1] or lone_word or sentence or (narrow and (words or prose))
        if remark or (set_apart and not values):
            length = count
    return length


def _header_texts(grid: Grid, header: int | None, headings: list[int]) -> list[str]:
    if header is None:
        return [""] * len(grid.columns)
    names = list(grid.texts([header])[0])
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    repeated = len(set(filter(None, names))) < sum(map(bool, names))
    if repeated and header and not headings and sum(map(bool, grid.texts([header - 1])[0])) > 1:
        headings = [header - 1]  # groups, each named once over its columns
    # The other heading rows fill in blank names, and tell repeated ones apart.
    for row, texts in zip(headings, grid.texts(headings), strict=True):
        counts, group = Counter(names), ""
        for at, (name, text) in enumerate(zip(names, texts, strict=True)):
            group = text or group  # a merged cell holds its text on the left
            if not name:
                names[at] = text
            elif counts[name] > 1:
                names[at] = f"{group} {name}" if row < header else f"{name} {text}"
    return names
