"""Dates as numbers: years with a fraction, which read well on an axis and in a profile."""

import pandas as pd

from kmeans_core.tables.phrases import quoted

SECONDS_A_YEAR = 365.2425 * 24 * 3600

YEAR_FIRST = r"\d{4}[-/]\d\d?[-/]\d\d?(?:[T ]\d.*)?$"
# A time with AM or PM is dropped with the match; a 24-hour one stays behind, and is read.
YEAR_LAST = r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b(?: .*[AaPp][Mm]$)?"
DAY_FIRST = r"(?:1[3-9]|[23]\d)[-/.]"
MONTH_FIRST = r"\d\d?[-/.](?:1[3-9]|[23]\d)[-/.]"
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
# 5 Jan 2021, 05-Jan-21, January 5, 2021 and Jan 2021. In Jan-21, 21 may be the day or the year.
MONTH_NAMED = (
    rf"(?:\d\d?(?:st|nd|rd|th)?[-/. ]+{MONTH}[-/, ]+(?:\d\d)?\d\d"
    rf"|{MONTH}[-/ ]+(?:\d\d?(?:st|nd|rd|th)?[-/, ]+)?\d{{4}})\b"
)


def holds_dates(column: pd.Series) -> bool:
    if not isinstance(column.dtype, pd.StringDtype):
        return pd.api.types.is_datetime64_any_dtype(column)
    first = column.dropna().iloc[:100]
    return bool(first.str.match(f"(?:{YEAR_FIRST}|{YEAR_LAST}|{MONTH_NAMED})").mean() > 0.8)


def years_of(column: pd.Series) -> pd.Series:
    """2021.5 for the start of July 2021, and NaN for a cell that is no date."""
    if isinstance(column.dtype, pd.StringDtype):
        order = r"\3-\1-\2" if column.str.match(MONTH_FIRST).any() else r"\3-\2-\1"
        column = column.str.replace(f"^{YEAR_LAST}", order, regex=True)
    moments = pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True)
    if isinstance(column.dtype, pd.StringDtype) and (named := column.str.match(MONTH_NAMED)).any():
        spelt = pd.to_datetime(column.where(named), format="mixed", errors="coerce", utc=True)
        moments = spelt.where(named, moments)
    since_1970 = moments - pd.Timestamp(0, unit="s", tz="UTC")
    return 1970 + since_1970.dt.total_seconds() / SECONDS_A_YEAR


def order_notes(frame: pd.DataFrame) -> list[str]:
    """Own up where no date shows whether 04/09/2012 is in April or September."""
    unsure = [
        name
        for name in frame.columns
        if isinstance(frame[name].dtype, pd.StringDtype)
        and holds_dates(frame[name])
        and frame[name].str.match(YEAR_LAST).any()
        and not frame[name].str.match(f"(?:{DAY_FIRST}|{MONTH_FIRST})").any()
    ]
    if not unsure:
        return []
    return [
        f"The dates in {quoted(unsure)} could be day first or month first, and were read day "
        "first. Write them like 2012-09-04 to settle it."
    ]
