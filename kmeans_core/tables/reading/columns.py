"""Give each column one type and one format. An odd cell is a gap, or makes its column text."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from kmeans_core.tables.dates import date_format
from kmeans_core.tables.options import DECIMALS, Findings, Format, Reading, ReadOptions
from kmeans_core.tables.phrases import quoted, row_numbers
from kmeans_core.tables.reading.answers import read_answers
from kmeans_core.tables.reading.durations import read_durations
from kmeans_core.tables.reading.grid import TEXT, Mask, Rows, in_parallel, sample_of
from kmeans_core.tables.reading.missing import as_text, missing_codes
from kmeans_core.tables.reading.numbers import Numbers, read_numbers, without_gaps
from kmeans_core.tables.roles import is_identifier


@dataclass
class Typed:
    """Typed columns, and what was learnt on the way."""

    reading: Reading
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    formats: dict[str, Format] = field(default_factory=dict)
    found: Findings = field(default_factory=Findings)
    left_out: dict[str, str] = field(default_factory=dict)  # reasons that only the text shows


def type_columns(
    columns: dict[str, pa.Array], rows: Rows, reading: Reading, options: ReadOptions
) -> Typed:
    """Type trimmed columns of text. `rows` are their positions in the file, for the notes."""
    typed = Typed(reading)
    numeric = _numeric_columns(columns, rows, options, typed)
    decimals = _settle_decimals(numeric, columns, options.decimal, typed)
    values = {name: numbers.read_with(decimals[name]) for name, numbers in numeric.items()}
    codes = missing_codes(values, options.missing_codes, typed.found)
    data: dict[str, Any] = {}
    for name, cells in columns.items():
        if name in numeric:
            data[name] = _finished(values[name], codes[name])
            typed.formats[name] = Format(numeric[name].unit, numeric[name].answers, codes[name])
        else:
            data[name] = as_text(name, cells.cast(TEXT), options.missing_codes, typed.found)
            typed.formats[name] = date_format(name, data[name], options.date_order, typed.found)
    typed.frame = pd.DataFrame(data, copy=False)

    remarked = defaultdict(list)
    for name, numbers in numeric.items():
        remarked[numbers.remark].append(name)
    typed.found.notes += [f"Read {quoted(names)} {how}." for how, names in remarked.items() if how]
    return typed


def _numeric_columns(
    columns: dict[str, pa.Array], rows: Rows, options: ReadOptions, typed: Typed
) -> dict[str, Numbers]:
    read = dict(zip(columns, in_parallel(_numbers_of, columns.values()), strict=True))
    worded = {name: cells for name, cells in columns.items() if not read[name] or options.answers}
    read |= read_answers({n: c for n, c in worded.items() if c.type == TEXT}, options.answers or ())
    numeric = {}
    for name, numbers in read.items():
        if numbers is None:
            continue
        cells, is_alone = columns[name], len(columns) == 1
        if not is_alone and (why := _why_a_code(name, cells, numbers)):
            typed.left_out[name] = why
        elif _keep_as_numbers(name, cells, numbers, rows, typed):
            numeric[name] = numbers
    return numeric


def _numbers_of(cells: pa.Array) -> Numbers | None:
    if cells.type != TEXT:
        return Numbers(np.array(cells))
    return read_durations(cells) or read_numbers(cells)


def _why_a_code(name: str, cells: pa.Array, numbers: Numbers) -> str | None:
    """Codes stay text, as written. No one writes an amount as 00123."""
    if numbers.remark:
        return None
    if is_identifier(name, numbers.values):
        return "an identifier"
    sample = [cell.strip("\"'=") for cell in sample_of(cells)] if cells.type == TEXT else []
    is_padded = any(len(cell) > 2 and cell[0] == "0" and cell.isdigit() for cell in sample)
    return "codes with leading zeros" if is_padded and not numbers.decimal else None


def _keep_as_numbers(
    name: str, cells: pa.Array, numbers: Numbers, rows: Rows, typed: Typed
) -> bool:
    """A few odd cells, or the same few words many times, do not turn a measurement into text."""
    is_good = np.isfinite(numbers.values)
    if is_good.all() or not (is_odd := _is_odd(cells, is_good)).any():
        return True
    odd, good = int(is_odd.sum()), int((~np.isnan(numbers.values)).sum())
    words = cells.filter(is_odd).unique().cast(TEXT)
    examples = quoted(words[:3].to_pylist())
    is_varied = len(words) <= 3 and len(np.unique(numbers.values[is_good])) > 4 * len(words)
    unread = odd - int(np.isinf(numbers.values).sum())
    is_few = unread <= max(good / 4, good > 1)
    if is_few or is_varied or numbers.answers:
        typed.found.notes.append(
            f"In “{name}”, {odd:,} {'cell counts' if odd == 1 else 'cells count'} as "
            f"missing: {examples} ({row_numbers(rows[is_odd])})."
        )
        return True
    if good >= odd / 2 and len(cells.unique()) > min(len(cells) / 2, 10):  # not 1st, 2nd and 3rd
        typed.left_out[name] = why = "numbers mixed with other units or text"
        typed.found.notes.append(f"“{name}” was read as text: it has {why}, such as {examples}.")
    return False


def _is_odd(cells: pa.Array, is_good: Mask) -> Mask:
    is_odd = ~is_good
    is_odd[is_odd] = without_gaps(cells.filter(is_odd).cast(TEXT)).is_valid()
    return is_odd


def _settle_decimals(
    numeric: dict[str, Numbers], columns: dict[str, pa.Array], chosen: str | None, typed: Typed
) -> dict[str, str]:
    """Go by the user's choice, then the column, then the other columns, then custom."""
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
        typed.found.notes.append(f"The points in {quoted(thousands)} were read as thousands marks.")
    usual = chosen or (proven.most_common(1)[0][0] if proven else None)
    typed.reading = replace(reading, decimal=usual if reading.kind == "text" else chosen)
    if doubts:
        typed.reading = replace(reading, decimal=decimals[next(iter(doubts))])
        _ask_about_decimals(doubts, str(typed.reading.decimal), typed.found)
    return decimals


def _ask_about_decimals(doubts: dict[str, str], assumed: str, found: Findings) -> None:
    name, example = next(iter(doubts.items()))
    numbers, other = read_numbers(pa.array([example], TEXT)), "," if assumed == "." else "."
    values = {mark: numbers.read_with(mark)[0] if numbers else np.nan for mark in DECIMALS}
    meanings = {mark: f"{x:.0f}" if abs(x) >= 1000 else f"{x:.4f}" for mark, x in values.items()}
    note = (
        f"Numbers such as {example} in {quoted(doubts)} are ambiguous. They were read with a "
        f"decimal {DECIMALS[assumed]}, as {meanings[assumed]}; set the "
        f"decimal mark to a {DECIMALS[other]} for {meanings[other]}."
    )
    answers = {meaning: mark for mark, meaning in meanings.items()}
    found.ask(f"What does {example} mean in “{name}”?", "decimal", answers, meanings[assumed], note)


def _finished(values: np.ndarray, codes: tuple[float, ...]) -> np.ndarray:
    """Make infinities and codes gaps, and whole numbers integers."""
    if codes or (values.dtype.kind == "f" and np.isinf(values).any()):
        return np.where(np.isinf(values) | np.isin(values, codes), np.nan, values)
    if values.dtype.kind == "f" and _is_whole(values[:100]) and _is_whole(values):
        return values.astype(np.int64)
    return values


def _is_whole(values: np.ndarray) -> bool:
    return bool(((values == np.round(values)) & (np.abs(values) < 2**53)).all())
