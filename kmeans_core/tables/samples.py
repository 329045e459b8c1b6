"""A sample as a table. `sample_catalogue.py` lists them."""

from functools import cache

import pandas as pd

from kmeans_core.tables.sample_catalogue import SAMPLES, sample_columns
from kmeans_core.tables.table import Table, table_from_frame


@cache
def load_sample(key: str) -> Table:
    """It is made once and shared, so treat it as read-only."""
    frame = pd.DataFrame(sample_columns(key))
    return table_from_frame(frame.mask(frame == ""), SAMPLES[key].title)
