"""Put points that were drawn or erased into a new table, and leave the old one as it was."""

from dataclasses import replace

import numpy as np
import pandas as pd

from kmeans_core import limits
from kmeans_core.arrays import Flags, Floats
from kmeans_core.tables.cells import cells_of
from kmeans_core.tables.phrases import edited_name
from kmeans_core.tables.preparation import Preparation
from kmeans_core.tables.prepare import Prepared
from kmeans_core.tables.table import Table, table_from_frame


def redrawn(table: Table, prepared: Prepared, kept: Flags, drawn: Floats) -> Table:
    """The two columns become plain numbers, as a drawn 27.7 would not be read among "21 cm"."""
    erased: list[int] = prepared.rows[~kept].tolist()
    added = pd.DataFrame(prepared.to_original(drawn), columns=prepared.columns)

    def edit(frame: pd.DataFrame) -> pd.DataFrame:
        for name in prepared.columns:
            frame[name] = cells_of(table.frame[name])
        return pd.concat([frame.drop(index=erased), added], ignore_index=True)

    edited = table_from_frame(edit(table.frame.copy()), edited_name(table.name))
    return replace(
        edited,
        reading=table.reading,
        formats=table.formats,
        source=table.source,
        reshaping=table.reshaping,
        size=limits.bytes_to_hold(2 * edited.frame.size, 0),  # typed, and as written
        written=edit(table.as_written()).copy,
        is_drawn=True,
    )


def preparation_after(prepared: Prepared, kept: Flags) -> Preparation:
    """The scales are kept, so points stay where they are put. Rows move up past erased ones."""
    aside = np.array(prepared.preparation.set_aside, int)
    aside -= np.searchsorted(prepared.rows[~kept], aside)
    return replace(
        prepared.preparation, scales=prepared.coding.scales, set_aside=tuple(aside.tolist())
    )
