"""A prepared table as the player and the projections see it."""

from functools import partial

from kmeans_core.analysis.dataset import LISTED_COLUMNS, Cells, Dataset
from kmeans_core.arrays import Ints
from kmeans_core.tables.coding import Feature
from kmeans_core.tables.dates import moments_of
from kmeans_core.tables.pitfalls import map_columns
from kmeans_core.tables.prepare import Prepared
from kmeans_core.tables.row_names import name_column, row_titles
from kmeans_core.tables.table import Table

_SCALED = {"standard": "standardised", "minmax": "scaled 0 to 1", "robust": "robustly scaled"}


def dataset_of(table: Table, prepared: Prepared) -> Dataset:
    owners, scaling = prepared.coding.owners, prepared.preparation.scaling
    return Dataset(
        table.name,
        prepared.points,
        prepared.columns,
        [_title(*column, scaling) for column in zip(prepared.columns, owners, strict=True)],
        prepared.rows,
        len(table.frame),
        all(owner.kind == "number" for owner in owners),
        map_columns(prepared),
        (lambda at: row_titles(table, prepared.rows[at])) if name_column(table) else None,
        partial(_cells_at, prepared),
    )


def _title(name: str, feature: Feature, scaling: str) -> str:
    """The column's name, and what was done to it if its numbers are no longer the user's."""
    if (feature.log, feature.centre, feature.spread) == (False, 0, 1):
        return name
    return ", ".join(filter(None, [name, "log" * feature.log, _SCALED.get(scaling)]))


def _cells_at(prepared: Prepared, positions: Ints) -> Cells:
    cells: Cells = {}
    by_column = prepared.values_at(positions).T[:LISTED_COLUMNS]
    for name, owner, values in zip(
        prepared.columns, prepared.coding.owners, by_column, strict=False
    ):
        if owner.kind == "date":
            moments = (str(moment).replace("T", " ") for moment in moments_of(values))
            cells[owner.name] = [moment.removesuffix(" 00:00:00") for moment in moments]
        else:
            cells[name] = values.tolist()
    return cells
