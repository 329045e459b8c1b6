"""A finished clustering that can place the rows of another file in the same named clusters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from kmeans_core import limits
from kmeans_core.algorithm.predict import nearest
from kmeans_core.analysis.labelled import with_clusters
from kmeans_core.analysis.matching import has_columns, matching_cells
from kmeans_core.analysis.rows import distances_to_own
from kmeans_core.analysis.run import Analysis
from kmeans_core.arrays import Floats, Ints
from kmeans_core.tables.cells import check_size_of_values, points_of
from kmeans_core.tables.coding import Coding
from kmeans_core.tables.preparation import Missing
from kmeans_core.tables.prepare import check_width, usable_rows
from kmeans_core.tables.reshaping import Reshaping, reshape
from kmeans_core.tables.table import Table

STRANGE_SHARE = 0.3  # of rows beyond the model's reach, before the file is called unlike the first


@dataclass(frozen=True, eq=False)
class Model:
    coding: Coding
    missing: Missing
    names: tuple[str, ...]
    centroids: Floats  # K × columns, after log and scaling
    reach: float  # the farthest that any original row lay from its centroid
    reshaping: Reshaping | None = None


@dataclass(frozen=True, eq=False)
class Assignment:
    model: Model
    table: Table
    rows: Ints  # of the rows that got a cluster
    cluster: Ints
    distances: Floats
    notes: list[str]

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.cluster, minlength=len(self.model.names))

    def labelled_rows(self) -> pd.DataFrame:
        names = self.model.names
        return with_clusters(self.table, self.rows, self.cluster, names, distance=self.distances)


def model_of(analysis: Analysis) -> Model:
    prepared, result = analysis.prepared, analysis.result
    reach = float(distances_to_own(prepared.points, result.centroids, result.cluster).max())
    missing = prepared.preparation.missing
    return Model(
        prepared.coding,
        missing,
        tuple(analysis.names),
        result.centroids,
        reach,
        analysis.table.reshaping,
    )


def assign(model: Model, table: Table) -> Assignment:
    """Reshape and prepare the table as the model's own was, and find each nearest centroid."""
    if model.reshaping and not has_columns(table, model.coding.features):
        table = reshape(table, model.reshaping)
    check_width(model.coding, len(table.frame))
    cells, notes = matching_cells(model.coding.features, table)
    check_size_of_values(cells)
    rows, row_notes = usable_rows(cells, model.missing)
    with np.errstate(over="ignore"):
        points = points_of(model.coding, cells, rows)
    if max(points.max(), -points.min()) > limits.MAX_VALUE:
        raise ValueError("This file's values are too far from the model's to measure distances.")

    cluster = nearest(points, [model.centroids])[0].astype(np.intp)
    distances = distances_to_own(points, model.centroids, cluster)
    strange = (distances > model.reach * (1 + 1e-9)).mean()
    if strange > STRANGE_SHARE:
        row_notes.append(
            f"{strange:.0%} of these rows lie farther from their centroid than any row that the "
            "model was made from. Check that the columns are in the same units."
        )
    return Assignment(model, table, rows, cluster, distances, notes + row_notes)
