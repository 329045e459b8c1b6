"""Drawing and erasing points."""

from typing import NamedTuple

import numpy as np

from kmeans_core import limits
from kmeans_core.algorithm.distances import squared_distances
from kmeans_core.analysis.dataset import Dataset
from kmeans_core.arrays import Flags, Floats


class Stroke(NamedTuple):
    kind: str
    places: Floats  # in the clustered units
    radius: float = 0  # of the eraser


class Drawing(NamedTuple):
    kept: Flags  # of the points that there were
    added: Floats


def drawing_of(data: Dataset, strokes: list[Stroke]) -> Drawing | None:
    """None if the strokes change nothing."""
    if not strokes:
        return None
    points, count = data.points, len(data.points)
    alive = np.ones(count, dtype=bool)
    for stroke in strokes:
        if stroke.kind == "clear":
            alive[:] = False
        elif stroke.kind == "draw":
            points = np.vstack([points, stroke.places])
            alive = np.append(alive, np.ones(len(stroke.places), dtype=bool))
        elif len(stroke.places):
            alive &= squared_distances(points, stroke.places).min(axis=1) > stroke.radius**2
        if data.table_rows - count + alive.sum() > limits.MAX_DRAWN_ROWS:
            raise ValueError(f"A drawing can have at most {limits.MAX_DRAWN_ROWS:,} points.")
    if not alive.any():
        raise ValueError("That would leave no points. To start afresh, use Clear all and draw.")
    if alive[:count].all() and not alive[count:].any():
        return None
    return Drawing(alive[:count], points[count:][alive[count:]])
