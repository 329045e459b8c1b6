"""Find the row that names the columns, and the row where the data begins."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from kmeans_core.tables.parsing.grid import EMPTY, NUMBER, WORD, Grid, Mask, Rows, spread
from kmeans_core.tables.parsing.numbered_header import numbers_are_names
from kmeans_core.tables.parsing.spelling import UNIT

_SEARCHED_ROWS = 1000
_is_unit = re.compile(rf"{UNIT}|[(\[].*[)\]]|(?i:units?|count|number|percent)").fullmatch


@dataclass(frozen=True)
class Pattern:
    """What a row of data looks like in this table."""

    numeric: Mask  # the columns that hold numbers
    filled: float  # how many cells are usually filled

    @classmethod
    def of(cls, grid: Grid, rows: Rows) -> "Pattern":
        kinds = grid.kinds(rows[spread(len(rows), 100)])
        if (has_number := (kinds == NUMBER).any(axis=1)).any():
            kinds = kinds[has_number]
        numbers, words = (kinds == NUMBER).sum(axis=0), (kinds == WORD).sum(axis=0)
        filled = np.quantile((kinds != EMPTY).sum(axis=1), 0.6)
        return cls((numbers > 0) & (numbers >= words), float(filled))

    def count(self, kinds: NDArray[np.int8]) -> tuple[int, int, bool]:
        """Return a row's numbers and words where numbers belong, and whether it is full."""
        numeric = kinds[self.numeric]
        corner = kinds[0] == EMPTY and NUMBER not in kinds  # left blank over row names
        full = bool((kinds != EMPTY).sum() + corner >= 0.75 * self.filled)
        return int((numeric == NUMBER).sum()), int((numeric == WORD).sum()), full


def find_header(grid: Grid, rows: Rows, pattern: Pattern) -> tuple[int | None, list[int], int]:
    """Return the header, the other heading rows around it, and the first row of data.

    `rows` are not blank. The search starts at the first sure row of data and walks up, so that
    a row with gaps or a stray word is kept as long as it lies under the header.
    """
    rows = rows[:_SEARCHED_ROWS]
    counts = _counts_to_sure_row(grid, rows, pattern)
    sure = len(counts) - 1
    if not pattern.numeric.any():
        return int(rows[sure]), [], int(rows[sure]) + 1

    headings = _headings(grid, counts[:sure], rows, pattern)
    header = max(headings, key=lambda row: _merit(grid.texts([row])[0], pattern), default=None)
    named = 0 if header is None else _merit(grid.texts([header])[0], pattern)[1]
    for index, row in reversed(list(enumerate(rows[: sure + 1].tolist()))):
        # Right under a proper header comes data, whatever it holds.
        is_data = named >= 0.75 * pattern.numeric.sum() and not grid.blank[row - 1]
        if not is_data and numbers_are_names(grid, rows[index:], pattern.numeric):
            return row, [], row + 1
    if header is None:
        first = sure
        while first and _may_be_data(grid, int(rows[first - 1]), counts[first - 1]):
            first -= 1
        return None, [], int(rows[first])
    start = after_units(grid, header, pattern)
    return header, [row for row in headings if row < start and row != header], start


def _counts_to_sure_row(grid: Grid, rows: Rows, pattern: Pattern) -> list[tuple[int, int, bool]]:
    counts = []
    for row in rows:
        counts.append(pattern.count(grid.kinds(np.array([row]))[0]))
        numbers, words, full = counts[-1]
        if full and not words and (numbers or not pattern.numeric.any()):
            return counts
    # Every row has a flaw, so settle for the first with a number.
    return counts[: next((i for i, (numbers, _, _) in enumerate(counts) if numbers), 0) + 1]


def after_units(grid: Grid, header: int, pattern: Pattern) -> int:
    """Return the first row under the header that is not units or more description."""
    row = header + 1
    while row < len(grid) and _describes_columns(grid, row, pattern):
        row += 1
    return row


def _describes_columns(grid: Grid, row: int, pattern: Pattern) -> bool:
    texts = grid.texts([row])[0]
    numbers, words, _ = pattern.count(grid.kinds(np.array([row]))[0])
    labels = [text for text in compress(texts, pattern.numeric) if text]
    if numbers or not any(texts):
        return False
    if len(texts) > 1 and re.fullmatch(r"[-=+:]+", "".join(texts)):  # a rule, or "has no unit"
        return True
    if words and any(map(_is_unit, labels)):
        return True
    # "Ann, sick, away" is a row of data: it has a name, and plain words.
    unnamed = not pattern.numeric.all() and not any(compress(texts, ~pattern.numeric))
    plain = all(re.sub(r"[ .?]", "", label).isalpha() for label in labels)
    return words > 1 and (unnamed or (not plain and len(set(labels)) == pattern.numeric.sum()))


def _headings(
    grid: Grid, counts: list[tuple[int, int, bool]], rows: Rows, pattern: Pattern
) -> list[int]:
    """Return the last run of adjacent rows that have words where the data has numbers."""
    found: list[int] = []
    for (numbers, words, full), row in zip(counts, rows.tolist(), strict=False):
        if words > pattern.numeric.sum() / 2 or (full and words > numbers):
            if not found or (row > found[-1] + 1 and not numbers):
                found = [row]
            elif not numbers:
                found.append(row)
    if found or not counts:
        return found
    # A header may leave most columns unnamed.
    last = int(rows[len(counts) - 1])
    numbers, words, _ = counts[-1]
    return [last] if words and not numbers and sum(map(bool, grid.texts([last])[0])) > 1 else []


def _merit(texts: tuple[str, ...], pattern: Pattern) -> tuple[bool, int, int]:
    """Rank heading rows: the header is the fullest that is neither units nor a remark."""
    names = [text for text in texts if text]
    units = sum(bool(_is_unit(name)) for name in names) > len(names) / 2
    remark = re.search(r"^(#|```|sep=)|:$", names[0]) or (len(names) == 1 and ":" in names[0])
    over_numbers = set(compress(texts, pattern.numeric)) - {""}
    return not units and not remark, len(over_numbers), len(names)


def _may_be_data(grid: Grid, row: int, count: tuple[int, int, bool]) -> bool:
    """In a table with no header, tell an incomplete first row from a title."""
    numbers, words, full = count
    as_wide = grid.widths is None or grid.widths[row] == grid.widths[row + 1]
    return (
        not grid.blank[row + 1] and as_wide and (numbers >= max(words, 1) or (full and not words))
    )


def column_names(header: list[str]) -> tuple[list[str], list[str]]:
    """Return names that are filled in and unique, and the names that were repeated."""
    given = [" ".join(name.split()) for name in header]
    wanted = [name or f"Column {at + 1}" for at, name in enumerate(given)]
    taken, seen, names = set(wanted), Counter[str](), []
    for name in wanted:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        taken.add(names[-1])
    return names, [name for name in seen if seen[name] > 1]
