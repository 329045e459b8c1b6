"""A code for "missing" is told by evidence: repeated, and impossible among the other values."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.tables.options import Findings
from kmeans_core.tables.phrases import quoted
from kmeans_core.tables.reading.grid import TEXT, nulled, sample_of
from kmeans_core.tables.reading.spelling import NOTHING
from kmeans_core.tables.text_type import STR

Codes = tuple[str, ...]

_is_like_a_code = re.compile(r"-9+(\.9+)?|-[1-9]00+|-1|99+(\.9+)?").fullmatch
_is_place = re.compile(r"(?i)region|continent|country|market|territory").search
_FAR = 2  # times the range of the other values
_VARIED = 5  # different values, from which a column shows what is possible


def missing_codes(
    columns: dict[str, NDArray[Any]], given: Codes | None, found: Findings
) -> dict[str, tuple[float, ...]]:
    """The numbers that stand for a gap in each column: the user's, or else those in evidence."""
    if given is not None:
        numbers = pd.to_numeric(pd.Series(given, dtype=object), errors="coerce").dropna().tolist()
        codes = {name: tuple(n for n in numbers if n in values) for name, values in columns.items()}
    else:
        codes = {name: _impossible(values) for name, values in columns.items()}
    times = Counter[float]()
    for name in codes:
        times.update({code: np.count_nonzero(columns[name] == code) for code in codes[name]})
    repeated = [code for code in times if times[code] > 1 or given is not None]
    if shown := repeated or [code for code in times if "99" in f"{code:.15g}"]:
        listed = " and ".join(f"{code:.15g}" for code in shown)
        where = quoted(name for name in codes if set(codes[name]) & set(shown))
        assumed = "A gap" if repeated else "A real value"
        note = f"In {where}, {listed} was taken for {assumed.lower()}."
        answers = {"A gap": tuple(f"{code:.15g}" for code in shown), "A real value": ()}
        if given is None:
            found.ask(f"What is {listed} in {where}?", "missing_codes", answers, assumed, note)
        else:
            found.notes.append(note)
    return {name: tuple(code for code in codes[name] if code in repeated) for name in codes}


def _impossible(values: NDArray[Any]) -> tuple[float, ...]:
    """The ends of a column, if they look like codes and lie far off, or below zero alone."""
    codes = []
    for end in {float(np.fmin.reduce(values)), float(np.fmax.reduce(values))}:
        if not _is_like_a_code(f"{end:.15g}"):
            continue
        rest = values[(values != end) & ~np.isnan(values)].astype(float)
        if len(pd.unique(rest[:10_000])) < (2 if end <= -99 else _VARIED):
            continue
        low, high = rest.min(), rest.max()
        # −1 is a value among 0, 1 and 2, but not among ages.
        is_wrong_sign = low >= 0 > end and (end <= -9 or low > 1)
        if is_wrong_sign or max(low - end, end - high) > _FAR * (high - low) + abs(end) / 2:
            codes.append(end)
    return tuple(sorted(codes))


def as_text(name: str, cells: pa.Array, given: Codes | None, found: Findings) -> "pd.Series[str]":
    """NA is a value among places or other abbreviations: North America, or Namibia."""
    others = [cell for cell in sample_of(cells) if cell not in NOTHING]
    are_codes = bool(others) and all(re.fullmatch("[A-Z]{2,6}", cell) for cell in others)
    nothing = NOTHING.union(given or ())
    if "NA" not in (given or ()) and (are_codes or _is_place(name)):
        nothing -= {"NA"}
        if pc.index(cells, "NA").as_py() >= 0:
            found.notes.append(f"In “{name}”, NA was taken for a name, and not for a gap.")
    is_missing = pc.is_in(cells, pa.array(sorted(nothing), TEXT))
    return pd.Series(nulled(cells, is_missing), dtype=STR)
