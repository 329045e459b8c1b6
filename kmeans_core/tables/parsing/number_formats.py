"""Read one column of text as numbers, however they are written."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.tables.parsing import spelling
from kmeans_core.tables.parsing.grid import TEXT, Mask, matches, spread

_NO_NUMBER = pa.array(sorted(spelling.NO_NUMBER), TEXT)
_NULL = pa.scalar(None, TEXT)
_SAMPLE = 60
_may_be_number = re.compile(spelling.NUMBER_WITH_ANY_UNIT).match
_READS_WITH = {mark: re.compile(f"-?{digits}") for mark, digits in spelling.DIGITS.items()}


@dataclass(frozen=True)
class Numbers:
    """A column's numbers, pending a decimal mark for the cells that can be read two ways."""

    values: NDArray[Any]  # with 1,234 and 1.234 both read as a little over one
    decimal: str | None = None  # the mark that the column's own cells prove
    two_ways: dict[str, Mask] = field(default_factory=dict)  # such cells, by the mark they hold
    strays: Mask | None = None  # cells that are neither numbers nor known words for missing
    marks: list[str] = field(default_factory=list)  # units and footnote marks that were dropped

    def read_with(self, decimal: str) -> NDArray[Any]:
        thousands = self.two_ways.get("," if decimal == "." else ".")
        if thousands is None:
            return self.values
        return np.where(thousands, np.round(self.values * 1000), self.values)


def read_numbers(cells: pa.Array) -> Numbers | None:
    """Return the numbers in trimmed cells, or None if the column is plainly text."""
    if plain := _plain_numbers(cells):
        return plain
    cells = pc.if_else(pc.is_in(cells, _NO_NUMBER), _NULL, cells)
    if cells.null_count == len(cells):
        return Numbers(np.full(len(cells), np.nan))
    if cells.null_count and (plain := _plain_numbers(cells)):
        return plain
    # Each value counts once, so that a column with "absent" in most rows gets a closer look.
    sample = set(_sample(cells))
    if sum(bool(_may_be_number(_tidy(cell))) for cell in sample) < len(sample) / 3:
        return None
    return _dressed_numbers(cells)


def _sample(cells: pa.Array) -> list[str]:
    present = np.flatnonzero(cells.is_valid()) if cells.null_count else None
    rows = (
        spread(len(cells), _SAMPLE) if present is None else present[spread(len(present), _SAMPLE)]
    )
    return list(cells.take(rows).to_pylist())


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip("\"'=")


def _plain_numbers(cells: pa.Array) -> Numbers | None:
    """Most columns are bare digits, which Arrow converts in one step or refuses."""
    sample = _sample(cells)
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


def _dressed_numbers(cells: pa.Array) -> Numbers:
    """Read numbers among units, signs, thousands marks and stray words."""
    digits, negative, marks = _undress(cells)
    reads = {mark: matches(digits, f"^{pattern}$") for mark, pattern in spelling.DIGITS.items()}
    only = {".": reads["."] & ~reads[","], ",": reads[","] & ~reads["."]}
    decimal = max(only, key=lambda mark: only[mark].sum())
    doubtful = matches(digits, f"^{spelling.TWO_WAYS}$")
    has_comma = np.asarray(pc.match_substring(digits, ",").fill_null(False))
    two_ways = {",": doubtful & has_comma, ".": doubtful & ~has_comma}

    comma_is_decimal = only[","] | two_ways[","]
    with_point = pc.replace_substring(pc.replace_substring(digits, ".", ""), ",", ".")
    bare = pc.if_else(comma_is_decimal, with_point, pc.replace_substring(digits, ",", ""))
    bare = pc.replace_substring_regex(bare, f"[{spelling.GROUP_MARKS}]", "")
    values = np.asarray(bare.cast(pa.float64())) * np.where(negative, -1, 1)
    if "%" in marks:
        values, marks = _on_one_scale(values, matches(cells, "%"), marks)
    return Numbers(
        values,
        decimal if only[decimal].any() else None,
        {mark: mask for mark, mask in two_ways.items() if mask.any()},
        np.asarray(cells.is_valid()) & np.isnan(values),
        marks,
    )


def _on_one_scale(
    values: NDArray[Any], is_percent: Mask, marks: list[str]
) -> tuple[NDArray[Any], list[str]]:
    """Keep 12% beside 0.15 from being eighty times as much."""
    is_bare = ~is_percent & (np.abs(values) > 0)
    bare, percents = np.abs(values[is_bare]), np.abs(values[is_percent & (values != 0)])
    if not len(bare) or not len(percents) or np.median(bare) >= 1 or (percents <= 1).any():
        return values, marks
    if len(bare) >= len(percents):
        return np.where(is_percent, values / 100, values), [m for m in marks if m != "%"]
    return np.where(is_bare & (np.abs(values) < 1), np.nan, values), marks  # 15%, or 0.15%?


def _undress(cells: pa.Array) -> tuple[pa.Array, Mask, list[str]]:
    """Return each cell's digits (null if it is no number), its sign, and the marks taken off."""
    negative = matches(cells, "^-")
    digits = pc.utf8_ltrim(cells, "-")
    dressed = ~matches(cells, f"^-?(?:{'|'.join(spelling.DIGITS.values())})$")
    dressed &= np.asarray(cells.is_valid())
    if not dressed.any():
        return digits, negative, []

    rest = pc.utf8_trim(cells.filter(dressed), "\"'=")  # Excel keeps ="007" and '007 as text
    if matches(rest, "[０-９]").any():
        rest = pc.utf8_normalize(rest, "NFKC")
    before, inner, after = pc.extract_regex(rest, spelling.NUMBER_WITH_ANY_UNIT).flatten()
    around = pc.binary_join_element_wise(before, after, pa.scalar(" ", TEXT))
    negative = negative.copy()
    negative[dressed] = matches(around, r"[-−–]|\(.*\)")
    marks = pc.replace_substring_regex(around, f"[{spelling.SIGNS}{spelling.SPACES}]", "")
    accepted = _accepted_marks(marks, bare=len(cells) - cells.null_count - len(rest))
    inner = pc.if_else(pc.is_in(marks, pa.array(["", *accepted], TEXT)), inner, _NULL)
    return pc.replace_with_mask(digits, pa.array(dressed), inner), negative, accepted


def _accepted_marks(marks: pa.Array, bare: int) -> list[str]:
    """Allow one unit in a column: 5 kg and 5 lb, or 5 and 5k, are not the same number."""
    counts = {item["values"]: item["counts"] for item in marks.value_counts().to_pylist()}
    counts.pop(None, 0)
    bare += counts.pop("", 0)
    footnotes = [mark for mark in counts if bare and re.fullmatch(spelling.FOOTNOTE, mark)]
    unit = max(
        (mark for mark in counts if mark not in footnotes), key=counts.__getitem__, default=""
    )
    is_multiplier = re.fullmatch(r"(?i).?(k|bn?|mn|mio\.?|[mb]illion)|.?M", unit) and bare
    if unit and not is_multiplier and (counts[unit] > bare or re.fullmatch(spelling.UNIT, unit)):
        return [unit, *footnotes]
    return footnotes
