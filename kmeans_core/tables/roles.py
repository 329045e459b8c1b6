"""Which columns are measurements, and why the others are not clustered by default.

A name is only a hint. It counts where the cells bear it out.
"""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kmeans_core.tables.dates import holds_dates
from kmeans_core.tables.text_type import STR

_MOSTLY_EMPTY = 0.6
_ENOUGH_ROWS = 20  # in fewer, 1, 2, 3... or 0 and 1 may be honest measurements
_ENOUGH_GROUPS = 12  # more than a rating has
_SAMPLE = 5000

# Names are matched as `words_of` gives them.
_IDENTIFIER = (
    r"(?!.* of )(.* )?(id|ids|idno|uuid|identifier|code|zip|zipcode|postcode|isbn|ean|sku|fips|ssn"
    r"|plz)( no| nr| num| number| \d)?|id .*|rownames?|row names?|unnamed 0"
)
_RUN_TOGETHER = (  # childid and fcode, but not the English words that end alike
    r"(?!.* of |.*(acid|paid|said|maid|humid|lipid|solid|liquid|fluid|rapid|valid|hybrid|grid|oid)$"
    r"|(.* )?(aid|bid|kid|mid|covid)\b).*(id|code)( ?\d|k)?"
)
_NUMBERING = r"(?!.* of ).*(no|nr|num|number|key)|index|idx|rank|ref|serial|n°|#|(tele)?phone"
_THING = (
    r"row|obs|observation|record|case|subj(ect)?|patient|participant|respondent|person|individual"
    r"|customer|client|user|account|invoice|order|sample|firm|store|school|family|household|state"
    r"|county|district|country|city|plot|block|batch"
)
_CLASS = (
    r"(.* )?(class|label|target|cluster|segment|group|category|type|species|variety|cultivar)"
    r"( \d+)?|outcome|diagnosis|status|sex|gender|region|channel|origin|quality|treatment|site"
)
_DATE_PARTS = {"year|yr|jahr|année|annee|año": 2100, "month": 12, "day": 31, "weekday|quarter": 7}
_DATE_NAME = r"(.* )?(date|datetime|timestamp|datum|fecha|dob)( .*)?|dt .*|.* at"
_UNNAMED = r"(column|v|var|col|field) \d+|\d+"
_SURVEY_TOOL = (
    r"(start|end|recorded) (date|time)|status|progress|duration in seconds|finished|ip address"
    r"|location (latitude|longitude)|(response|respondent|collector) id|completion time"
)


def is_identifier(name: str, numbers: NDArray[Any]) -> bool:
    """Whether whole numbers only name things, such as customers or schools."""
    values, words = _whole_numbers(numbers), words_of(name)
    if values is None or values.min() < 0:
        return False
    if re.fullmatch(_IDENTIFIER, words):
        return True
    values = values[:_SAMPLE]
    counts = np.unique(values, return_counts=True)[1]
    low, high, groups = float(values.min()), float(values.max()), len(counts)
    # Amounts vary in length, crowd around a usual value, and come in any order. Labels do not.
    is_one_length = low >= 1000 and len(f"{low:.0f}") == len(f"{high:.0f}")
    is_numbered = low == 1 and high < 1.25 * groups and counts.max() <= 4 * np.median(counts)
    in_blocks = 2 < groups < 0.8 * len(values) and np.count_nonzero(np.diff(values)) < 1.05 * groups
    all_differ, is_many = groups == len(values) > 2, groups >= _ENOUGH_ROWS
    if re.fullmatch(_RUN_TOGETHER, words):
        return bool(is_many or in_blocks or is_one_length or all_differ)
    if re.fullmatch(_THING, words):
        return bool(in_blocks or is_one_length or all_differ or (is_numbered and is_many))
    if re.fullmatch(_NUMBERING, words):
        is_listed = all_differ and (high <= 2 * groups or (np.diff(values) > 0).all())
        return bool(is_one_length or is_listed or (is_many and (in_blocks or is_numbered)))
    is_repeated = groups >= _ENOUGH_GROUPS and np.count_nonzero(counts == 1) < groups / 10
    return bool(in_blocks and is_numbered and is_repeated)  # 1, 1, 2, 2, 3, 3...


