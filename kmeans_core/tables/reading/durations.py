"""Durations and times of day are quantities: 1:30 is 1.5."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core.tables.reading.grid import matches, nulled, sample_of
from kmeans_core.tables.reading.numbers import Numbers, without_gaps

LONG_CLOCK, SHORT_CLOCK = "0:00:00", "0:00"  # as units
_CLOCK = (
    r"^-?(?:(?P<days>[0-9]{1,6}) days?,? )?"
    r"(?P<first>[0-9]{1,6}):(?P<second>[0-5][0-9](?:\.[0-9]+)?)"
    r"(?::(?P<third>[0-5][0-9](?:\.[0-9]+)?))? ?(?:[AaPp]\.?[Mm]\.?)?$"
)


def read_durations(cells: pa.Array) -> Numbers | None:
    if not any(re.match(_CLOCK, cell) for cell in sample_of(cells)):
        return None
    parts = pc.extract_regex(without_gaps(cells), _CLOCK).flatten()
    days, first, second, third = (
        np.asarray(nulled(part, pc.equal(part, "")).cast(pa.float64())) for part in parts
    )
    first = np.where(matches(cells, r"[Mm]\.?$"), first % 12 + 12 * matches(cells, "[Pp]"), first)
    values = 24 * np.nan_to_num(days) + first + second / 60 + np.nan_to_num(third) / 3600
    is_long, is_short = ~np.isnan(third), np.isnan(third) & ~np.isnan(first)
    if is_long.any() and is_short.any():
        if first[is_short].max() >= 24 > first[is_long].max():  # 59:30 beside 1:02:10 is minutes
            values[is_short] /= 60
        else:  # hours or minutes? Nothing tells, so the rarer form is odd
            values[min(is_short, is_long, key=np.count_nonzero)] = np.nan
    values[matches(cells, "^-")] *= -1
    if is_long.any():
        return Numbers(values, unit=LONG_CLOCK, remark="in hours")
    return Numbers(values, unit=SHORT_CLOCK, remark="as times, so that 1:30 is 1.5")
