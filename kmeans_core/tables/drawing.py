"""Put points that were drawn or erased into a new table, and leave the old one as it was."""

from dataclasses import replace

import pandas as pd

from kmeans_core.arrays import Flags, Floats
from kmeans_core.tables.phrases import edited_name
from kmeans_core.tables.prepare import Prepared
from kmeans_core.tables.table import Table, table_from_frame
from kmeans_core.tables.text_type import STR


def redrawn(table: Table, prepared: Prepared, kept: Flags, drawn: Floats) -> Table:
    erased: list[int] = prepared.rows[~kept].tolist()
    added = pd.DataFrame(prepared.to_original(drawn), columns=prepared.columns)

    def edit(frame: pd.DataFrame) -> pd.DataFrame:
        as_text = {name: frame[name].dtype for name in added if frame[name].dtype.kind in "OU"}
        return pd.concat(
            [frame.drop(index=erased), added.astype(dict.fromkeys(as_text, STR)).astype(as_text)],
            ignore_index=True,
        )

    written = edit(table.as_written())
    edited = table_from_frame(edit(table.frame), edited_name(table.name))
    return replace(edited, written=written.copy)
