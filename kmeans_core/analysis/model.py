"""A finished clustering that can place the rows of another file in the same named clusters."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from kmeans_core import limits
from kmeans_core.algorithm.predict import nearest
from kmeans_core.analysis.labelled import with_clusters
from kmeans_core.analysis.matching import has_columns, matching_cells
from kmeans_core.analysis.rows import distances_to_own
from kmeans_core.analysis.run import Analysis
from kmeans_core.arrays import Floats, Ints
from kmeans_core.tables.cells import cells_of, check_size_of_values, points_of
from kmeans_core.tables.coding import Coding, Feature
from kmeans_core.tables.preparation import Missing
from kmeans_core.tables.prepare import check_width, usable_rows
from kmeans_core.tables.reshaping import SAMPLE, Reshaping, reshape
from kmeans_core.tables.row_names import row_titles
from kmeans_core.tables.table import Table, check_names

STRANGE_SHARE = 0.3  # of rows beyond the model's reach, before the file is called unlike the first


@dataclass(frozen=True, eq=False)
class Model:
    coding: Coding
    missing: Missing
    names: tuple[str, ...]
    centroids: Floats  # K × columns, after log and scaling
    reach: float  # the farthest that any original row lay from its centroid
    reshaping: Reshaping | None = None
    amounts: tuple[Feature, ...] = ()  # the columns that a grouping adds up, as they were read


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
    table = analysis.table
    return Model(
        replace(prepared.coding, features=_with_spans(prepared.coding.features, table)),
        prepared.preparation.missing,
        tuple(analysis.names),
        result.centroids,
        reach,
        table.reshaping,
        _amounts(table.source, table.reshaping) if table.source and table.reshaping else (),
    )


def _with_spans(features: tuple[Feature, ...], table: Table) -> tuple[Feature, ...]:
    """Within its span, a later file's 99 is a value, however much it looks like a code there."""
    numbers = table.frame[[one.name for one in features]].select_dtypes("number")
    spans = dict(zip(numbers, zip(numbers.min(), numbers.max(), strict=True), strict=True))
    return tuple(
        replace(one, format=replace(one.format, span=spans[one.name]))
        if one.format and one.name in spans and max(map(abs, spans[one.name])) <= limits.MAX_VALUE
        else one
        for one in features
    )


def _amounts(source: Table, reshaping: Reshaping) -> tuple[Feature, ...]:
    medians = {name: cells_of(source.frame[name]).median() for name in reshaping.amounts}
    features = (
        Feature(name, "number", float(np.nan_to_num(median)), format=source.format_of(name))
        for name, median in medians.items()
    )
    return _with_spans(tuple(features), source)


def _reshaped(model: Model, table: Table) -> tuple[Table, list[str]]:
    if not model.reshaping or _is_reshaped(model, table):
        return table, []
    check_names(table, model.reshaping.columns)
    amounts, notes = matching_cells(model.amounts, table)
    frame = table.frame.copy(deep=False)
    frame[amounts.columns] = amounts
    return reshape(replace(table, frame=frame), model.reshaping), notes


def _is_reshaped(model: Model, table: Table) -> bool:
    """A table of journeys between towns has the model's columns even before it is transposed."""
    if not has_columns(table, model.coding.features):
        return False
    if not (model.reshaping and model.reshaping.transpose) or SAMPLE in table.frame:
        return True
    titles = row_titles(table, np.arange(len(table.frame)))
    return not {one.name for one in model.coding.features} <= set(titles)


def assign(model: Model, table: Table) -> Assignment:
    """Reshape and prepare the table as the model's own was, and find each nearest centroid."""
    table, first_notes = _reshaped(model, table)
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
    return Assignment(model, table, rows, cluster, distances, first_notes + notes + row_notes)
