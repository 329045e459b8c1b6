"""Give each column its type, with one decimal mark for the numbers that could be read two ways."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.tables.options import DECIMALS, Reading
from kmeans_core.tables.parsing.grid import TEXT, Rows, in_parallel, matches, spread
from kmeans_core.tables.parsing.number_formats import Numbers, read_numbers
from kmeans_core.tables.parsing.spelling import NOTHING
from kmeans_core.tables.phrases import quoted, row_numbers

_MISSING_CODES = (-999, -999.9, -999.99, -9999, -9999.9, -99999)  # as instruments write them


@dataclass
class Typed:
    """Typed columns, and what was learnt on the way."""

    reading: Reading
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # reasons that only the text shows


def type_columns(
    columns: dict[str, pa.Array], rows: Rows, reading: Reading, decimal: str | None
) -> Typed:
    """Type trimmed columns of text. `rows` are their positions in the file, for the notes."""
    typed = Typed(reading)
    found = dict(zip(columns, in_parallel(_numbers_of, columns.values()), strict=True))
    numeric = {
        name: numbers
        for name, numbers in found.items()
        if numbers and _keep_as_numbers(name, columns[name], numbers, rows, typed)
    }
    decimals = _settle_decimals(numeric, columns, decimal, typed)
    data: dict[str, Any] = {}
    for name, cells in columns.items():
        if name in numeric:
            data[name] = _finished(name, numeric[name].read_with(decimals[name]), typed)
            if cells.type == TEXT and _is_zero_padded(cells):
                typed.left_out[name] = "codes with leading zeros"
        else:
            data[name] = _as_text(cells)
    typed.frame = pd.DataFrame(data, copy=False)

    marked = defaultdict(list)
    for name, numbers in numeric.items():
        if numbers.marks:
            marked[quoted(numbers.marks)].append(name)
    typed.notes += [f"Read the numbers in {quoted(n)} without {m}." for m, n in marked.items()]
    return typed


def _numbers_of(cells: pa.Array) -> Numbers | None:
    return read_numbers(cells) if cells.type == TEXT else Numbers(np.array(cells))


def _keep_as_numbers(
    name: str, cells: pa.Array, numbers: Numbers, rows: Rows, typed: Typed
) -> bool:
    """A few stray words, or the same word many times, do not turn a measurement into text."""
    if numbers.strays is None or not numbers.strays.any():
        return True
    strays, good = int(numbers.strays.sum()), int((~np.isnan(numbers.values)).sum())
    words = cells.filter(numbers.strays).unique()
    examples = quoted(words[:3].to_pylist())
    varied = len(np.unique(numbers.values[~np.isnan(numbers.values)])) > 4 * len(words)
    if (strays == 1 and good > 1) or strays <= good / 4 or (len(words) <= 3 and varied):
        typed.notes.append(
            f"In “{name}”, {strays:,} {'cell counts' if strays == 1 else 'cells count'} as "
            f"missing: {examples} ({row_numbers(rows[numbers.strays])})."
        )
        return True
    if good >= strays / 2:
        typed.left_out[name] = f"numbers mixed with other units or text, such as {examples}"
        typed.notes.append(f"“{name}” was read as text: it has {typed.left_out[name]}.")
    return False


def _settle_decimals(
    numeric: dict[str, Numbers], columns: dict[str, pa.Array], chosen: str | None, typed: Typed
) -> dict[str, str]:
    """Ask the user's choice, then the column, then the other columns, then custom."""
    reading = typed.reading
    proven = Counter(numbers.decimal for numbers in numeric.values() if numbers.decimal)
    if reading.kind != "text":
        del proven["."]  # may be from stored numbers, which say nothing of how text was typed
    shared = next(iter(proven)) if len(proven) == 1 else None
    decimals, doubts, thousands = {}, {}, []
    for name, numbers in numeric.items():
        marks = list(numbers.two_ways)
        decimal = chosen or numbers.decimal or shared
        # A single mistyped 2,5 must not quietly make thousands of every 1.234 around it.
        disputed = not chosen and len(proven) > 1 and marks not in ([], [decimal])
        unproven = not decimal and ("," in marks or (marks and reading.separator in (";", "\t")))
        if disputed or unproven:
            doubts[name] = columns[name].filter(numbers.two_ways[marks[0]])[0].as_py()
        if not decimal and marks == [","] and reading.separator == ";":
            decimal = ","
        if "." in marks and decimal == ",":
            thousands.append(name)
        decimals[name] = decimal or "."

    if thousands:
        typed.notes.append(f"The points in {quoted(thousands)} were read as thousands marks.")
    usual = chosen or (proven.most_common(1)[0][0] if proven else None)
    typed.reading = replace(reading, decimal=usual if reading.kind == "text" else chosen)
    if doubts:
        name, example = next(iter(doubts.items()))
        other = "," if decimals[name] == "." else "."
        typed.reading = replace(
            reading, decimal=decimals[name], ambiguous=tuple(doubts), example=example
        )
        typed.notes.append(
            f"Numbers such as {example} in {quoted(doubts)} are ambiguous. They were read with a "
            f"decimal {DECIMALS[decimals[name]]}, as {meaning(example, decimals[name])}; set the "
            f"decimal mark to a {DECIMALS[other]} for {meaning(example, other)}."
        )
    return decimals


def meaning(cell: str, decimal: str) -> str:
    """Return an ambiguous cell's value under one decimal mark, written beyond doubt."""
    numbers = read_numbers(pa.array([cell], TEXT))
    value = numbers.read_with(decimal)[0] if numbers else np.nan
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4f}"


def _finished(name: str, values: NDArray[Any], typed: Typed) -> NDArray[Any]:
    """Make infinities and codes for "no reading" missing, and whole numbers integers."""
    if values.dtype.kind == "f" and np.isinf(values).any():
        values = np.where(np.isinf(values), np.nan, values)
    lowest = np.fmin.reduce(values)
    if lowest in _MISSING_CODES:
        rest = values[values > lowest]
        if len(rest) and np.abs(rest[rest < 0]).max(initial=0) < -lowest / 10:
            typed.notes.append(f"In “{name}”, {lowest:g} was taken as a code for missing.")
            values = np.where(values == lowest, np.nan, values)
    if values.dtype.kind == "f" and _is_whole(values[:100]) and _is_whole(values):
        return values.astype(np.int64)
    return values


def _is_whole(values: NDArray[np.float64]) -> bool:
    return bool(((values == np.round(values)) & (np.abs(values) < 2**53)).all())


def _is_zero_padded(cells: pa.Array) -> bool:
    sample = [cell.strip("\"'=") for cell in cells.take(spread(len(cells), 200)).to_pylist()]
    codes = [cell for cell in sample if cell not in NOTHING]
    return all(map(str.isdigit, codes)) and any(len(c) > 2 and c[0] == "0" for c in codes)


def _as_text(cells: pa.Array) -> "pd.Series[str]":
    nothing = NOTHING
    if matches(cells[:1000], "^[A-Z]{2}$").all():
        nothing -= {"NA"}  # Namibia, or North America
    missing = pc.is_in(cells, pa.array(sorted(nothing), TEXT))
    return pd.Series(pc.if_else(missing, pa.scalar(None, TEXT), cells), dtype="str")
