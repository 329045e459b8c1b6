"""Where single rows stand: at the heart of a cluster, on its border, or far from everything."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_core.algorithm.distances import squared_distances, squared_errors
from kmeans_core.analysis.run import Analysis
from kmeans_core.tables.coding import Floats, kind_of
from kmeans_core.tables.phrases import counted
from kmeans_core.tables.table import Table

Positions = NDArray[np.intp]

BLOCK_ROWS = 20_000  # keeps the rows × K distances small
TINY_SHARE = 0.01
FAR = 3  # typical distances from the nearest ordinary cluster


@dataclass(frozen=True, eq=False)
class Examples:
    """A few rows of one cluster, as positions in the table."""

    typical: Positions  # nearest to the centroid
    borderline: Positions  # nearly as close to another centroid
    neighbours: Positions  # that other cluster, for each borderline row


def distances_to_own(points: Floats, centroids: Floats, cluster: NDArray[np.integer]) -> Floats:
    return np.asarray(np.sqrt(squared_errors(points, centroids, cluster)))


def row_names(table: Table, rows: Positions) -> list[str]:
    """The cells of a text column that tells these rows apart, such as countries, if any does."""
    texts = [name for name in table.frame.columns if table.frame[name].dtype == "str"]
    texts = [name for name in texts if kind_of(table.frame[name]) != "date"]
    for name in texts[:5]:
        cells = table.frame[name].iloc[rows].astype("str").fillna("")
        if cells.nunique() > 0.9 * len(rows):
            return list(cells)
    return []


def examples_of(analysis: Analysis, cluster: int, count: int = 5) -> Examples:
    result, prepared = analysis.result, analysis.prepared
    members = np.flatnonzero(result.cluster == cluster)
    own, other, neighbours = [], [], []
    for block in np.array_split(members, len(members) // BLOCK_ROWS + 1):
        distances = squared_distances(prepared.points[block], result.centroids)
        own.append(distances[:, cluster].copy())
        distances[:, cluster] = np.inf
        other.append(distances.min(axis=1))
        neighbours.append(distances.argmin(axis=1))

    nearness = np.concatenate(own)
    doubt = nearness / np.maximum(np.concatenate(other), np.finfo(np.float64).tiny)
    typical = np.argsort(nearness, kind="stable")[:count]
    borderline = np.argsort(-doubt, kind="stable")[: count if result.k > 1 else 0]
    rows = prepared.rows[members]
    return Examples(rows[typical], rows[borderline], np.concatenate(neighbours)[borderline])


def outlier_notes(analysis: Analysis) -> list[str]:
    """Point out a few far rows that have taken a cluster for themselves."""
    result, prepared = analysis.result, analysis.prepared
    sizes, rows = np.asarray(result.sizes), len(prepared.rows)
    tiny = (sizes <= max(2, TINY_SHARE * rows)) & (sizes * 5 * result.k <= rows)
    if not tiny.any():
        return []
    distances = distances_to_own(prepared.points, result.centroids, result.cluster)
    within = np.square(distances[~tiny[result.cluster]]).mean()
    centre = np.average(result.centroids[~tiny], axis=0, weights=sizes[~tiny])
    offsets = np.square(result.centroids[~tiny] - centre).sum(axis=1)
    # With a large K every cluster is tight, so "far" must also beat the spread of the whole.
    whole = within + np.average(offsets, weights=sizes[~tiny])
    to_ordinary = squared_distances(result.centroids, result.centroids[~tiny]).min(axis=1)
    far = np.flatnonzero(tiny & (to_ordinary > max(FAR**2 * within, whole)))
    if not len(far):
        return []
    outliers = prepared.rows[np.isin(result.cluster, far)] + 1
    which = ", ".join(map(str, outliers[:5])) + ("…" if len(outliers) > 5 else "")
    taken = f"“{analysis.names[far[0]]}”" if len(far) == 1 else f"{len(far)} clusters"
    remedy = "" if prepared.preparation.log else " If they are real, a log draws them in."
    return [
        f"Outliers have {taken} to themselves: {counted(len(outliers), 'row')} "
        f"(no. {which}) far from all the others. Check them for mistakes.{remedy}"
    ]