def reasons_to_leave_out(
    frame: pd.DataFrame, known: dict[str, str] | None = None, has_header: bool = True
) -> dict[str, str]:
    """Return a short reason for each column that is not a measurement, in column order.

    `known` holds the reasons that were found while reading.
    """
    reasons = {name: why for name in frame.columns if (why := _unusable(frame[name]))}
    reasons |= known or {}
    tool = [name for name in frame.columns if re.fullmatch(_SURVEY_TOOL, words_of(name))]
    if len(tool) > 3 and any(re.search("respon|collector", words_of(name)) for name in tool):
        reasons = dict.fromkeys(tool, "the survey tool's own") | reasons
    numeric = [name for name in frame.columns if name not in reasons]

    guesses, flags = {}, []
    for name in numeric:
        numbers, words = frame[name].to_numpy(), words_of(name)
        if (values := _whole_numbers(numbers)) is None:
            if _is_decimal_years(words, numbers):
                guesses[name] = "dates or times"
            continue
        first, edge = name == frame.columns[0], name in (numeric[0], numeric[-1])
        if why := (
            ("an identifier" if is_identifier(name, values) else None)
            or _by_name(words, values)
            or _row_numbers(words, values, first, has_header, len(numeric))
            or (_unnamed_class(words, values, frame[numeric]) if edge else None)
        ):
            guesses[name] = why
        elif len(values) >= _ENOUGH_ROWS and values.min() == 0 and values.max() == 1:
            flags.append(name)
    # Scaling makes a rare flag outweigh real measurements, unless flags are what the table is.
    if len(numeric) - len(guesses) - len(flags) >= max(2, len(flags)):
        guesses |= dict.fromkeys(flags, "a yes/no flag")
    if len(frame.columns) > 1:  # a lone column is the data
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
    sample = present[:: max(1, count // _SAMPLE)].astype(STR)
    if column.dtype.kind == "m" or holds_dates(column):
        return "dates or times"
    distinct = sample.nunique()
    if distinct > 0.9 * len(sample) or distinct > 100:
        return "names or other text"
    return "a category"


def _whole_numbers(numbers: NDArray[Any]) -> NDArray[Any] | None:
    """The values without their gaps, if there are any and all are whole."""
    if numbers.dtype.kind != "f":
        return numbers
    if (np.modf(numbers[:100])[0] > 0).any():
        return None
    values: NDArray[Any] = numbers[np.isfinite(numbers)]
    return values if len(values) and (values == np.round(values)).all() else None


def words_of(name: str) -> str:
    """A name as lower-case words with single spaces: "CustomerID" is "customer id"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", name)
    return " ".join(re.findall(r"[^\W_]+°?|#", parted.lower()))


def _by_name(words: str, values: NDArray[Any]) -> str | None:
    for part, most in _DATE_PARTS.items():
        if re.fullmatch(part, words) and 0 <= values.min() <= values.max() <= most:
            return "part of a date"
    if re.fullmatch(_DATE_NAME, words) and values.min() > 10_000:
        return "dates or times"
    if re.fullmatch(_CLASS, words):
        classes = len(pd.unique(values))
        if classes < len(values) and (classes <= 10 or np.ptp(values) < classes + 2):
            return "class codes"
    return None


def _is_decimal_years(words: str, numbers: NDArray[Any]) -> bool:
    """Such as 1990.25. A `time` of that size may be a race's seconds, unless it ticks evenly."""
    if not re.fullmatch(f"{_DATE_NAME}|year|time", words):
        return False
    values = numbers[np.isfinite(numbers)]
    if len(values) < 3 or values.min() < 1500 or values.max() > 2100:
        return False
    steps = np.diff(values)
    return words != "time" or bool(steps.max() < 1.2 * steps.min())  # months differ in length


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
