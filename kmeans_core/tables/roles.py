"""Which columns are measurements, and why the others are not clustered by default."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kmeans_core.tables.dates import MONTH

_MOSTLY_EMPTY = 0.6
_ENOUGH_ROWS = 20  # in fewer, 1, 2, 3... or 0 and 1 may be honest measurements
_SAMPLE = 5000

# Names are matched as lower-case words with single spaces: "CustomerID" is "customer id".
_IDENTIFIER = (
    r"(?!.* of )(.* )?(id|ids|idno|uuid|identifier|code|zip|zipcode|postcode|phone|telephone|isbn"
    r"|ean|sku|fips|ssn|plz)( no| nr| num| number| \d)?|id .*|rownames?|row names?|unnamed 0"
)
_IDENTIFIER_IF_DISTINCT = (
    r"(.* )?(no|nr|num|number|key|ref|serial)|index|idx|row|obs|observation|record|case|subject"
    r"|patient|participant|respondent|customer|account|sample|rank|n°|#|"
    r"\w*(?<!ac|pa|um|ip|ol|qu|lu|ap|br|al|ov|ro|gr)(?<!\bb|\bm|\bk|\ba)id"  # not acid or paid
)
_CLASS = (
    r"(.* )?(class|label|target|cluster|segment|group|category|type|species|variety|cultivar)"
    r"( \d+)?|outcome|diagnosis|status|sex|gender|region|channel|origin|quality|treatment|site"
)
_DATE_PART = r"year|yr|month|day|weekday|quarter|jahr|année|annee|año"
_DATE_NAME = r"(.* )?(date|datetime|timestamp|datum|fecha|dob)( .*)?|dt .*|.* at"
_UNNAMED = r"(column|v|var|col|field) \d+|\d+"
_DATE = (
    rf"(?i)(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}|\d{{4}}[-/ ]?[qm]?\d\d?$|\d\d?:\d\d"
    rf"|\d\d?[-/ .]+{MONTH}|{MONTH}[-/ ]+\d)"
)


def reasons_to_leave_out(
    frame: pd.DataFrame, known: dict[str, str] | None = None, has_header: bool = True
) -> dict[str, str]:
    """Return a short reason for each column that is not a measurement, in column order.

    `known` holds the reasons that were found while reading, such as leading zeros.
    """
    known = known or {}
    reasons = {name: why for name in frame.columns if (why := _unusable(frame[name]))}
    reasons |= {name: why for name, why in known.items() if name in reasons}
    numeric = [name for name in frame.columns if name not in reasons]

    guesses, flags = {}, []
    for name in numeric:
        values = _whole_numbers(frame[name])
        if values is None:
            continue
        first, edge = name == frame.columns[0], name in (numeric[0], numeric[-1])
        words = _words(name)
        if why := (
            _by_name(words, values)
            or _row_numbers(words, values, first, has_header, len(numeric))
            or known.get(name)
            or (_unnamed_class(words, values, frame[numeric]) if edge else None)
        ):
            guesses[name] = why
        elif len(values) >= _ENOUGH_ROWS and values.min() == 0 and values.max() == 1:
            flags.append(name)
    # Scaling makes a rare flag outweigh real measurements, unless flags are what the table is.
    if len(numeric) - len(guesses) - len(flags) >= max(2, len(flags)):
        guesses |= dict.fromkeys(flags, "a yes/no flag")
    if len(guesses) < len(numeric) or len(frame.columns) > 1:  # a lone column is the data
        reasons |= guesses
    return {name: reasons[name] for name in frame.columns if name in reasons}


def _unusable(column: "pd.Series[Any]") -> str | None:
    """Return the reason if the column is not varying numbers, whatever they may stand for."""
    count = column.count()
    if not count:
        return "empty"
    is_numeric = column.dtype.kind in "iuf"
    present = column if count == len(column) else column.dropna()
    if len(column) > 1 and (present[:100] == present.iloc[0]).all() and present.nunique() == 1:
        return "the same in every row" if count == len(column) else "one value, or none"
    if count < (1 - _MOSTLY_EMPTY) * len(column):
        return f"mostly empty ({1 - count / len(column):.0%})"
    if is_numeric:
        return None
    sample = present[:: max(1, count // _SAMPLE)].astype("str")
    if column.dtype.kind in "mM" or sample[:100].str.match(_DATE).mean() > 0.8:
        return "dates or times"
    distinct = sample.nunique()
    if distinct > 0.9 * len(sample) or distinct > 100:
        return "names or other text"
    return "a category"


def _whole_numbers(column: "pd.Series[Any]") -> NDArray[Any] | None:
    if column.dtype.kind == "f" and (column[:100] % 1 > 0).any():
        return None
    values = column.dropna().to_numpy()
    return values if values.dtype.kind != "f" or (values == np.round(values)).all() else None


def _words(name: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", name)
    return " ".join(re.findall(r"[^\W_]+°?|#", parted.lower()))


def _by_name(words: str, values: NDArray[Any]) -> str | None:
    """A name counts only where the values agree with it."""
    if re.fullmatch(_IDENTIFIER, words):
        return "an identifier"
    if words and re.fullmatch(_IDENTIFIER_IF_DISTINCT, words) and values.min() >= 0:
        # A count can differ in every row too, but then its values vary in length.
        alike = values.max() <= max(10 * values.min(), 2 * len(values))
        distinct = (alike or words.endswith("id")) and len(pd.unique(values)) == len(values)
        in_blocks = len(values) >= _ENOUGH_ROWS and np.isin(np.diff(values), (0, 1)).all()
        if distinct or in_blocks:
            return "an identifier"
    if re.fullmatch(_DATE_PART, words) and values.min() >= 0 and values.max() <= 2100:
        return "part of a date"
    if re.fullmatch(_DATE_NAME, words) and values.min() > 10_000:
        return "dates or times"
    if re.fullmatch(_CLASS, words):
        classes = len(pd.unique(values))
        if classes < len(values) and (classes <= 10 or np.ptp(values) < classes + 2):
            return "class codes"
    return None


def _row_numbers(
    words: str, values: NDArray[Any], first: bool, has_header: bool, numeric_columns: int
) -> str | None:
    """Sorted measurements have gaps and ties; row numbers go up by one."""
    if first and has_header and words == "column 1" and len(pd.unique(values)) == len(values):
        return "row labels"  # R and pandas write them under an empty name
    if words in ("x", "y") and numeric_columns <= 2:
        return None
    if len(values) >= _ENOUGH_ROWS:
        steps = np.diff(values)
        counts_up = steps.min() >= 1 and (steps == 1).mean() >= 0.9
        is_counter = bool(
            counts_up and (values[0] in (0, 1) or values[0] >= 1000 or len(values) > 100)
        )
    else:
        from_the_start = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
        is_counter = first and numeric_columns > 2 and len(values) >= 5 and from_the_start
    return "row numbers" if is_counter else None


def _unnamed_class(words: str, values: NDArray[Any], numeric: pd.DataFrame) -> str | None:
    """With no name to go by: 1, 2, 3 at the edge of a table of finer measurements."""
    if not re.fullmatch(_UNNAMED, words) or len(values) < _ENOUGH_ROWS or numeric.shape[1] < 3:
        return None
    classes = len(pd.unique(values))
    if values.min() not in (0, 1) or np.ptp(values) + 1 != classes or classes > len(values) / 5:
        return None
    in_blocks = (np.diff(values) != 0).sum() == classes - 1
    finer = numeric[:: max(1, len(numeric) // _SAMPLE)].nunique().median() > 3 * classes
    return "class codes" if finer and (in_blocks or classes <= 10) else None
