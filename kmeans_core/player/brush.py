"""Drawing and erasing points, which makes a new table and leaves the old one as it was."""

from dataclasses import replace

import numpy as np
import pandas as pd

from kmeans_core import limits
from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.player.actions import Action
from kmeans_core.tables.prepare import Prepared
from kmeans_core.tables.table import Table, table_from_frame

EDITED = " (edited)"


def why_no_brush(table: Table, prepared: Prepared) -> str:
    """Empty where the brush can be used."""
    if [owner.kind for owner in prepared.coding.owners] != ["number", "number"]:
        return "The brush needs exactly two clustered columns of numbers."
    if prepared.preparation.set_aside:
        return "The brush works only while no row is set aside."
    if len(table.frame) > limits.MAX_DRAWN_ROWS:
        return f"The brush works on tables of up to {limits.MAX_DRAWN_ROWS:,} rows."
    return ""


def brushed(table: Table, prepared: Prepared, strokes: list[Action]) -> Table:
    points, count = prepared.points, len(prepared.points)
    alive = np.ones(count, dtype=bool)
    for stroke in strokes:
        if stroke.kind == "clear":
            alive[:] = False
        elif stroke.kind == "draw":
            points = np.vstack([points, stroke.places])
            alive = np.append(alive, np.ones(len(stroke.places), dtype=bool))
        elif len(stroke.places):
            alive &= squared_distances(points, stroke.places).min(axis=1) > stroke.radius**2
        if len(table.frame) - count + alive.sum() > limits.MAX_DRAWN_ROWS:
            raise ValueError(f"A drawing can have at most {limits.MAX_DRAWN_ROWS:,} points.")
    if not alive.any():
        raise ValueError("That would leave no points. To start afresh, use Clear all and draw.")
    if alive[:count].all() and not alive[count:].any():
        return table

    erased: list[int] = prepared.rows[~alive[:count]].tolist()
    added = pd.DataFrame(
        prepared.to_original(points[count:][alive[count:]]), columns=prepared.columns
    )

    def edit(frame: pd.DataFrame) -> pd.DataFrame:
        as_text = {name: frame[name].dtype for name in added if frame[name].dtype.kind in "OU"}
        return pd.concat(
            [frame.drop(index=erased), added.astype(dict.fromkeys(as_text, "str")).astype(as_text)],
            ignore_index=True,
        )

    written = edit(table.as_written())
    edited = table_from_frame(edit(table.frame), table.name.removesuffix(EDITED) + EDITED)
    return replace(edited, written=written.copy)
