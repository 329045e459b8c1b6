"""Read one column of text as numbers. It has one unit, and a cell that lacks it is odd."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.tables.reading import spelling
from kmeans_core.tables.reading.grid import TEXT, Mask, matches, nulled, sample_of

_NO_NUMBER = pa.array(sorted(spelling.NO_NUMBER), TEXT)
_may_be_number = re.compile(spelling.NUMBER_WITH_ANY_UNIT).match
_READS_WITH = {mark: re.compile(f"-?{digits}") for mark, digits in spelling.DIGITS.items()}


@dataclass(frozen=True)
class Numbers:
    """A column's numbers, pending a decimal mark for the cells that can be read two ways."""

    values: NDArray[Any]  # with 1,234 and 1.234 both read as a little over one
    decimal: str | None = None  # the mark that the column's own cells prove
    two_ways: dict[str, Mask] = field(default_factory=dict)  # such cells, by the mark they hold
    unit: str = ""
    remark: str = ""  # how it was read, where that is not plain
    answers: tuple[str, ...] = ()  # the words that count 1 to n

    def read_with(self, decimal: str) -> NDArray[Any]:
        thousands = self.two_ways.get("," if decimal == "." else ".")
        if thousands is None:
            return self.values
        return np.where(thousands, np.round(self.values * 1000), self.values)


def without_gaps(cells: pa.Array) -> pa.Array:
    """Make the usual words for "no value" null."""
    return nulled(cells, pc.is_in(cells, _NO_NUMBER))


def read_numbers(cells: pa.Array) -> Numbers | None:
    """Return the numbers in trimmed cells, or None if the column is plainly text."""
    if plain := _plain_numbers(cells):
        return plain
    cells = without_gaps(cells)
    if cells.null_count == len(cells):
        return Numbers(np.full(len(cells), np.nan))
    if cells.null_count and (plain := _plain_numbers(cells)):
        return plain
    # Each value counts once, so that a column with "absent" in most rows gets a closer look.
    sample = {unicodedata.normalize("NFKC", cell).strip("\"'=") for cell in sample_of(cells)}
    if sum(bool(_may_be_number(cell)) for cell in sample) < len(sample) / 3:
        return None
    return _formatted_numbers(cells)


def _plain_numbers(cells: pa.Array) -> Numbers | None:
    """Most columns are bare digits, which Arrow converts in one step or refuses."""
    sample = sample_of(cells)
    fits = [mark for mark, digits in _READS_WITH.items() if all(map(digits.fullmatch, sample))]
    whole = all(cell.removeprefix("-").isdigit() for cell in sample)
    if not whole and len(fits) != 1:
        return None
    if fits == [","]:
        cells = _with_marks_swapped(cells)
    # Arrow is slow to refuse many cells, so it is first shown a few.
    try:
        for part in (cells[:2000], cells):
            values = part.cast(pa.int64() if whole else pa.float64())
    except pa.ArrowInvalid:
        return None
    return Numbers(np.array(values), None if whole else fits[0])


def _with_marks_swapped(cells: pa.Array) -> pa.Array:
    """Exchange points and commas in all the cells' bytes at once."""
    valid, offsets, text = cells.buffers()
    swapped = np.frombuffer(text, np.uint8).copy()
    swapped ^= ((swapped | 2) == ord(".")) * np.uint8(2)  # the two codes differ in this one bit
    buffers = [valid, offsets, pa.py_buffer(swapped)]
    return pa.Array.from_buffers(TEXT, len(cells), buffers, offset=cells.offset)


def _formatted_numbers(cells: pa.Array) -> Numbers:
    """Read numbers among units, signs, thousands marks and odd cells."""
    digits, around = _split(cells)
    units = pc.replace_substring_regex(around, f"[{spelling.SIGNS}{spelling.SPACES}]", "")
    units = pc.replace_substring_regex(units, "([a-z]{3})s$", r"\1")  # 1 day, 2 days
    is_zero = matches(digits, "^[0.,]+$")  # which is the same in any unit
    counts = pc.value_counts(units.filter(~is_zero).drop_null()).to_pylist()
    unit = max(counts, key=lambda item: item["counts"])["values"] if counts else ""
    signs, remark = _signs(around, digits)
    fits = np.asarray(pc.equal(units, unit).fill_null(False)) | is_zero
    digits = nulled(digits, ~fits | (signs == 0))

    reads = {mark: matches(digits, f"^{pattern}$") for mark, pattern in spelling.DIGITS.items()}
    only = {".": reads["."] & ~reads[","], ",": reads[","] & ~reads["."]}
    decimal = max(only, key=lambda mark: only[mark].sum())
    doubtful, has_comma = matches(digits, f"^{spelling.TWO_WAYS}$"), matches(digits, ",")
    two_ways = {",": doubtful & has_comma, ".": doubtful & ~has_comma}

    with_point = pc.replace_substring(pc.replace_substring(digits, ".", ""), ",", ".")
    bare = pc.if_else(only[","] | two_ways[","], with_point, pc.replace_substring(digits, ",", ""))
    bare = pc.replace_substring_regex(bare, f"[{spelling.GROUP_MARKS}]", "")
    return Numbers(
        _floats(bare) * signs,
        decimal if only[decimal].any() else None,
        {mark: mask for mark, mask in two_ways.items() if mask.any()},
        unit,
        " and ".join(filter(None, [unit and f"without “{unit}”", remark])),
    )


def _floats(digits: pa.Array) -> NDArray[np.float64]:
    try:
        return np.asarray(digits.cast(pa.float64()))
    except pa.ArrowInvalid:  # Arrow 23.0.0 refuses 1e999, which is infinity
        return np.array(digits.to_pylist(), dtype=np.float64)


def _split(cells: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Return each cell's digits, and what stands around them. Both are null if it has none."""
    has_more = ~matches(cells, f"^(?:{'|'.join(spelling.DIGITS.values())})$")
    rest = pc.utf8_trim(cells.filter(has_more), "\"'=")  # Excel keeps ="007" and '007 as text
    if matches(rest, "[０-９]").any():
        rest = pc.utf8_normalize(rest, "NFKC")
    rest = pc.replace_substring_regex(rest, "(?i)^([-+]?)(inf|infinity|∞)$", r"\11e999")
    rest = pc.replace_substring_regex(rest, "([0-9][.,])[-–]{1,2}", r"\100")  # a price of 889,-
    before, digits, after = pc.extract_regex(rest, spelling.NUMBER_WITH_ANY_UNIT).flatten()
    around, nothing = pc.binary_join_element_wise(before, after, " "), pa.repeat(" ", len(cells))
    mask = pa.array(has_more)
    return pc.replace_with_mask(cells, mask, digits), pc.replace_with_mask(nothing, mask, around)


def _signs(around: pa.Array, digits: pa.Array) -> tuple[NDArray[Any], str]:
    """Return 1 or −1 for each cell, or 0 where a bracket or a last dash is not the column's minus.

    It is only where the column has amounts without it, and no ordinary minus. The age band 50- is
    a label, so a last dash must also follow decimals somewhere.
    """
    trailing, bracketed = matches(around, "-$"), matches(around, r"\(.*\)")
    leading, marked = matches(around, "[-−–].* "), trailing | matches(around, "[()]")
    is_minus = bracketed | (trailing & matches(digits, "[.,][0-9]")[trailing].any())
    is_minus &= not leading.any() and (~marked & np.asarray(around.is_valid())).any()
    remark = f"with {'(5)' if bracketed.any() else '5.0-'} as −5" if is_minus.any() else ""
    return np.select([leading | is_minus, marked], [-1, 0], 1), remark
