"""The one parser of dates. They are clustered as years with a fraction."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from kmeans_core.tables.options import DateOrder, Findings, Format

DAYS_A_YEAR = 365.2425
SECONDS_A_YEAR = DAYS_A_YEAR * 24 * 3600

YEAR_FIRST = r"(?:1[5-9]|2[01])\d\d(?:[-/]\d\d?|[-/.]\d\d?[-/.]\d\d?(?:[T ]\d.*)?|[- ]?Q[1-4])$"
YEAR_LAST = r"([0-3]?\d)[-/.]([0-3]?\d)[-/.](\d{4}|\d\d)(?:$|(?:,| at)? *( \d))"
HALF_DAY = "[ \xa0\u202f]?[{}]\\.?[Mm]\\.?$"  # to be given the letters for AM, PM or both
PROOFS: dict[DateOrder, str] = {
    "month-first": r"\d\d?[-/.](?:1[3-9]|[23]\d)[-/.]",
    "day-first": r"(?:1[3-9]|[23]\d)[-/.]",
}
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
# 5 Jan 2021, 05-Jan-21, January 5, 2021 and Jan 2021. In Jan-21, 21 may be the day or the year.
MONTH_NAMED = (
    rf"(?:\d\d?(?:st|nd|rd|th)?[-/. ]+{MONTH}[-/, ]+(?:\d\d)?\d\d"
    rf"|{MONTH}[-/ ]+(?:\d\d?(?:st|nd|rd|th)?[-/, ]+)?\d{{4}})\b"
)


def holds_dates(column: pd.Series) -> bool:
    if not isinstance(column.dtype, pd.StringDtype):
        return pd.api.types.is_datetime64_any_dtype(column)
    first = column.iloc[column.notna().argmax() :].iloc[:1000].dropna().iloc[:100]
    return bool(first.str.match(f"(?:{YEAR_FIRST}|{YEAR_LAST}|{MONTH_NAMED})").mean() > 0.8)


def proven_order(column: pd.Series) -> DateOrder | None:
    """A 13 or more is a day, and shows whether 04/09/2012 is in April or September."""
    if not isinstance(column.dtype, pd.StringDtype):
        return None
    return next((order for order in PROOFS if column.str.match(PROOFS[order]).any()), None)


def is_ambiguous(column: pd.Series) -> bool:
    return _has_year_last(column) and not proven_order(column)


def _has_year_last(column: pd.Series) -> bool:
    is_text = isinstance(column.dtype, pd.StringDtype)
    return is_text and holds_dates(column) and bool(column.iloc[:5000].str.match(YEAR_LAST).any())


def date_format(name: str, column: pd.Series, given: DateOrder | None, found: Findings) -> Format:
    """Go by the cells, then the user's choice. Failing both, ask."""
    if not _has_year_last(column):
        return Format()
    order = proven_order(column) or given
    if order is None:
        answers = {"Day first": "day-first", "Month first": "month-first"}
        question = f"How is {column.dropna().iloc[0]} written in “{name}”?"
        found.ask(question, "date_order", answers, "Day first", column=name)
    return Format(date_order=order)


def years_of(column: pd.Series, order: DateOrder | None = None) -> pd.Series:
    """2021.5 for the start of July 2021, and NaN for a cell that is no date."""
    is_text = isinstance(column.dtype, pd.StringDtype)
    written = _year_first(column, proven_order(column) or order) if is_text else column
    if is_text and written.str.contains(HALF_DAY.format("AaPp")).any():
        written = _on_a_24_hour_clock(written)
    moments = pd.to_datetime(written, format="ISO8601", errors="coerce", utc=True)
    if is_text and (named := column.str.match(MONTH_NAMED)).any():
        spelt = pd.to_datetime(column.where(named), format="mixed", errors="coerce", utc=True)
        moments = spelt.where(named, moments)
    since_1970 = moments - pd.Timestamp(0, unit="s", tz="UTC")
    return 1970 + since_1970.dt.total_seconds() / SECONDS_A_YEAR


def days_of(column: pd.Series, order: DateOrder | None = None) -> pd.Series:
    """The calendar day of each date, counted from 1970."""
    days = (years_of(column, order) - 1970) * DAYS_A_YEAR
    return days.round(7) // 1


def dates_of(years: ArrayLike) -> NDArray[np.datetime64]:
    """Undo `years_of`, to the second."""
    seconds = ((np.asarray(years) - 1970) * SECONDS_A_YEAR).round()
    return np.asarray(seconds.astype("datetime64[s]"))


def _on_a_24_hour_clock(column: pd.Series) -> pd.Series:
    for hour in range(24):
        half = HALF_DAY.format("Aa" if hour < 12 else "Pp")
        written = rf" 0?{hour % 12 or 12}(:[\d:.]+)?{half}"
        column = column.str.replace(written, rf" {hour:02}\1", regex=True)
    return column.str.replace(HALF_DAY.format("AaPp"), "", regex=True)  # as in 13:00 PM


def _year_first(column: pd.Series, order: DateOrder | None) -> pd.Series:
    turned = r"\3-\1-\2\4" if order == "month-first" else r"\3-\2-\1\4"
    column = column.str.replace(f"^{YEAR_LAST}", turned, regex=True)
    # As in POSIX, a year of two digits lies from 1969 to 2068.
    column = column.str.replace(r"^(69|[7-9]\d)-", r"19\1-", regex=True)
    column = column.str.replace(r"^(\d\d)-", r"20\1-", regex=True)
    for quarter in range(4) if column.str.contains("Q", regex=False).any() else ():
        column = column.str.replace(f"[- ]?Q{quarter + 1}$", f"-{3 * quarter + 1:02}", regex=True)
    return column
