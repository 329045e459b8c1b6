"""What each cluster is like, column by column, including columns that were not clustered."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kmeans_core.analysis.run import Analysis
from kmeans_core.selection.counts import count_table
from kmeans_core.tables.coding import (
    LARGEST_VALUE,
    Coding,
    Feature,
    Floats,
    cells_of,
    is_flag,
    kind_of,
)

Labels = NDArray[np.integer]

MOST_CATEGORIES = 12  # a left-out column with more values than this is too fine to describe with


@dataclass(frozen=True, eq=False)
class Profile:
    """One column across the clusters. A number has one line; a category has one for each value."""

    name: str
    kind: Literal["number", "date", "category", "flag"]
    clustered: bool
    lines: list[str]
    means: Floats  # lines × K, in original units; for a category or flag, shares of the cluster
    overall: Floats  # lines
    contrast: Floats  # lines × K: standard deviations above the overall mean
    separation: float  # the share of the column's variance that lies between clusters (η²)


def profiles_of(analysis: Analysis) -> list[Profile]:
    """Clustered columns, then left-out ones, each ranked by how well they separate the clusters."""
    left_out = (_left_out(analysis, name) for name in unclustered_columns(analysis))
    found = [*_clustered(analysis), *filter(None, left_out)]
    return sorted(found, key=lambda profile: (not profile.clustered, -profile.separation))


def unclustered_columns(analysis: Analysis) -> list[str]:
    features = set(analysis.prepared.preparation.features)
    return [name for name in analysis.table.frame.columns if name not in features]


def _clustered(analysis: Analysis) -> list[Profile]:
    prepared, cluster, k = analysis.prepared, analysis.result.cluster, analysis.result.k
    profiles = []
    for feature in prepared.coding.features:
        at = prepared.columns.index(feature.columns[0])
        block = prepared.points[:, at : at + len(feature.columns)]
        if feature.kind == "category":
            profile = _of_category(feature, block.argmax(axis=1), cluster, k)
        else:
            profile = _of_number(feature, block[:, 0], cluster, k)
            if is_flag(
                prepared.cells[feature.name].iloc[prepared.rows].fillna(feature.fill).to_numpy()
            ):
                profile = replace(profile, kind="flag")
        profiles.append(replace(profile, clustered=True))
    return profiles


def _left_out(analysis: Analysis, name: str) -> Profile | None:
    """The profile of a column that was not clustered, if it can describe a group of rows."""
    column = analysis.table.frame[name].iloc[analysis.prepared.rows]
    cells = cells_of(column, analysis.table.format_of(name).date_order)
    kind, k = kind_of(column), analysis.result.k
    known = cells.notna().to_numpy()
    cells, cluster = cells[known], analysis.result.cluster[known]
    distinct = cells.nunique()
    if distinct < 2:
        return None
    if kind == "number" and is_flag(cells.to_numpy()):
        profile = _of_number(Feature(name, kind, 0.0), cells.to_numpy(), cluster, k)
        return replace(profile, kind="flag")

    # A number that the reader set aside, and not for its gaps, is a code or an identifier.
    is_code = kind == "number" and name in analysis.table.left_out and known.mean() > 0.5
    if kind == "category" or is_code:
        if distinct > min(MOST_CATEGORIES, len(cells) // 2):
            return None
        codes, values = labels_of(column[known])
        return _of_category(
            Feature(name, "category", "", categories=tuple(values)), codes, cluster, k
        )
    if cells.abs().max() > LARGEST_VALUE:
        return None
    return _of_number(Feature(name, kind, 0.0), cells.to_numpy(np.float64), cluster, k)


def labels_of(cells: pd.Series) -> tuple[Labels, list[str]]:
    """Number a column's values in sorted order (−1 for a gap), and give each value as text."""
    codes, values = pd.factorize(cells, sort=True)
    return codes, [label_text(value) for value in values]


def label_text(value: object) -> str:
    """A class code of 2 reads "2", even where gaps have made its column one of floats."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _of_number(feature: Feature, numbers: Floats, cluster: Labels, k: int) -> Profile:
    """`numbers` are on the feature's own scale, so with a log the means come back geometric."""
    shifted = numbers - numbers[0]  # keeps digits on a large offset, and a constant exactly zero
    sizes = np.bincount(cluster, minlength=k)
    means = _ratio(np.bincount(cluster, shifted, k), sizes)
    overall = shifted.mean()
    contrast, separation = _compare(means[None], overall[None], shifted.var()[None], sizes)
    original = Coding((feature,)).to_original(np.append(means, overall)[:, None] + numbers[0]).T
    means, overall = original[:, :k], original[:, k]
    return Profile(
        feature.name, feature.kind, False, feature.columns, means, overall, contrast, separation
    )


def _of_category(feature: Feature, codes: Labels, cluster: Labels, k: int) -> Profile:
    counts = count_table(codes, cluster, (len(feature.categories), k))
    sizes = counts.sum(axis=0)
    shares, overall = _ratio(counts, sizes), counts.sum(axis=1) / len(codes)
    contrast, separation = _compare(shares, overall, overall * (1 - overall), sizes)
    return Profile(
        feature.name, "category", False, feature.columns, shares, overall, contrast, separation
    )


def _compare(
    means: Floats, overall: Floats, variances: Floats, sizes: NDArray[np.intp]
) -> tuple[Floats, float]:
    gaps = np.nan_to_num(means - overall[:, None])  # a cluster with no value says nothing
    between = (np.square(gaps) @ sizes).sum() / sizes.sum()
    contrast = np.nan_to_num(_ratio(gaps, np.sqrt(variances)[:, None]))
    return contrast, float(between / (variances.sum() or 1.0))


def _ratio(top: NDArray[np.number], bottom: NDArray[np.number]) -> Floats:
    """Divide, with NaN where there is nothing to divide by."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.nan), dtype=np.float64)
