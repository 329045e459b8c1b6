"""Which columns are measurements, and why the others are not clustered by default."""

import pandas as pd


def reasons_to_leave_out(frame: pd.DataFrame) -> dict[str, str]:
    """Return a short reason for each column that is not a measurement."""
    reasons = {}
    for name in frame.columns:
        if not pd.api.types.is_numeric_dtype(frame[name]):
            reasons[name] = "text"
        elif frame[name].nunique() < 2:
            reasons[name] = "the same in every row"
        elif name.lower().endswith("id"):
            reasons[name] = "an identifier"
    return reasons
